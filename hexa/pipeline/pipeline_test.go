package pipeline_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/pipeline"
	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

func TestMain(m *testing.M) {
	testenv.SeedProperties()
	m.Run()
}

func xy(x, y float64) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

// surface is a ground or a biome.
type surface func(x, y float64) float64

func (s surface) Heights(xs, ys, out []float64) {
	for i := range out {
		out[i] = s(xs[i], ys[i])
	}
}

func (s surface) Values(xs, ys, out []float64) { s.Heights(xs, ys, out) }

// crates is one layer of 2 m boxes on every tile.
func crates(ground surface) *hexa.Field {
	layer := hexa.NewLayer("crates")
	layer.Meshes = []hexa.MeshChoice{{Mesh: "crate", Range: hexa.Range{0, 1}}}
	crate := hexa.Mesh{Name: "crate", Bounds: geom.Box{Min: geom.Vec3{X: -1, Y: -1}, Max: geom.Vec3{X: 1, Y: 1, Z: 2}}}
	return &hexa.Field{Seed: 1, Layers: []hexa.Layer{layer}, Meshes: []hexa.Mesh{crate}, Ground: ground}
}

// busy uses every filter.
func busy() *hexa.Field {
	f := crates(func(x, y float64) float64 { return 5 * math.Sin(x/7) * math.Cos(y/9) })
	f.Biome = surface(func(x, y float64) float64 { return math.Abs(math.Sin(x/20 + y/30)) })
	f.Bans = []hexa.Ban{{Name: "camp", Radius: 9}, {Name: "road", Path: []geom.Vec2{{X: -50}, {X: 50, Y: 40}}, Width: 4}}
	f.Rooms = []hexa.Room{{Type: hexa.TypeRoom, Rect: [4]float64{-60, -60, 60, 60}}}
	f.Meshes[0].Ground = hexa.EightPoint
	l := &f.Layers[0]
	l.Biome, l.Rotate, l.Scale, l.Jitter, l.AlignToSlope, l.Ghosts = hexa.Range{0.2, 1}, true, hexa.Range{0.5, 2}, hexa.Range{0, 0.5}, true, true
	l.Altitude, l.Slope, l.Room = &hexa.Range{-4, 4}, &hexa.Range{0, 30}, &hexa.RoomFilter{WallDistance: &hexa.Range{2, 100}}
	return f
}

func mustPipeline(t testing.TB, f *hexa.Field) *pipeline.Pipeline {
	t.Helper()
	p, err := pipeline.New(f)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func wantNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-5) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestGrounding(t *testing.T) {
	ramp, trough := func(x, _ float64) float64 { return x / 2 }, func(x, _ float64) float64 { return math.Abs(x) }
	for _, c := range []struct {
		name      string
		ground    surface
		grounding hexa.Grounding
		scale     float64
		want      float64
	}{
		{"four points on a ramp", ramp, hexa.FourPoint, 1, -0.7},
		{"twice the size", ramp, hexa.FourPoint, 2, -1.4},
		{"one point on a ramp", ramp, hexa.SinglePoint, 1, -0.2},
		{"four points bridge a trough", trough, hexa.FourPoint, 1, 0.8},
		{"eight points find it", trough, hexa.EightPoint, 1, -0.2},
	} {
		f := crates(c.ground)
		f.Meshes[0].Ground, f.Meshes[0].SinkPercent, f.Layers[0].Scale = c.grounding, 10, hexa.Range{c.scale, c.scale}
		wantNear(t, c.name, mustPipeline(t, f).Explain(0, hexa.Tile{})[0].Position.Z, c.want)
	}
}

func TestAnAlignedBaseLiesOnTheSlopeWhereverItsPivotIs(t *testing.T) {
	plane := func(x, y float64) float64 { return x/2 - y/3 }
	for _, grounding := range []hexa.Grounding{hexa.SinglePoint, hexa.FourPoint, hexa.EightPoint} {
		f := crates(plane)
		f.Meshes[0].Bounds = geom.Box{Min: geom.Vec3{X: 1, Y: 2, Z: -1}, Max: geom.Vec3{X: 3, Y: 3, Z: 1}}
		f.Meshes[0].Ground, f.Meshes[0].SinkPercent = grounding, 10
		f.Layers[0].AlignToSlope, f.Layers[0].Rotate = true, true
		e := mustPipeline(t, f).Explain(0, hexa.Tile{Q: 2, R: 5})[0]
		for _, corner := range []geom.Vec3{{X: 1, Y: 2, Z: -1}, {X: 3, Y: 2, Z: -1}, {X: 3, Y: 3, Z: -1}} {
			at := e.Position.Add(e.Rotation.Rotate(corner))
			wantNear(t, string(grounding)+": a corner's height", at.Z, plane(at.X, at.Y)-0.2)
		}
		wantNear(t, "the slope", *e.Slope, math.Atan(math.Hypot(1.0/2, 1.0/3))*180/math.Pi)
	}
}

