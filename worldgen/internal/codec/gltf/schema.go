package gltf

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/staffa-sim/staffa/geom"
)

// none stands for an index that the file leaves out.
const none = -1

const (
	lightsExtension     = "KHR_lights_punctual"
	instancingExtension = "EXT_mesh_gpu_instancing"
	dracoExtension      = "KHR_draco_mesh_compression"
)

// file is the parts of a glTF's JSON that we use.
type file struct {
	version, copyright string
	required           []string
	scene              int
	scenes             []scene
	nodes              []node
	minVersion         string
	tracks             []track
	animations         []animation
	skins              []skin
	shapes             map[string][]json.RawMessage // By extension.
	meshes             []mesh
	accessors          []accessor
	views              []view
	buffers            []buffer
	textures           []texture
	images             []picture

	materials, samplers, lights []json.RawMessage

	fields    map[string][]byte // The JSON of each of the root's properties.
	nodeTexts [][]byte          // In place of nodes, where those were skipped.
}

type scene struct {
	roots  []int
	extras json.RawMessage
}

type node struct {
	name            string
	text            []byte // Its JSON.
	local           geom.Affine
	children        []int
	mesh, light     int
	skin            int
	skinned, hidden bool
	weights         []float64
	marks           []extension
	instancing      *instancing
	extras          json.RawMessage
}

type instancing struct{ translation, rotation, scale, other int }

func readWhole(into *int, s *scanner)           { *into = s.whole() }
func readString(into *string, s *scanner)       { *into = string(s.text()) }
func readRaw(into *json.RawMessage, s *scanner) { *into = s.raw() }

func parse(data []byte, skipNodes bool) (*file, error) {
	s, f := &scanner{data: data}, &file{scene: none, fields: map[string][]byte{}}
	s.object(func(key []byte) {
		start := s.at
		if skipNodes && string(key) == "nodes" {
			s.array(func(int) { f.nodeTexts = append(f.nodeTexts, s.skim()) })
		} else {
			f.readField(s, string(key))
			if s.at == start {
				s.skip()
			}
		}
		f.fields[string(key)] = data[start:s.at]
	})
	s.peek()
	if s.at < len(data) {
		s.expected("the end of the JSON")
	}
	return f, s.err()
}

func (f *file) readField(s *scanner, key string) {
	switch key {
	case "asset":
		f.readAsset(s)
	case "extensionsRequired":
		f.required = list(s, readString)
	case "scene":
		f.scene = s.whole()
	case "scenes":
		f.scenes = list(s, (*scene).read)
	case "nodes":
		f.nodes = list(s, (*node).read)
	case "meshes":
		f.meshes = list(s, (*mesh).read)
	case "accessors":
		f.accessors = list(s, (*accessor).read)
	case "bufferViews":
		f.views = list(s, (*view).read)
	case "buffers":
		f.buffers = list(s, (*buffer).read)
	case "materials":
		f.materials = list(s, readRaw)
	case "textures":
		f.textures = list(s, (*texture).read)
	case "images":
		f.images = list(s, (*picture).read)
	case "samplers":
		f.samplers = list(s, readRaw)
	case "animations":
		s.array(func(int) { f.readAnimation(s) })
	case "skins":
		f.skins = list(s, (*skin).read)
	case "extensions":
		s.object(func(key []byte) {
			switch name := string(key); name {
			case lightsExtension:
				s.field("lights", func() { f.lights = list(s, readRaw) })
			case khronosShapes, omiShapes, omiColliders:
				f.readShapes(s, name)
			}
		})
	}
}

func (f *file) readAsset(s *scanner) {
	s.object(func(key []byte) {
		switch string(key) {
		case "version":
			f.version = strings.Trim(string(s.raw()), `"`)
		case "minVersion":
			f.minVersion = strings.Trim(string(s.raw()), `"`)
		case "copyright":
			readString(&f.copyright, s)
		}
	})
}

// readTarget notes the node that an animation channel moves, if it moves one.
func (f *file) readTarget(s *scanner) {
	target, path := none, ""
	s.object(func(key []byte) {
		switch string(key) {
		case "node":
			target = s.whole()
		case "path":
			if name := string(s.text()); name != "pointer" {
				path = name
			}
		case "extensions":
			s.field("KHR_animation_pointer", func() {
				s.field("pointer", func() {
					number, property, _ := strings.Cut(strings.TrimPrefix(string(s.text()), "/nodes/"), "/")
					if index, err := strconv.Atoi(number); err == nil {
						target, path = index, property
					}
				})
			})
		}
	})
	if target != none && (path == "translation" || path == "rotation" || path == "scale") {
		f.tracks = append(f.tracks, track{node: target, path: path, keys: keys{input: none, output: none}})
	}
}

func (c *scene) read(s *scanner) {
	s.object(func(key []byte) {
		switch string(key) {
		case "nodes":
			c.roots = list(s, readWhole)
		case "extras":
			c.extras = s.raw()
		}
	})
}

func (n *node) read(s *scanner) {
	n.mesh, n.light = none, none
	var matrix [16]float64
	hasMatrix, start := false, s.at
	translation, rotation, scale := [4]float64{}, [4]float64{3: 1}, [4]float64{1, 1, 1}
	s.object(func(key []byte) {
		switch string(key) {
		case "name":
			readString(&n.name, s)
		case "mesh":
			n.mesh = s.whole()
		case "translation":
			s.numbers(translation[:3])
		case "rotation":
			s.numbers(rotation[:])
		case "scale":
			s.numbers(scale[:3])
		case "matrix":
			s.numbers(matrix[:])
			hasMatrix = true
		case "children":
			n.children = list(s, readWhole)
		case "skin":
			n.skin, n.skinned = s.whole(), true
		case "weights":
			n.weights = readWeights(s)
		case "extras":
			n.extras = s.raw()
		case "extensions":
			n.readExtensions(s)
		}
	})
	n.text = s.data[start:s.at]
	// Some exporters write an identity matrix beside the real translation.
	if hasMatrix && matrix != [16]float64{0: 1, 5: 1, 10: 1, 15: 1} {
		n.local = geom.Affine{X: vec(matrix[0:]), Y: vec(matrix[4:]), Z: vec(matrix[8:]), Origin: vec(matrix[12:])}
	} else {
		n.local = compose(translation, rotation, scale)
	}
}

func (n *node) readExtensions(s *scanner) {
	s.object(func(key []byte) {
		switch string(key) {
		case lightsExtension:
			s.field("light", func() { n.light = s.whole() })
		case instancingExtension:
			s.field("attributes", func() { n.instancing = readInstancing(s) })
		case visibilityExtension:
			s.field("visible", func() { n.hidden = !s.boolean() })
		default:
			if name := string(key); isMark(name) {
				n.marks = append(n.marks, extension{name, s.raw()})
			}
		}
	})
}

// readInstancing returns nil if there are no attributes.
func readInstancing(s *scanner) *instancing {
	empty := instancing{none, none, none, none}
	in := empty
	s.object(func(key []byte) {
		switch string(key) {
		case "TRANSLATION":
			in.translation = s.whole()
		case "ROTATION":
			in.rotation = s.whole()
		case "SCALE":
			in.scale = s.whole()
		default:
			in.other = s.whole()
		}
	})
	if in == empty {
		return nil
	}
	return &in
}
