package runner

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/proof"
	"github.com/staffa-sim/staffa/props/soak/route"
)

func kindsOf(r *finding.Result) (kinds []finding.Kind) {
	for _, f := range r.Findings {
		kinds = append(kinds, f.Kind)
	}
	return slices.Compact(kinds)
}

// trapdoor is a fenced room whose floor is a lid, far above a pit. No fall is possible while the lid is there.
func trapdoor(t *testing.T) string {
	return soaktest.Level(t, slab("Lid", -5, -5, 5, 5, 105), fence(5, 105, 109), slab("Pit", -5, -5, 5, 5, 5))
}

// bridge is a row of floors, 10 m each, along X.
func bridge(length int) (nodes []soaktest.Node) {
	for i := range length {
		nodes = append(nodes, slab(fmt.Sprint("Deck_", i), float64(10*i), 1, float64(10*i+10), 9, 5))
	}
	return nodes
}

func TestACellThatNoSampledFallReachesIsUnproved(t *testing.T) {
	level := trapdoor(t)
	slow := []string{"disk.latency=1.8", "soak.patience=9"}
	r := soakOf(t, level, standard, slow...)
	f := find(t, r, finding.Unproved, finding.CauseFall)
	pit := components.CellID{}
	if r.Proof.Holds || f.Cell != pit ||
		r.Proof.Open[0] != (finding.OpenCell{Cell: pit, Shortfall: -*r.Proof.Margin}) || f.Replay != "" ||
		len(fellThrough(r)) > 0 {
		t.Errorf("got %+v, with %+v", f, r.Proof)
	}
	if !f.Cure.Proved {
		t.Fatalf("the cure is %+v", f.Cure)
	}
	passes(t, soakOf(t, level, standard, append(slow, f.Cure.Set...)...))
}

func TestAWorldThatAsksForTheGuardIsJudgedOnItsHolds(t *testing.T) {
	r := soakOf(t, trapdoor(t), standard, "disk.latency=1.8", "soak.patience=9", finding.GuardOn)
	passes(t, r)
	if r.Proof.Holds {
		t.Error("the proof holds, so the guard was not needed")
	}
}

func TestTheProofHoldsUpToTheSlowestDiskThatItNames(t *testing.T) {
	level := soaktest.Level(t, soaktest.Ramp("Ramp", 120))
	proved := func(set string) *finding.Proved { return must(New(soaktest.Open(t, level, set), ledges)).Proved() }
	usual := proved("seed=1")
	latency := *usual.SlowestLatency
	bandwidth := *usual.SlowestBandwidth
	for set, want := range map[string]bool{
		fmt.Sprint("disk.latency=", latency):       true,
		fmt.Sprint("disk.latency=", latency+0.002): false,
		fmt.Sprint("disk.bandwidth=", bandwidth):   true,
		fmt.Sprint("disk.bandwidth=", bandwidth-2): false,
	} {
		if got := proved(set); got.Holds != want {
			t.Errorf("with %s: %+v", set, got)
		}
	}
}

func TestTheSweepPlaysNothingWhereTheProofHolds(t *testing.T) {
	r := soakOf(t, cliff(t), ledges)
	passes(t, r)
	if !r.Proof.Holds || r.Coverage.SweepFalls > 0 {
		t.Errorf("%+v, with %d falls", r.Proof, r.Coverage.SweepFalls)
	}
}

func TestALateWallIsAPassThrough(t *testing.T) {
	level := soaktest.Level(t, slab("Ground", 0, 1, 90, 9, 5), soaktest.Wall("Wall", geom.Vec3{X: 65, Y: 5, Z: 4}))
	sets := []string{
		"partition.cell_width=10", "actors=[{match: Ground, exclude: true}]", "pawn.walk_speed=20", "disk.latency=1.5",
		"streaming.prediction_seconds=0",
	}
	run := routeSpec(route.Point{At: geom.Vec3{X: 5, Y: 5, Z: 5}}, route.Point{Time: 4, At: geom.Vec3{X: 85, Y: 5, Z: 5}})
	f := find(t, soakOf(t, level, run, sets...), finding.PassThrough, finding.CauseWalk)
	if f.Actor != "Wall" || !f.Cure.Proved || !f.Cure.Confirmed {
		t.Errorf("got %q, with the cure %+v", f.Message, f.Cure)
	}
	find(t, replayOf(t, f.Replay), finding.PassThrough, finding.CauseWalk)
}

func TestFastMovesWidenTheEnvelope(t *testing.T) {
	level := soaktest.Level(t, bridge(16)...)
	usual := []string{"partition.cell_width=10", "streaming.max_loads_per_update=0", "disk.latency=0.3"}
	passes(t, soakOf(t, level, ledges, usual...))
	for _, fast := range []string{
		"pawn.top_speed.around=30",
		"soak.links=[{from: [5, 5, 5], to: [155, 5, 5], speed: 30}]",
		"soak.links=[{from: [5, 5, 5], to: [55, 5, 5], launch: true}]",
	} {
		f := find(t, soakOf(t, level, ledges, append(usual, fast)...), finding.Unproved, finding.CauseWalk)
		provedWith(t, level, slices.Concat(usual, []string{"partition.cell_height=10", fast}, f.Cure.Set)...)
	}
}

