package actors

import (
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/registry"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
	"github.com/staffa-sim/staffa/internal/testkit/storetest"
	"github.com/staffa-sim/staffa/systems/streaming"
)

// level is a store with some actors, in cells 10 m high. The tests set the cells' components, as streaming would.
type level struct {
	*storetest.Store
	*Group
	t     *testing.T
	cells *streaming.Cells
}

func newLevel(t *testing.T, actors ...fixture.Actor) *level {
	store := storetest.New(fixture.World(components.Grid{Height: 10}, actors))
	streaming.Start(store.World)
	return &level{Store: store, Group: Start(store.World), t: t, cells: ecs.GetResource[streaming.Cells](store.World)}
}

func (l *level) cell(z int32) *components.Cell { return l.cells.Find(components.CellID{Z: z}) }

func (l *level) load(z int32) {
	l.cells.Activate(l.cell(z))
	l.cell(z).Full = components.PackageState{State: components.PackageResident}
	NewResidency(l.World).Step()
}

func (l *level) evict(z int32) {
	l.cell(z).Full.Evicted = true
	NewResidency(l.World).Step()
}

func (l *level) do(command components.Command) {
	l.t.Helper()
	if handled, err := l.Do(command); !handled || err != nil {
		l.t.Fatalf("%+v: handled %t, %v", command, handled, err)
	}
}

func (l *level) reset(region string) components.ResetReport {
	l.t.Helper()
	noTiles := func(string) (respawned, pending int) { return 0, 0 }
	if err := l.Reset(components.ResetRegion{Region: region}, noTiles); err != nil {
		l.t.Fatal(err)
	}
	return l.LastReset
}

var coin = fixture.Managed("Coin", 5, components.PolicyRestore, "vault")

func TestActorsComeAndGoWithTheirCell(t *testing.T) {
	l := newLevel(t, coin, fixture.Floor("Roof", geom.Vec3{Z: 15}))
	l.load(0)
	l.WantEvents(t, "actor_appeared Coin")
	l.evict(0)
	l.WantEvents(t, "actor_streamed_out Coin")
	if count := ecs.NewQuery[components.Actor](l.World).Count(); count != 0 {
		t.Errorf("%d entities are left", count)
	}
}

func TestASplitActorStaysWhileAnyOfItsCellsDoes(t *testing.T) {
	ramp := fixture.Floor("Ramp", geom.Vec3{Z: 5})
	ramp.AlsoIn = []components.CellID{{Z: 1}}
	l := newLevel(t, ramp)
	l.load(0)
	l.load(1)
	l.evict(0)
	l.WantEvents(t, "actor_appeared Ramp")
	l.evict(1)
	l.WantEvents(t, "actor_streamed_out Ramp")
}

func TestAMovedActorStreamsWithTheCellWhereItIs(t *testing.T) {
	l := newLevel(t, coin, fixture.Floor("Roof", geom.Vec3{Z: 15}))
	l.load(0)
	l.do(components.MoveActor{Actor: "Coin", To: geom.Vec3{Z: 16}})
	l.WantEvents(t, "actor_appeared Coin", "actor_streamed_out Coin")
	l.load(1)
	l.WantEvents(t, "actor_appeared Roof", "actor_appeared Coin")
}

func TestARegisteredComponentOutlivesItsActorsEntity(t *testing.T) {
	type Worth struct{ Points int }
	l := newLevel(t, coin)
	if err := registry.Add[Worth](ecs.GetResource[registry.Registry](l.World), "worth"); err != nil {
		t.Fatal(err)
	}
	worths := ecs.NewMap[Worth](l.World)
	l.load(0)
	worths.Add(l.records.records[0].entity, Worth{7})
	l.evict(0)
	l.load(0)
	if got := worths.Get(l.records.records[0].entity); got == nil || got.Points != 7 {
		t.Errorf("it came back with %v", got)
	}
}

func TestAResetRespawnsAtOnceOrWhenTheCellReturns(t *testing.T) {
	l := newLevel(t, coin)
	l.load(0)
	l.do(components.DestroyActor{Actor: "Coin"})
	if report := l.reset("vault"); report.Respawned != 1 {
		t.Errorf("with its cell loaded: %+v", report)
	}
	l.do(components.DestroyActor{Actor: "Coin"})
	l.evict(0)
	if report := l.reset("vault"); report.PendingRestore != 1 {
		t.Errorf("with its cell gone: %+v", report)
	}
	l.Events.Deliver()
	l.load(0)
	l.WantEvents(t, "actor_appeared Coin")
}

func TestAResetReturnsToTheLastCheckpoint(t *testing.T) {
	l := newLevel(t, fixture.Managed("Lever", 5, components.PolicyCheckpoint, "vault"))
	l.do(components.SetValue{Actor: "Lever", Key: "pulls", Value: "1"})
	l.do(components.Checkpoint{})
	l.do(components.SetValue{Actor: "Lever", Key: "pulls", Value: "2"})
	l.reset("vault")
	if status, _ := l.Status("Lever"); status.Values["pulls"] != "1" {
		t.Errorf("got %v", status.Values)
	}
}

func TestAPhysicsActorWaitsUntilTheFloorUnderItIsSolid(t *testing.T) {
	crate := fixture.Actor{Name: "Crate", At: geom.Vec3{Z: 10.5}, Traits: components.Traits{Kind: components.Physics}}
	l := newLevel(t, crate, fixture.Floor("Floor", geom.Vec3{Z: 9}))
	l.Run.Settings.HoldForFloor = true
	l.load(1)
	l.cell(1).Visible = true
	rests := NewRests(l.World)
	rests.Step()
	l.WantEvents(t, "actor_appeared Crate", "actor_waiting Crate")
	l.cell(0).Visible = true
	rests.Step()
	l.WantEvents(t, "actor_live Crate")
}
