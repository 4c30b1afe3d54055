package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/trial"
)

func TestAnyCutMergesToTheSameResult(t *testing.T) {
	spec := routeSpec(at(0, 0, 45), at(9, 4, 5))
	spec.Seeds = 6
	spec.Seconds = 40
	spec.Sweep = true
	spec.Pawns = 3
	s, whole := play(t, soaktest.Open(t, cliff(t), "disk.latency=4"), spec)
	if len(whole.Places) < 3 || whole.Tightest == nil {
		t.Fatalf("too little was seen to test a merge: %+v", whole)
	}
	if diff := cmp.Diff(whole, must(s.Run(t.Context(), Piece{To: spec.Units()}, 5, nil))); diff != "" {
		t.Errorf("other workers: %s", diff)
	}
	units := make([]finding.Partial, spec.Units())
	for i := range units {
		sent := must(json.Marshal(must(must(New(s.world, spec)).Run(t.Context(), Piece{i, i + 1}, 1, nil))))
		if err := json.Unmarshal(sent, &units[i]); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.Permutation(units).Draw(t, "order")
		for len(parts) > 1 {
			i := rapid.IntRange(0, len(parts)-2).Draw(t, "pair")
			parts = slices.Replace(parts, i, i+2, finding.Merge(parts[i], parts[i+1]))
		}
		if diff := cmp.Diff(whole, parts[0]); diff != "" {
			t.Fatal(diff)
		}
	})
	var shards finding.Partial
	for spec.Shard, spec.Shards = 1, 7; spec.Shard <= spec.Shards; spec.Shard++ {
		_, shard := play(t, s.world, spec)
		shards = finding.Merge(shards, shard)
	}
	if diff := cmp.Diff(whole, shards); diff != "" {
		t.Errorf("shards: %s", diff)
	}
}

func TestTheHashFollowsTheSeedAndTheSettings(t *testing.T) {
	hashes := map[uint64]bool{}
	for _, set := range []string{"seed=1", "seed=2", "disk.latency=0.1", "biome.frequency=0.1", "pawn.walk_speed=4"} {
		_, seen := play(
			t, soaktest.Open(t, "", soaktest.SmallDemo(set, "layers[0].biome=[0, 0.5]")...),
			Spec{Seeds: 1, Seconds: 20},
		)
		if hashes[seen.Hash] {
			t.Errorf("%s changes nothing", set)
		}
		hashes[seen.Hash] = true
	}
}

func TestTheBareLevelShowsWhatTheLevelWould(t *testing.T) {
	s := must(New(soaktest.Open(t, "", soaktest.SmallDemo("disk.latency=2")...), ledges))
	found := must(s.sweep(t.Context(), 0))
	late := 0
	for i := 0; i < len(found.Falls); i += 23 {
		bare := must(s.runTrial(
			t.Context(), finding.TrialID{Source: finding.FromSweep, Index: i},
			trial.Options{BareLevel: found.BareLevel},
		))
		whole := must(s.runTrial(t.Context(), finding.TrialID{Source: finding.FromSweep, Index: i}, trial.Options{}))
		whole.Hash = bare.Hash
		whole.Coverage.ScatterPasses = 0
		if diff := cmp.Diff(whole, bare); diff != "" {
			t.Fatalf("fall %d: %s", i, diff)
		}
		if margin, _ := whole.Margin(); margin < 0 {
			late++
		}
	}
	if late == 0 {
		t.Error("no floor was late, so no name was compared")
	}
}

func TestWorldsOfEveryShapePass(t *testing.T) {
	for name, sets := range map[string][]string{
		"the demo":         soaktest.SmallDemo(),
		"sub-cells":        soaktest.SmallDemo("partition.cell_width=12", "streaming.max_loads_per_update=0"),
		"visibility":       soaktest.SmallDemo("partition.mode=visibility"),
		"no level":         soaktest.SmallDemo("level=null"),
		"nothing to stand": {"level=null", "terrain=null", "layers=[]"},
	} {
		t.Run(name, func(t *testing.T) {
			r := soakOf(t, "", Spec{Seeds: 3, Seconds: 90, Pawns: 3}, sets...)
			passes(t, r)
			if r.Coverage.Walks < 100 {
				t.Errorf("the bots hardly moved: %+v", r.Coverage)
			}
		})
	}
}

func TestAnInterruptKeepsWhatWasSeen(t *testing.T) {
	for latency, want := range map[string]finding.Verdict{"0.02": finding.Interrupted, "5": finding.Fail} {
		s := must(New(soaktest.Open(t, cliff(t), "disk.latency="+latency), Spec{Seeds: 1, Seconds: 1e7}))
		ctx, interrupt := context.WithCancel(t.Context())
		seen, err := s.Run(ctx, Piece{To: 1}, 1, func(int64) { interrupt() })
		r := must(s.Finish(ctx, seen, FinishOptions{Dir: t.TempDir(), Sets: []string{"disk.latency=" + latency}}))
		if !errors.Is(err, context.Canceled) || r.Verdict != want || !r.Interrupted || r.SimulatedSeconds == 0 {
			t.Errorf("latency %s: %v, verdict %s after %v s", latency, err, r.Verdict, r.SimulatedSeconds)
		}
		for _, f := range r.Findings {
			if f.Kind != finding.Unproved {
				find(t, replayOf(t, f.Replay), f.Kind, f.Cause)
			}
		}
	}
}

func TestAnEarlyInterruptMakesNoWalkGraph(t *testing.T) {
	s := must(New(soaktest.Open(t, cliff(t)), standard))
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	seen, _ := s.Run(ctx, Piece{To: 1}, 1, nil)
	if r := must(s.Finish(ctx, seen, FinishOptions{
		Dir: t.TempDir(),
	})); r.Verdict != finding.Interrupted || s.nav.made != nil {
		t.Errorf("the verdict is %s, and the graph made: %t", r.Verdict, s.nav.made != nil)
	}
}

func TestWhatTheKernelRefusesIsRefusedBeforeAnyTrial(t *testing.T) {
	var layers []string
	for i := range 6 {
		layers = append(layers, fmt.Sprintf("{name: l%d, meshes: [pine], radius: 1024}", i))
	}
	_, err := New(soaktest.Open(t, "", soaktest.SmallDemo("layers=["+strings.Join(layers, ",")+"]")...), bots)
	if err == nil || !strings.Contains(err.Error(), "lower radius") {
		t.Errorf("got %v", err)
	}
}

// STAFFA_LONG=1 plays the whole demo for 24 hours.
func TestTheHeapStaysFlat(t *testing.T) {
	sets := soaktest.SmallDemo()
	hours := 1.0
	if os.Getenv("STAFFA_LONG") != "" {
		sets = nil
		hours = 24
	}
	s := must(New(soaktest.Open(t, "", sets...), Spec{Seeds: 1, Seconds: hours * 3600, Pawns: 2}))
	var heaps []uint64
	seen := must(s.runTrial(t.Context(), finding.TrialID{
		Source: finding.FromBot, Index: 0,
	}, trial.Options{OnStep: func(k *staffa.Kernel) error {
		if k.Tick()%(s.Ticks()/12) == 0 {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			heaps = append(heaps, stats.HeapAlloc>>10)
		}
		return nil
	}}))
	t.Logf("live heap in KiB: %v; %+v", heaps, seen.Coverage)
	if early, late := slices.Max(heaps[1:6]), slices.Min(heaps[9:]); late > early+early/20 || len(seen.Places) > 0 {
		t.Errorf("the heap grew from %d to %d KiB, with the findings %v", early, late, seen.Places)
	}
}
