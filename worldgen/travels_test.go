package worldgen_test

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/draw"
	lt "github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/disk"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/packages"
)

// track is an animation channel as a glTF file has it, with Y up. A cubic one has three values for each time.
type track struct {
	path, interpolation string
	times               []float32
	values              [][4]float32
}

// joint is a node. In a chain each is the parent of the next, and the last has a cube of 2 m.
type joint struct {
	rest   map[string][4]float32
	tracks []track
}

func widthOf(path string) int {
	if path == "rotation" {
		return 4
	}
	return 3
}

// animatedLevel gives each track a clip of its own. The last node gets any further properties.
func animatedLevel(lines string, chain []joint, more map[string]any) lt.Files {
	type object = map[string]any
	var buffer []byte
	var accessors, nodes, animations []object
	store := func(numbers []float32, width int) int {
		kind := map[int]string{1: "SCALAR", 3: "VEC3", 4: "VEC4"}[width]
		accessors = append(accessors, object{
			"bufferView": 0, "byteOffset": len(buffer), "componentType": 5126, "type": kind, "count": len(numbers) / width,
		})
		buffer, _ = binary.Append(buffer, binary.LittleEndian, numbers)
		return len(accessors) - 1
	}
	var corners []float32
	cube := geom.BoxMesh("", geom.Box{}.Grow(1), nil).Surfaces[0]
	for _, index := range cube.Indices {
		corners = append(corners, cube.Positions[index][:]...)
	}
	mesh := object{"primitives": []object{{"attributes": object{"POSITION": store(corners, 3)}}}}
	store([]float32{0, 0, 0, 10, 0, 0}, 3) // For GPU instances.
	for i, j := range chain {
		node := object{"name": fmt.Sprint("Joint", i), "children": []int{i + 1}}
		if i == len(chain)-1 {
			node = object{"name": "Cube", "mesh": 0}
			for key, value := range more {
				node[key] = value
			}
		}
		for path, value := range j.rest {
			node[path] = value[:widthOf(path)]
		}
		for _, t := range j.tracks {
			var numbers []float32
			for _, value := range t.values {
				numbers = append(numbers, value[:widthOf(t.path)]...)
			}
			sampler := object{"input": store(t.times, 1), "output": store(numbers, widthOf(t.path)), "interpolation": t.interpolation}
			channel := object{"sampler": 0, "target": object{"node": i, "path": t.path}}
			animations = append(animations, object{"samplers": []object{sampler}, "channels": []object{channel}})
		}
		nodes = append(nodes, node)
	}
	uri := "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(buffer)
	data, _ := json.Marshal(object{
		"asset": object{"version": "2.0"}, "nodes": nodes, "meshes": []object{mesh}, "animations": animations, "accessors": accessors,
		"bufferViews": []object{{"buffer": 0, "byteLength": len(buffer)}}, "buffers": []object{{"byteLength": len(buffer), "uri": uri}},
	})
	return lt.Files{"world.yaml": lines, "level.gltf": string(data)}
}

const plainLevel = "level: {file: level.gltf}\n"

// at follows appendix C of the glTF specification, a share of the way from one key to the next.
func (t *track) at(key int, share float64) (v [4]float64) {
	mix := func(weight float64, index int) {
		for c := range v {
			v[c] += weight * float64(t.values[index][c])
		}
	}
	s, seconds := share, float64(t.times[key+1])-float64(t.times[key])
	switch {
	case t.interpolation == "STEP":
		mix(1, key)
	case t.interpolation == "CUBICSPLINE":
		mix(2*s*s*s-3*s*s+1, 3*key+1)
		mix(seconds*(s*s*s-2*s*s+s), 3*key+2)
		mix(-2*s*s*s+3*s*s, 3*key+4)
		mix(seconds*(s*s*s-s*s), 3*key+3)
	case t.path == "rotation":
		var dot float64
		for c := range v {
			dot += float64(t.values[key][c]) * float64(t.values[key+1][c])
		}
		angle := math.Acos(min(math.Abs(dot), 1-1e-12))
		mix(math.Sin(angle*(1-s)), key)
		mix(math.Copysign(math.Sin(angle*s), dot), key+1)
	default:
		mix(1-s, key)
		mix(s, key+1)
	}
	return v
}