func TestARouteThatLeavesTheEnvelopeIsTooFast(t *testing.T) {
	level := soaktest.Level(t, soaktest.Shelves(12)...)
	for way, c := range map[proof.Way]struct {
		route Spec
		cure  string
	}{
		proof.Around: {routeSpec(at(0, 0, 115), at(5, 150, 115)), "pawn.top_speed.around=30"},
		proof.Up:     {routeSpec(at(0, 0, 5), at(5, 0, 105)), "pawn.top_speed.up=20"},
		proof.Down:   {routeSpec(at(0, 0, 45), at(1, 0, 45), at(2, 0, 15)), "pawn.top_speed.down=30"},
		proof.Height: {routeSpec(at(0, 0, 105), at(20, 0, 165)), "pawn.top_speed.up=31"},
	} {
		r := soakOf(t, level, c.route)
		f := find(t, r, finding.TooFast, finding.Cause(way))
		if f.Cure.Set[0] != c.cure || !f.Cure.Proved {
			t.Errorf("%s: %q has the cure %+v, want %s", way, f.Message, f.Cure, c.cure)
		}
		if kinds := kindsOf(soakOf(t, level, c.route, f.Cure.Set...)); slices.Contains(kinds, finding.TooFast) {
			t.Errorf("%s: after the cure, %v", way, kinds)
		}
	}
}

func TestAFreeFallThatIsSampledCoarselyIsNotTooFast(t *testing.T) {
	var points []route.Point
	for time := range 5 {
		points = append(points, at(float64(time), 30, 115-4.905*float64(time*time)))
	}
	passes(t, soakOf(t, soaktest.Level(t, soaktest.Shelves(12)...), routeSpec(points...)))
}

func TestALevelWithNoFloorHasNothingToTest(t *testing.T) {
	shelves := soaktest.Level(t, soaktest.Shelves(12)...)
	for set, cause := range map[string]finding.Cause{
		"level.collision=marked": finding.CauseNoCollision, "soak.ignore=[Floor*]": finding.CausePlayArea,
	} {
		f := find(t, soakOf(t, shelves, standard, set), finding.NothingToTest, cause)
		passes(t, soakOf(t, shelves, standard, append([]string{set}, f.Cure.Set...)...))
	}
	walls := soaktest.Level(t, soaktest.Wall("Low", geom.Vec3{}), soaktest.Wall("High", geom.Vec3{Z: 90}))
	find(t, soakOf(t, walls, standard), finding.NothingToTest, finding.CauseNoFloor)
}

func TestNoCureIsAFasterDisk(t *testing.T) {
	nodes := soaktest.Shelves(12)
	nodes = append(nodes, subdivided(slab("Statue", 5, 5, 6, 6, 15), 8))
	r := soakOf(t, soaktest.Level(t, nodes...), standard, "disk.bandwidth=300")
	for _, f := range r.Findings {
		if f.Cure == nil || strings.Contains(strings.Join(f.Cure.Set, " "), "disk.") {
			t.Errorf("%q has the cure %+v", f.Message, f.Cure)
		}
	}
	if f := find(t, r, finding.LongHold, finding.CauseSlowLoad); len(f.Cure.Lighten) == 0 ||
		f.Cure.Lighten[0].Actor != "Statue" {
		t.Errorf("%q has the cure %+v", f.Message, f.Cure)
	}
}

func TestTheGuardIsTheCureWhereTheProofDoesNotApply(t *testing.T) {
	ramp := soaktest.Level(t, soaktest.Ramp("Ramp", 80))
	foot := soaktest.Open(t, ramp).LegacyStart()
	start := fmt.Sprintf("pawn.start=[%v,%v,%v]", foot.X, foot.Y, foot.Z)
	r := soakOf(t, ramp, Spec{Seeds: 8, Seconds: 300}, start, "disk.failure_rate=0.8", "soak.patience=60")
	if f := find(t, r, finding.FallThrough, finding.CauseWalk); !r.Proof.Holds ||
		!slices.Equal(f.Cure.Set, []string{finding.GuardOn}) || !f.Cure.Confirmed {
		t.Errorf("%q has the cure %+v", f.Message, f.Cure)
	}
}

func TestAPlayedMarginBelowTheProvedOneIsABug(t *testing.T) {
	s, seen := play(t, soaktest.Open(t, cliff(t), "partition.cell_height=10", "disk.latency=5"), ledges)
	s.proof = s.level.Prove(&s.world.Streaming, proof.Disk{Bandwidth: 1e9})
	r := must(s.Finish(t.Context(), seen, FinishOptions{Dir: t.TempDir()}))
	if f := find(t, r, finding.BrokenInvariant, finding.InvariantProof); !strings.Contains(f.Message, "onto Ramp_03") {
		t.Errorf("got %q", f.Message)
	}
}

func TestAVerdictCarriesTheWorldsWarnings(t *testing.T) {
	r := soakOf(t, cliff(t), ledges, "actors=[{match: Nobody, solid: false}]")
	passes(t, r)
	if len(r.Warnings) != 1 || r.Warnings[0].Kind != "unmatched-rule" {
		t.Errorf("got %v", r.Warnings)
	}
}

func TestDefaultSettingsAreProvedOnEveryRealLevel(t *testing.T) {
	for _, name := range soaktest.RealLevels {
		t.Run(filepath.Base(name), func(t *testing.T) {
			if proved := must(New(soaktest.OpenReal(t, name), ledges)).Proved(); !proved.Holds {
				t.Error(proved.Tightest)
			}
		})
	}
}
