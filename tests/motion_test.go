package tests

import (
	"math"
	"testing"

	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
)

func pit(actors ...fixture.Actor) *c.World { return fixture.World(c.Grid{Height: 10}, actors) }

func (r *run) landing() c.Event {
	r.t.Helper()
	landings := r.settle().take(c.PawnLanded)
	if len(landings) != 1 {
		r.t.Fatalf("got %d landings, want 1; the pawn is at %v", len(landings), r.player().Position)
	}
	return landings[0]
}

func near(t testing.TB, what string, got, want geom.Vec3) {
	t.Helper()
	if got.Sub(want).Length() > 1e-3 {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestAFastFallLandsOnAThinFloor(t *testing.T) {
	landing := startAt(t, pit(fixture.Floor("Floor", at(5))), 105).do(c.Drop{}).landing()
	near(t, "landing", landing.Position, at(5))
	if landing.Value < 1 || landing.Value > 3 {
		t.Errorf("the margin is %v s; the last 85 m of the fall take about 2.7", landing.Value)
	}
}

func TestAFallOutrunsASlowDisk(t *testing.T) {
	r := startAt(t, pit(fixture.Floor("Floor", at(5))), 105).do(c.SetDisk{Disk: slowDisk(300)}, c.Drop{}).settle()
	log := append([]c.Event(nil), r.log...)
	equal(t, "margin", r.take(c.PawnLanded)[0].Value, -1)
	r.log = log
	equal(t, "falls through", len(r.take(c.FellThrough)), 1)
}

func TestADropOnAFloorLandsAtOnce(t *testing.T) {
	r := startAt(t, fixture.Tower(2), 15).do(c.Drop{}).step(1)
	equal(t, "motion", r.player().Motion, c.Still)
	near(t, "position", r.player().Position, at(15))
}

func TestAFallPastTheLevelEnds(t *testing.T) {
	r := startAt(t, fixture.Tower(2), 15).do(c.MovePawn{To: geom.Vec3{X: 50, Z: 15}}, c.Drop{}).settle()
	equal(t, "falls out", len(r.take(c.PawnFellOut)), 1)
}

func TestAWallStopsASidewaysFall(t *testing.T) {
	wall := fixture.Actor{Name: "Wall", At: at(5), Solid: geom.BoxMesh("", geom.Box{Min: geom.Vec3{X: 2, Y: -5}, Max: geom.Vec3{X: 3, Y: 5, Z: 30}}, nil)}
	r := startAt(t, pit(fixture.Floor("Floor", at(5)), wall), 25).do(c.Drop{Velocity: geom.Vec2{X: 20}})
	near(t, "landing", r.landing().Position, geom.Vec3{X: 2 - r.World().Body.Radius, Z: 5})
}

func TestAPawnWedgedBetweenSteepWallsLands(t *testing.T) {
	crevice := &geom.Mesh{Surfaces: []geom.Surface{{
		Positions: [][3]float32{{0, -9, 0}, {0, 9, 0}, {-1, 0, 8}, {1, 0, 8}},
		Indices:   []uint32{0, 1, 2, 1, 0, 3},
	}}}
	r := startAt(t, pit(fixture.Actor{Name: "Crevice", Solid: crevice}), 9).do(c.MovePawn{To: geom.Vec3{X: 0.5, Z: 9}}, c.Drop{})
	// A ball rests where the walls, which lean by 1 in 8, are its radius from its centre.
	radius := r.World().Body.Radius
	if got, want := r.landing().Position, at(radius*math.Sqrt(65)-radius); got.Sub(want).Length() > 0.03 {
		t.Errorf("it landed at %v, want %v", got, want)
	}
}

func TestADropSlipsOffAnEdgeButNotIntoANarrowGap(t *testing.T) {
	ledge := func(name string, from, to float64) fixture.Actor {
		box := geom.Box{Min: geom.Vec3{X: from, Y: -2, Z: -1}, Max: geom.Vec3{X: to, Y: 2}}
		return fixture.Actor{Name: name, At: at(25), Solid: geom.BoxMesh("", box, nil)}
	}
	landsAt := func(ledges ...fixture.Actor) float64 {
		r := startAt(t, pit(append(ledges, fixture.Floor("Floor", at(5)))...), 25)
		return math.Round(r.do(c.Drop{}).landing().Position.Z)
	}
	equal(t, "past an edge", landsAt(ledge("Left", -3, -0.1)), 5)
	equal(t, "over a gap", landsAt(ledge("Left", -3, -0.1), ledge("Right", 0.2, 3)), 25)
}

func TestADestroyedFloorIsNoFloor(t *testing.T) {
	r := startAt(t, fixture.Tower(2), 15).do(c.DestroyActor{Actor: "Floor_1"}, c.Drop{})
	near(t, "landing", r.landing().Position, at(5))
}

type slope struct{}

func (slope) Heights(xs, _, out []float64) {
	for i, x := range xs {
		out[i] = x/2 - 100
	}
}

func TestTerrainIsAFloorThatNeverStreams(t *testing.T) {
	world := fixture.Tower(1)
	world.Terrain = slope{}
	landing := startAt(t, world, 5).do(c.MovePawn{To: geom.Vec3{X: 20, Z: 5}}, c.Drop{}).landing()
	x := landing.Position.X
	near(t, "landing", landing.Position, geom.Vec3{X: x, Z: x/2 - 100})
	equal(t, "it fell straight", math.Abs(x-20) < 0.05, true)
	equal(t, "margin", landing.Value, math.Inf(1))
	equal(t, "actor", landing.Actor, c.NoActor)
}

func TestAWalkKeepsToBothSpeeds(t *testing.T) {
	for to, ticks := range map[geom.Vec3]int{{X: 5, Z: 5}: 60, {X: 1, Z: 11}: 120} {
		r := startAt(t, fixture.Tower(2), 5).do(c.WalkTo{To: to})
		equal(t, "arrived early", len(r.step(ticks-1).take(c.PawnArrived)), 0)
		equal(t, "position", r.step(1).player().Position, to)
	}
}
