package tests

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa"
	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
	"github.com/staffa-sim/staffa/systems"
)

var stages = []systems.Stage{systems.Input, systems.Move, systems.Decide, systems.Load, systems.Present, systems.Contact, systems.Scatter, systems.React}

func (r *run) at(stage systems.Stage, system staffa.System) *run {
	r.t.Helper()
	equal(r.t, "adding a system", r.AddSystemAt(stage, system), nil)
	return r
}

func TestAGamesSystemsRunAfterTheKernelsOfTheirStage(t *testing.T) {
	r := startWith(t, fixture.Tower(3), staffa.Options{Profile: true})
	var ran []systems.Stage
	for _, stage := range slices.Backward(stages) {
		r.at(stage, systemFunc(func(*staffa.Kernel, []c.Event) { ran = append(ran, stage) }))
	}
	r.step(1)
	if !slices.Equal(ran, stages) {
		t.Errorf("they ran as %v", ran)
	}
	var names []string
	for _, system := range r.Systems() {
		names = append(names, strings.Replace(system.Name, "tests.systemFunc", "("+system.Stage+")", 1))
	}
	equal(t, "schedule", strings.Join(names, " "), "clock (input) animation motion (move) update bands overrides budgets dependencies pruning (decide) "+
		"loads residency (load) presentation evictions residency requests pruning (present) holds guard rests footing (contact) regeneration zoning filters placement fade (scatter) (react)")
	if err := r.AddSystemAt("lunch", systemFunc(nil)); !strings.Contains(fmt.Sprint(err), "use one of [input") {
		t.Errorf("got %v", err)
	}
}

func TestASystemAtAnyStageSeesEveryEventOnce(t *testing.T) {
	for _, stage := range stages {
		world := fixture.Tower(9, coin)
		world.Field = fixture.Meadow()
		var seen []c.EventKind
		r := start(t, world).at(stage, systemFunc(func(_ *staffa.Kernel, events []c.Event) {
			kinds, _ := kindsOf(events)
			seen = append(seen, kinds...)
		}))
		if want, _ := kindsOf(r.settle().goTo(85).step(1).log); !slices.Equal(seen, want) {
			t.Errorf("at %s it saw %v,\nof %v", stage, seen, want)
		}
	}
}

func TestATeleportAtAnyStageIsHeldUntilItsFloorIsSolid(t *testing.T) {
	for _, stage := range stages {
		r := start(t, fixture.Tower(20)).settle()
		r.at(stage, onTick(t, r.Tick()+1, func(k *staffa.Kernel) error { return k.Do(c.Teleport{To: at(195)}) }))
		equal(t, "falls through at "+string(stage), len(r.step(60).take(c.FellThrough)), 0)
		equal(t, "held", r.player().Held, false)
	}
}

func TestASystemThatMovesAHeldPawnInEveryTickDoesNotKeepItHeld(t *testing.T) {
	for _, stage := range stages {
		r := start(t, fixture.Tower(3)).at(stage, systemFunc(func(k *staffa.Kernel, _ []c.Event) { _ = k.Do(c.MovePawn{To: at(5)}) }))
		equal(t, "held at "+string(stage), r.step(30).player().Held, false)
	}
}

// A kernel that has just been loaded runs an update which the original skips.
func TestACommandInTheMiddleOfASkippedUpdateKeepsTwinsAlike(t *testing.T) {
	force := c.ForceCells{Cells: c.Slice(23), To: c.ShowFull}
	for midway, before := range map[c.Command][]c.Command{
		c.UnforceAll{}: {force, c.ShowOnly{Cells: c.Slice(0)}},
		force:          {c.FailLoads{Cells: c.Slice(23), Count: 1}},
	} {
		r := start(t, fixture.Tower(24)).do(before...).settle()
		twin := start(t, r.World())
		twin.load(r.save())
		for _, each := range []*run{r, twin} {
			each.at(systems.Decide, onTick(t, r.Tick()+6, func(k *staffa.Kernel) error { return k.Do(midway) }))
		}
		for range 12 {
			equal(t, "the twin's hash", twin.step(1).Hash(), r.step(1).Hash())
		}
	}
}

func TestATeleportWithinACellInTheMiddleOfATickKeepsTwinsAlike(t *testing.T) {
	r := start(t, fixture.Tower(3)).settle().do(c.MovePawn{To: at(15)}).step(1)
	twin := start(t, r.World())
	twin.load(r.save())
	for _, each := range []*run{r, twin} {
		each.at(systems.Decide, onTick(t, r.Tick()+1, func(k *staffa.Kernel) error { return k.Do(c.Teleport{To: at(15)}) }))
	}
	equal(t, "the twin's hash", twin.step(1).Hash(), r.step(1).Hash())
}

func TestALandingIsReportedWhereItHappened(t *testing.T) {
	r := start(t, fixture.Tower(3)).goTo(8).do(c.Drop{})
	r.at(systems.Move, systemFunc(func(k *staffa.Kernel, _ []c.Event) {
		if pawn, _ := k.Pawn(""); pawn.Motion == c.Still && pawn.Position.Z < 6 {
			equal(t, "bouncing", k.Do(c.MovePawn{To: at(25)}), nil)
		}
	}))
	landed := r.step(90).take(c.PawnLanded)
	if len(landed) != 1 || landed[0].Position.Z > 6 || landed[0].Cell.Z != 0 {
		t.Errorf("got %+v", landed)
	}
}

