package worldgen_test

import (
	"encoding/binary"
	"math"
	"path/filepath"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	lt "github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/internal/walk"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
)

// slab is a square block, 1 m thick, with the middle of its top at a point.
func slab(name string, width float64, top geom.Vec3) lt.Node {
	return lt.Node{Name: name, Mesh: lt.Cube, At: top.Sub(lt.V(0, 0, 0.5)), Size: lt.V(width, width, 1)}
}

func TestTheDefaultStartIsLowOnTheLargestFloorAndClearOfItsEdges(t *testing.T) {
	ground := slab("Ground", 20, lt.V(0, 0, 0))
	tower := lt.Node{Name: "Tower", Mesh: lt.Cube, At: lt.V(-3, 0, 15), Size: lt.V(14, 20, 30)}
	room := lt.Node{Name: "Room", Mesh: lt.Room, At: lt.V(0, 0, 2), Size: lt.V(20, 20, 4)}
	hill := slope("Hill", 0, 20)
	hill.Size = lt.V(20, 40, 1)
	box := func(low, high geom.Vec3) geom.Box { return geom.Box{Min: low, Max: high}.Grow(0.01) }
	middle := box(lt.V(-8, -8, 0), lt.V(8, 8, 0))
	for name, c := range map[string]struct {
		files lt.Files
		want  geom.Box
	}{
		"not in a pit or the sky": {lt.Level("", ground, slab("Pit", 4, lt.V(30, 0, -9)), slab("Speck", 1, lt.V(0, 0, 50))), middle},
		"on a floor above a pit":  {lt.Level("", ground, slab("Pit", 8, lt.V(0, 0, -9))), middle},
		"not in a solid":          {lt.Level("", slab("Ground", 24, lt.V(2, 0, 0)), tower), box(lt.V(5, -10, 0), lt.V(13, 10, 0))},
		"not on the roof":         {lt.Level("", room, slab("Roof", 22, lt.V(0, 0, 5.5))), middle},
		"low on a hill":           {lt.Level("", hill), box(lt.V(-9, -18, -2), lt.V(9, -12, 1))},
		"beside a house":          {lt.Level("terrain: {flat: 0}", slab("House", 6, lt.V(0, 0, 4))), box(lt.V(-7, -7, 0), lt.V(7, 7, 0))},
		"not on what is ignored":  {lt.Level("soak: {ignore: [Sea]}", ground, slab("Sea", 90, lt.V(0, 0, -9))), middle},
		"inside the volume": {
			lt.Level("soak: {volume: {min: [4, 4, -1], max: [10, 10, 1]}}", ground), box(lt.V(5, 5, 0), lt.V(9, 9, 0)),
		},
		"on a floor too small to sample": {lt.Level("", slab("Post", 0.2, lt.V(0, 0, 3))), box(lt.V(-0.1, -0.1, 3), lt.V(0.1, 0.1, 3))},
		"as given":                       {lt.Level("pawn: {start: [1, 2, 3]}", ground), box(lt.V(1, 2, 3), lt.V(1, 2, 3))},
		"on the terrain, with no level":  {lt.Files{"world.yaml": "terrain: {flat: 4}"}, box(lt.V(0, 0, 4), lt.V(0, 0, 4))},
		"with no floor at all":           {lt.Files{"world.yaml": "level: {}"}, geom.Box{}},
	} {
		t.Run(name, func(t *testing.T) {
			if start := c.files.Open(t).Start; !c.want.Contains(start) {
				t.Errorf("it is %v, want within %v", start, c.want)
			}
		})
	}
}

