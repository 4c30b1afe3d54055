package runner

import (
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/trial"
)

func TestChaosBreaksNoInvariant(t *testing.T) {
	hut := soaktest.Level(t, soaktest.Shelves(2)...)
	huts := "instances=[{name: hut_a, file: '" + hut + "', at: [40, 0, 20]}, {name: hut_b, file: '" + hut +
		"', at: [0, 40, 50], data_layers: [night]}]"
	for _, set := range []string{huts, "partition.cell_width=15", "partition.mode=visibility"} {
		r := soakOf(t, "", Spec{Seeds: 6, Seconds: 30, Chaos: true}, soaktest.SmallDemo(set)...)
		passes(t, r)
		if r.Coverage.Resets == 0 || r.Coverage.FailedLoads == 0 && !strings.Contains(set, "visibility") {
			t.Errorf("with %s there was little chaos: %+v", set, r.Coverage)
		}
	}
}

func TestChaosTakesEveryRarePath(t *testing.T) {
	hut := soaktest.Level(t, soaktest.Shelves(2)...)
	r := soakOf(t, "", Spec{Seeds: 12, Seconds: 60, Chaos: true}, soaktest.SmallDemo("streaming.hold_for_floor=true",
		"instances=[{name: hut, file: '"+hut+"', at: [40, 0, 20]}]",
		"actors=[{match: Crate*, kind: physics}, {match: hut/*, preset: prop, regions: [lower]}]")...)
	passes(t, r)
	if len(r.NeverHit) > 0 {
		t.Errorf("it missed %q", r.NeverHit)
	}
	if calm := soakOf(
		t, "", Spec{Seeds: 1, Seconds: 1, Chaos: true}, soaktest.SmallDemo()...,
	); !slices.Contains(calm.NeverHit, "a hold by the guard") {
		t.Errorf("with no guard it missed only %q", calm.NeverHit)
	}
}

// brokenBy soaks a world whose own code misbehaves, as a game's might.
func brokenBy(t *testing.T, chaos bool, spoil func(*components.World)) *finding.Result {
	s := must(New(trial.WorldWith(soaktest.Open(t, "", soaktest.SmallDemo()...), spoil), Spec{
		Seeds: 4, Seconds: 120, Chaos: chaos,
	}))
	r := must(s.Finish(t.Context(), must(s.Run(t.Context(), Piece{To: 4}, 1, nil)), FinishOptions{
		Dir: t.TempDir(), Workers: 1,
	}))
	if !r.Broken() {
		t.Fatalf("nothing broke: %q", messages(r))
	}
	return r
}

func TestAPanicIsABrokenInvariantAndShrinks(t *testing.T) {
	r := brokenBy(t, false, func(w *components.World) {
		w.Classify = func(string, string) components.Traits { panic("no crates") }
	})
	f := find(t, r, finding.BrokenInvariant, finding.InvariantPanic)
	if !strings.Contains(f.Message, "no crates") || f.Trace == "" || len(f.Script) > 2 ||
		!strings.HasPrefix(f.Script[len(f.Script)-1], "actor.Spawn") {
		t.Errorf("got %q, with the replay %q", f.Message, f.Script)
	}
}

func TestTwinsNoticeWhatIsNotRepeatable(t *testing.T) {
	calls := 0
	r := brokenBy(t, true, func(w *components.World) {
		w.Classify = func(string, string) components.Traits {
			calls++
			return components.Traits{Kind: components.Dynamic, Priority: calls}
		}
	})
	if f := find(t, r, finding.BrokenInvariant, finding.InvariantWorkers); len(f.Script) > 4 {
		t.Errorf("the replay is %q", f.Script)
	}
}
