package pipeline_test

import (
	"maps"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/pipeline"
)

func TestTriesEndWithWhatOneEvaluationGives(t *testing.T) {
	givenUp := 0
	rapid.Check(t, func(rt *rapid.T) {
		f := drawIsland(rt)
		whole, limited := mustPipeline(t, f).Live(f.Bans), mustPipeline(t, f).Live(f.Bans)
		last, parts := len(f.Layers)-1, rapid.IntRange(1, 3).Draw(rt, "parts")
		chunks := chunksOf(&f.Layers[last], island)
		try := func(chunk hexa.Tile, jobs []pipeline.Job) {
			limited.Zone(chunk, jobs)
			for !limited.TryFilter(chunk, jobs, parts) {
				givenUp++
			}
		}
		if got, want := placesBy(try, f, last, chunks), placesOf(whole, f, last, chunks); !maps.Equal(got, want) {
			rt.Fatalf("tries gave %d tiles, and one evaluation %d", len(got), len(want))
		}
	})
	if givenUp == 0 {
		t.Error("no try gave up")
	}
}

func TestATryHidesNoPanic(t *testing.T) {
	f := crates(func(_, _ float64) float64 { panic("no ground") })
	defer func() {
		if got := recover(); got != "no ground" {
			t.Errorf("recovered %v", got)
		}
	}()
	all := f.Layers[0].Grid().AllSpots()
	mustPipeline(t, f).TryFilter(hexa.Tile{}, []pipeline.Job{{Tiles: all, InBiome: all}}, 1)
}