func TestTheDefaultStartOnAHeightmapIsWellInsideIt(t *testing.T) {
	const side = 65
	var heights []byte
	for i := range side * side {
		// A spike stands in the middle, too steep to stand on.
		fromMiddle := math.Abs(float64(i%side-side/2)) + math.Abs(float64(i/side-side/2))
		heights = binary.LittleEndian.AppendUint32(heights, math.Float32bits(float32(20+3*max(6-fromMiddle, 0))))
	}
	start := lt.Files{"world.yaml": "terrain: {heightmap: {file: h.r32}}", "h.r32": string(heights)}.Open(t).Start
	if !(geom.Box{Min: lt.V(16, 16, 19.99), Max: lt.V(48, 48, 20.01)}).Contains(start) {
		t.Errorf("it is %v", start)
	}
}

func TestANodeNamedAsAStartIsTheStart(t *testing.T) {
	ground, balcony := slab("Ground", 20, lt.V(0, 0, 0)), slab("Balcony", 4, lt.V(30, 0, 9))
	unmarked := lt.Level("", ground, balcony).Open(t).Start
	mark := func(name string, at geom.Vec3) lt.Node { return lt.Node{Name: name, At: at} }
	waist, feet := lt.V(30, 1, 9.92), lt.V(30, 1, 9)
	for name, c := range map[string]struct {
		nodes []lt.Node
		want  geom.Vec3
	}{
		"Unreal's":         {[]lt.Node{mark("PlayerStart_0", waist)}, feet},
		"Quake's":          {[]lt.Node{mark("info_player_deathmatch.003", waist)}, feet},
		"a copy in Unity":  {[]lt.Node{mark("Spawn Point (1)", feet)}, feet},
		"the surer of two": {[]lt.Node{mark("Player", lt.V(5, 5, 0)), mark("player_spawn", feet)}, feet},
		"a solid pad":      {[]lt.Node{{Name: "PlayerStart", Mesh: lt.Cube, At: lt.V(30, 1, 9.5)}}, lt.V(30, 1, 10)},
		"over the void":    {[]lt.Node{mark("PlayerStart", lt.V(90, 0, 0))}, unmarked},
		"an enemy's":       {[]lt.Node{mark("EnemySpawn", feet)}, unmarked},
		"a mesh":           {[]lt.Node{{Name: "Start", Mesh: lt.Floor, At: feet}}, unmarked},
		"in a solid": {
			[]lt.Node{mark("PlayerStart", feet), {Name: "Block", Mesh: lt.Cube, At: lt.V(30, 0, 13), Size: lt.V(4, 4, 8)}}, unmarked,
		},
	} {
		t.Run(name, func(t *testing.T) {
			w, dir := lt.Level("", append(c.nodes, ground, balcony)...).Open(t), filepath.Join(t.TempDir(), "built")
			if w.Start.Sub(c.want).Length() > 1e-3 {
				t.Errorf("it is %v, want %v", w.Start, c.want)
			}
			if _, err := bake.Build(t.Context(), w.Config, dir, bake.Options{}); err != nil {
				t.Fatal(err)
			}
			lt.Equal(t, "stored", lt.Open(t, dir, worldgen.Options{NoGeometry: true}).Start, w.Start)
			lt.Equal(t, "found in the folder", lt.Open(t, dir, worldgen.Options{}).Start, w.Start)
		})
	}
}

func TestMuchCanBeReachedFromTheDefaultStartOfARealLevel(t *testing.T) {
	// The upper floors of the first and the last are roofs, which no player gets to.
	for name, c := range map[string]struct{ share, highest float64 }{
		"pathfinding-tower.meshopt.glb": {0.3, 2}, "navcat-proto-level.glb": {0.8, 1}, "zdm2.glb": {0.2, 0},
	} {
		t.Run(name, func(t *testing.T) {
			w := soaktest.OpenReal(t, name)
			graph, err := walk.New(t.Context(), walk.Site{World: w.World}, 0)
			if err != nil {
				t.Fatal(err)
			}
			share := graph.ReachFrom(w.Start).Area / graph.Area()
			if advised, _ := graph.BestStart(); share < c.share || max(w.Start.Z, advised.Z) > c.highest {
				t.Errorf("%.2f of the floor is in reach of %v, and the advice is %v", share, w.Start, advised)
			}
		})
	}
}
