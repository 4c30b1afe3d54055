package runner

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/internal/walk"
	"github.com/staffa-sim/staffa/props/soak/baseline"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/replay"
	"github.com/staffa-sim/staffa/props/soak/report"
	"github.com/staffa-sim/staffa/props/soak/trial"
)

// goalsOnly plays next to nothing else.
var goalsOnly = Spec{Seeds: 1, Seconds: 0.1, Sweep: true}

func deck(name string, x, z float64) soaktest.Node {
	return soaktest.Floor(name, geom.Vec3{X: x, Z: z})
}

func moving(node soaktest.Node, cycle float64, way geom.Vec3) soaktest.Node {
	node.Cycle = cycle
	node.Way = way
	return node
}

// course is a level that starts on a deck at x = -10. A far shelf gives it something to stream.
func course(t *testing.T, nodes ...soaktest.Node) string {
	far := soaktest.Floor("Shelf", geom.Vec3{Y: 500, Z: -150})
	return soaktest.Level(t, append(nodes, deck("Start", -10, 0), far)...)
}

const (
	fromStart = "pawn.start=[-10, 0, 0]"
	toSummit  = "soak.goals=[{name: summit, match: Summit}]"
)

// endOf plays a replay, and returns where the player is left.
func endOf(t *testing.T, path string) geom.Vec3 {
	t.Helper()
	opened := must(replay.Open(t.Context(), path, replay.Options{}))
	var player components.Pawn
	options := trial.Options{World: opened.World, OnStep: func(k *staffa.Kernel) error {
		player, _ = k.Pawn(components.Player)
		return nil
	}}
	must(options.Run(t.Context(), trial.Console(path, strings.Join(opened.Lines, "\n"), nil)))
	return player.Position
}

func TestAGoalIsReachedByPlayingTheWayThere(t *testing.T) {
	beam := soaktest.Node{Name: "Spinner", Cycle: 8, Quads: []soaktest.Quad{
		{{X: -1, Y: -6}, {X: 1, Y: -6}, {X: 1, Y: 6}, {X: -1, Y: 6}},
	}}
	lift := moving(deck("Lift", -3, 0), 10, geom.Vec3{Z: 30})
	for name, c := range map[string]struct {
		by     []soaktest.Node
		summit geom.Vec3
		link   string
		sends  string // A command that only this way needs.
	}{
		"a slider":  {by: []soaktest.Node{moving(deck("Slider", -3, 0), 8, geom.Vec3{X: 24})}, summit: geom.Vec3{X: 28}},
		"a lift":    {by: []soaktest.Node{lift}, summit: geom.Vec3{X: 4, Z: 30}},
		"a spinner": {by: []soaktest.Node{beam}, summit: geom.Vec3{X: 10}},
		"a lift to a slider of another cycle": {
			by:     []soaktest.Node{lift, moving(deck("Slider", 4, 30), 7, geom.Vec3{X: 20})},
			summit: geom.Vec3{X: 31, Z: 30},
		},
		"a pad":      {summit: geom.Vec3{X: 5, Z: 12}, link: ", launch: true", sends: "pawn.Launch"},
		"a zip line": {summit: geom.Vec3{X: 50, Z: -5}, link: ", speed: 30", sends: "pawn.Move"},
		"a ladder":   {summit: geom.Vec3{X: -3, Z: 9}, link: ", both_ways: true", sends: "pawn.WalkTo"},
		"a portal":   {summit: geom.Vec3{X: 90, Z: 9}, link: ", both_ways: true", sends: "pawn.Teleport"},
	} {
		t.Run(name, func(t *testing.T) {
			summit := soaktest.Floor("Summit", c.summit)
			sets := []string{fromStart, toSummit}
			find(t, soakOf(t, course(t, summit), goalsOnly, sets...), finding.UnreachableGoal, finding.CauseGap)
			if c.link != "" {
				sets = append(sets, fmt.Sprintf("soak.links=[{from: [-10, 0, 0], to: %s%s}]", finding.Point(c.summit), c.link))
			}
			r := soakOf(t, course(t, append(c.by, summit)...), goalsOnly, sets...)
			passes(t, r)
			if len(r.Goals) != 1 || !r.Goals[0].Reached {
				t.Fatalf("the goals are %+v", r.Goals)
			}
			if end := endOf(t, r.Goals[0].Replay); end.Sub(c.summit).Length() > 0.1 {
				t.Errorf("the replay ends at %v", end)
			}
			script := string(must(os.ReadFile(r.Goals[0].Replay)))
			for _, command := range []string{"pawn.Launch", "pawn.Move", "pawn.WalkTo", "pawn.Teleport"} {
				if strings.Contains(script, "\n"+command) != (command == c.sends) {
					t.Errorf("%s is wrongly in the replay, or wrongly not", command)
				}
			}
			if moves := strings.Count(script, "\npawn.Move"); moves > 0 && (moves < 120 || moves > 122) {
				t.Errorf("60 m at 30 m/s took %d ticks", moves)
			}
			if again := replayOf(t, r.Goals[0].Replay); again.Verdict != finding.Pass || !again.Goals[0].Reached {
				t.Errorf("its replay gives %s, with %+v", again.Verdict, again.Goals)
			}
		})
	}
}

