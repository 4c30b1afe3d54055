package gltf

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/geom/clip"
)

// track is an animation channel that sets a node's translation, rotation or scale.
type track struct {
	node int
	clip int // Index into the animations.
	path string
	keys
}

// keys are an animation's sampler: the accessors of its times and values.
type keys struct {
	input, output int
	interpolation clip.Interpolation
}

var interpolations = map[string]clip.Interpolation{"LINEAR": clip.Linear, "STEP": clip.Step, "CUBICSPLINE": clip.Cubic}

func (k *keys) read(s *scanner) {
	k.input, k.output = none, none
	s.object(func(key []byte) {
		switch string(key) {
		case "input":
			k.input = s.whole()
		case "output":
			k.output = s.whole()
		case "interpolation":
			k.interpolation = interpolations[string(s.text())]
		}
	})
}

func (f *file) readAnimation(s *scanner) {
	var name string
	var samplers []keys
	var used []int
	first := len(f.tracks)
	s.object(func(key []byte) {
		switch string(key) {
		case "name":
			name = string(s.text())
		case "samplers":
			samplers = list(s, (*keys).read)
		case "channels":
			s.array(func(int) {
				sampler := none
				s.object(func(key []byte) {
					switch string(key) {
					case "sampler":
						sampler = s.whole()
					case "target":
						f.readTarget(s)
					}
				})
				for len(used) < len(f.tracks)-first {
					used = append(used, sampler)
				}
			})
		}
	})
	for i, sampler := range used {
		f.tracks[first+i].clip = len(f.animations)
		if sampler >= 0 && sampler < len(samplers) {
			f.tracks[first+i].keys = samplers[sampler]
		}
	}
	f.animations = append(f.animations, animation{name, samplers})
}

// findMovers tells the nodes that move from those whose keys only hold them where they are, as baked exports' do.
func (r *reader) findMovers() error {
	type column struct {
		keys
		width int
	}
	moved, constants := make([]bool, len(r.nodes)), map[column]*[4]float64{}
	for _, t := range r.tracks {
		c := column{t.keys, 3}
		if t.path == "rotation" {
			c.width = 4
		}
		if _, known := constants[c]; !known {
			constants[c] = r.constant(c.keys, c.width)
		}
		moved[t.node] = moved[t.node] || constants[c] == nil || !holds(&r.nodes[t.node].local, t.path, *constants[c])
	}
	if err := r.readClips(moved); err != nil {
		return err
	}
	for i := range r.out.Nodes {
		out := &r.out.Nodes[i]
		out.Moves = out.Animation != nil || out.Mesh != nil && r.meshes[r.nodes[out.Index].mesh].morphs
	}
	return nil
}

// near allows for the rounding of keys, which are 32-bit floats.
func near(a, b float64) bool { return math.Abs(a-b) <= max(1e-5, 1e-6*math.Abs(a)) }

func nearVec(a, b geom.Vec3) bool { return near(a.X, b.X) && near(a.Y, b.Y) && near(a.Z, b.Z) }

// constant returns the one value of some keys, or nil if they change or cannot be read.
func (r *reader) constant(k keys, width int) *[4]float64 {
	e, ok := r.optional(k.output, width)
	if !ok {
		return nil
	}
	var first *[4]float64
	for i := range e.count {
		key, finite := e.at(i)
		want := first
		if k.interpolation == clip.Cubic && i%3 != 1 {
			want = &[4]float64{} // A tangent.
		} else if first == nil {
			first = &[4]float64{float64(key[0]), float64(key[1]), float64(key[2]), float64(key[3])}
			want = first
		}
		for c := range width {
			if !finite || !near(float64(key[c]), want[c]) {
				return nil
			}
		}
	}
	return first
}

// holds reports whether a transform already has a translation, rotation or scale.
func holds(local *geom.Affine, path string, value [4]float64) bool {
	scale := geom.Vec3{X: local.X.Length(), Y: local.Y.Length(), Z: local.Z.Length()}
	mirrored := local.Determinant() < 0
	switch path {
	case "translation":
		return nearVec(local.Origin, vec(value[:]))
	case "scale":
		return nearVec(scale, geom.Vec3{X: math.Abs(value[0]), Y: math.Abs(value[1]), Z: math.Abs(value[2])}) && mirrored == (value[0]*value[1]*value[2] < 0)
	}
	turned := compose([4]float64{}, value, [4]float64{1, 1, 1})
	along := func(a, b geom.Vec3) bool { return nearVec(a.Unit(), b) || mirrored && nearVec(a.Unit(), opposite(b)) }
	return along(local.X, turned.X) && along(local.Y, turned.Y) && along(local.Z, turned.Z)
}
