package partition_test

import (
	"encoding/base64"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	lt "github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/internal/level/partition"
)

func pillar(name string, low, high float64) lt.Node {
	return lt.Node{Name: name, Mesh: lt.Cube, At: lt.V(0, 0, (low+high)/2), Size: lt.V(1, 1, high-low)}
}

// among puts nodes with a box in each of cells 0 to 3, so that all have a proxy.
func among(lines string, nodes ...lt.Node) lt.Files {
	for z := range 4 {
		nodes = append(nodes, lt.Box(fmt.Sprint("z", z), float64(10*z+5)))
	}
	return lt.Level(lines, nodes...)
}

func proxyTriangles(w *worldgen.World) (counts []int) {
	for _, cell := range w.Level.Cells {
		counts = append(counts, append(cell.ProxyTriangles, 0)[0])
	}
	return counts
}

func TestWhereAnActorGoes(t *testing.T) {
	box, tall := lt.Box("a", 15), pillar("a", 2, 27)
	offset := lt.Node{Name: "a", Mesh: lt.Cube, At: lt.V(0, 0, 15)}
	for _, c := range []struct {
		name, set string
		node      lt.Node
		home      string
		warnings  []string
		proxied   bool
	}{
		{"static", "", offset, "0,0,1", nil, true},
		{"crosses a border", "", pillar("a", 8, 14), "0,0,1", nil, true},
		{"touches both borders", "", pillar("a", 9.999999, 20.000001), "0,0,1", nil, true},
		{"large: split", "", tall, "0,0,0 0,0,1 0,0,2", nil, true},
		{"large: persistent", "large_actors=persistent", tall, "persistent", []string{"too-large a"}, false},
		{"large: dominant", "large_actors=dominant", tall, "0,0,1", []string{"too-large a"}, true},
		{"large: proxy_only", "large_actors=proxy_only", tall, "persistent", []string{"too-large a"}, true},
		{"large: warn", "large_actors=warn", tall, "0,0,1", []string{"too-large a"}, true},
		{"large: exclude", "large_actors=exclude", tall, "persistent", nil, false},
		{"large with a policy", "", tall.Tagged(`"preset":"prop"`), "persistent", []string{"too-large a"}, false},
		{"large and moving", "large_actors=proxy_only", tall.Tagged(`"kind":"dynamic","stream":true`), "persistent", []string{"too-large a"}, false},
		{"moving platform", "", lt.Node{Name: "a", Mesh: lt.Cube, Animated: true}, "0,0,0", nil, false},
		{"moved by the game", "", lt.Box("a", 0).Tagged(`"kind":"dynamic"`), "persistent", []string{"dynamic-mobility a"}, false},
		{"physics", "", box.Tagged(`"kind":"physics"`), "persistent", []string{"physics a"}, false},
		{"gameplay", "", box.Tagged(`"kind":"gameplay"`), "persistent", []string{"blueprint-tick a"}, false},
		{"light", "", lt.Node{Name: "a", Light: true}, "persistent", nil, false},
		{"light with a mesh", "", lt.Node{Name: "a", Mesh: lt.Cube, Light: true}, "persistent", []string{"light a"}, false},
		{"audio", "", lt.Node{Name: "a", Tags: `"kind":"audio"`}, "persistent", []string{"audio a"}, false},
		{"navmesh", "", box.Tagged(`"kind":"nav"`), "persistent", []string{"nav a"}, false},
		{"replicated", "", box.Tagged(`"replicated":true,"preset":"prop"`), "persistent", []string{"replicated a"}, false},
		{"replicated and told to stream", "", box.Tagged(`"replicated":true,"stream":true`), "0,0,1", []string{"not-stream-safe a"}, true},
		{"light told to stream", "", lt.Node{Name: "a", Light: true, At: lt.V(0, 0, 15), Tags: `"stream":true`}, "0,0,1", nil, false},
		{"gameplay with a policy", "", box.Tagged(`"kind":"gameplay","preset":"pickup"`), "0,0,1", nil, false},
		{"static with a policy", "", box.Tagged(`"preset":"prop"`), "0,0,1", nil, false},
		{"in a data layer", "", box.Tagged(`"data_layers":["night"]`), "0,0,1", nil, false},
		{"excluded", "", box.Tagged(`"exclude":true,"stream":true,"kind":"physics"`), "persistent", nil, false},
		{"told not to stream", "", box.Tagged(`"stream":false`), "persistent", nil, false},
		{"outside the volume", "volume={min: [-5, -5, 0], max: [5, 5, 40]}", lt.Node{Name: "a", Mesh: lt.Cube, At: lt.V(6, 0, 15)}, "persistent", nil, false},
		{"large and partly in the volume", "volume={min: [-5, -5, 0], max: [5, 5, 40]}", pillar("a", -25, 15), "0,0,-3 0,0,-2 0,0,-1 0,0,0 0,0,1", nil, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			sets := []string{"partition.proxy.method=merged"}
			if c.set != "" {
				sets = append(sets, "partition."+c.set)
			}
			w := among("", c.node).Open(t, sets...)
			lt.Equal(t, "home", lt.Homes(w)["a"], c.home)
			lt.Equal(t, "warnings", lt.Warnings(w), c.warnings)
			cell, _ := w.Level.FindCell(w.Level.Grid.CellAt(lt.V(0, 0, 15)))
			lt.Equal(t, "in the proxy", proxyTriangles(w)[cell] > 12, c.proxied)
		})
	}
}

