package pipeline_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

func level(_, _ float64) float64 { return 0 }

func box(name string, x0, y0, z0, x1, y1, z1 float64) *geom.Mesh {
	return geom.BoxMesh(name, geom.Box{Min: geom.Vec3{X: x0, Y: y0, Z: z0}, Max: geom.Vec3{X: x1, Y: y1, Z: z1}}, nil)
}

// levelOf gives each mesh an actor of its name and a cell. One called crate can move.
func levelOf(meshes ...*geom.Mesh) *hexa.Level {
	level, here := &hexa.Level{LeastUp: math.Sqrt(0.5)}, geom.Translation(geom.Vec3{})
	var placements []geom.Placement
	for i, mesh := range meshes {
		placements = append(placements, geom.Placement{Mesh: mesh, Transform: here})
		level.Pieces = append(level.Pieces, hexa.Piece{Actor: mesh.Name, Cell: int32(i), Fixed: mesh.Name != "crate", Bounds: mesh.Bounds(here)})
	}
	level.Scene = geom.NewScene(placements)
	return level
}

// plane is one face that rises to the east, and looks down if its corners are in that order.
func plane(name string, z, rise float32, indices ...uint32) *geom.Mesh {
	return &geom.Mesh{Name: name, Surfaces: []geom.Surface{{Positions: [][3]float32{{-8, -8, z - 8*rise}, {8, -8, z + 8*rise}, {0, 8, z}}, Indices: indices}}}
}

