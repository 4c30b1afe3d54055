package worldgen_test

import (
	"math"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	lt "github.com/staffa-sim/staffa/internal/testkit/leveltest"
)

func floor(name string, z float64) lt.Node {
	return lt.Node{Name: name, Mesh: lt.Floor, At: lt.V(0, 0, z)}
}

func slope(name string, x, degrees float64) lt.Node {
	sin, cos := geom.SinCos(geom.Radians(degrees / 2))
	return lt.Node{Name: name, Mesh: lt.Floor, At: lt.V(x, 0, 5), Turn: geom.Quat{X: sin, W: cos}}
}

func TestTheLegacyStartIsTheLowestFloorWithHeadroom(t *testing.T) {
	block := func(name string, z float64) lt.Node {
		return lt.Node{Name: name, Mesh: lt.Cube, At: lt.V(0, 0, z), Size: lt.V(3, 3, 3)}
	}
	for _, c := range []struct {
		name   string
		files  lt.Files
		height float64 // To within half a metre. With no floor it is 0.
	}{
		{"the steepest floor", lt.Level("", slope("a", 0, 50), floor("b", 20)), 5},
		{"too steep", lt.Level("", slope("a", 0, 51), floor("b", 20)), 20},
		{"headroom", lt.Level("", floor("a", 1), floor("b", 2.7), floor("c", 4.6)), 2.7},
		{"a shorter pawn", lt.Level("pawn: {height: 1}", floor("a", 1), floor("b", 2.7)), 1},
		{"under something not solid", lt.Level("", floor("a", 1), floor("b", 2).Tagged(`"solid":false`)), 1},
		{"two floors in one plane", lt.Level("", floor("a", 1), floor("b", 1)), 1},
		{"stacked blocks", lt.Level("", block("a", 1.5), block("b", 4.5)), 6},
		{"a block sunk into a floor", lt.Level("", floor("a", 0.5), block("b", 1.5)), 3},
		{"inside a sky box", lt.Level("", floor("a", 1), lt.Node{Name: "b", Mesh: lt.Cube, Size: lt.V(9, 9, 9)}), 1},
		{"wound the wrong way", lt.Level("", lt.Node{Name: "a", Mesh: lt.Ceiling, At: lt.V(0, 0, 2)}), 2},
		{"mirrored", lt.Level("", lt.Node{Name: "a", Mesh: lt.Cube, Size: lt.V(-2, 2, 2)}), 1},
		{"ignored", lt.Level("soak: {ignore: [b, 'Group/*']}", floor("a", 20), floor("b", 5), floor("b", 10),
			lt.Node{Name: "Group", Children: []lt.Node{floor("c", 15)}}), 20},
		{"volume", lt.Level("soak: {volume: {min: [-1, -1, 4], max: [1, 1, 6]}}", floor("a", 0), floor("b", 5)), 5},
		{"buried", lt.Level("terrain: {flat: 5}", floor("a", 0), floor("b", 5)), 5},
		{"none", lt.Level("", slope("a", 0, 80)), 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			if at := c.files.Open(t).LegacyStart(); math.Abs(at.Z-c.height) > 0.5 {
				t.Errorf("it is %v, want a height of %v", at, c.height)
			}
		})
	}
}

func TestTheUndersideOfASplitActorIsNoFloor(t *testing.T) {
	w := lt.Level("", lt.Node{Mesh: lt.Cube, At: lt.V(0, 0, 15), Size: lt.V(2, 2, 26)}).Open(t)
	lt.Equal(t, "legacy start", w.LegacyStart().Z, 28)
	lt.Equal(t, "start", w.Start.Z, 28)
}

func TestStartInKeepsToItsBoxAndToThePlayArea(t *testing.T) {
	w := lt.Level("soak: {volume: {min: [-9, -9, -1], max: [9, 9, 12]}}", floor("a", 0), floor("b", 10), floor("c", 20)).Open(t)
	for height, want := range map[float64]bool{0: true, 5: false, 10: true, 20: false} {
		at, found := w.StartIn(geom.Box{Min: lt.V(-9, -9, height-1), Max: lt.V(9, 9, height+1)})
		if found != want || found && at.Z != height {
			t.Errorf("round the height %v it found %v, %v", height, at, found)
		}
	}
}
