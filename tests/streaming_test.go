package tests

import (
	"fmt"
	"testing"

	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
)

// slowDisk makes every load take exactly this many ticks.
func slowDisk(ticks int) c.Disk { return c.Disk{Latency: float64(ticks) / 60, Bandwidth: 1e9} }

func TestDefaultBandsRoundAPawnAtRest(t *testing.T) {
	r := startAt(t, fixture.Tower(20), 105)
	r.wantCells(".......pPFFFPPp.....")
	equal(t, "a preloaded cell at rest", r.cell(8).State, c.StateHLOD)
	equal(t, "bytes", r.Stats().ResidentBytes, 6*fixture.CellBytes+8*fixture.ProxyBytes+fixture.SharedBytes)
	for z, level := range map[int32]int{7: 1, 8: 0, 12: 0, 13: 0, 14: 1} {
		equal(t, fmt.Sprint("proxy level of cell ", z), r.cell(z).ProxyLevel, level)
	}
}

func pace(r *run, legs int) (requests int) {
	before := r.Stats()
	for leg := range legs {
		r.do(c.MovePawn{To: at(101 - 2*float64(leg%2))}).step(30)
	}
	after := r.Stats()
	return after.Loads + after.Unloads - before.Loads - before.Unloads
}

func TestPacingAcrossABorderRequestsNothing(t *testing.T) {
	r := startAt(t, fixture.Tower(20), 99)
	r.checker.SweepEvery = 600
	pace(r, 2)
	equal(t, "requests after the first round trip", pace(r, 2000), 0)
}

func TestPacingWithoutHysteresisRequestsOnEveryCrossing(t *testing.T) {
	world := fixture.Tower(20)
	world.Streaming.HysteresisCells, world.Streaming.HysteresisDistance = 0, 0
	r := startAt(t, world, 99)
	for crossing := range 20 {
		before := r.Stats().Loads
		r.do(c.MovePawn{To: at(101 - 2*float64(crossing%2))}).step(30)
		if r.Stats().Loads == before {
			t.Fatalf("crossing %d made no request", crossing)
		}
	}
}

func TestHysteresisDistanceDelaysTheCell(t *testing.T) {
	r := startAt(t, fixture.Tower(20), 95)
	for _, move := range []struct {
		z    float64
		cell int32
	}{{100.4, 9}, {100.5, 10}, {99.5, 10}, {99.4, 9}} {
		equal(t, fmt.Sprint("cell at ", move.z), r.do(c.MovePawn{To: at(move.z)}).player().Cell.Z, move.cell)
	}
}

func TestTeleportHoldsUntilTheFloorIsSolid(t *testing.T) {
	r := startAt(t, fixture.Tower(25), 5)
	r.do(c.SetDisk{Disk: slowDisk(120)}, c.Teleport{To: at(205)}, c.WalkTo{To: geom.Vec3{X: 3, Z: 205}}).step(120)
	equal(t, "held", r.player().Held, true)
	equal(t, "position while held", r.player().Position, at(205))
	r.step(1)
	equal(t, "held once solid", r.player().Held, false)
	equal(t, "solid", r.cell(20).Visible, true)
	equal(t, "position after the walk", r.settle().player().Position.X, 3)
	equal(t, "falls through", len(r.take(c.FellThrough)), 0)
}

func TestTeleportWithoutTheHoldFallsThrough(t *testing.T) {
	r := startAt(t, fixture.Tower(25), 5)
	settings := r.Streaming()
	settings.HoldOnTeleport = false
	r.do(c.SetStreaming{Streaming: settings}, c.SetDisk{Disk: slowDisk(120)}, c.Teleport{To: at(205)}).settle()
	events := r.take(c.FellThrough)
	if len(events) != 1 || events[0].Cell.Z != 20 || r.World().Level.Actors[events[0].Actor].Name != "Floor_20" {
		t.Errorf("got %+v, want one fall through Floor_20 in cell 20", events)
	}
}

func TestFlickeringInAndOutOfRangeLeavesNothingBehind(t *testing.T) {
	for _, stay := range []bool{false, true} {
		r := startAt(t, fixture.Tower(3), 500)
		entities, bytes := r.Store().Len(), r.Stats().ResidentBytes
		r.do(c.SetDisk{Disk: slowDisk(30)})
		for _, z := range []float64{15, 500, 15} {
			r.do(c.MovePawn{To: at(z)}).step(5)
		}
		if stay {
			equal(t, "actors that appeared", len(r.settle().take(c.ActorAppeared)), 3)
			continue
		}
		r.do(c.MovePawn{To: at(500)}).settle().wantCells("...")
		equal(t, "entities", r.Store().Len(), entities)
		equal(t, "bytes", r.Stats().ResidentBytes, bytes)
	}
}