func TestALiftDoesNotLoadTheHeavyCellAtItsTop(t *testing.T) {
	mural := soaktest.Node{Name: "Mural"}
	for i := range 20_000 {
		left, right := float64(i)/1000, float64(i+1)/1000
		strip := soaktest.Quad{{X: left, Y: 50, Z: 52}, {X: right, Y: 50, Z: 52}, {X: right, Y: 50, Z: 53}, {X: left, Y: 50, Z: 53}}
		mural.Quads = append(mural.Quads, strip)
	}
	level := course(t, mural, moving(deck("Lift", -3, 0), 20, geom.Vec3{Z: 55}), deck("Summit", 4, 55))
	k := must(staffa.New(soaktest.Open(t, level, "partition.cell_height=10", fromStart).World, staffa.Options{}))
	defer k.Close()
	if err := k.Settle(); err != nil {
		t.Fatal(err)
	}
	if lift, mural := must(k.Actor("Lift")), must(k.Actor("Mural")); !lift.Live || mural.Live {
		t.Errorf("at the foot, the lift is %s, and the mural %s", lift.Presence, mural.Presence)
	}
	passes(t, soakOf(t, level, goalsOnly, fromStart, toSummit))
}

// stairs are decks that each take a jump, but for one that is missing.
func stairs(missing int) (nodes []soaktest.Node) {
	for i := 1; i <= 4; i++ {
		if i != missing {
			nodes = append(nodes, deck(fmt.Sprint("Step_", i), float64(8*i-10), 0.8*float64(i)))
		}
	}
	// This is nearer to the summit than any step, and leads nowhere.
	nodes = append(nodes, deck("Cellar", -2, -9), deck("Cellar_2", 6, -9), deck("Cellar_3", 14, -9))
	return append(nodes, deck("Cellar_4", 22, -9), deck("Cellar_5", 30, -9), deck("Summit", 30, 4))
}

func TestAnUnreachableGoalNamesTheGap(t *testing.T) {
	passes(t, soakOf(t, course(t, stairs(0)...), goalsOnly, fromStart, toSummit))
	r := soakOf(t, course(t, stairs(2)...), goalsOnly, fromStart, toSummit)
	f := find(t, r, finding.UnreachableGoal, finding.CauseGap)
	gap := r.Goals[0].Gap
	if r.Goals[0].Reached || gap.From.X < 0 || gap.From.X > 1.4 || gap.To.X < 10.6 || gap.To.X > 12 {
		t.Errorf("the goal is %+v, with the gap %+v", r.Goals[0], gap)
	}
	if !strings.Contains(f.Message, "on Step_1, and") || !strings.HasSuffix(f.Message, "on Step_3") {
		t.Errorf("the message is %q", f.Message)
	}
	if end := endOf(t, f.Replay); end.Sub(f.Position).Length() > 0.01 {
		t.Errorf("the replay ends at %v, and not at %v", end, f.Position)
	}

	find(t, replayOf(t, f.Replay), finding.UnreachableGoal, finding.CauseGap)
	passes(t, replayOf(t, f.Replay, "soak.links=[{from: [0, 0, 0.8], to: [14, 0, 2.4], speed: 5}]"))

	var junit, page strings.Builder
	world := soaktest.Open(t, r.World, "partition.cell_height=10", fromStart, toSummit)
	if err := report.JUnit(&junit, r, 0); err != nil || !strings.Contains(junit.String(), `type="unreachable-goal"`) {
		t.Errorf("JUnit gives %v and %s", err, &junit)
	}
	if err := report.HTML(&page, world, r, time.Time{}); err != nil || !strings.Contains(page.String(), "summit is not reached") {
		t.Errorf("the report lacks the goal: %v", err)
	}
}

