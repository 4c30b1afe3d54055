package pawns

import (
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
	"github.com/staffa-sim/staffa/internal/testkit/storetest"
	"github.com/staffa-sim/staffa/systems/actors"
	"github.com/staffa-sim/staffa/systems/streaming"
)

// tower is a store with floors at 5, 15 and 25 m, each in a cell of its own, and a pawn on the lowest.
// No cell is solid until a test makes it so, as streaming would.
type tower struct {
	*storetest.Store
	*Group
	t     *testing.T
	cells *streaming.Cells
}

func newTower(t *testing.T, change func(*components.Streaming)) *tower {
	world := fixture.Tower(3)
	world.Streaming.HoldOnTeleport = false
	if change != nil {
		change(&world.Streaming)
	}
	store := storetest.New(world)
	streaming.Start(store.World)
	actors.Start(store.World)
	w := &tower{Store: store, Group: Start(store.World), t: t, cells: ecs.GetResource[streaming.Cells](store.World)}
	w.AddPlayer()
	w.Events.Deliver()
	return w
}

func (w *tower) player() *components.Pawn { return w.Pawns.Get(w.Pawns.ByName[0]) }

func (w *tower) makeSolid(cell int32) {
	c := w.cells.Authored(cell)
	c.Visible = true
	c.Full.State = components.PackageResident
	w.stream.CollisionChanged()
}

func (w *tower) do(command components.Command) {
	w.t.Helper()
	if handled, err := w.Do(command); !handled || err != nil {
		w.t.Fatalf("%+v: handled %t, %v", command, handled, err)
	}
}

// moveUntilStill runs Motion alone, and returns the ticks that it took.
func (w *tower) moveUntilStill() (ticks int) {
	motion := NewMotion(w.World)
	for ; w.player().Motion != components.Still && !w.player().Held; ticks++ {
		w.Run.Tick++
		motion.Step()
	}
	w.Events.Deliver()
	return ticks
}

func TestMotionWalksAtThePawnsSpeed(t *testing.T) {
	w := newTower(t, nil)
	w.do(components.WalkTo{To: geom.Vec3{X: 5, Z: 5}})
	if ticks := w.moveUntilStill(); ticks != 60 {
		t.Errorf("5 m at 5 m/s took %d ticks", ticks)
	}
}

func TestAPawnsCellChangesOnlyPastTheHysteresisDistance(t *testing.T) {
	w := newTower(t, nil)
	for _, step := range []struct {
		z    float64
		cell int32
	}{{10.4, 0}, {10.6, 1}, {9.6, 1}, {9.4, 0}} {
		w.do(components.MovePawn{To: geom.Vec3{Z: step.z}})
		if got := w.player().Cell.Z; got != step.cell {
			t.Errorf("at %v m it is in cell %d, want %d", step.z, got, step.cell)
		}
	}
}

func TestFootingReportsALandingOnAFloorThatIsNotSolid(t *testing.T) {
	for solid, want := range map[bool][]string{
		true:  {"pawn_landed player"},
		false: {"pawn_landed player", "fell_through player"},
	} {
		w := newTower(t, nil)
		if solid {
			w.makeSolid(0)
		}
		w.do(components.Teleport{To: geom.Vec3{Z: 9}})
		w.do(components.Drop{})
		w.moveUntilStill()
		NewFooting(w.World).Step()
		w.WantEvents(t, want...)
	}
}

func TestAHoldEndsWhenTheFullBandIsSolidAndThePreloadsAreIn(t *testing.T) {
	w := newTower(t, func(s *components.Streaming) { s.HoldOnTeleport = true })
	own, preloaded := w.cells.Authored(0), w.cells.Authored(2)
	own.Want = components.ShowFull
	preloaded.Full.Wanted = true
	w.stream.Updates++
	holds := NewHolds(w.World)

	holds.Step()
	w.WantEvents(t)
	w.makeSolid(0)
	holds.Step()
	w.WantEvents(t)
	preloaded.Full.State = components.PackageResident
	holds.Step()
	w.WantEvents(t, "pawn_released player")
}

func TestTheGuardHoldsAPawnNearALateFloorUntilThatIsSolid(t *testing.T) {
	w := newTower(t, func(s *components.Streaming) { s.HoldForFloor = true })
	guard := NewGuard(w.World)
	w.do(components.Teleport{To: geom.Vec3{Z: 8}})
	guard.Step()
	w.WantEvents(t, "pawn_moved player")

	w.do(components.Teleport{To: geom.Vec3{Z: 5.3}})
	guard.Step()
	w.WantEvents(t, "pawn_moved player", "pawn_held player")
	if got := w.stream.Forced(w.cells.Authored(0)); got != components.ShowFull {
		t.Errorf("the late cell is forced to %q", got)
	}

	w.makeSolid(0)
	guard.Step()
	w.WantEvents(t, "pawn_released player")
}

func TestMotionHoldsAFallJustShortOfALateFloor(t *testing.T) {
	w := newTower(t, func(s *components.Streaming) { s.HoldForFloor = true })
	w.do(components.Teleport{To: geom.Vec3{Z: 9}})
	w.do(components.Drop{})
	w.moveUntilStill()
	if p := w.player(); !p.HeldForFloor || p.Position.Z <= 5 || p.Position.Z > 5.2 {
		t.Errorf("got %+v", p)
	}
}

func TestAVelocityIsTakenFromAGamesMovesUntilTheyStop(t *testing.T) {
	w := newTower(t, nil)
	for tick := range 3 {
		w.Run.Tick++
		w.do(components.MovePawn{To: geom.Vec3{X: 0.0625 * float64(tick), Z: 5}})
	}
	if got := w.player().Velocity; got.Sub(geom.Vec3{X: 3.75}).Length() > 1e-9 {
		t.Errorf("while it moves: %v", got)
	}
	w.Run.Tick += 7
	NewMotion(w.World).Step()
	if got := w.player().Velocity; got != (geom.Vec3{}) {
		t.Errorf("once it has stopped: %v", got)
	}
}
