package runner

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/route"
)

var (
	bots     = Spec{Seeds: 4, Seconds: 120}
	ledges   = Spec{Seconds: 1, Sweep: true}
	standard = Spec{Seeds: 4, Seconds: 120, Sweep: true}
)

// cliff has one fall that meets a floor: 40 m from Ledge_12 down to Ramp_03.
func cliff(t testing.TB) string {
	return soaktest.Level(
		t, soaktest.Floor("Ledge_12", geom.Vec3{Z: 45}), soaktest.Floor("Ramp_03", geom.Vec3{X: 3, Z: 5}),
	)
}

// Each finding must fire, come back in its replay from another directory, and go with its cure.
func TestEachFindingFiresReplaysAndIsCured(t *testing.T) {
	ramp := soaktest.Level(t, soaktest.Ramp("Ramp", 80))
	shelves := soaktest.Level(t, soaktest.Shelves(12)...)
	for _, c := range []struct {
		kind       finding.Kind
		cause      finding.Cause
		level      string
		spec       Spec
		sets, cure string
	}{
		{
			finding.FallThrough, finding.CauseFall, cliff(t), ledges,
			"disk.latency=2.1 disk.jitter=0 streaming.keep_below_on_fall=false", "streaming.keep_below_on_fall",
		},
		{
			finding.FallThrough, finding.CauseWalk, ramp, Spec{Seeds: 8, Seconds: 600},
			"disk.latency=8 streaming.preload.above=1 streaming.preload.below=1", "streaming.preload",
		},
		{
			finding.FallThrough, finding.CauseTeleport, shelves, bots, "streaming.hold_on_teleport=false",
			"streaming.hold_on_teleport=true",
		},
		{
			finding.FallThrough, finding.CauseLargeActor, ramp, bots, "partition.large_actors=dominant",
			"partition.large_actors=split",
		},
		{finding.FallThrough, finding.CauseBudget, ramp, bots, "streaming.max_full_cells=1", "streaming.max_full_cells"},
		{finding.Hole, finding.CauseSlowLoad, shelves, bots, "disk.latency=3", "soak.patience"},
		{finding.Hole, finding.CauseBudget, shelves, bots, "streaming.max_hlod_cells=1", "streaming.max_hlod_cells"},
		{
			finding.OverBudget, finding.CauseBudget, shelves, bots, "streaming.max_full_cells=2",
			"streaming.max_full_cells=3",
		},
		{
			finding.OverBudget, finding.CauseExceeded, shelves, bots, "streaming.max_resident_bytes=10",
			"streaming.max_resident_bytes",
		},
		{finding.LongHold, finding.CauseSlowLoad, shelves, bots, "disk.latency=3", "soak.patience"},
		{
			finding.Thrash, finding.CausePacing, ramp, Spec{Seeds: 8, Seconds: 300},
			"streaming.hysteresis_cells=0 streaming.hysteresis_distance=0", "streaming.hysteresis_cells=1",
		},
		{
			finding.NothingStreamed, finding.CauseWideBands, ramp, bots, "partition.cell_height=100",
			"partition.cell_height",
		},
		{
			finding.NothingStreamed, finding.CauseAllPersistent, shelves, bots,
			"actors.0.match=* actors.0.kind=dynamic", "actors.1.match",
		},
	} {
		t.Run(fmt.Sprint(c.kind, " from ", c.cause), func(t *testing.T) {
			f := find(t, soakOf(t, c.level, c.spec, strings.Fields(c.sets)...), c.kind, c.cause)
			if len(f.Script) == 0 || len(f.Script) > 20 && c.kind == finding.FallThrough {
				t.Fatalf("the replay has %d commands: %q", len(f.Script), f.Script)
			}
			t.Chdir(t.TempDir())
			again := replayOf(t, f.Replay)
			if g := find(t, again, c.kind, c.cause); g.Actor != f.Actor || g.Cell != f.Cell || g.Tick != f.ReplayTick ||
				again.WorldChanged {
				t.Errorf("the soak found %q, for tick %d of the replay, which found %q",
					f.Message, f.ReplayTick, g.Message)
			}
			if !f.Cure.Confirmed || !strings.Contains(strings.Join(f.Cure.Set, " "), c.cure) {
				t.Fatalf("the cure is %+v, want %s", f.Cure, c.cure)
			}
			passes(t, replayOf(t, f.Replay, f.Cure.Set...))
			if c.kind == finding.FallThrough {
				provedWith(t, c.level, slices.Concat(
					[]string{"partition.cell_height=10"}, strings.Fields(c.sets), f.Cure.Set,
				)...)
			}
		})
	}
}

// The floor is late in about half of the disk's draws.
func TestNoQuickDrawPassesACloseCall(t *testing.T) {
	level := cliff(t)
	for seed := range 12 {
		r := soakOf(
			t, level, ledges, "disk.latency=2.2", "disk.jitter=0.3", "soak.patience=10", "pawn.jump_height=0",
			fmt.Sprint("seed=", seed),
		)
		find(
			t, replayOf(t, find(t, r, finding.FallThrough, finding.CauseFall).Replay), finding.FallThrough,
			finding.CauseFall,
		)
	}
}