// The way leads off from the summit and comes back above the start, which is thus the nearest floor to it.
func TestOfSeveralGapsTheFirstIsNamed(t *testing.T) {
	nodes := []soaktest.Node{deck("Step", -2, 0), deck("Last", -2, 24), deck("Summit", -10, 24)}
	for i := range 16 {
		// Eight decks lead out, and eight lead back.
		at := geom.Vec3{X: float64(6 + 8*min(i, 15-i)), Y: float64(8 * (i / 8)), Z: 4 + float64(i)}
		nodes = append(nodes, soaktest.Floor(fmt.Sprint("Middle_", i), at))
	}
	r := soakOf(t, course(t, nodes...), goalsOnly, fromStart, toSummit)
	message := find(t, r, finding.UnreachableGoal, finding.CauseGap).Message
	if !strings.Contains(message, "on Step, and") || !strings.HasSuffix(message, "on Middle_0; after that it seems to have 1 more gap") {
		t.Errorf("the message is %q", message)
	}
}

func TestABaselineAcceptsOnlyTheGoalThatItKnows(t *testing.T) {
	level := course(t, stairs(2)...)
	path := filepath.Join(t.TempDir(), "baseline.json")
	if err := baseline.Write(path, soakOf(t, level, goalsOnly, fromStart, toSummit)); err != nil {
		t.Fatal(err)
	}
	both := "soak.goals=[{name: summit, match: Summit}, {name: step, match: Step_4}]"
	s, seen := play(t, soaktest.Open(t, level, "partition.cell_height=10", fromStart, both), goalsOnly)
	r := must(s.Finish(t.Context(), seen, FinishOptions{Dir: t.TempDir(), Baseline: must(baseline.Read(path))}))
	if f := find(t, r, finding.UnreachableGoal, finding.CauseGap); f.Actor != "step" || len(r.Accepted) != 1 {
		t.Errorf("it found %q, and accepted %v", messages(r), r.Accepted)
	}
}

func TestAStepThatFailsInPlayIsPlannedAround(t *testing.T) {
	// The graph cannot know that a wall scrapes the rider off the nearer ferry.
	wall := soaktest.Node{Name: "Wall", Quads: []soaktest.Quad{
		{{X: 10, Y: -4, Z: 0.3}, {X: 10, Y: 4, Z: 0.3}, {X: 10, Y: 4, Z: 9}, {X: 10, Y: -4, Z: 9}},
	}}
	nodes := []soaktest.Node{moving(deck("Ferry", -3, 0), 8, geom.Vec3{X: 30}), wall, deck("Summit", 34, 0)}
	r := soakOf(t, course(t, nodes...), goalsOnly, fromStart, toSummit)
	if f := find(t, r, finding.UnreachableGoal, finding.CauseGap); !strings.Contains(f.Message, "failed in play") {
		t.Errorf("the message is %q", f.Message)
	}
	for _, x := range []float64{-10, 34} {
		nodes = append(nodes, soaktest.Floor(fmt.Sprint("Pier", x), geom.Vec3{X: x, Y: 6}))
		nodes = append(nodes, soaktest.Floor(fmt.Sprint("FarPier", x), geom.Vec3{X: x, Y: 12}))
		nodes = append(nodes, soaktest.Floor(fmt.Sprint("EndPier", x), geom.Vec3{X: x, Y: 18}))
	}
	nodes = append(nodes, moving(soaktest.Floor("SlowFerry", geom.Vec3{X: -3, Y: 18}), 30, geom.Vec3{X: 30}))
	r = soakOf(t, course(t, nodes...), goalsOnly, fromStart, toSummit)
	passes(t, r)
	if end := endOf(t, r.Goals[0].Replay); end.Sub(geom.Vec3{X: 34}).Length() > 0.1 {
		t.Errorf("the replay ends at %v", end)
	}
}

func TestEveryActorOfAGoalMustBeReached(t *testing.T) {
	const steps = `soak.goals=[{name: steps, match: "Step_*"}, {name: ride, match: Lift}]`
	lift := moving(soaktest.Floor("Lift", geom.Vec3{X: -17}), 6, geom.Vec3{Z: 5})
	passes(t, soakOf(t, course(t, append(stairs(0), lift)...), goalsOnly, fromStart, steps))
	r := soakOf(t, course(t, append(stairs(3), lift)...), goalsOnly, fromStart, steps)
	if f := find(t, r, finding.UnreachableGoal, finding.CauseGap); !strings.Contains(f.Message, "steps (Step_4 at") {
		t.Errorf("the message is %q", f.Message)
	}
	if r.Goals[0].Reached || !r.Goals[1].Reached {
		t.Errorf("the goals are %+v", r.Goals)
	}
}

