package scatter

import (
	"reflect"
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/hexa"
)

func TestWithNoThreadsAPassWaitsForItsSlicesAndEndsTheSame(t *testing.T) {
	whole := start(t, lawn(40), Options{Workers: 1}).settle()
	sliced, stalls := start(t, lawn(40), Options{RealTime: true, NoThreads: true}), 0
	sliced.OnStall(func(components.StallPass) { stalls++ })
	for range 200 {
		sliced.step()
	}
	want, _ := whole.Tiles("grass")
	if got, _ := sliced.Tiles("grass"); len(want) == 0 || !reflect.DeepEqual(got, want) || stalls < len(want)/200 {
		t.Errorf("after %d stalls it has %d tiles, want the same %d", stalls, len(got), len(want))
	}
}

// countedGround is flat, and counts its samples.
type countedGround struct{ samples *int }

func (g countedGround) Heights(_, _, out []float64) {
	*g.samples += len(out)
	clear(out)
}

func TestWithNoThreadsSpacingSurveysOneChunkATick(t *testing.T) {
	samples, most := 0, 0
	field := lawn(20)
	field.Ground, field.Layers[0].Spacing, field.Layers[0].Jitter = countedGround{&samples}, 4, hexa.Range{0, 1}
	want, _ := start(t, field, Options{Workers: 1}).settle().Tiles("grass")
	sliced := start(t, field, Options{RealTime: true, NoThreads: true})
	for range 100 {
		samples = 0
		sliced.step()
		most = max(most, samples)
	}
	if got, _ := sliced.Tiles("grass"); len(want) == 0 || !reflect.DeepEqual(got, want) || most == 0 || most >= 2*hexa.ChunkSpots {
		t.Errorf("it has %d tiles, want the same %d; one tick sampled the ground %d times", len(got), len(want), most)
	}
}
