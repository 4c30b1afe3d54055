package proxy

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/zeebo/xxh3"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/slice"
)

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

// storey returns the options for a 10 m cell.
func storey(z int32, ratios ...float64) Options {
	far, floor := math.Inf(1), 10*float64(z)
	return Options{Simplify: true, Ratios: ratios, PixelError: 4, Distance: 10, Cell: geom.Box{Min: vec(-far, -far, floor), Max: vec(far, far, floor+10)}}
}

func cube(material *geom.Material) *geom.Mesh {
	return geom.BoxMesh("cube", geom.Box{Max: vec(1, 1, 1)}, material)
}

// crates scatters boxes of many sizes over storey 0.
func crates(count int) []geom.Placement {
	mesh := cube(&geom.Material{BaseColor: [4]float32{0.5, 0.25, 0.125, 1}})
	parts := make([]geom.Placement, count)
	for i := range parts {
		unit := func(purpose uint64) float64 { return draw.Unit(draw.Key(uint64(i), purpose)) }
		size := vec(unit(0), unit(1), unit(2)).Scale(2).Add(vec(0.2, 0.2, 0.2))
		parts[i] = geom.Placement{Mesh: mesh, Transform: geom.Compose(vec(200*unit(3), 200*unit(4), 7*unit(5)), geom.Yaw(unit(6)), size)}
	}
	return parts
}

func triangles(parts ...geom.Placement) (all []geom.Triangle) {
	for _, p := range parts {
		for i := range p.Mesh.Surfaces {
			for k := range len(p.Mesh.Surfaces[i].Indices) / 3 {
				all = append(all, p.Transform.Triangle(p.Mesh.Surfaces[i].Triangle(k)))
			}
		}
	}
	return all
}

func area(p geom.Placement) (sum float64) {
	for _, t := range triangles(p) {
		sum += t.Area()
	}
	return sum
}

func build(t testing.TB, parts []geom.Placement, o Options) []geom.Placement {
	t.Helper()
	chain, err := NewBuilder().Build(parts, o)
	if err != nil {
		t.Fatal(err)
	}
	var levels []geom.Placement
	for _, l := range chain.Levels {
		levels = append(levels, asOneMesh(l.Parts))
	}
	return levels
}

func TestMergedKeepsEveryTriangleAndMaterial(t *testing.T) {
	stone, wood := &geom.Material{Name: "stone"}, &geom.Material{Name: "wood"}
	bare := cube(stone)
	s := &bare.Surfaces[0]
	s.Normals, s.Colors, s.UVs = nil, make([][4]float32, 24), [][][2]float32{make([][2]float32, 24)}
	parts := []geom.Placement{
		{Mesh: cube(stone), Transform: geom.Compose(vec(1e6, 0, 0), geom.Yaw(1), vec(-1, 2, 3))},
		{Mesh: bare, Transform: geom.Translation(vec(1e6, 5, 0))},
		{Mesh: cube(wood), Transform: geom.Translation(vec(1e6, 9, 0))},
	}
	chain := build(t, parts, Options{})
	surfaces := chain[0].Mesh.Surfaces
	if len(chain) != 1 || len(surfaces) != 2 || surfaces[0].Material != stone || surfaces[1].Material != wood {
		t.Fatalf("got %d levels and %d surfaces, want one level of stone and wood", len(chain), len(surfaces))
	}
	got := triangles(chain[0])
	for i, want := range triangles(parts...) {
		if got[i].Center().Sub(want.Center()).Length() > 1e-5 || got[i].Normal().Dot(want.Normal()) < 0.999 {
			t.Errorf("triangle %d is %v, want %v", i, got[i], want)
		}
	}
	s = &surfaces[0]
	for i, v := range s.Indices {
		if normal := geom.Widen(s.Normals[v]); normal.Dot(got[i/3].Normal()) < 0.999 || (s.Colors[v] == white) != (i < 36) {
			t.Errorf("corner %d has normal %v and colour %v", i, normal, s.Colors[v])
		}
	}
	if len(s.UVs[0]) != len(s.Positions) {
		t.Errorf("got %d UVs for %d vertices", len(s.UVs[0]), len(s.Positions))
	}
}