func TestTheStartMayBeOnAPlatform(t *testing.T) {
	level := soaktest.Level(t, moving(deck("Lift", -10, 0), 20, geom.Vec3{Z: 20}), deck("Summit", -3, 20))
	_, seen := play(t, soaktest.Open(t, level, fromStart, toSummit), goalsOnly)
	if !seen.Goals[0].Reached {
		t.Error(seen.Goals[0].Message)
	}
	if c := soakOf(t, level, goalsOnly, fromStart).Coverage; c.ReachableArea != c.WalkableArea || c.WalkableArea < 30 {
		t.Errorf("%v m² of %v are in reach", c.ReachableArea, c.WalkableArea)
	}
}

func TestASlowDiskOnTheWayToAGoal(t *testing.T) {
	level := course(t, deck("Summit", -3, -120))
	sets := []string{fromStart, toSummit, "disk.latency=3", "soak.patience=60",
		"soak.links=[{from: [-10, 0, 0], to: [-3, 0, -120], speed: 60}]"}
	alone := Spec{Seeds: 1, Seconds: 0.1}
	f := soakOf(t, level, alone, sets...).Findings[0]
	if !f.Kind.IsLateContact() || f.Source != finding.FromGoal || replayOf(t, f.Replay).Verdict != finding.Fail {
		t.Errorf("the first finding is %q, from %s", f.Message, f.Source)
	}
	guarded := soakOf(t, level, alone, append(sets, finding.GuardOn)...)
	if !guarded.Goals[0].Reached || guarded.Coverage.FloorHolds == 0 {
		t.Errorf("after %d holds, %s", guarded.Coverage.FloorHolds, guarded.Goals[0].Message)
	}
}

func TestABadGoalGetsAClearMessage(t *testing.T) {
	level := course(t)
	_, err := New(soaktest.Open(t, level, toSummit), goalsOnly)
	if err == nil || !strings.Contains(err.Error(), `soak.goals.summit.match is "Summit", which matches no actor`) {
		t.Errorf("got %v", err)
	}
	r := soakOf(t, level, goalsOnly, fromStart, "soak.goals=[{name: sky, at: [-10, 0, 20]}]")
	f := find(t, r, finding.UnreachableGoal, finding.CauseNoFloor)
	if !strings.Contains(f.Message, "the nearest floor is 20.0 m off, at x = -10, y = 0, z = 0 m") {
		t.Errorf("the message is %q", f.Message)
	}
}

func TestEachGoalIsPlayedOnceHoweverTheSoakIsCut(t *testing.T) {
	const goals = "soak.goals=[{name: a, match: Step_1}, {name: b, match: Summit}, {name: c, at: [-9, 1, 0]}]"
	world := soaktest.Open(t, course(t, stairs(2)...), fromStart, goals)
	spec := Spec{Seeds: 2, Seconds: 0.1}
	_, whole := play(t, world, spec)
	var pieces, shards finding.Partial
	for unit := range spec.Units() {
		var sent finding.Partial
		seen := must(must(New(world, spec)).Run(t.Context(), Piece{unit, unit + 1}, 1, nil))
		if err := json.Unmarshal(must(json.Marshal(seen)), &sent); err != nil {
			t.Fatal(err)
		}
		pieces = finding.Merge(sent, pieces)
		shard := spec
		shard.Shard, shard.Shards = unit+1, 2
		_, seen = play(t, world, shard)
		shards = finding.Merge(shards, seen)
	}
	for _, cut := range []finding.Partial{pieces, shards} {
		if len(cut.Goals) != 3 || cut.Hash != whole.Hash || !reflect.DeepEqual(cut.Goals, whole.Goals) {
			t.Errorf("cut up it has %d goals and the hash %x, and whole %x", len(cut.Goals), cut.Hash, whole.Hash)
		}
	}
}

func TestBotsRidePlatformsAndLinksAtTheirSpeeds(t *testing.T) {
	level := course(t, moving(deck("Lift", -3, 0), 10, geom.Vec3{Z: 40}), deck("Top", 4, 40), deck("Far", -70, 0))
	s := must(New(soaktest.Open(t, level, fromStart, "soak.links=[{from: [-10, 0, 0], to: [-70, 0, 0], speed: 30}, "+
		"{from: [-70, 0, 0], to: [4, 0, 40], launch: true}]"), Spec{Seeds: 1, Seconds: 400}))
	var lifted, zipped, thrown int
	note := func(k *staffa.Kernel) error {
		player, _ := k.Pawn(components.Player)
		switch v := player.Velocity; {
		case player.Motion == components.Still && v.Z > 7.9 && v.Z < 8.1 && player.Position.Z > 30:
			lifted++
		case v.X < -29.5 && v.X > -30.5:
			zipped++
		case player.Motion == components.Falling && v.Z > 25:
			thrown++
		}
		return nil
	}
	must(s.runTrial(t.Context(), finding.TrialID{Source: finding.FromBot}, trial.Options{OnStep: note}))
	if slices.Min([]int{lifted, zipped, thrown}) < 10 {
		t.Errorf("a bot was lifted for %d ticks, zipped for %d and was thrown for %d", lifted, zipped, thrown)
	}
}