func TestMaxDropRefusesAMeshThatHangsOverACliff(t *testing.T) {
	cliff := func(x, _ float64) float64 { return -14 * math.Floor(min(max(2*x, 0), 1)) }
	ramp := func(x, _ float64) float64 { return x }
	for _, c := range []struct {
		name            string
		ground          surface
		maxDrop         float64
		aligned, placed bool
	}{
		{"by default", cliff, 0, false, false},
		{"at the bound", cliff, 14, false, true},
		{"past it", cliff, 13.9, false, false},
		{"past it, aligned", cliff, 13.9, true, false},
		{"upright on a ramp", ramp, 0.5, false, false},
		{"lying on a ramp", ramp, 0.5, true, true},
	} {
		f := crates(c.ground)
		f.Meshes[0].Ground, f.Meshes[0].MaxDrop, f.Layers[0].AlignToSlope = hexa.FourPoint, c.maxDrop, c.aligned
		if e := mustPipeline(t, f).Explain(0, hexa.Tile{})[0]; e.Placed != c.placed || !e.Placed && *e.RejectedBy != hexa.NoGround {
			t.Errorf("%s: got %+v", c.name, e)
		}
	}
}

func TestByDefaultAMeshDropsNoMoreThanItsOwnHeight(t *testing.T) {
	const drop = 3
	step := func(x, _ float64) float64 { return -drop * math.Floor(min(max(2*x, 0), 1)) }
	for _, c := range []struct {
		height, scale, stretch float64
		anyDrop, placed        bool
	}{
		{3, 1, 1, false, true},
		{2.9, 1, 1, false, false},
		{2, 1.5, 1, false, true},
		{2, 1, 1.5, false, true},
		{4, 1, 0.5, false, false},
		{1, 1, 1, true, true},
	} {
		f := crates(step)
		mesh, layer := &f.Meshes[0], &f.Layers[0]
		mesh.Ground, mesh.Bounds.Max.Z, mesh.AnyDrop = hexa.FourPoint, mesh.Bounds.Min.Z+c.height, c.anyDrop
		layer.Scale, layer.Stretch = hexa.Range{c.scale, c.scale}, &hexa.Range{c.stretch, c.stretch}
		if e := mustPipeline(t, f).Explain(0, hexa.Tile{})[0]; e.Placed != c.placed {
			t.Errorf("%+v: got %+v", c, e)
		}
	}
}

func TestBoundsIncludeTheirEnds(t *testing.T) {
	f := crates(func(x, _ float64) float64 { return x })
	f.Layers[0].Slope, f.Layers[0].Altitude = &hexa.Range{45, 45}, &hexa.Range{0, 0}
	if e := mustPipeline(t, f).Explain(0, hexa.Tile{})[0]; !e.Placed {
		t.Errorf("refused by %v", e.RejectedBy)
	}
}

func TestFarTilesAreGoodToAMillimetre(t *testing.T) {
	for _, size := range []float64{hexa.MinTileSize, 1.5, 256, 511, hexa.MaxTileSize} {
		f := crates(nil)
		f.Layers[0].TileSize, f.Layers[0].Jitter = size, hexa.Range{0, hexa.MaxJitter}
		grid := f.Layers[0].Grid()
		chunk, _ := grid.Locate(grid.TileAt(xy(1_000_000.03, -9_000_000)))
		bounds := grid.ChunkBounds(chunk)
		f.Ground = surface(func(x, _ float64) float64 {
			if x > bounds.Min.X+0.4*(bounds.Max.X-bounds.Min.X) {
				return math.NaN()
			}
			return 1_000_000.03
		})
		p, whole, placed := mustPipeline(t, f), grid.AllSpots(), 0
		for spot := range whole.All() {
			if e := p.Explain(0, grid.TileIn(chunk, spot))[0]; e.Placed {
				placed++
				if e.Position.Sub(e.At.WithZ(1_000_000.03)).Length() > 1e-3 {
					t.Fatalf("size %v: %v is stored as %v", size, e.At, e.Position)
				}
			}
		}
		if placed == 0 {
			t.Errorf("size %v: nothing was placed", size)
		}
	}
}

func TestWorkersOrderAndOtherLayersChangeNoBit(t *testing.T) {
	grid := busy().Layers[0].Grid()
	chunks := slices.Collect(grid.Chunks(hexa.Rect{}.Grow(60)))
	evaluate := func(f *hexa.Field, workers int, order []int) []pipeline.Result {
		results, pipelines := make([]pipeline.Result, len(chunks)), []*pipeline.Pipeline{mustPipeline(t, f)}
		for len(pipelines) < workers {
			pipelines = append(pipelines, pipelines[0].Clone())
		}
		if err := parallel.For(t.Context(), workers, len(order), func(worker, i int) error {
			var jobs []pipeline.Job
			for layer := range f.Layers {
				jobs = append(jobs, pipeline.Job{Layer: layer, Tiles: grid.AllSpots()})
			}
			pipelines[worker].Evaluate(chunks[order[i]], jobs)
			results[order[i]] = jobs[slices.IndexFunc(f.Layers, func(l hexa.Layer) bool { return l.Name == "crates" })].Result
			return nil
		}); err != nil {
			t.Fatal(err)
		}
		return results
	}
	shuffled := rand.New(rand.NewPCG(1, 1)).Perm(len(chunks))
	forward, reversed := slices.Sorted(slices.Values(shuffled)), slices.Sorted(slices.Values(shuffled))
	slices.Reverse(reversed)
	want := evaluate(busy(), 1, forward)
	if !slices.ContainsFunc(want, func(r pipeline.Result) bool { return !r.Ghosts.Empty() }) {
		t.Fatal("the field is too bare to show anything")
	}
	for i, order := range [][]int{forward, reversed, shuffled} {
		for _, workers := range []int{1, 4, 16} {
			f := busy()
			other := f.Layers[0]
			other.Name, other.Biome = "other", hexa.Range{0, 0.5}
			f.Layers = slices.Insert(f.Layers, i%2, other)
			if !reflect.DeepEqual(evaluate(f, workers, order), want) {
				t.Errorf("order %d with %d workers gave other results", i, workers)
			}
		}
	}
}