// hill is a smooth grid with positions only, about 8 m wide.
func hill(side int) *geom.Mesh {
	var s geom.Surface
	for i := range (side + 1) * (side + 1) {
		x, y := float64(i%(side+1))/float64(side), float64(i/(side+1))/float64(side)
		s.Positions = append(s.Positions, vec(8*x, 8*y, 1+float64(16*x*(1-x)*y*(1-y))).Narrow())
		if v, row := uint32(i), uint32(side+1); x < 1 && y < 1 {
			s.Indices = append(s.Indices, v, v+1, v+row+1, v, v+row+1, v+row)
		}
	}
	return &geom.Mesh{Surfaces: []geom.Surface{s}}
}

func chainOf(t *testing.T, o Options, parts ...geom.Placement) Chain {
	t.Helper()
	chain, err := NewBuilder().Build(parts, o)
	if err != nil {
		t.Fatal(err)
	}
	meshBytes, imageBytes := weigh(parts)
	if most := meshBytes + imageBytes + PartBytes*int64(len(parts)); chain.Bytes > most {
		t.Errorf("the proxy takes %d bytes, and its cell %d", chain.Bytes, most)
	}
	for i, l := range chain.Levels {
		if l.Error > o.PixelError*1.001 || Triangles(l.Parts) > Triangles(parts) {
			t.Errorf("level %d has %d of %d triangles, and strays by %v pixels", i, Triangles(l.Parts), Triangles(parts), l.Error)
		}
	}
	return chain
}

func TestRatiosGiveWayToTheBound(t *testing.T) {
	counts := func(pixels float64, ratios ...float64) (counts []int) {
		o := storey(0, ratios...)
		o.PixelError = pixels
		for _, l := range chainOf(t, o, geom.Placement{Mesh: hill(40), Transform: identity}).Levels {
			counts = append(counts, Triangles(l.Parts))
		}
		return counts
	}
	if got := counts(100, 0.05, 0.25); len(got) != 2 || got[0] > 800 || got[0] < 790 || got[1] > 160 || got[1] < 150 {
		t.Errorf("with a loose bound got %v triangles, want 800 and 160", got)
	}
	if got := counts(0.2, 0.05); got[0] < 800 || got[0] > 3000 {
		t.Errorf("with a tight bound got %v triangles, want far more than 160, and fewer than all", got)
	}
	if got := counts(100, 0.25, 0.22, 0.1); len(got) != 2 || got[1] > 320 {
		t.Errorf("got %v triangles, want no level that saves under a fifth", got)
	}
}

func TestSlabsStayWhole(t *testing.T) {
	var slabs []geom.Placement
	for i := range 12 {
		slabs = append(slabs, geom.Placement{Mesh: cube(nil), Transform: geom.Compose(vec(10*float64(i), 0, 1), geom.Yaw(0), vec(6, 6, 0.03125))})
	}
	if chain := chainOf(t, storey(0, 0.25, 0.05), slabs...); len(chain.Levels) != 1 || Draws(chain.Levels[0].Parts) != 1 || area(chain.Levels[0].Parts[0]) != 12*72.75 {
		t.Errorf("got %+v, want one level of twelve slabs in one draw", chain)
	}
}

func TestCopiesShareOneSimplifiedMesh(t *testing.T) {
	mesh, parts := hill(40), make([]geom.Placement, 1500)
	for i := range parts {
		parts[i] = geom.Placement{Mesh: mesh, Transform: geom.Compose(vec(10*float64(i), 0, 0), geom.Yaw(0), vec(1, float64(i%2*2-1), 1))}
	}
	got := chainOf(t, storey(0, 0.25), parts...).Levels[0].Parts
	if len(got) != 1500 || Draws(got) != 2 || got[0].Mesh != got[1499].Mesh || got[0].Mesh.Triangles() > 800 {
		t.Errorf("got %d parts of %d triangles in %d draws", len(got), got[0].Mesh.Triangles(), Draws(got))
	}
}

func TestACellOfManyColorsAndLittleElseCostsNoMore(t *testing.T) {
	var parts []geom.Placement
	for i := range 4 {
		mesh := hill(6)
		mesh.Surfaces[0].Material = &geom.Material{BaseColor: [4]float32{float32(i) / 4, 0, 0, 1}}
		parts = append(parts, geom.Placement{Mesh: mesh, Transform: geom.Translation(vec(10*float64(i), 0, 0))})
	}
	if chain := chainOf(t, storey(0, 1), parts...); !chain.SharesImages {
		t.Error("vertex colours would cost more than the cell's own materials")
	}
}

