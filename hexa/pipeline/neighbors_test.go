package pipeline_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/internal/random"
	"github.com/staffa-sim/staffa/hexa/pipeline"
	"github.com/staffa-sim/staffa/internal/draw"
)

// place is a tile, on a floor if its layer is.
type place struct {
	hexa.Tile
	floor int32
}

type pivots map[place]geom.Vec3

// placesOf evaluates whole chunks of a layer.
func placesOf(p *pipeline.Pipeline, f *hexa.Field, layer int, chunks []hexa.Tile) pivots {
	return placesBy(p.Evaluate, f, layer, chunks)
}

func placesBy(evaluate func(hexa.Tile, []pipeline.Job), f *hexa.Field, layer int, chunks []hexa.Tile) pivots {
	grid, found := f.Layers[layer].Grid(), pivots{}
	for _, chunk := range chunks {
		jobs := []pipeline.Job{{Layer: layer, Tiles: grid.AllSpots()}}
		evaluate(chunk, jobs)
		for _, storey := range append(jobs[0].Storeys, pipeline.Storey{Result: jobs[0].Result}) {
			for i, spot := range storey.Spots {
				if !storey.Ghosts.Has(spot) {
					found[place{grid.TileIn(chunk, spot), storey.Floors[spot]}] = storey.Instances[i].Position(storey.Origin)
				}
			}
		}
	}
	return found
}

func chunksOf(l *hexa.Layer, area hexa.Rect) []hexa.Tile {
	return slices.Collect(l.Grid().Chunks(area))
}

// island is all the ground there is, so that a model can see the whole world.
var island = hexa.Rect{Min: geom.Vec2{X: -22, Y: -9}, Max: geom.Vec2{X: 22, Y: 9}}

type stripes struct{}

func (stripes) Bounds() hexa.Rect { return island }

func (stripes) Values(xs, _, out []float64) {
	for i := range out {
		out[i] = math.Abs(math.Sin(xs[i] / 4))
	}
}

func drawIsland(t *rapid.T) *hexa.Field {
	f := crates(func(x, y float64) float64 {
		if !island.Contains(xy(x, y)) {
			return math.NaN()
		}
		return 30 + x/8
	})
	// The floors straddle the border of two slabs.
	f.Level = levelOf(box("low", -9, -6, 29, 9, 6, 29.5), box("mid", -12, -4, 31.8, 5, 7, 32), box("high", -3, -9, 34, 12, 3, 34.5))
	f.Seed, f.Masks, f.Bans = rapid.Int64().Draw(t, "seed"), map[string]hexa.Painting{}, []hexa.Ban{{Name: "pond", Center: xy(3, 1), Radius: 3, Margin: 0.5}}
	template := f.Layers[0]
	f.Layers = nil
	for i := range rapid.IntRange(1, 3).Draw(t, "layers") {
		l, often := template, func(what string) bool { return rapid.Bool().Draw(t, what) }
		l.Name, l.TileSize, l.Ghosts = fmt.Sprint("layer", i), rapid.Float64Range(0.4, 2).Draw(t, "tile"), often("ghosts")
		l.Pattern, l.Jitter = rapid.SampledFrom([]hexa.Pattern{hexa.Hex, hexa.Square}).Draw(t, "pattern"), hexa.Range{0, rapid.Float64Range(0.3, 3).Draw(t, "jitter")}
		l.Spacing = rapid.SampledFrom([]float64{0, 1, 2.5, 4}).Draw(t, "spacing")
		if often("floors") {
			l.Surface = hexa.Floors
		}
		if often("thinned") {
			l.Density, l.Mask, l.Falloff, f.Masks[l.Name] = new(0.8), &hexa.Mask{}, &hexa.Falloff{Ban: 2}, stripes{}
		}
		earlier := func() string { return fmt.Sprint("layer", rapid.IntRange(0, i-1).Draw(t, "other")) }
		if i > 0 && often("avoids") {
			l.Avoid = []hexa.Avoid{{Layer: earlier(), Distance: rapid.Float64Range(0.3, 2).Draw(t, "avoid")}}
		}
		if distance := (hexa.Range{0.5, rapid.Float64Range(1, 9).Draw(t, "near")}); i > 0 && often("near a layer") {
			l.Near = &hexa.Near{Layer: earlier(), Distance: distance}
		} else if often("near a ban") && often("really") {
			l.Near = &hexa.Near{Ban: "pond", Distance: distance}
		}
		f.Layers = append(f.Layers, l)
	}
	return f
}