// poseOf plays each track from a moment of its own, which the key picks, and some seconds on.
func poseOf(chain []joint, key uint64, seconds float64) geom.Affine {
	random := draw.Stream(key)
	pose := geom.Affine{X: lt.V(1, 0, 0), Y: lt.V(0, 0, 1), Z: lt.V(0, -1, 0)}
	for _, j := range chain {
		now := map[string][4]float64{}
		for path, v := range j.rest {
			now[path] = [4]float64{float64(v[0]), float64(v[1]), float64(v[2]), float64(v[3])}
		}
		for _, t := range j.tracks {
			key, share := random.Below(len(t.times)-1), min(max(random.Between(-0.05, 1.05), 0), 0.9999)
			if plays := random.Below(8) > 0; plays {
				now[t.path] = t.at(key, share+seconds/float64(t.times[key+1]-t.times[key]))
			}
		}
		at, q, size := now["translation"], now["rotation"], now["scale"]
		length := math.Sqrt(q[0]*q[0] + q[1]*q[1] + q[2]*q[2] + q[3]*q[3])
		turn := geom.Quat{X: q[0] / length, Y: q[1] / length, Z: q[2] / length, W: q[3] / length}
		pose = pose.Mul(geom.Compose(lt.V(at[0], at[1], at[2]), turn, lt.V(size[0], size[1], size[2])))
	}
	return pose
}

func drawChain(random *draw.Stream, tracks int) []joint {
	paths := []string{"translation", "rotation", "scale"}
	value := func(path string) (v [4]float32) {
		var raw [4]float64
		var square float64
		for c := range widthOf(path) {
			raw[c] = random.Between(-2, 2)
			square += raw[c] * raw[c]
		}
		for c := range v {
			v[c] = float32(raw[c] * map[string]float64{"translation": 5, "rotation": 1 / math.Sqrt(square), "scale": 1}[path])
		}
		return v
	}
	chain := make([]joint, 1+random.Below(3))
	for i := range chain {
		chain[i].rest = map[string][4]float32{}
		for _, path := range paths {
			chain[i].rest[path] = value(path)
		}
	}
	for range tracks {
		t := track{path: paths[random.Below(3)], interpolation: []string{"LINEAR", "CUBICSPLINE", "STEP"}[random.Below(3)]}
		for key := range 2 + random.Below(3) {
			t.times = append(t.times, float32(2*float64(key)+random.Between(0, 1.8)))
			t.values = append(t.values, value(t.path))
			if t.interpolation == "CUBICSPLINE" {
				t.values = append(t.values, value(t.path), value(t.path))
			}
		}
		j := &chain[random.Below(len(chain))]
		j.tracks = append(j.tracks, t)
	}
	return chain
}

// sampleTravel is the least travel that holds some poses of the cube.
func sampleTravel(chain []joint, poses uint64) components.Travel {
	const moment = 1e-6
	seen := components.Travel{Bounds: geom.EmptyBox()}
	for key := range poses {
		now, next := poseOf(chain, key, 0), poseOf(chain, key, moment)
		for i := range 8 {
			corner := lt.V(float64(i&1*2-1), float64(i&2-1), float64(i&4/2-1))
			velocity := next.Point(corner).Sub(now.Point(corner)).Scale(1 / moment)
			seen.Bounds = seen.Bounds.Extend(now.Point(corner))
			seen.Speeds = seen.Speeds.Max(components.Speeds{Around: velocity.XY().Length(), Up: velocity.Z, Down: -velocity.Z})
		}
	}
	return seen
}

// holds reports whether a travel is no smaller than another, given a share and a millimetre to spare.
func holds(outer, inner components.Travel, spare float64) bool {
	box := outer.Bounds.Grow(1e-3 + spare*outer.Bounds.Size().Length()/2)
	o, i := outer.Speeds, inner.Speeds
	slack := 1e-3 + spare*max(o.Around, o.Up, o.Down)
	return box.Union(inner.Bounds) == box && i.Around <= o.Around+slack && i.Up <= o.Up+slack && i.Down <= o.Down+slack
}

func TestATravelHoldsEveryPoseAndIsTightForOneChannel(t *testing.T) {
	for seed := range uint64(200) {
		random := draw.Stream(draw.Key(seed))
		tracks := 1 + int(seed%4)
		chain := drawChain(&random, tracks)
		w := lt.Open(t, animatedLevel(plainLevel, chain, nil).Write(t), worldgen.Options{SkipProxies: true, SkipFloors: true})
		if len(w.Travels) != 1 {
			t.Fatalf("seed %d: the travels are %v", seed, w.Travels)
		}
		seen := sampleTravel(chain, 600)
		if !holds(w.Travels[0], seen, 1e-5) {
			t.Errorf("seed %d: %+v does not hold %+v", seed, w.Travels[0], seen)
		}
		// Samples miss the last key of a step.
		isSmooth := !slices.ContainsFunc(chain, func(j joint) bool {
			return len(j.tracks) > 0 && j.tracks[0].interpolation == "STEP"
		})
		if tracks == 1 && isSmooth && !holds(seen, w.Travels[0], 0.1) {
			t.Errorf("seed %d: %+v is far more than %+v", seed, w.Travels[0], seen)
		}
	}
}

