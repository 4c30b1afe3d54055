// Package soaktest writes small levels for tests of the soak and of what builds on it.
package soaktest

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/worldgen"
)

// Quad is four corners, anticlockwise from the front.
type Quad [4]geom.Vec3

// Node is one actor with one mesh.
type Node struct {
	Name  string
	Quads []Quad
	// In each Cycle of seconds, unless that is 0, it goes some Way and back. With no way it turns once round the Z axis.
	Cycle float64
	Way   geom.Vec3
}

// Floor is a level square of 6 m round a point.
func Floor(name string, center geom.Vec3) Node {
	corner := func(x, y float64) geom.Vec3 { return center.Add(geom.Vec3{X: x, Y: y}) }
	return Node{Name: name, Quads: []Quad{{corner(-3, -3), corner(3, -3), corner(3, 3), corner(-3, 3)}}}
}

// Wall stands across the X axis, 6 m wide and high, with the middle of its foot at a point.
func Wall(name string, foot geom.Vec3) Node {
	corner := func(y, z float64) geom.Vec3 { return foot.Add(geom.Vec3{Y: y, Z: z}) }
	return Node{Name: name, Quads: []Quad{{corner(-3, 0), corner(3, 0), corner(3, 6), corner(-3, 6)}}}
}

// Shelves is a floor, Floor_N, in each of some cells of 10 m. They stand apart, so that no fall meets one.
func Shelves(cells int) (nodes []Node) {
	for z := range cells {
		nodes = append(nodes, Floor(fmt.Sprint("Floor_", z), geom.Vec3{X: float64(60 * z), Z: float64(10*z + 5)}))
	}
	return nodes
}

// Ramp is a spiral that rises 10 m a turn.
func Ramp(name string, height float64) Node {
	const perTurn = 24
	at := func(step int, radius float64) geom.Vec3 {
		sin, cos := geom.SinCos(2 * math.Pi * float64(step) / perTurn)
		return geom.Vec3{X: radius * cos, Y: radius * sin, Z: 10 * float64(step) / perTurn}
	}
	ramp := Node{Name: name}
	for step := range int(height * perTurn / 10) {
		ramp.Quads = append(ramp.Quads, Quad{at(step, 4), at(step, 8), at(step+1, 8), at(step+1, 4)})
	}
	return ramp
}

// keys returns its clip as glTF has it.
func (n *Node) keys() (path, shape string, times, values []float32) {
	cycle := float32(n.Cycle)
	if n.Way == (geom.Vec3{}) {
		const half = math.Sqrt2 / 2
		times = []float32{0, cycle / 4, cycle / 2, 3 * cycle / 4, cycle}
		return "rotation", "VEC4", times, []float32{0, 0, 0, 1, 0, half, 0, half, 0, 1, 0, 0, 0, half, 0, -half, 0, 0, 0, -1}
	}
	x, y, z := float32(n.Way.X), float32(n.Way.Z), float32(-n.Way.Y)
	return "translation", "VEC3", []float32{0, cycle / 2, cycle}, []float32{0, 0, 0, x, y, z, 0, 0, 0}
}

// Level writes nodes as a glTF file in a new folder, and returns its path.
func Level(t testing.TB, nodes ...Node) string {
	t.Helper()
	var data []byte
	var indices, named, meshes, accessors []string
	for i, node := range nodes {
		name, _ := json.Marshal(node.Name)
		indices, named = append(indices, fmt.Sprint(i)), append(named, fmt.Sprintf(`{"name":%s,"mesh":%d}`, name, i))
		meshes = append(meshes, fmt.Sprintf(`{"primitives":[{"attributes":{"POSITION":%d}}]}`, i))
		accessors = append(accessors, fmt.Sprintf(`{"bufferView":0,"byteOffset":%d,"componentType":5126,"type":"VEC3","count":%d}`, len(data), 6*len(node.Quads)))
		for _, quad := range node.Quads {
			for _, corner := range []int{0, 1, 2, 0, 2, 3} {
				p := quad[corner]
				data, _ = binary.Append(data, binary.LittleEndian, geom.Vec3{X: p.X, Y: p.Z, Z: -p.Y}.Narrow())
			}
		}
	}
	var clips []string
	for i, node := range nodes {
		if node.Cycle == 0 {
			continue
		}
		path, shape, times, values := node.keys()
		clips = append(clips, fmt.Sprintf(
			`{"samplers":[{"input":%d,"output":%d}],"channels":[{"sampler":0,"target":{"node":%d,"path":%q}}]}`,
			len(accessors), len(accessors)+1, i, path))
		const accessor = `{"bufferView":0,"byteOffset":%d,"componentType":5126,"type":%q,"count":%d}`
		accessors = append(accessors, fmt.Sprintf(accessor, len(data), "SCALAR", len(times)))
		data, _ = binary.Append(data, binary.LittleEndian, times)
		accessors = append(accessors, fmt.Sprintf(accessor, len(data), shape, len(times)))
		data, _ = binary.Append(data, binary.LittleEndian, values)
	}
	var animations string
	if len(clips) > 0 {
		animations = `"animations":[` + strings.Join(clips, ",") + "],"
	}
	document := `{"asset":{"version":"2.0"},` + animations + fmt.Sprintf(`"scenes":[{"nodes":[%s]}],"nodes":[%s],"meshes":[%s],"accessors":[%s],
"bufferViews":[{"buffer":0,"byteLength":%d}],"buffers":[{"byteLength":%[5]d,"uri":"data:application/octet-stream;base64,%s"}]}`,
		strings.Join(indices, ","), strings.Join(named, ","), strings.Join(meshes, ","), strings.Join(accessors, ","),
		len(data), base64.StdEncoding.EncodeToString(data))
	path := filepath.Join(t.TempDir(), "level.gltf")
	if err := os.WriteFile(path, []byte(document), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// Open makes the world of a path; of "" the demo's.
func Open(t testing.TB, path string, sets ...string) *worldgen.World {
	t.Helper()
	world, err := worldgen.Open(t.Context(), path, worldgen.Options{}, sets...)
	if err != nil {
		t.Fatal(err)
	}
	return world
}

// SmallDemo is the overrides that make the demo quick to open and to play.
func SmallDemo(more ...string) []string {
	return append([]string{
		"level.spiral={height: 100, actors: 300}",
		"layers=[{name: trees, meshes: [{mesh: pine, range: [0, 1]}], tile_size: 3, radius: 8, ghosts: true, regions: [forest]}]",
	}, more...)
}

// RealLevels are the corpus's, under levels.
var RealLevels = []string{
	"blocks-climb.glb", "trolltower.glb", "zdm2.glb", "gdquest-terrain.glb", "navcat-proto-level.glb", "pathfinding-tower.meshopt.glb", "tetra3d-sectors.glb",
	"webxr-cave/cave.gltf", "truck-town/town_model.gltf", "ecctrl-testmap.draco.glb", "racing-track.draco.glb", inCentimetres,
}

const inCentimetres = "dungeon-warkarma.draco.glb"

// OpenReal opens one of RealLevels, in metres.
func OpenReal(t testing.TB, name string, sets ...string) *worldgen.World {
	t.Helper()
	if name == inCentimetres {
		sets = append(sets, "level.scale=0.01")
	}
	return Open(t, testenv.Corpus(t, "levels/"+name), sets...)
}