func TestACellLingersFullOneCellFurtherOut(t *testing.T) {
	r := startAt(t, fixture.Tower(20), 105)
	r.do(c.MovePawn{To: at(115)}).settle().wantCells(".......pPFFFFPPp....")
}

func TestProxyShowsUntilAFailedCellComes(t *testing.T) {
	r := startAt(t, fixture.Tower(20), 105)
	r.do(c.SetDisk{Disk: slowDisk(20)}, c.FailLoads{Cells: c.Slice(14), Count: 1}, c.MovePawn{To: at(135)})
	states := map[c.CellState]bool{}
	for !r.cell(14).Visible {
		if !r.cell(14).ProxyVisible || r.Tick() > 600 {
			t.Fatalf("tick %d: cell 14 is %+v", r.Tick(), r.cell(14))
		}
		states[r.step(1).cell(14).State] = true
	}
	equal(t, "passed through error and loading", states[c.StateError] && states[c.StateLoadingFull], true)
	equal(t, "failures", r.Stats().Failures, 1)
}

func TestRetriesBackOff(t *testing.T) {
	r := start(t, fixture.Tower(1))
	r.do(c.FailLoads{Cells: c.Slice(0), Count: 6})
	var gaps []int64
	for last := int64(0); r.Stats().Failures < 6; {
		if len(r.step(1).take(c.LoadFailed)) > 0 {
			gaps, last = append(gaps, r.Tick()-last), r.Tick()
		}
	}
	equal(t, "ticks between failures", fmt.Sprint(gaps[1:]), "[18 36 66 126 246]")
}

func TestEveryStateIsReached(t *testing.T) {
	r := startAt(t, fixture.Tower(30), 105)
	r.do(c.SetDisk{Disk: slowDisk(20)}, c.FailLoads{Cells: c.Slice(14), Count: 1}, c.MovePawn{To: at(135)})
	states := map[c.CellState]bool{}
	for range 120 {
		for _, cell := range r.step(1).Cells() {
			states[cell.State] = true
		}
	}
	equal(t, fmt.Sprint("states ", states), len(states), 8)
}

func TestCellsBelowZero(t *testing.T) {
	for z, want := range map[float64]int32{-0.001: -1, -10: -1, -10.001: -2, 0: 0} {
		equal(t, fmt.Sprint("cell at ", z), c.Grid{Height: 10}.CellAt(at(z)).Z, want)
	}
}

func TestPredictionStretchesTheBandsInTheDirectionOfTravel(t *testing.T) {
	r := startAt(t, fixture.Tower(20), 105)
	r.do(c.SetVelocity{Velocity: at(9.9)}).settle().wantCells(".......pPFFFPPp.....")
	r.do(c.SetVelocity{Velocity: at(25)}).settle().wantCells(".......pPFFFFFPPp...")
	r.do(c.SetVelocity{Velocity: at(900)}).settle().wantCells(".......pPFFFFFFFFFF.")
}

func TestAFallWantsFullDownToTheUnloadEdge(t *testing.T) {
	for keep, want := range map[bool]string{true: "..FFFFFFFFFFPPp.....", false: ".......pPFFFPPp....."} {
		world := fixture.Tower(20)
		world.Streaming.KeepBelowOnFall = keep
		startAt(t, world, 105).do(c.SetVelocity{Velocity: at(-5.1)}).settle().wantCells(want)
	}
}

func TestRequestBudgetsAndTheSnap(t *testing.T) {
	r := startAt(t, fixture.Tower(40), 105)
	loadsIn := func(ticks int) int {
		before := r.Stats().Loads
		return r.step(ticks).Stats().Loads - before
	}
	r.do(c.MovePawn{To: at(135)})
	equal(t, "loads in an update after a jump of 3 cells", loadsIn(6), 2)
	r.settle().do(c.MovePawn{To: at(305)})
	equal(t, "loads in the tick after a longer jump", loadsIn(1), 14)
	equal(t, "they still take their time", r.cell(30).Resident, false)
}

func TestBudgetsDemoteTheFarthest(t *testing.T) {
	for _, test := range []struct {
		name      string
		limit     func(*c.Streaming)
		want      string
		shortfall int
	}{
		{"two Full cells", func(s *c.Streaming) { s.MaxFullCells = 2 }, "..pPFFPPPp.", 1},
		{"two proxies", func(s *c.Streaming) { s.MaxHLODCells = 2 }, "...PFFFPr..", 3},
		{"bytes for Full cells and proxies", func(s *c.Streaming) { s.MaxResidentBytes = 8800 }, "..ppFFFppp.", 3},
		{"one byte still keeps the pawn's cell", func(s *c.Streaming) { s.MaxResidentBytes = 1 }, ".....F.....", 7},
	} {
		t.Run(test.name, func(t *testing.T) {
			world := fixture.Tower(11)
			test.limit(&world.Streaming)
			r := startAt(t, world, 55)
			r.wantCells(test.want)
			equal(t, "shortfall", r.Stats().Shortfall, test.shortfall)
			r.do(c.SetPitch{Degrees: -80}).settle().wantCells(test.want)
		})
	}
}