func TestTilesAreWeldedAndNotThinned(t *testing.T) {
	tile, parts := geom.BoxMesh("tile", geom.Box{Max: vec(1, 1, 0)}, nil), make([]geom.Placement, 2500)
	tile.Surfaces[0].Indices = tile.Surfaces[0].Indices[30:]
	for i := range parts {
		parts[i] = geom.Placement{Mesh: tile, Transform: geom.Translation(vec(float64(i%50), float64(i/50), 1))}
	}
	if got := area(build(t, parts, storey(0, 0.05))[0]); got != 2500 {
		t.Errorf("the floor's area is %v, want 2500", got)
	}
}

func TestBordersOfNeighborsMatch(t *testing.T) {
	ramp := geom.Surface{}
	for i := range 41 * 41 {
		x, y := float64(i%41), float64(i/41)
		ramp.Positions = append(ramp.Positions, vec(x, y, float64(x*0.45)+draw.Unit(draw.Key(uint64(i)))).Narrow())
		if v := uint32(i); x < 40 && y < 40 {
			ramp.Indices = append(ramp.Indices, v, v+1, v+42, v, v+42, v+41)
		}
	}
	pieces, err := slice.Split(geom.Placement{Mesh: &geom.Mesh{Surfaces: []geom.Surface{ramp}}, Transform: geom.Translation(vec(1e5, 0, 1000))}, 10, 0)
	if err != nil || len(pieces) != 2 {
		t.Fatalf("got %d pieces, %v", len(pieces), err)
	}
	// Edges in the plane that run one way from below must run the other way from above.
	balance := map[[2]geom.Vec3]int{}
	for _, piece := range pieces {
		for _, corners := range triangles(build(t, []geom.Placement{piece.Placement}, storey(piece.Cell[2], 0.1))[0]) {
			for k, from := range corners {
				if to := corners[(k+1)%3]; from.Z == 1010 && to.Z == 1010 {
					from, to = snapped(from), snapped(to)
					balance[[2]geom.Vec3{from, to}]++
					balance[[2]geom.Vec3{to, from}]--
				}
			}
		}
	}
	if len(balance) < 80 {
		t.Fatalf("only %d edges lie in the plane", len(balance))
	}
	for edge, count := range balance {
		if count != 0 {
			t.Errorf("edge %v is open", edge)
		}
	}
}

// snapped rounds to about a millimetre, since each proxy is measured from its own origin.
func snapped(p geom.Vec3) geom.Vec3 { return vec(math.Round(p.X*1024), math.Round(p.Y*1024), 0) }

func TestLoneBoxStaysWhole(t *testing.T) {
	if got := build(t, crates(1), storey(0, 0.05))[0].Mesh.Triangles(); got != 12 {
		t.Errorf("got %d triangles, want 12", got)
	}
}

// The hash is pinned, so a platform that rounds differently fails here.
func TestSameBitsEverywhere(t *testing.T) {
	parts, builder, o := append(crates(100), geom.Placement{Mesh: hill(40), Transform: identity}), NewBuilder(), storey(0, 0.25, 0.1)
	o.TextureSize = 256
	parts[0].Mesh = texturedQuad(t, `{"index":0,"extensions":{"KHR_texture_transform":{"rotation":0.3}}}`, "", geom.Vec2{}, 0.9)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			chain, err := builder.Build(parts, o)
			if err != nil {
				t.Error(err)
				return
			}
			last := chain.Levels[len(chain.Levels)-1].Parts[0]
			s := last.Mesh.Surfaces[0]
			if got := xxh3.Hash(fmt.Append(nil, last.Transform, s.Indices, s.Positions, s.Colors, s.UVs)); got != 0x7935b5e413b79f01 {
				t.Errorf("hash is %#x", got)
			}
		})
	}
	group.Wait()
}