func TestTravelsOfALevelAndOfItsBuiltFolders(t *testing.T) {
	rise := func(interpolation string, times ...float32) []joint {
		return []joint{{tracks: []track{{"translation", interpolation, times, [][4]float32{{}, {0, 8, 0}}}}}}
	}
	const half = math.Sqrt2 / 2
	spin := []joint{{tracks: []track{{"rotation", "LINEAR", []float32{0, 1, 2}, [][4]float32{{3: 1}, {0, half, 0, half}, {0, 1, 0, 0}}}}}}
	grow := []joint{{
		rest:   map[string][4]float32{"scale": {}},
		tracks: []track{{"scale", "LINEAR", []float32{0, 1}, [][4]float32{{}, {3, 2, 4}}}},
	}}
	travel := func(low, high geom.Vec3, around, up, down float64) components.Travel {
		return components.Travel{Bounds: geom.Box{Min: low, Max: high}, Speeds: components.Speeds{Around: around, Up: up, Down: down}}
	}
	low, high := lt.V(-1, -1, -1), lt.V(1, 1, 9)
	instanced := map[string]any{"extensions": json.RawMessage(`{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1}}}`)}
	for name, c := range map[string]struct {
		files lt.Files
		want  []components.Travel
	}{
		"a lift":       {animatedLevel(plainLevel, rise("LINEAR", 0, 4), nil), []components.Travel{travel(low, high, 0, 2, 0)}},
		"its child":    {animatedLevel(plainLevel, append(rise("LINEAR", 0, 4), joint{}), nil), []components.Travel{travel(low, high, 0, 2, 0)}},
		"a step":       {animatedLevel(plainLevel, rise("STEP", 0, 4), nil), []components.Travel{travel(low, high, 0, 0, 0)}},
		"one time":     {animatedLevel(plainLevel, rise("LINEAR", 2, 2), nil), []components.Travel{travel(low, high, 0, 0, 0)}},
		"from nothing": {animatedLevel(plainLevel, grow, nil), []components.Travel{travel(lt.V(-3, -4, -2), lt.V(3, 4, 2), 5, 2, 2)}},
		"still":        {animatedLevel(plainLevel, []joint{{}}, nil), nil},
		"a spinner": {
			animatedLevel(plainLevel, spin, nil),
			[]components.Travel{travel(lt.V(-math.Sqrt2, -math.Sqrt2, -1), lt.V(math.Sqrt2, math.Sqrt2, 1), math.Pi/math.Sqrt2, 0, 0)},
		},
		"scaled, on its side, in an instance": {
			animatedLevel("level: {scale: 2, up: z}\ninstances: [{name: a, file: level.gltf, at: [0, 0, 50]}]", rise("LINEAR", 0, 4), nil),
			[]components.Travel{travel(lt.V(-2, -2, 48), lt.V(2, 18, 52), 4, 0, 0)},
		},
		"GPU instances": {
			animatedLevel(plainLevel, rise("LINEAR", 0, 4), instanced),
			[]components.Travel{travel(low, high, 0, 2, 0), travel(lt.V(9, -1, -1), lt.V(11, 1, 9), 0, 2, 0)},
		},
	} {
		t.Run(name, func(t *testing.T) {
			w, dir := c.files.Open(t), filepath.Join(t.TempDir(), "built")
			if !slices.EqualFunc(w.Travels, c.want, func(got, want components.Travel) bool { return holds(got, want, 0) && holds(want, got, 0.01) }) {
				t.Fatalf("got %+v, want %+v", w.Travels, c.want)
			}
			if _, err := bake.Build(t.Context(), w.Config, dir, bake.Options{}); err != nil {
				t.Fatal(err)
			}
			lt.Equal(t, "built", lt.Open(t, dir, worldgen.Options{NoGeometry: true}).Travels, w.Travels)
			older := travelsInPackages(t, dir)
			if !slices.EqualFunc(older, w.Travels, func(got, want components.Travel) bool {
				return got.Actor == want.Actor && holds(got, want, 0) && (len(older) > 1 || holds(want, got, 0))
			}) {
				t.Errorf("an older folder gives %+v, want %+v", older, w.Travels)
			}
		})
	}
}

// travelsInPackages reads a folder's travels as those of version 2, which did not store them.
func travelsInPackages(t *testing.T, dir string) []components.Travel {
	folder, err := disk.Open(text.Disk, dir)
	if err != nil {
		t.Fatal(err)
	}
	folder.Version = 2
	travels, err := packages.ReadTravels(folder, lt.Open(t, dir, worldgen.Options{}).Level)
	if err != nil {
		t.Fatal(err)
	}
	return travels
}