func TestPitchOnlyReordersLoads(t *testing.T) {
	for pitch, want := range map[float64]int32{0: 6, -60: 4} {
		world := fixture.Tower(11)
		world.Start = at(55)
		r := start(t, world).do(c.SetPitch{Degrees: pitch}).settle()
		equal(t, fmt.Sprint("second load at pitch ", pitch), r.take(c.LoadRequested)[1].Cell.Z, want)
		r.wantCells("..pPFFFPPp.")
	}
}

func TestBandwidthIsShared(t *testing.T) {
	world := fixture.Tower(2)
	world.Disk = c.Disk{Bandwidth: 60 * 100}
	world.Level.Assets[0] = 0
	r := start(t, world).step(11)
	r.wantCells("F.")
	r.step(9).wantCells("F.")
	r.step(1).wantCells("FF")
}

func TestForcedCellsAndShowOnly(t *testing.T) {
	r := startAt(t, fixture.Tower(16), 5)
	r.do(c.ForceCells{Cells: c.Slice(15), To: c.ShowFull}, c.ForceCells{Cells: c.Slice(12), To: c.ShowProxy}, c.ForceCells{Cells: c.Slice(1), To: c.ShowProxy})
	r.settle().wantCells("FPPPp.......p..F")
	r.do(c.ForceCells{Cells: c.Slice(15)}).settle().wantCells("FPPPp.......p...")
	r.do(c.ShowOnly{Cells: c.Slice(10)}).settle().wantCells("rrrr......F.....")
	r.do(c.UnforceAll{}).settle().wantCells("FFPPp...........")
}

func TestSeveralPawnsGetTheUnion(t *testing.T) {
	r := startAt(t, fixture.Tower(20), 5)
	r.do(c.AddPawn{Pawn: "guest", At: at(155)}).settle().wantCells("FFPPp.......pPFFFPPp")
	r.do(c.RemovePawn{}).settle().wantCells("............pPFFFPPp")
	r.do(c.RemovePawn{Pawn: "guest"}).settle().wantCells("....................")
}

func TestDependenciesAreResidentHoweverFar(t *testing.T) {
	world := fixture.Tower(20)
	cells := world.Level.Cells
	cells[0].Dependencies, cells[19].Dependencies, cells[17].Dependencies = []int32{19}, []int32{17}, []int32{0}
	r := startAt(t, world, 5)
	r.wantCells("FFPPp............r.r")
	r.goTo(95).wantCells("......pPFFFPPp......")
}

func TestVisibilityModeOnlyHides(t *testing.T) {
	world := fixture.Tower(16)
	world.Mode, world.Disk = c.Visibility, slowDisk(600)
	r := start(t, world).step(1)
	r.wantCells("FFPPPrrrrrrrrrrr")
	r.do(c.Teleport{To: at(155)}).step(1).wantCells("rrrrrrrrrrrrPPFF")
	equal(t, "held", r.player().Held, false)
	equal(t, "a hidden actor", r.actor("Floor_0").Presence, c.Loaded)
	equal(t, "a hidden cell", r.cell(0).State, c.StateUnloaded)
	equal(t, "requests", r.Stats().Loads+r.Stats().Unloads, 0)
}

func TestSubCells(t *testing.T) {
	var floors []fixture.Actor
	for x := range 9 {
		for y := range 9 {
			floors = append(floors, fixture.Floor(fmt.Sprint(x, y), geom.Vec3{X: float64(10*x - 35), Y: float64(10*y - 35), Z: 5}))
		}
	}
	r := startAt(t, fixture.World(c.Grid{Height: 10, Width: 10}, floors), 5)
	r.wantCells("........." + ".ppppppp." + ".ppppppp." + ".ppFFFpp." + ".ppFFFpp." + ".ppFFFpp." + ".ppppppp." + ".ppppppp." + ".........")
}

func TestAQuietTickAllocatesNothing(t *testing.T) {
	r := startAt(t, fixture.Tower(20), 105)
	r.do(c.WalkTo{To: geom.Vec3{X: 1000, Z: 105}}).step(10)
	equal(t, "allocations", testing.AllocsPerRun(100, r.Step), 0)
}
