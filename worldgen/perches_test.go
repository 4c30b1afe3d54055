package worldgen_test

import (
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	lt "github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/worldgen"
)

func floor(name string, z float64) lt.Node {
	return lt.Node{Name: name, Mesh: lt.Floor, At: lt.V(0, 0, z)}
}

func slope(name string, x, degrees float64) lt.Node {
	sin, cos := geom.SinCos(geom.Radians(degrees / 2))
	return lt.Node{Name: name, Mesh: lt.Floor, At: lt.V(x, 0, 5), Turn: geom.Quat{X: sin, W: cos}}
}

func owner(w *worldgen.World, p worldgen.Perch) string {
	return w.Level.Actors[w.Floors.Owners[p.Placement].Actor].Name
}

func TestPerches(t *testing.T) {
	block := func(name string, z float64) lt.Node {
		return lt.Node{Name: name, Mesh: lt.Cube, At: lt.V(0, 0, z), Size: lt.V(3, 3, 3)}
	}
	for _, c := range []struct {
		name  string
		files lt.Files
		want  []string
	}{
		{"slopes", lt.Level("", slope("a", 0, 49), slope("b", 5, 50), slope("c", 10, 51)), []string{"a", "b"}},
		{"headroom", lt.Level("", floor("a", 0), floor("b", 1.7), floor("c", 3.6)), []string{"b", "c"}},
		{"a shorter pawn", lt.Level("pawn: {height: 1}", floor("a", 0), floor("b", 1.7)), []string{"a", "b"}},
		{"under something not solid", lt.Level("", floor("a", 0), floor("b", 1).Tagged(`"solid":false`)), []string{"a"}},
		{"two floors in one plane", lt.Level("", floor("a", 1), floor("b", 1)), []string{"a", "b"}},
		{"stacked blocks", lt.Level("", block("a", 1.5), block("b", 4.5)), []string{"b"}},
		{"a block sunk into a floor", lt.Level("", floor("a", 0.5), block("b", 1.5)), []string{"b"}},
		{"inside a sky box", lt.Level("", floor("a", 0), lt.Node{Name: "b", Mesh: lt.Cube, Size: lt.V(9, 9, 9)}), []string{"a", "b"}},
		{"wound the wrong way", lt.Level("", lt.Node{Name: "a", Mesh: lt.Ceiling}), []string{"a"}},
		{"mirrored", lt.Level("", lt.Node{Name: "a", Mesh: lt.Cube, Size: lt.V(-1, 1, 1)}), []string{"a"}},
		{"ignored", lt.Level("soak: {ignore: [b, 'Group/*']}", floor("a", 0), floor("b", 5), floor("b", 10),
			lt.Node{Name: "Group", Children: []lt.Node{floor("c", 15)}}), []string{"a"}},
		{"volume", lt.Level("soak: {volume: {min: [-1, -1, 4], max: [1, 1, 6]}}", floor("a", 0), floor("b", 5)), []string{"b"}},
		{"buried", lt.Level("terrain: {flat: 5}", floor("a", 0), floor("b", 5)), []string{"b"}},
		{"none", lt.Level("", slope("a", 0, 80)), nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := c.files.Open(t)
			var listed, drawn []string
			for p := range w.Perches() {
				listed = append(listed, owner(w, p))
			}
			for key := range uint64(50) {
				if p, ok := w.DrawPerch(key); ok {
					drawn = append(drawn, owner(w, p))
				}
			}
			slices.Sort(drawn)
			lt.Equal(t, "listed", slices.Compact(listed), c.want)
			lt.Equal(t, "drawn", slices.Compact(drawn), c.want)
		})
	}
}

func TestTheUndersideOfASplitActorIsNoPerch(t *testing.T) {
	w := lt.Level("", lt.Node{Mesh: lt.Cube, At: lt.V(0, 0, 15), Size: lt.V(2, 2, 26)}).Open(t)
	for p := range w.Perches() {
		lt.Equal(t, "height", p.Point.Z, 28)
	}
	lt.Equal(t, "start", w.Start.Z, 28)
}

func TestARarePerchIsStillDrawn(t *testing.T) {
	cliff := slope("cliff", 5, 80)
	for i := range 20_000 {
		cliff.Instances = append(cliff.Instances, lt.V(float64(i), 0, 0))
	}
	w := lt.Open(t, lt.Level("", cliff, floor("a", 5)).Write(t), worldgen.Options{SkipProxies: true})
	for key := range uint64(10) {
		if p, ok := w.DrawPerch(key); !ok || owner(w, p) != "a" {
			t.Fatalf("drew %v, %v", p, ok)
		}
	}
}
