package streaming

import (
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/band"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
	"github.com/staffa-sim/staffa/internal/testkit/storetest"
)

// tower is a store with some cells on top of each other, and one pawn.
type tower struct {
	*storetest.Store
	*Group
	pawn *components.Pawn
}

func newTower(cells int, pawnIn int32, change func(*components.World)) *tower {
	world := fixture.Tower(cells)
	world.Disk = components.Disk{Latency: 0.05, Bandwidth: 1e9}
	if change != nil {
		change(world)
	}
	store := storetest.New(world)
	group := Start(store.World)
	player := components.Pawn{Name: components.Player, Cell: components.CellID{Z: pawnIn}}
	e := ecs.NewMap2[components.Pawn, band.Viewpoint](store.World).New(player, band.Viewpoint{})
	store.Pawns.Insert(e)
	return &tower{Store: store, Group: group, pawn: store.Pawns.Get(e)}
}

// decide runs the systems of the stage Decide.
func (w *tower) decide() {
	w.stream.UpdateNow = true
	NewUpdate(w.World).Step()
	NewBands(w.World).Step()
	NewOverrides(w.World).Step()
	NewBudgets(w.World).Step()
	NewDependencies(w.World).Step()
}

// loadAllThatIsWanted needs no disk.
func (w *tower) loadAllThatIsWanted() {
	for p := range w.cells.packages {
		if p.Wanted && !p.Held() {
			w.loadAtOnce(p.packageID)
		}
	}
	NewPresentation(w.World).Step()
	w.Events.Deliver()
}

// wantWants checks a letter for each cell: F to show in full, L to be loaded but hidden, p for its proxy alone.
func (w *tower) wantWants(t *testing.T, want string) {
	t.Helper()
	got := ""
	for c := range w.cells.All() {
		switch {
		case c.Want == components.ShowFull:
			got += "F"
		case c.Full.Wanted:
			got += "L"
		case c.Proxy.Wanted:
			got += "p"
		default:
			got += "."
		}
	}
	if got != want {
		t.Errorf("got the wants %s, want %s", got, want)
	}
}

func TestUpdateSkipsATickInWhichNothingHasChanged(t *testing.T) {
	w := newTower(3, 0, nil)
	w.decide()
	update := NewUpdate(w.World)
	w.Run.Tick = 7
	update.Step()
	if w.stream.Updating {
		t.Error("it updated for nothing")
	}
	w.pawn.Cell.Z = 1
	update.Step()
	if !w.stream.Updating {
		t.Error("it missed a pawn that changed cell")
	}
}

func TestBandsWantLessOfACellTheFurtherItIs(t *testing.T) {
	w := newTower(10, 4, nil)
	w.decide()
	w.wantWants(t, ".pLFFFLLp.")
}

func TestBandsLetACellKeepWhatItHasOneCellFurtherOut(t *testing.T) {
	w := newTower(10, 4, nil)
	w.decide()
	w.loadAllThatIsWanted()
	w.pawn.Cell.Z = 5
	w.decide()
	w.wantWants(t, ".pLFFFFLLp")
}

func TestBandsReachDownAheadOfAFall(t *testing.T) {
	w := newTower(10, 9, nil)
	w.pawn.Velocity.Z = -6
	w.decide()
	w.wantWants(t, ".FFFFFFFFF")
}

func TestBandsShowALowHangingCellSooner(t *testing.T) {
	w := newTower(4, 0, func(world *components.World) {
		bounds := &world.Level.Cells[2].Bounds
		bounds.Min.Z = 12
	})
	w.decide()
	w.wantWants(t, "FFFL")
}

func TestOverridesPinAFarCell(t *testing.T) {
	w := newTower(8, 0, nil)
	w.stream.AddPin(Pin{Pawn: components.Player, Cell: components.CellID{Z: 7}})
	w.decide()
	w.wantWants(t, "FFLLp..F")
}

func TestBudgetsDemoteTheFarthestCellsButNeverThePawnsOwn(t *testing.T) {
	w := newTower(3, 1, func(world *components.World) { world.Streaming.MaxResidentBytes = 1 })
	w.decide()
	w.wantWants(t, ".F.")
	if got := w.cells.Authored(0).DemotedBy; got != bytesBudget {
		t.Errorf("the cell below was demoted by %q", got)
	}
	w.WantEvents(t, "budget_short 0")
}

func TestDependenciesAreWantedHoweverFarOff(t *testing.T) {
	w := newTower(8, 0, func(world *components.World) {
		world.Level.Cells[0].Dependencies = []int32{6}
		world.Level.Cells[6].Dependencies = []int32{7}
	})
	w.decide()
	w.wantWants(t, "FFLLp.LL")
}

func TestRequestsTakeTheFullBandThenPreloadsThenPredictionsThenProxies(t *testing.T) {
	w := newTower(5, 4, func(world *components.World) { world.Streaming.MaxLoadsPerUpdate = 6 })
	w.pawn.Velocity.Z = -6
	w.decide()
	NewRequests(w.World).Step()
	w.WantEvents(t, "load_requested 4", "load_requested 3", "load_requested 2", "load_requested 1", "load_requested 0", "load_requested proxy 4")
	if w.stream.Queued == 0 {
		t.Error("no proxy waits for the next update")
	}
}

func TestALoadEndsOnceItsLatencyIsOver(t *testing.T) {
	w := newTower(1, 0, nil)
	w.start(fullOf(w.cells.Authored(0)).packageID)
	w.WantEvents(t, "load_requested 0")
	loads := NewLoads(w.World)
	w.Run.Tick = 2
	loads.Step()
	w.WantEvents(t)
	w.Run.Tick = 3
	loads.Step()
	w.WantEvents(t, "load_finished 0")
	if got := w.Stats().ResidentBytes; got != fixture.CellBytes+fixture.SharedBytes {
		t.Errorf("%d bytes are resident", got)
	}
}

func TestPresentationHidesAProxyBeforeItShowsItsCell(t *testing.T) {
	w := newTower(3, 0, nil)
	w.decide()
	w.loadAllThatIsWanted()
	w.pawn.Cell.Z = 1
	w.decide()
	NewPresentation(w.World).Step()
	w.WantEvents(t, "proxy_hidden proxy 2", "cell_shown 2")
}

func TestEvictionsMarkTheFarthestAndRequestsFreeThem(t *testing.T) {
	w := newTower(3, 0, func(world *components.World) { world.Streaming.MaxUnloadsPerUpdate = 2 })
	w.decide()
	w.loadAllThatIsWanted()
	w.pawn.Cell.Z = 40
	w.decide()
	NewPresentation(w.World).Step()
	w.Events.Deliver()

	NewEvictions(w.World).Step()
	w.WantEvents(t)
	NewRequests(w.World).Step()
	w.WantEvents(t, "unloaded 0", "unloaded 1")
}

func TestPruningForgetsAnEmptyCellThatIsAtRest(t *testing.T) {
	w := newTower(1, 0, nil)
	far := components.CellID{Z: 40}
	w.cells.Activate(w.cells.FindOrAdd(far))
	w.decide()
	NewPruning(w.World).Step()
	if w.cells.Find(far) != nil || !w.cells.Authored(0).Active {
		t.Errorf("the cells are %+v", w.Statuses())
	}
}