func TestTheDemosSummitNeedsItsLiftAndItsSlider(t *testing.T) {
	small := []string{"level.spiral={height: 15, actors: 40}", "layers=[]"}
	_, seen := play(t, soaktest.Open(t, "", small...), goalsOnly)
	usesPad := slices.ContainsFunc(seen.Goals[0].Script, func(l string) bool { return strings.HasPrefix(l, "pawn.Launch") })
	if !seen.Goals[0].Reached || !usesPad {
		t.Errorf("%s; by the pad: %v", seen.Goals[0].Message, usesPad)
	}
	for _, part := range []string{"Lift", "Slider"} {
		stopped := fmt.Sprintf("actors=[{match_class: %s, play: false}]", part)
		if _, seen := play(t, soaktest.Open(t, "", append(small, stopped)...), goalsOnly); seen.Goals[0].Reached {
			t.Errorf("with its %s stopped, %s", part, seen.Goals[0].Message)
		}
	}
}

func TestTheWayToAFarGoalGoesRoundSolidProps(t *testing.T) {
	level := soaktest.Level(t, soaktest.Floor("Start", geom.Vec3{Z: 0.1}))
	world := soaktest.Open(t, level, "terrain.flat=0", "pawn.start=[0, 0, 0.1]",
		"soak.volume={min: [-5, -15, -1], max: [70, 15, 20]}",
		"soak.goals=[{name: camp, at: [63, 0, 0]}]",
		"meshes={wall: {box: [2, 26, 5]}}",
		"layers=[{name: walls, meshes: [wall], pattern: square, tile_size: 45, solid: true}]",
		"bans=[{name: start, center: [0, 0], radius: 5}]")
	_, seen := play(t, world, goalsOnly)
	if !seen.Goals[0].Reached {
		t.Error(seen.Goals[0].Message)
	}
}

func TestALinkThatIsLeftOutNamesItsEndAndTheNearestFloor(t *testing.T) {
	const link = "soak.links=[{from: [-10, 0, 0], to: [-10, 0, -3]}]"
	got := strings.Join(soakOf(t, course(t), goalsOnly, fromStart, link).Coverage.LeftOut, "\n")
	if !strings.Contains(got, "as its end is on no floor that stands still; the nearest floor is 3.0 m off, at x = -10, y = 0, z = 0 m") ||
		strings.Contains(got, "its start") {
		t.Errorf("left out: %s", got)
	}
}

// A crowded level's graph does not join scraps of floor that are out of reach, nor has it most falls.
func TestOnACrowdedLevelTheGapAndTheSweepComeFromEveryFlight(t *testing.T) {
	scrap := func(x, y, z float64) soaktest.Quad {
		return soaktest.Quad{{X: x, Y: y, Z: z}, {X: x + 0.9, Y: y, Z: z}, {X: x + 0.9, Y: y + 0.9, Z: z}, {X: x, Y: y + 0.9, Z: z}}
	}
	crowd := soaktest.Node{Name: "Crowd"}
	for i := range 72 * 72 {
		crowd.Quads = append(crowd.Quads, scrap(float64(i%72)*10, 600+float64(i/72)*10, -150))
	}
	stones := soaktest.Node{Name: "Stones", Quads: []soaktest.Quad{scrap(5, 0, 0), scrap(8, 0, 0), scrap(11, 0, 0)}}
	level := course(t, crowd, stones, deck("Summit", 17, 0), deck("Cellar", -14, -60))
	s := must(New(soaktest.Open(t, level, "partition.cell_height=10", "disk.latency=5", fromStart, toSummit), goalsOnly))
	nav := must(s.NavMap(t.Context(), 0))
	if gap := must(s.journey(t.Context(), 0)).Gap; !nav.Partial || gap == nil || gap.To.X > 6 {
		t.Errorf("the graph is partial: %v; the gap is %+v", nav.Partial, gap)
	}
	isNew := func(fall walk.Flight) bool { return !slices.Contains(nav.Flights, fall) }
	if !slices.ContainsFunc(must(s.sweep(t.Context(), 0)).Falls, isNew) {
		t.Error("the sweep has only the falls of the partial graph")
	}
}