func TestCellsBelowZero(t *testing.T) {
	floor := func(name string, z float64) lt.Node { return lt.Node{Name: name, Mesh: lt.Floor, At: lt.V(0, 0, z)} }
	w := lt.Level("", floor("a", -0.001), floor("b", -10), floor("c", -10.001), floor("d", 0)).Open(t)
	lt.Equal(t, "homes", lt.Homes(w), map[string]string{"a": "0,0,-1", "b": "0,0,-1", "c": "0,0,-2", "d": "0,0,0"})
}

func TestOriginInOneCellBoundsInAnother(t *testing.T) {
	// The base of the spiral's second storey is at 5 m, and its middle at 7.5 m.
	sets := []string{"level.spiral={height: 10, actors: 200}", "partition.cell_height=7"}
	for by, want := range map[string]string{"bounds": "0,0,1", "origin": "0,0,0"} {
		w := lt.Open(t, "", worldgen.Options{SkipProxies: true}, append(sets, "partition.assign_by="+by)...)
		lt.Equal(t, by, lt.Homes(w)["Core_0002"], want)
	}
}

func TestAutoHeight(t *testing.T) {
	for top, want := range map[float64]float64{1: 4, 71: 4, 72: 5, 2000: 125} {
		lt.Equal(t, "cell height", lt.Level("", pillar("a", 0, top)).Open(t, "partition.cell_height=auto").Level.Grid.Height, want)
	}
	empty := lt.Files{"world.yaml": "seed: 1"}.Open(t)
	lt.Equal(t, "with no level", empty.Level.Grid.Height, 4)
}

func TestSubCells(t *testing.T) {
	w := lt.Level("", lt.Node{Name: "a", Mesh: lt.Cube, At: lt.V(-3, 25, 5)},
		lt.Node{Name: "wide", Mesh: lt.Floor, At: lt.V(20, 10, 1), Size: lt.V(30, 2, 1)}).Open(t, "partition.cell_width=20")
	lt.Equal(t, "homes", lt.Homes(w), map[string]string{"a": "-1,1,0", "wide": "0,0,0 1,0,0"})
}

func TestAttachedActors(t *testing.T) {
	crane := lt.Box("crane", 5)
	crane.Children = []lt.Node{lt.Box("cab", 1), {Children: []lt.Node{lt.Box("hook", 20)}}}
	w := among("", crane).Open(t)
	lt.Equal(t, "hook", lt.Homes(w)["crane/hook"], "0,0,2")
	lt.Equal(t, "warnings", lt.Warnings(w), []string{"attached-across-cells crane/hook"})
}

func TestDependencies(t *testing.T) {
	w := among("instances: [{name: hut, file: hut.gltf, at: [0, 0, 20]}]\nactors: [{match: z3, depends_on: [z0, z3, tall, nobody]}, {match: z0, depends_on: [hut/z0]}]",
		lt.Node{Name: "group", Children: []lt.Node{pillar("tall", 2, 17)}}, lt.Box("sky", 5).Tagged(`"exclude":true,"depends_on":["z1"]`)).
		With("hut.gltf", lt.GLTF(lt.Box("z0", 5), lt.Box("lever", -5).Tagged(`"depends_on":["z0","z3","sky"]`))).Open(t)
	var got [][]int32
	for _, cell := range w.Level.Cells {
		got = append(got, cell.Dependencies)
	}
	lt.Equal(t, "dependencies", got, [][]int32{{2}, {2, 3}, nil, {0, 1}})
	lt.Equal(t, "warnings", lt.Warnings(w), []string{"persistent-dependency sky", "unknown-dependency z3"})
}

func TestLevelInstances(t *testing.T) {
	packed := lt.Node{Name: "planks", Mesh: lt.Cube, Instances: []geom.Vec3{{Z: 2}, {Z: 4}, {Z: 6}}}
	files := among("instances: [{name: hut, file: hut.gltf, at: [0, 0, 10]}]").
		With("hut.gltf", lt.GLTF(packed, lt.Node{Name: "lamp", Light: true}, lt.Box("bell", 1).Tagged(`"kind":"gameplay"`)))
	w := files.Open(t, "partition.proxy.method=merged")
	lt.Equal(t, "instances are flattened into one proxy", proxyTriangles(w), []int{12, 48, 12, 12})
	lt.Equal(t, "proxy objects", len(w.Geometry.ProxyParts[1]), 1)
	lt.Equal(t, "lights and gameplay stay", []string{lt.Homes(w)["hut/lamp"], lt.Homes(w)["hut/bell"]}, []string{"persistent", "persistent"})
	lt.Equal(t, "without stream_instances", len(files.Open(t, "partition.stream_instances=false").Level.Persistent.Actors), 5)
}

