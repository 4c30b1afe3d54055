package soak

import (
	"fmt"
	"testing"
	"time"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/internal/soak/soaktest"
)

// BenchmarkChecks plays a seed of the demo in full, and then only its commands on a bare kernel, in turns.
func BenchmarkChecks(b *testing.B) {
	s := must(New(soaktest.Open(b, ""), Spec{Seeds: 4, Seconds: 600}))
	scripts := make([]script, s.spec.Seeds)
	for i := range scripts {
		scripts[i] = must(s.record(b.Context(), Trial{FromBot, i}, s.Ticks()))
	}
	var checked, bare time.Duration
	for b.Loop() {
		for i := range scripts {
			start := time.Now()
			must(s.runTrial(b.Context(), Trial{FromBot, i}, rig{}))
			middle := time.Now()
			playBare(b, s, scripts[i])
			checked, bare = checked+middle.Sub(start), bare+time.Since(middle)
		}
	}
	b.ReportMetric(float64(checked)/float64(bare), "checked/bare")
	b.ReportMetric(float64(b.N*s.spec.Seeds)*s.spec.Seconds/3600/checked.Minutes(), "simulated-h/min")
}

func playBare(b *testing.B, s *Soak, commands script) {
	world := *s.world.World
	world.Seed = commands.seed
	k := must(staffa.New(&world, staffa.Options{Workers: 1}))
	defer k.Close()
	for _, c := range commands.cues {
		if c.command != nil {
			if err := k.Do(c.command); err != nil {
				b.Fatal(err)
			}
		}
		for range c.steps {
			k.Step()
		}
	}
}

func BenchmarkSeeds(b *testing.B) {
	s := must(New(soaktest.Open(b, ""), Spec{Seeds: 16, Seconds: 300}))
	for _, workers := range []int{1, 2} {
		b.Run(fmt.Sprint("workers=", workers), func(b *testing.B) {
			for b.Loop() {
				must(s.Run(b.Context(), Piece{To: s.spec.Units()}, workers, nil))
			}
		})
	}
}
