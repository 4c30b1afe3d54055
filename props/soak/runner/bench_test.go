package runner

import (
	"fmt"
	"testing"
	"time"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
)

// BenchmarkChecks plays seeds of the demo three ways, in turns: in full, as their
// commands with every check, and as their commands on a bare kernel.
func BenchmarkChecks(b *testing.B) {
	s := must(New(soaktest.Open(b, ""), Spec{Seeds: 4, Seconds: 600}))
	scripts := make([]sequence, s.spec.Seeds)
	for i := range scripts {
		scripts[i] = must(s.record(b.Context(), Trial{FromBot, i}, s.Ticks()))
	}
	var full, checked, bare time.Duration
	timed := func(sum *time.Duration, work func()) {
		start := time.Now()
		work()
		*sum += time.Since(start)
	}
	for b.Loop() {
		for i := range scripts {
			timed(&full, func() { must(s.runTrial(b.Context(), Trial{FromBot, i}, rig{})) })
			timed(&checked, func() { must(scripts[i].play(b.Context(), rig{world: s.world})) })
			timed(&bare, func() { playBare(b, s, scripts[i]) })
		}
	}
	b.ReportMetric(float64(checked)/float64(bare), "checked/bare")
	b.ReportMetric(float64(full)/float64(bare), "with-bots/bare")
	b.ReportMetric(float64(b.N*s.spec.Seeds)*s.spec.Seconds/3600/full.Minutes(), "simulated-h/min")
}

func playBare(b *testing.B, s *Soak, commands sequence) {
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
	must(s.Atlas(b.Context(), 0)) // Or the first to run would pay for it.
	for _, workers := range []int{1, 2} {
		b.Run(fmt.Sprint("workers=", workers), func(b *testing.B) {
			for b.Loop() {
				must(s.Run(b.Context(), Piece{To: s.spec.Units()}, workers, nil))
			}
		})
	}
}
