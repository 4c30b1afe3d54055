package runner

import (
	"fmt"
	"testing"
	"time"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/trial"
)

// BenchmarkChecks plays seeds of the demo three ways, in turns: in full, as their
// commands with every check, and as their commands on a bare kernel.
func BenchmarkChecks(b *testing.B) {
	s := must(New(soaktest.Open(b, ""), Spec{Seeds: 4, Seconds: 600}))
	scripts := make([]trial.Script, s.spec.Seeds)
	for i := range scripts {
		scripts[i] = must(s.record(b.Context(), finding.TrialID{Source: finding.FromBot, Index: i}, s.Ticks()))
	}
	var full, checked, bare time.Duration
	timed := func(sum *time.Duration, work func()) {
		start := time.Now()
		work()
		*sum += time.Since(start)
	}
	for b.Loop() {
		for i := range scripts {
			timed(&full, func() {
				must(s.runTrial(b.Context(), finding.TrialID{Source: finding.FromBot, Index: i}, trial.Options{}))
			})
			timed(&checked, func() { must(scripts[i].Play(b.Context(), trial.Options{World: s.world})) })
			timed(&bare, func() { playBare(b, s, scripts[i]) })
		}
	}
	b.ReportMetric(float64(checked)/float64(bare), "checked/bare")
	b.ReportMetric(float64(full)/float64(bare), "with-bots/bare")
	b.ReportMetric(float64(b.N*s.spec.Seeds)*s.spec.Seconds/3600/full.Minutes(), "simulated-h/min")
}

func playBare(b *testing.B, s *Soak, commands trial.Script) {
	world := *s.world.World
	world.Seed = commands.Seed
	k := must(staffa.New(&world, staffa.Options{Workers: 1}))
	defer k.Close()
	for _, c := range commands.Entries {
		if c.Command != nil {
			if err := k.Do(c.Command); err != nil {
				b.Fatal(err)
			}
		}
		for range c.Steps {
			k.Step()
		}
	}
}

func BenchmarkSeeds(b *testing.B) {
	s := must(New(soaktest.Open(b, ""), Spec{Seeds: 16, Seconds: 300}))
	must(s.NavMap(b.Context(), 0)) // Or the first to run would pay for it.
	for _, workers := range []int{1, 2} {
		b.Run(fmt.Sprint("workers=", workers), func(b *testing.B) {
			for b.Loop() {
				must(s.Run(b.Context(), Piece{To: s.spec.Units()}, workers, nil))
			}
		})
	}
}