func TestWhichFloorsATileHas(t *testing.T) {
	slab := func(name string, top float64) *geom.Mesh { return box(name, -5, -5, top-0.25, 5, 5, top) }
	ground, first, roof := slab("ground", 0), slab("first", 3), slab("roof", 40)
	wall := func(bottom, top float64) *geom.Mesh { return box("wall", -1, -1, bottom, 1, 1, top) }
	for _, c := range []struct {
		name  string
		level []*geom.Mesh
		edit  func(*hexa.Field, *hexa.Layer)
		want  string
	}{
		{"tops, and no undersides", []*geom.Mesh{ground, first, roof}, nil, "0 300 4000"},
		{"at the border of a slab", []*geom.Mesh{slab("a", 0.375), slab("b", 32.37), slab("c", 64.38), slab("d", -31.625)}, nil, "-3162 38 3237 6438"},
		{"bare faces, either way up", []*geom.Mesh{plane("a", 0, 0, 0, 1, 2), plane("b", 3, 0, 0, 1, 2), plane("c", 6, 0, 2, 1, 0)}, nil, "0 300 600"},
		{"a two-sided face", []*geom.Mesh{plane("a", 1, 0, 2, 1, 0, 0, 1, 2)}, nil, "100"},
		{"too steep", []*geom.Mesh{plane("a", 0, 0.9, 0, 1, 2), plane("b", 20, 1.1, 0, 1, 2)}, nil, "0"},
		{"under a low wall", []*geom.Mesh{ground, first, wall(0, 1)}, nil, "100 300"},
		{"under a wall to the ceiling", []*geom.Mesh{ground, first, wall(0, 2.75)}, nil, "300"},
		{"under a pillar through it all", []*geom.Mesh{wall(-1, 5), ground, first}, nil, "500"},
		{"under a pillar that is cut in two", []*geom.Mesh{ground, plane("wall", -1, 0, 2, 1, 0), plane("wall", 5, 0, 0, 1, 2)}, nil, "500"},
		{"under a very tall pillar", []*geom.Mesh{ground, wall(-200, 200)}, nil, "20000"},
		{"among things inside a solid", []*geom.Mesh{wall(-5, 9), ground, first, slab("cellar", -3)}, nil, "900"},
		{"under a table", []*geom.Mesh{ground, wall(0.75, 1)}, nil, "0 100"},
		{"what can move is not there", []*geom.Mesh{ground, box("crate", -1, -1, 0, 1, 1, 1)}, nil, "0"},
		{"unless it is named", []*geom.Mesh{ground, box("crate", -1, -1, 0, 1, 1, 1)}, func(_ *hexa.Field, l *hexa.Layer) { l.Actors = []string{"*"} }, "100"},
		{"kept to", []*geom.Mesh{ground, first, roof}, func(_ *hexa.Field, l *hexa.Layer) { l.Actors = []string{"f*", "roof"} }, "300 4000"},
		{"kept off", []*geom.Mesh{ground, first, roof}, func(_ *hexa.Field, l *hexa.Layer) { l.Actors = []string{"!r*"} }, "0 300"},
		{"just enough headroom", []*geom.Mesh{ground, first}, func(_ *hexa.Field, l *hexa.Layer) { l.Headroom = 2.75 }, "0 300"},
		{"too little", []*geom.Mesh{ground, first}, func(_ *hexa.Field, l *hexa.Layer) { l.Headroom = 2.76 }, "0:headroom 300"},
		{"altitude", []*geom.Mesh{ground, first}, func(_ *hexa.Field, l *hexa.Layer) { l.Altitude = &hexa.Range{1, 9} }, "0:altitude 300"},
		{"slope", []*geom.Mesh{plane("a", 0, 0.5, 0, 1, 2), roof}, func(_ *hexa.Field, l *hexa.Layer) { l.Slope = &hexa.Range{26, 27} }, "0 4000:slope"},
		{"over an edge", []*geom.Mesh{ground, box("shelf", -0.5, -5, 2, 5, 5, 2.25)}, func(f *hexa.Field, _ *hexa.Layer) { f.Meshes[0].Ground = hexa.FourPoint }, "0 225:no_ground"},
		{"none", []*geom.Mesh{box("far", 5, 5, 0, 6, 6, 1)}, nil, ":no_ground"},
		{"terrain inside a boulder", []*geom.Mesh{wall(-1, 6)}, func(_ *hexa.Field, l *hexa.Layer) { l.Surface, l.Headroom = hexa.Terrain, 2 }, ":headroom"},
		{"terrain under a bridge", []*geom.Mesh{first}, func(_ *hexa.Field, l *hexa.Layer) { l.Surface, l.Headroom = hexa.Terrain, 5 }, ":headroom"},
	} {
		f := crates(level)
		f.Level, f.Layers[0].Surface = levelOf(c.level...), hexa.Floors
		if c.edit != nil {
			c.edit(f, &f.Layers[0])
		}
		var got []string
		for _, e := range mustPipeline(t, f).Explain(0, hexa.Tile{}) {
			word := ""
			if e.Floor != nil {
				word = fmt.Sprint(*e.Floor)
			}
			if !e.Placed {
				word += ":" + e.ReasonName()
			} else if math.Abs(e.Position.Z-float64(*e.Floor)/100) > 0.0051 {
				t.Errorf("%s: the tile of floor %s is at %v", c.name, word, e.Position)
			}
			got = append(got, word)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAnAlignedMeshLiesOnARamp(t *testing.T) {
	f := crates(level)
	f.Level, f.Meshes[0].Ground = levelOf(plane("ramp", 7, 0.5, 0, 1, 2)), hexa.FourPoint
	f.Layers[0].Surface, f.Layers[0].AlignToSlope, f.Layers[0].Rotate = hexa.Floors, true, true
	e := mustPipeline(t, f).Explain(0, hexa.Tile{Q: 1, R: -1})[0]
	for _, corner := range []geom.Vec3{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}} {
		at := e.Position.Add(e.Rotation.Rotate(corner))
		wantNear(t, "a corner's height", at.Z, 7+at.X/2)
	}
}

func TestFacesThatLieInOnePlaceGiveTheSameFloorsInAnyOrder(t *testing.T) {
	block := func(bottom float64) *geom.Mesh { return box("stack", -1, -1, bottom, 1, 1, bottom+2) }
	up := func(name string, z float32) *geom.Mesh { return plane(name, z, 0, 0, 1, 2) }
	down := func(name string, z float32) *geom.Mesh { return plane(name, z, 0, 2, 1, 0) }
	for want, meshes := range map[string][]*geom.Mesh{
		"stack 600":       {block(0), block(2), block(4)},
		"stack 200":       {up("stack", 0), block(0)},
		"room 0 room 300": {up("room", 0), down("room", 0), up("room", 3), down("room", 3)},
		"ground 0":        {up("ground", 0), up("rug", 0)},
	} {
		for range 2 {
			slices.Reverse(meshes)
			f := crates(level)
			f.Level, f.Layers[0].Surface = levelOf(meshes...), hexa.Floors
			var got []string
			for _, e := range mustPipeline(t, f).Explain(0, hexa.Tile{}) {
				got = append(got, fmt.Sprint(e.Actor, " ", *e.Floor))
			}
			if strings.Join(got, " ") != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}