func TestRefusals(t *testing.T) {
	at := func(mesh *geom.Mesh, size float64) []geom.Placement {
		return []geom.Placement{{Mesh: mesh, Transform: geom.Compose(geom.Vec3{}, geom.Yaw(0), vec(size, size, size))}}
	}
	broken, heavy := cube(nil), cube(nil)
	broken.Surfaces[0].Colors = make([][4]float32, 3)
	heavy.Surfaces[0].Indices = make([]uint32, 3<<16)
	for _, c := range []struct {
		parts  []geom.Placement
		ratios []float64
		want   string
	}{
		{nil, []float64{0.5}, "no triangles"},
		{at(nil, 1), []float64{0.5}, "no mesh"},
		{at(broken, 1), []float64{0.5}, "3 entries for 24 vertices"},
		{at(cube(nil), 1), nil, "needs a ratio"},
		{at(cube(nil), 1), []float64{0.5, math.NaN()}, "out of range"},
		{at(cube(nil), 0), []float64{0.5}, "too small"},
		{at(cube(nil), 1e60), []float64{0.5}, "check the transforms"},
		{at(cube(nil), math.NaN()), []float64{0.5}, "check the transforms"},
	} {
		if _, err := NewBuilder().Build(c.parts, storey(0, c.ratios...)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
	if _, err := NewBuilder().Build(slices.Repeat(at(heavy, 1), 1000), Options{}); err == nil || !strings.Contains(err.Error(), "smaller cells") {
		t.Errorf("got %v, want advice to use smaller cells", err)
	}
}

// storeys reads a level and splits it into 10 m cells.
func storeys(t *testing.T, name string) (cells map[int32][]geom.Placement, count int) {
	scene, err := gltf.Read(testenv.Corpus(t, name), gltf.Options{})
	if err != nil {
		t.Fatal(err)
	}
	cells = map[int32][]geom.Placement{}
	for _, node := range scene.Nodes {
		if node.Mesh == nil {
			continue
		}
		pieces, err := slice.Split(geom.Placement{Mesh: node.Mesh, Transform: node.Transform}, 10, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, piece := range pieces {
			cells[piece.Cell[2]] = append(cells[piece.Cell[2]], piece.Placement)
		}
		count += node.Mesh.Triangles()
	}
	return cells, count
}

// likeness is the share of level rays that meet the proxy within half a metre of where they meet the source.
func likeness(source, proxy []geom.Placement) float64 {
	scenes, bounds := [2]*geom.Scene{geom.NewScene(source), geom.NewScene(proxy)}, geom.EmptyBox()
	for _, p := range source {
		bounds = bounds.Union(p.Mesh.Bounds(p.Transform))
	}
	var hits, alike float64
	for i := range uint64(2000) {
		y, z := bounds.Min.Lerp(bounds.Max, draw.Unit(draw.Key(i, 0))).Y, bounds.Min.Lerp(bounds.Max, draw.Unit(draw.Key(i, 1))).Z
		from, to := vec(bounds.Min.X-1, y, z), vec(bounds.Max.X+1, y, z)
		want, inSource := scenes[0].Cast(from, to, nil)
		got, inProxy := scenes[1].Cast(from, to, nil)
		if inSource || inProxy {
			hits++
		}
		if inSource && inProxy && got.Point.Sub(want.Point).Length() <= 0.5 {
			alike++
		}
	}
	return alike / hits
}

func TestCorpusShrinksAndKeepsItsShape(t *testing.T) {
	for _, c := range []struct {
		name                    string
		pixels, share, likeness float64
	}{{"levels/trolltower.glb", 4, 0.70, 0.99}, {"levels/zdm2.glb", 4, 0.85, 0.99}, {"levels/zdm2.glb", 100, 0.35, 0.95}} {
		t.Run(c.name, func(t *testing.T) {
			cells, count := storeys(t, c.name)
			var source, finest []geom.Placement
			for z, parts := range cells {
				o := storey(z, 0.25)
				o.PixelError = c.pixels
				source, finest = append(source, parts...), append(finest, build(t, parts, o)[0])
			}
			share, alike := float64(len(triangles(finest...)))/float64(count), likeness(source, finest)
			t.Logf("%.1f%% of the triangles, %.1f%% of rays alike", 100*share, 100*alike)
			if share > c.share || alike < c.likeness {
				t.Errorf("want at most %v of the triangles and at least %v of rays alike", c.share, c.likeness)
			}
		})
	}
}

func BenchmarkCrates(b *testing.B) {
	parts, builder := crates(5000), NewBuilder()
	for name, o := range map[string]Options{"merged": {}, "simplified": storey(0, 0.25, 0.05)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := builder.Build(parts, o); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func asOneMesh(parts []geom.Placement) geom.Placement {
	if len(parts) == 1 {
		return parts[0]
	}
	return flattened(parts)
}
