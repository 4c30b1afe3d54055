package scatter

import (
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/pipeline"
)

// westOnly is a biome that is 0 west of the origin, and 1 from there on.
type westOnly struct{}

func (westOnly) Values(xs, _, out []float64) {
	for i, x := range xs {
		out[i] = 1
		if x < 0 {
			out[i] = 0
		}
	}
}

// fourChunks has 3 by 3 tiles round the origin, where four chunks meet. The 6 that are not
// in the west are in its biome, and the 3 of those at x = 0 are low enough.
func fourChunks() *hexa.Field {
	field := lawn(1)
	field.Biome, field.Ground = westOnly{}, ramp{}
	grass := &field.Layers[0]
	grass.Pattern, grass.TileSize = hexa.Square, 1
	grass.Biome, grass.Altitude, grass.Cull = hexa.Range{0.5, 1}, &hexa.Range{-5, 0.5}, &hexa.Range{0, 0.5}
	return field
}

func TestEachSystemDoesOnlyItsOwnStep(t *testing.T) {
	r := start(t, fourChunks(), Options{}).do(removal(0, -1)).step()
	sum := func(count func(*pipeline.Job) int) (total int) {
		for c := range r.groups[0].all {
			if c.task != nil {
				total += count(&c.task.jobs[0])
			}
		}
		return total
	}
	want := func(after string, inBiome, surviving, entities int) {
		t.Helper()
		got := [3]int{
			sum(func(job *pipeline.Job) int { return job.InBiome.Count() }),
			sum(func(job *pipeline.Job) int { return len(job.Spots) }),
			len(r.entities()),
		}
		if got != [3]int{inBiome, surviving, entities} {
			t.Errorf("after %s, the tiles in the biome, the survivors and the entities are %v", after, got)
		}
	}

	r.regeneration.Step()
	chunks := ecs.NewQuery[coverage](r.store).Count()
	if chunks != 4 || r.groups[0].pass.due != 4 {
		t.Errorf("regeneration made %d chunks, of which %d are due", chunks, r.groups[0].pass.due)
	}
	want("regeneration", 0, 0, 0)
	r.zoning.Step()
	want("zoning", 6, 0, 0)
	r.filters.Step()
	want("filters", 6, 2, 0)
	r.placement.Step()
	want("placement", 0, 0, 2)
}

func TestOnlyFadeChangesAnOpacity(t *testing.T) {
	r := start(t, fourChunks(), Options{}).settle()
	b := r.placer.batch(r.chunkAt(0, 0).patches[0].batches[0])
	r.pawns[0].X = -0.25
	r.movePawns()
	r.regeneration.Step()
	if !r.Fading || r.Passing || b.Opacity != 1 {
		t.Fatalf("Fading is %v, Passing is %v, and the opacity is %v", r.Fading, r.Passing, b.Opacity)
	}
	r.fade.Step()
	if b.Opacity != 0.5 {
		t.Errorf("halfway through the cull range the opacity is %v", b.Opacity)
	}
}

func TestAChunksEntityGoesWhenAPassLeavesItBehind(t *testing.T) {
	r := start(t, fourChunks(), Options{}).settle()
	old := r.chunkAt(0, 0).entity
	r.goTo(48, 16).settle()
	if chunks := ecs.NewQuery[coverage](r.store).Count(); chunks != 1 || r.store.Alive(old) {
		t.Errorf("in the middle of another chunk there are %d", chunks)
	}
}

func TestAPassThatWaitsStartsInTheTickThatEndsTheLast(t *testing.T) {
	r := start(t, fourChunks(), Options{}).step().do(components.ForceDraw{})
	r.events = nil
	r.step()
	var kinds []components.EventKind
	for _, event := range r.events[len(r.events)-2:] {
		kinds = append(kinds, event.Kind)
	}
	if !slices.Equal(kinds, []components.EventKind{components.PassFinished, components.PassStarted}) {
		t.Errorf("the tick ends with %v", kinds)
	}
}

func TestAStallLimitsOneTickOfAPass(t *testing.T) {
	r := start(t, fourChunks(), Options{}).step().do(components.StallPass{Layer: "grass", Chunks: 1}).step()
	if placed := r.groups[0].pass.placed; placed != 1 {
		t.Errorf("the tick placed %d chunks", placed)
	}
	if !r.step().Settled(r.pawns) {
		t.Error("the next tick did not finish the pass")
	}
}