func TestATickIsSavedWholeOrNotAtAll(t *testing.T) {
	for _, stage := range stages {
		r := start(t, fixture.Tower(1))
		saved := r.save()
		r.at(stage, onTick(t, 1, func(k *staffa.Kernel) error {
			_, loading := k.Load(bytes.NewReader(saved))
			for _, err := range []error{loading, k.Save(io.Discard), k.Do(c.ReplaceWorld{World: k.World()})} {
				equal(t, "refused at "+string(stage), strings.Contains(fmt.Sprint(err), "the tick is not over"), stage != systems.React)
			}
			return nil
		})).step(2).save()
	}
}

func TestASystemMayCloseTheKernelAtAnyStage(t *testing.T) {
	for _, stage := range stages {
		k, err := staffa.New(fixture.Tower(3), staffa.Options{})
		equal(t, "starting", err, nil)
		equal(t, "settling", k.Settle(), nil)
		before := k.Stats().FullCells
		equal(t, "adding", k.AddSystemAt(stage, systemFunc(func(k *staffa.Kernel, _ []c.Event) { k.Close() })), nil)
		k.Step()
		equal(t, "Full cells", k.Stats().FullCells, before)
		equal(t, "entities", k.Store().Len(), 0)
	}
}

func drawCommand(t *rapid.T) c.Command {
	place, cell := at(rapid.Float64Range(-20, 140).Draw(t, "z")), c.Slice(rapid.Int32Range(0, 11).Draw(t, "cell"))
	form := rapid.SampledFrom([]c.Presentation{c.ShowNothing, c.ShowProxy, c.ShowFull}).Draw(t, "form")
	tight := c.DefaultStreaming()
	tight.MaxFullCells, tight.MaxResidentBytes = 2, fixture.SharedBytes+4*fixture.CellBytes
	return rapid.SampledFrom([]c.Command{
		c.Teleport{To: place}, c.MovePawn{To: place}, c.WalkTo{To: place}, c.Drop{}, c.AddPawn{Pawn: "guest", At: place}, c.RemovePawn{Pawn: "guest"},
		c.Run{Velocity: geom.Vec2{X: 3}}, c.Jump{}, c.Teleport{Pawn: "guest", To: place}, c.Run{Pawn: "guest", Velocity: geom.Vec2{Y: 3}},
		c.ForceCells{Cells: cell, To: form}, c.ShowOnly{Cells: cell}, c.UnforceAll{}, c.FailLoads{Cells: cell, Count: 1},
		c.SetStreaming{Streaming: tight}, c.SetStreaming{Streaming: c.DefaultStreaming()},
		c.AddWant{Want: c.Want{Name: "scope", At: place, Band: c.Band{Above: 1}, Show: form}}, c.LiftWant{Name: "scope"},
		c.MoveActor{Actor: "Coin", To: place}, c.DestroyActor{Actor: "Coin"}, c.ResetRegion{Region: "lower"},
		c.AddBan{Ban: hexa.Ban{Name: "camp", Radius: 4}}, c.LiftBan{Name: "camp"}, c.RemoveTilesAt{At: geom.Vec2{X: 2}},
	}).Draw(t, "command")
}

// Each tick is checked, and a twin that is loaded again and again must keep in step.
func TestCommandsAtAnyStageKeepEveryInvariant(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		world := fixture.Tower(12, coin)
		world.Field = fixture.Meadow("lower")
		r, twin := start(t, world), start(t, world)
		var due map[systems.Stage]c.Command
		for _, stage := range stages {
			sender := systemFunc(func(k *staffa.Kernel, _ []c.Event) {
				if command := due[stage]; command != nil {
					_ = k.Do(command) // Some are refused, in both alike.
				}
			})
			r.at(stage, sender)
			twin.at(stage, sender)
		}
		for range 20 {
			twin.load(r.save())
			due = rapid.MapOfN(rapid.SampledFrom(stages), rapid.Custom(drawCommand), 1, 3).Draw(t, "commands")
			r.step(1)
			twin.step(1)
			due = nil
			ticks := rapid.IntRange(0, 8).Draw(t, "ticks")
			equal(t, "the twin's hash", twin.step(ticks).Hash(), r.step(ticks).Hash())
		}
		r.do(c.MovePawn{To: at(5)}).settle()
	})
}

func TestATickAllocatesNothing(t *testing.T) {
	k, err := staffa.New(fixture.Tower(30, coin), staffa.Options{Workers: 1, Profile: true})
	equal(t, "starting", err, nil)
	defer k.Close()
	equal(t, "adding", k.AddSystemAt(systems.Move, systemFunc(func(*staffa.Kernel, []c.Event) {})), nil)
	up, down := c.Command(c.WalkTo{To: at(295)}), c.Command(c.WalkTo{To: at(5)})
	equal(t, "wanting", k.Do(c.AddWant{Want: c.Want{Name: "scope", At: at(155), Show: c.ShowFull}}), nil)
	climb := func() {
		for _, leg := range [2]c.Command{up, down} {
			_ = k.Do(leg)
			for range 6000 {
				k.Step()
			}
		}
	}
	climb()
	equal(t, "allocations in a climb", testing.AllocsPerRun(1, climb), 0)
	equal(t, "it streamed", k.Stats().Unloads > 200, true)
}