func TestACellWithoutAProxyStillStreams(t *testing.T) {
	w := among("", lt.Box("coin", 45).Tagged(`"preset":"pickup"`),
		lt.Node{Name: "speck", Mesh: lt.Floor, At: lt.V(0, 0, 55), Size: lt.V(1, 0, 1)}).Open(t)
	lt.Equal(t, "warnings", lt.Warnings(w), []string{"HLOD-generation-failed", "HLOD-generation-failed"})
	lt.Equal(t, "proxies", proxyTriangles(w), []int{12, 12, 12, 12, 0, 0})
	lt.Equal(t, "homes", []string{lt.Homes(w)["coin"], lt.Homes(w)["speck"]}, []string{"0,0,4", "0,0,5"})
}

func TestSharedAssetsCountOnce(t *testing.T) {
	textured := func(mesh lt.Mesh, name string, z float64) lt.Node {
		return lt.Node{Name: name, Mesh: mesh, At: lt.V(0, 0, z)}
	}
	w := lt.Level("", textured(lt.TexturedCube, "a", 1), textured(lt.TexturedCube, "b", 2), textured(lt.TexturedFloor, "c", 3), textured(lt.TexturedCube, "d", 15)).
		Open(t, "partition.proxy.method=merged")
	png, _ := base64.StdEncoding.DecodeString(lt.Image)
	image, cube, floor := int64(len(png)), w.Geometry.Cells[0][0].Mesh.Bytes(), w.Geometry.Cells[0][2].Mesh.Bytes()
	lt.Equal(t, "assets", w.Level.Assets, []int64{image, cube, floor})
	lt.Equal(t, "bytes", w.Level.CellBytes(&w.Level.Cells[0]), 3*partition.ActorBytes+image+cube+floor)
	lt.Equal(t, "the other cell's assets", w.Level.Cells[1].Assets, []int32{0, 1})
	lt.Equal(t, "its proxy's assets", w.Level.Cells[1].ProxyAssets, []int32{0})
}

func TestHints(t *testing.T) {
	crowd := lt.Node{Mesh: lt.Floor, Instances: make([]geom.Vec3, 5001)}
	textured := lt.GLTF(lt.Node{Name: "a", Mesh: lt.TexturedFloor}, lt.Node{Name: "b", Mesh: lt.TexturedCube, At: lt.V(0, 0, 3)})
	ktx := strings.Replace(textured, lt.Image, base64.StdEncoding.EncodeToString([]byte("\xabKTX 20")), 1)
	street := lt.Node{Mesh: lt.Floor, Size: lt.V(200, 200, 1)}
	for _, c := range []struct {
		name  string
		files lt.Files
		set   string
		want  []string
	}{
		{"crowded", lt.Level("", crowd), "partition.proxy.method=merged", []string{"cell-too-many-actors"}},
		{"a KTX2 texture", lt.Level("").With("level.gltf", ktx), "seed=1", []string{"unread-texture a"}},
		{"a KTX2 texture that is kept", lt.Level("").With("level.gltf", ktx), "partition.proxy.method=merged", nil},
		{"flat", lt.Level("", street), "seed=1", []string{"too-flat"}},
		{"flat with sub-cells", lt.Level("", street), "partition.cell_width=50", nil},
		{"volume elsewhere", among(""), "partition.volume={min: [50, 50, 0], max: [60, 60, 9]}", []string{"empty-volume"}},
	} {
		t.Run(c.name, func(t *testing.T) { lt.Equal(t, "warnings", lt.Warnings(c.files.Open(t, c.set)), c.want) })
	}
}

func TestTooManyCellsAreRefused(t *testing.T) {
	_, err := lt.Level("", pillar("Mast", 0, 9e4)).Try(t, "partition.cell_height=0.1")
	lt.Refused(t, err, "world.yaml", `"Mast"`, "larger cells")

	// Each alone could be split.
	masts := lt.Level("", slices.Repeat([]lt.Node{pillar("Mast", 0, 5e4)}, 100)...)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err = masts.Try(t, "partition.cell_height=1")
	runtime.ReadMemStats(&after)
	lt.Refused(t, err, "world.yaml", "limit of 1000000 pieces", "partition.cell_height")
	_, err = worldgen.Open(t.Context(), "", worldgen.Options{}, "partition.cell_height=0.01")
	lt.Refused(t, err, "limit of 6000000 fragments", "partition.cell_height")
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 16<<20 {
		t.Errorf("the refusal allocated %d bytes", allocated)
	}
}
