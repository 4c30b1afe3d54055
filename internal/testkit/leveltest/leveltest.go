// Package leveltest writes small glTF levels for tests, and opens them as a user would.
package leveltest

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen"
)

// Mesh picks one of the meshes that every level has. All are 1 m across, about their origin.
type Mesh int

// The meshes. Those that are textured share one image.
const (
	None Mesh = iota
	Cube
	Floor   // A square that faces up.
	Ceiling // A square that faces down.
	TexturedCube
	TexturedFloor
	Room // A cube that faces inward.
)

// Node is a glTF node, in a file that is Z up.
type Node struct {
	Name       string
	Mesh       Mesh
	At, Size   geom.Vec3 // A zero Size is 1, 1, 1.
	Turn       geom.Quat
	Tags       string // The members of extras.staffa, such as `"kind":"audio"`.
	Extensions string // The members of its extensions.
	Light      bool
	Animated   bool
	Instances  []geom.Vec3
	Children   []Node
}

// V spares tests the field names.
func V(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

// Box returns a cube of 1 m at a height.
func Box(name string, z float64) Node { return Node{Name: name, Mesh: Cube, At: V(0, 0, z)} }

// Tagged returns the node with extras.staffa.
func (n Node) Tagged(tags string) Node {
	n.Tags = tags
	return n
}

// Image is the PNG of the textured meshes: one pixel.
const Image = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="

type object = map[string]any

type document struct {
	nodes, views, accessors, channels []object
	buffer                            []byte
}

func (d *document) points(points [][3]float32) int {
	start := len(d.buffer)
	d.buffer, _ = binary.Append(d.buffer, binary.LittleEndian, points) // Floats always encode.
	d.views = append(d.views, object{"buffer": 0, "byteOffset": start, "byteLength": len(d.buffer) - start})
	d.accessors = append(d.accessors, object{"bufferView": len(d.views) - 1, "componentType": 5126, "count": len(points), "type": "VEC3"})
	return len(d.accessors) - 1
}

func (d *document) meshes() (meshes []object) {
	var cube [][3]float32
	surface := geom.BoxMesh("", geom.Box{Min: V(-0.5, -0.5, -0.5), Max: V(0.5, 0.5, 0.5)}, nil).Surfaces[0]
	for _, index := range surface.Indices {
		cube = append(cube, surface.Positions[index])
	}
	floor := [][3]float32{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}
	ceiling := slices.Clone(floor)
	slices.Reverse(ceiling)
	room := slices.Clone(cube)
	slices.Reverse(room)
	for i, corners := range [][][3]float32{cube, floor, ceiling, cube, floor, room} {
		primitive := object{"attributes": object{"POSITION": d.points(corners)}}
		if Mesh(i+1) == TexturedCube || Mesh(i+1) == TexturedFloor {
			primitive["material"] = 0
		}
		meshes = append(meshes, object{"primitives": []object{primitive}})
	}
	return meshes
}

func (d *document) add(nodes []Node) (indices []int) {
	for _, n := range nodes {
		extensions := parse(n.Extensions)
		node := object{
			"name": n.Name, "translation": n.At, "rotation": cmp.Or(n.Turn, geom.Quat{W: 1}), "scale": cmp.Or(n.Size, V(1, 1, 1)),
			"extensions": extensions, "children": append([]int{}, d.add(n.Children)...),
		}
		if n.Mesh != None {
			node["mesh"] = n.Mesh - 1
		}
		if n.Tags != "" {
			node["extras"] = json.RawMessage(`{"staffa":{` + n.Tags + `}}`)
		}
		if n.Light {
			extensions["KHR_lights_punctual"] = object{"light": 0}
		}
		if n.Animated {
			d.channels = append(d.channels, object{"sampler": 0, "target": object{"node": len(d.nodes), "path": "translation"}})
		}
		if len(n.Instances) > 0 {
			var offsets [][3]float32
			for _, offset := range n.Instances {
				offsets = append(offsets, offset.Narrow())
			}
			extensions["EXT_mesh_gpu_instancing"] = object{"attributes": object{"TRANSLATION": d.points(offsets)}}
		}
		indices, d.nodes = append(indices, len(d.nodes)), append(d.nodes, node)
	}
	return indices
}

// animations has one clip, which takes every animated node from its parent's origin to 1 m east of that.
func (d *document) animations() []object {
	if len(d.channels) == 0 {
		return []object{{"channels": d.channels}}
	}
	values := d.points([][3]float32{{}, {1, 0, 0}})
	times := d.points([][3]float32{{0, 1, 2}})
	maps.Copy(d.accessors[times], object{"type": "SCALAR", "count": 2, "min": []int{0}, "max": []int{1}})
	return []object{{"channels": d.channels, "samplers": []object{{"input": times, "output": values}}}}
}

// GLTF returns the text of a level.
func GLTF(nodes ...Node) string {
	var d document
	meshes, roots := d.meshes(), d.add(nodes)
	animations := d.animations()
	data, err := json.Marshal(object{
		"asset": object{"version": "2.0"}, "scenes": []object{{"nodes": roots}}, "nodes": d.nodes, "meshes": meshes,
		"accessors": d.accessors, "bufferViews": d.views, "animations": animations,
		"buffers":    []object{{"byteLength": len(d.buffer), "uri": "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(d.buffer)}},
		"materials":  []object{{"pbrMetallicRoughness": object{"baseColorTexture": object{"index": 0}}}},
		"textures":   []object{{"source": 0}},
		"images":     []object{{"uri": "data:image/png;base64," + Image}},
		"extensions": object{"KHR_lights_punctual": object{"lights": []object{{"type": "point"}}}},
	})
	if err != nil {
		panic(err)
	}
	return string(data)
}

func parse(members string) (o object) {
	if err := json.Unmarshal([]byte("{"+members+"}"), &o); err != nil {
		panic(err)
	}
	return o
}

// Amended returns the files with some members of the root of level.gltf replaced.
func (f Files) Amended(members string) Files {
	root := parse(f["level.gltf"][1 : len(f["level.gltf"])-1])
	maps.Copy(root, parse(members))
	data, _ := json.Marshal(root) // It was JSON.
	return f.With("level.gltf", string(data))
}

// Files are the contents of files, by name. The world file is world.yaml.
type Files map[string]string

// Level returns a world file with 10 m cells and some more lines, and its level.
func Level(lines string, nodes ...Node) Files {
	return Files{"world.yaml": "level: {file: level.gltf, up: z}\npartition: {cell_height: 10}\n" + lines, "level.gltf": GLTF(nodes...)}
}

// With returns the files and one more.
func (f Files) With(name, content string) Files {
	f[name] = content
	return f
}

// Write puts the files in a fresh folder, and returns the path of the world file.
func (f Files) Write(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range f {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, "world.yaml")
}

// Try opens the files' world.
func (f Files) Try(t testing.TB, sets ...string) (*worldgen.World, error) {
	t.Helper()
	return worldgen.Open(t.Context(), f.Write(t), worldgen.Options{}, sets...)
}

// Open opens the files' world, or fails the test.
func (f Files) Open(t testing.TB, sets ...string) *worldgen.World {
	t.Helper()
	return Open(t, f.Write(t), worldgen.Options{}, sets...)
}

// Open opens a world, or fails the test.
func Open(t testing.TB, path string, o worldgen.Options, sets ...string) *worldgen.World {
	t.Helper()
	w, err := worldgen.Open(t.Context(), path, o, sets...)
	if err != nil {
		t.Fatal(err)
	}
	return w
}