func TestALayerThatIsOffCountsEveryTileAsDisabled(t *testing.T) {
	f := busy()
	jobs := []pipeline.Job{{Tiles: f.Layers[0].Grid().AllSpots()}}
	mustPipeline(t, f).Evaluate(hexa.Tile{}, jobs) // The job is used again, so it must forget this.
	f.Layers[0].Enabled = false
	mustPipeline(t, f).Evaluate(hexa.Tile{}, jobs)
	if got := jobs[0].Rejected; got != (pipeline.Rejections{hexa.Disabled: hexa.ChunkSpots}) || len(jobs[0].Instances) > 0 {
		t.Errorf("a layer that is off counts %v", got)
	}
}

func TestDrawsAreEvenAndIndependent(t *testing.T) {
	f := crates(func(_, _ float64) float64 { return 0 })
	f.Layers[0].Rotate, f.Layers[0].Scale, f.Layers[0].Jitter = true, hexa.Range{1, 2}, hexa.Range{1, 2}
	p := mustPipeline(t, f)
	// Six coin tosses give 64 outcomes, each about 200 times: ±60 is over four standard deviations.
	var outcomes [64]int
	for i := range int32(64 * 200) {
		tile := hexa.Tile{Q: i % 128, R: i / 128}
		e, above := p.Explain(0, tile)[0], p.Explain(0, hexa.Tile{Q: tile.Q, R: tile.R + 1})[0]
		jitter, outcome := e.At.Sub(e.Center), 0
		for bit, heads := range []bool{e.Draw < 0.5, above.Draw < 0.5, e.Yaw < 180, e.Scale < 1.5, jitter.Length() < 2.25, jitter.Y < 0} {
			if heads {
				outcome |= 1 << bit
			}
		}
		outcomes[outcome]++
	}
	if slices.Min(outcomes[:]) < 140 || slices.Max(outcomes[:]) > 260 {
		t.Errorf("the outcomes are uneven: %v", outcomes)
	}
}

func TestACorridorOpensTheWallThatItMeets(t *testing.T) {
	f := crates(func(_, _ float64) float64 { return 0 })
	f.Layers[0].Pattern, f.Layers[0].TileSize = hexa.Square, 0.25
	f.Rooms = []hexa.Room{
		{Type: hexa.TypeRoom, Tags: []string{"hall"}, Rect: [4]float64{0, 0, 20, 10}, WallThickness: 0.5},
		{Type: hexa.TypeCorridor, Rect: [4]float64{20, 2, 40, 8}, WallThickness: 0.5},
		{Type: hexa.TypeWall, Rect: [4]float64{5, 4, 6, 6}},
	}
	p := mustPipeline(t, f)
	for _, c := range []struct {
		at       geom.Vec2
		room     hexa.RoomType
		distance float64
	}{
		{xy(19, 9), hexa.TypeRoom, 1},
		{xy(16, 5), hexa.TypeRoom, 5}, // To the jambs, as the wall 4 m away is open.
		{xy(20.25, 9), hexa.TypeWall, 0},
		{xy(20.25, 5), hexa.TypeCorridor, 3},
		{xy(5.5, 5), hexa.TypeWall, 0},
		{xy(8, 5), hexa.TypeRoom, 2},
	} {
		if e := p.Explain(0, f.Layers[0].Grid().TileAt(c.at))[0]; e.Room != c.room || *e.WallDistance != c.distance {
			t.Errorf("%v is in a %s, %v m from a wall; want a %s and %v", c.at, e.Room, *e.WallDistance, c.room, c.distance)
		}
	}
}

func TestAWarmPipelineAllocatesNothing(t *testing.T) {
	f := busy()
	p, jobs := mustPipeline(t, f), []pipeline.Job{{Tiles: f.Layers[0].Grid().AllSpots()}}
	if n := testing.AllocsPerRun(3, func() { p.Evaluate(hexa.Tile{}, jobs) }); n != 0 || len(jobs[0].Spots) == 0 {
		t.Errorf("%d tiles took %v allocations", len(jobs[0].Spots), n)
	}
}