// model places whole layers at once, by comparing every pair. It takes from the pipeline only what a tile is by itself.
type model struct {
	*hexa.Field
	placed map[string]pivots
}

// alone returns a layer's exact pivots with no rule that looks at neighbours, and with or without those that thin.
func (m model) alone(t *rapid.T, l hexa.Layer, thinned bool) pivots {
	f, found := *m.Field, pivots{}
	// A spacing that refuses nothing keeps the jitter of a spaced layer.
	l.Spacing, l.Avoid, l.Near, l.Ghosts = min(l.Spacing, 1e-9), nil, nil, false
	if !thinned {
		l.Density, l.Mask, l.Falloff, f.Bans = nil, nil, nil, nil
	}
	f.Layers, f.Filters = []hexa.Layer{l}, []hexa.Filter{{Name: "spy", Keep: func(c hexa.Candidate) bool {
		at := place{Tile: c.Tile}
		if l.OnFloors() {
			at.floor = int32(math.Round(100 * c.Altitude))
		}
		found[at] = c.At.WithZ(c.Altitude)
		return true
	}}}
	p, err := pipeline.New(&f)
	if err != nil {
		t.Fatal(err)
	}
	placesOf(p, &f, 0, chunksOf(&l, island.Grow(l.Reach())))
	return found
}

func apart(a, b geom.Vec3, tall bool) float64 {
	if !tall {
		a.Z = b.Z
	}
	return a.Sub(b).Length()
}

func (m model) nearest(l *hexa.Layer, at geom.Vec3, other string) float64 {
	best, tall := math.Inf(1), l.OnFloors() || slices.ContainsFunc(m.Layers, func(o hexa.Layer) bool { return o.Name == other && o.OnFloors() })
	for _, pivot := range m.placed[other] {
		best = min(best, apart(at, pivot, tall))
	}
	return best
}

func (m model) allows(l *hexa.Layer, at geom.Vec3) bool {
	if slices.ContainsFunc(l.Avoid, func(a hexa.Avoid) bool { return m.nearest(l, at, a.Layer) < a.Distance }) {
		return false
	}
	if l.Near == nil {
		return true
	}
	distance := max(apart(at, m.Bans[0].Center.WithZ(0), false)-m.Bans[0].Radius-m.Bans[0].Margin, 0)
	if l.Near.Layer != "" {
		distance = m.nearest(l, at, l.Near.Layer)
	}
	return distance >= l.Near.Distance[0] && distance <= l.Near.Distance[1]
}

// priority is the draw by which spacing ranks a candidate.
func priority(f *hexa.Field, l *hexa.Layer, tile hexa.Tile, floor int32) uint64 {
	seed := random.TileSeed(random.LayerSeed(f.Seed, l.Name), tile)
	if l.OnFloors() {
		seed = draw.Key(seed, uint64(floor))
	}
	return random.DrawsOf(draw.Mix(seed)).Hash(random.ForPriority)
}

func (m model) space(l *hexa.Layer, undecided pivots) pivots {
	type entry struct {
		place
		at   geom.Vec3
		rank uint64
	}
	var left []entry
	for at, pivot := range undecided {
		left = append(left, entry{at, pivot, priority(m.Field, l, at.Tile, at.floor)})
	}
	kept, gap := pivots{}, l.Spacing+min(0.002, l.Spacing/1000)
	for range hexa.SpacingRounds {
		winners := slices.DeleteFunc(slices.Clone(left), func(e entry) bool {
			return slices.ContainsFunc(left, func(o entry) bool { return o.rank > e.rank && apart(e.at, o.at, l.OnFloors()) < gap })
		})
		for _, w := range winners {
			kept[w.place] = w.at
			left = slices.DeleteFunc(left, func(e entry) bool { return apart(e.at, w.at, l.OnFloors()) < gap })
		}
	}
	return kept
}

// place returns the layer's candidates that spacing keeps, and notes those of them that are placed.
func (m model) place(t *rapid.T, l *hexa.Layer) (spaced pivots) {
	spaced = m.alone(t, *l, false)
	maps.DeleteFunc(spaced, func(_ place, at geom.Vec3) bool { return !m.allows(l, at) })
	if l.Spacing > 0 {
		spaced = m.space(l, spaced)
	}
	m.placed[l.Name] = m.alone(t, *l, true)
	maps.DeleteFunc(m.placed[l.Name], func(at place, _ geom.Vec3) bool { _, kept := spaced[at]; return !kept })
	return spaced
}