func TestAFallThroughSaysHowLateItsFloorWas(t *testing.T) {
	// The fall takes 2.85 s. Its floor is asked for at the first update after 0.51 s, when the pawn passes 5 m/s.
	sets := []string{"disk.latency=2.75", "disk.jitter=0", "soak.patience=10"}
	r := soakOf(t, cliff(t), ledges, sets...)
	f := find(t, r, finding.FallThrough, finding.CauseFall)
	if f.Seconds < 0.4 || f.Seconds > 0.53 || *r.TightestMargin != -f.Seconds {
		t.Errorf("the floor is %v s late and the margin %v, want 0.41 s and up to an update more",
			f.Seconds, *r.TightestMargin)
	}
	want := fmt.Sprintf("the player drops 40.0 m from Ledge_12 onto Ramp_03 and falls through it, "+
		"because it becomes solid %s too late", finding.Seconds(f.Seconds))
	if !strings.HasPrefix(f.Message, want) || f.Reachable != finding.No {
		t.Errorf("got %q, reachable: %s; want %q, which is out of reach", f.Message, f.Reachable, want)
	}
	f = find(
		t, soakOf(t, cliff(t), ledges, append(sets, "pawn.start=[0, 0, 45]")...), finding.FallThrough,
		finding.CauseFall,
	)
	if f.Reachable != finding.Yes {
		t.Errorf("from a start on the ledge, reachable: %s", f.Reachable)
	}
	r = replayOf(t, f.Replay, "disk.latency=1")
	passes(t, r)
	if *r.TightestMargin < 1.22 || *r.TightestMargin > 1.35 {
		t.Errorf("with loads of 1 s the margin is %v, want 1.34 s or up to an update less", *r.TightestMargin)
	}
}

func TestAFloorThatAHoldWaitedForSetsNoMargin(t *testing.T) {
	step := soaktest.Level(t, soaktest.Floor("Top", geom.Vec3{Z: 6}), soaktest.Floor("Bottom", geom.Vec3{X: 3, Z: 5}))
	if r := soakOf(t, step, bots); r.Coverage.Falls == r.Coverage.VoidFalls || r.TightestMargin != nil {
		t.Errorf("%+v gave the margin %+v, want landings and none", r.Coverage, r.TightestFall)
	}
}

func TestFloorsOutsideThePlayAreaDoNotCount(t *testing.T) {
	for _, bound := range []string{"soak.ignore=[Ramp*]", "soak.volume={min: [-50, -50, 20], max: [50, 50, 60]}"} {
		r := soakOf(t, cliff(t), standard, "disk.latency=5", bound)
		if r.Coverage.Falls == r.Coverage.VoidFalls ||
			slices.ContainsFunc(r.Findings, func(f finding.Finding) bool { return f.Kind == finding.FallThrough }) {
			t.Errorf("with %s: %+v, %q", bound, r.Coverage, messages(r))
		}
	}
}

func TestPacingThrashesOnlyWithoutHysteresis(t *testing.T) {
	level := soaktest.Level(t, soaktest.Shelves(20)...)
	points := []route.Point{}
	for leg := range 2000 {
		points = append(points, at(float64(leg)/2, 0, float64(99+leg%2*2)))
	}
	requests := func(legs int) int64 {
		r := soakOf(t, level, routeSpec(points[:legs]...))
		if slices.ContainsFunc(r.Findings, func(f finding.Finding) bool { return f.Kind == finding.Thrash }) {
			t.Errorf("with hysteresis: %q", messages(r))
		}
		return r.Coverage.Loads + r.Coverage.Unloads
	}
	if once, often := requests(3), requests(len(points)); often != once {
		t.Errorf("%d requests after one round trip, and %d after a thousand", once, often)
	}
	r := soakOf(t, level, routeSpec(points...), "streaming.hysteresis_cells=0", "streaming.hysteresis_distance=0")
	find(t, r, finding.Thrash, finding.CausePacing)
	if r.Coverage.Loads < int64(len(points)) {
		t.Errorf("%d loads in %d crossings", r.Coverage.Loads, len(points))
	}
}

func TestBotsFindThrashOnFlatFloors(t *testing.T) {
	for _, floor := range []float64{0, 5} {
		var nodes []soaktest.Node
		for z := range 12 {
			nodes = append(nodes, soaktest.Floor("Floor", geom.Vec3{Z: float64(10*z) + floor}))
		}
		level := soaktest.Level(t, nodes...)
		spec := Spec{Seeds: 4, Seconds: 300}
		passes(t, soakOf(t, level, spec))
		find(
			t, soakOf(t, level, spec, "streaming.hysteresis_cells=0", "streaming.hysteresis_distance=0"),
			finding.Thrash, finding.CausePacing,
		)
	}
}