func TestNeighboursAreTheGlobalModelsInAnyOrder(t *testing.T) {
	refusals := map[hexa.Reason]int{}
	rapid.Check(t, func(t *rapid.T) {
		m := model{drawIsland(t), map[string]pivots{}}
		spaced := map[string]pivots{}
		for i := range m.Layers {
			spaced[m.Layers[i].Name] = m.place(t, &m.Layers[i])
		}
		m.Layers = rapid.Permutation(m.Layers).Draw(t, "order")
		p, err := pipeline.New(m.Field)
		if err != nil {
			t.Fatal(err)
		}
		if rapid.Bool().Draw(t, "live") {
			p.Live(m.Bans)
		}
		for i := range m.Layers {
			l := &m.Layers[i]
			got := placesOf(p, m.Field, i, rapid.Permutation(chunksOf(l, island.Grow(l.Reach()))).Draw(t, "chunks"))
			if !maps.EqualFunc(got, m.placed[l.Name], func(a, b geom.Vec3) bool { return apart(a, b, true) < 1e-3 }) {
				t.Fatalf("%s has %d tiles, and the model %d", l.Name, len(got), len(m.placed[l.Name]))
			}
			for q := range int32(4) {
				for _, e := range p.Explain(i, hexa.Tile{Q: 2*q - 3, R: q - 2}) {
					m.checkExplanation(t, l, &e, spaced[l.Name])
					if !e.Placed {
						refusals[*e.RejectedBy]++
					}
				}
			}
		}
	})
	for _, reason := range []hexa.Reason{hexa.Avoided, hexa.NotNear, hexa.Crowded, hexa.Thinned, hexa.Masked} {
		if refusals[reason] == 0 {
			t.Errorf("no explanation was of %v", reason)
		}
	}
}

func placeOf(tile hexa.Tile, floor *int32) place {
	if floor == nil {
		return place{Tile: tile}
	}
	return place{tile, *floor}
}

func (m model) checkExplanation(t *rapid.T, l *hexa.Layer, e *hexa.Explanation, spaced pivots) {
	if _, want := m.placed[l.Name][placeOf(e.Tile, e.Floor)]; want != (e.Placed && !e.Ghost) {
		t.Fatalf("the model disagrees with %+v", e)
	}
	switch n := e.Neighbor; {
	case e.Placed:
	case *e.RejectedBy == hexa.Crowded:
		at := e.At.WithZ(*e.Altitude)
		crowded := slices.ContainsFunc(slices.Collect(maps.Values(spaced)), func(kept geom.Vec3) bool { return apart(at, kept, l.OnFloors()) < l.Spacing })
		if _, kept := spaced[placeOf(*n.Tile, n.Floor)]; n.Distance > l.Spacing+0.002 || crowded && !kept {
			t.Fatalf("%+v is no rival of %+v", n, e)
		}
	case *e.RejectedBy == hexa.Avoided:
		if _, there := m.placed[n.Layer][placeOf(*n.Tile, n.Floor)]; !there || math.Abs(n.Distance-m.nearest(l, e.At.WithZ(*e.Altitude), n.Layer)) > 1e-9 {
			t.Fatalf("%+v is not the nearest to %+v", n, e)
		}
	}
}

// The island is narrower than a margin, so here two sizes of contest must agree over open ground.
func TestContestsOfAnySizeAgree(t *testing.T) {
	for _, pattern := range []hexa.Pattern{hexa.Hex, hexa.Square} {
		f := crates(level)
		l := &f.Layers[0]
		l.Pattern, l.TileSize, l.Jitter, l.Spacing = pattern, 1, hexa.Range{0, 2}, 3.5
		chunks := chunksOf(l, hexa.Rect{Min: xy(9e6-150, -150), Max: xy(9e6+150, 150)})
		if !maps.Equal(placesOf(mustPipeline(t, f), f, 0, chunks), placesOf(mustPipeline(t, f).Live(nil), f, 0, chunks)) {
			t.Errorf("on a %s grid they differ", pattern)
		}
	}
}

func TestALatticeAtExactlyTheSpacingIsKeptWhole(t *testing.T) {
	f := crates(level)
	f.Layers[0].Pattern, f.Layers[0].TileSize, f.Layers[0].Spacing = hexa.Square, 0.7, 0.7
	if got := placesOf(mustPipeline(t, f), f, 0, []hexa.Tile{{Q: 5, R: -9}}); len(got) != hexa.ChunkSpots {
		t.Errorf("it keeps %d", len(got))
	}
}