func TestALevelWithNoCellsIsToldWhy(t *testing.T) {
	level := soaktest.Level(t, soaktest.Shelves(3)...)
	for set, want := range map[string]string{
		"actors.0.kind=dynamic": "(dynamic-mobility, like 2 more)", "actors.0.exclude=true": "by exclude or stream",
	} {
		if f := find(
			t, soakOf(t, level, bots, "actors.0.match=*", set), finding.NothingStreamed, finding.CauseAllPersistent,
		); !strings.Contains(f.Message, want) {
			t.Errorf("%s: got %q, want %q in it", set, f.Message, want)
		}
	}
}

func TestAFallIntoTheVoidIsNoStreaming(t *testing.T) {
	r := soakOf(t, soaktest.Level(t, soaktest.Floor("Floor", geom.Vec3{})), standard, "partition.cell_height=2",
		"streaming.prediction_seconds=0")
	find(t, r, finding.NothingStreamed, finding.CauseWideBands)
	if r.Coverage.VoidFalls == 0 {
		t.Error("no pawn fell out")
	}
}

func TestAFloorLeftBehindIsNotTimedOn(t *testing.T) {
	r := soakOf(t, soaktest.Level(t, soaktest.Shelves(12)...), ledges, "disk.latency=4", "disk.jitter=0",
		"streaming.hold_on_teleport=false")
	if f := find(t, r, finding.FallThrough, finding.CauseTeleport); f.Seconds > 4.1 {
		t.Errorf("with loads of 4 s: %s", f.Message)
	}
}

func TestATeleportFallsThroughOnlyWithoutTheHold(t *testing.T) {
	level := soaktest.Level(t, soaktest.Shelves(21)...)
	jump := routeSpec(at(0, 0, 5), at(5, 0, 5), at(5, 1200, 205), at(9, 1200, 205))
	slow := []string{
		"disk.latency=2", "disk.jitter=0", "soak.patience=3", "streaming.preload.below=12",
		"streaming.unload.below=13",
	}
	passes(t, soakOf(t, level, jump, slow...))
	f := find(
		t, soakOf(t, level, jump, append(slow, "streaming.hold_on_teleport=false")...), finding.FallThrough,
		finding.CauseTeleport,
	)
	i := slices.IndexFunc(f.Places, func(s finding.Sighting) bool { return s.Cell == components.CellID{Z: 20} })
	const want = "the player teleports onto Floor_20 and falls through it, because it becomes solid 2 s too late"
	if i < 0 || f.Places[i].Message != want || f.Places[i].When() != "tick 301 of the route" {
		t.Errorf("got %+v, want %q", f.Places, want)
	}
}

func TestAOneMeshRampIsSafeOnlyIfSplit(t *testing.T) {
	ramp := soaktest.Level(t, soaktest.Ramp("Spiral", 80))
	passes(t, soakOf(t, ramp, standard))
	if f := find(
		t, soakOf(t, ramp, standard, "partition.large_actors=dominant"), finding.FallThrough, finding.CauseLargeActor,
	); f.Actor != "Spiral" {
		t.Errorf("the finding names %q", f.Actor)
	}
}

func TestARecordedFallIsJudgedAtTheFeet(t *testing.T) {
	const capsule = 0.9
	points := []route.Point{at(0, 0, 45+capsule)}
	for time := 0.0; time < 4; time += 0.1 {
		points = append(points, at(1+time, 4, max(45-4.9*time*time, 5)+capsule))
	}
	passes(t, soakOf(t, cliff(t), routeSpec(points...)))
	if f := find(
		t, soakOf(t, cliff(t), routeSpec(points...), "disk.latency=5"), finding.FallThrough, finding.CauseFall,
	); f.Actor != "Ramp_03" || len(f.Script) > 20 {
		t.Errorf("got %q, in %d commands", f.Message, len(f.Script))
	}
}

func TestDracoLevelsPass(t *testing.T) {
	for _, name := range []string{"dungeon-warkarma", "ecctrl-testmap", "racing-track"} {
		r := soakOf(t, testenv.Corpus(t, "levels/"+name+".draco.glb"), Spec{Seeds: 2, Seconds: 120},
			"partition.cell_height=auto")
		passes(t, r)
		if r.Coverage.Falls == 0 || r.Coverage.Unloads == 0 {
			t.Errorf("%s: %+v", name, r.Coverage)
		}
	}
}

func TestRealLevelsPassUntilTheDiskIsSlow(t *testing.T) {
	for _, name := range []string{"trolltower.glb", "blocks-climb.glb"} {
		path := testenv.Corpus(t, "levels/"+name)
		s := must(New(soaktest.Open(t, path), standard))
		r := resultOf(t, s)
		passes(t, r)
		if r.Coverage.Falls == 0 || r.Coverage.Loads == 0 || r.Coverage.Unloads == 0 || *r.TightestMargin < 0.4 {
			t.Errorf("%s: %+v, with a margin of %v", name, r.Coverage, *r.TightestMargin)
		}
		r = resultOf(t, s.In(soaktest.Open(t, path, "disk.latency=5")), "disk.latency=5")
		if f := find(t, r, finding.FallThrough, finding.CauseFall); f.Actor == "" || f.Tick == 0 || len(f.Script) > 20 {
			t.Errorf("%s: %q, in %d commands", name, f.Message, len(f.Script))
		}
	}
}
