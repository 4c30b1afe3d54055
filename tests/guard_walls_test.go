package tests

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
)

// Obstacles round a pawn that stands at the origin.
var (
	wallAhead = geom.Box{Min: geom.Vec3{X: 6, Y: -8}, Max: geom.Vec3{X: 6.1, Y: 8, Z: 6}}
	lowRoof   = geom.Box{Min: geom.Vec3{X: -8, Y: -8, Z: 2.6}, Max: geom.Vec3{X: 8, Y: 8, Z: 2.7}}
)

// Two places in cells that the bands leave out.
var (
	obstacleHome = geom.Vec3{X: 55, Y: 5, Z: 5}
	farPost      = geom.Vec3{X: -45, Y: 25, Z: 5}
)

// yard is ground that never streams, and one obstacle of a far cell, on a disk of 1 s.
func yard(obstacle geom.Box, guarded bool) *c.World {
	ground := fixture.Actor{Name: "Ground", Persistent: true}
	ground.Solid = geom.BoxMesh("ground", geom.Box{Min: geom.Vec3{X: -99, Y: -99, Z: -1}, Max: geom.Vec3{X: 99, Y: 99}}, nil)
	block := fixture.Actor{Name: "Obstacle", At: obstacleHome}
	block.Solid = geom.BoxMesh("block", geom.Box{Min: obstacle.Min.Sub(block.At), Max: obstacle.Max.Sub(block.At)}, nil)
	world := fixture.World(c.Grid{Height: 10, Width: 10}, []fixture.Actor{ground, block, {Name: "Post", At: farPost}})
	world.Disk = c.Disk{Latency: 1, Bandwidth: 1e9}
	world.Streaming.HoldForFloor, world.Streaming.PredictionSeconds = guarded, 0
	world.Streaming.KeepBelowOnFall = false
	return world
}

// cross moves a game's pawn along X in every tick, through whatever is there.
func (r *run) cross(from, to, stride float64) *run {
	r.do(c.Teleport{To: geom.Vec3{X: from}}).settle()
	for x := from; x < to; x += stride {
		r.do(c.MovePawn{To: geom.Vec3{X: x + stride}}).step(1)
	}
	return r
}

func TestAPawnThatMeetsALateWallOrCeilingIsReportedOnce(t *testing.T) {
	for name, test := range map[string]struct {
		obstacle geom.Box
		play     func(*run)
	}{
		"a body runs":       {wallAhead, func(r *run) { r.do(c.Run{Velocity: geom.Vec2{X: 20}}).step(40) }},
		"a body jumps":      {lowRoof, func(r *run) { r.do(c.Jump{}).step(60) }},
		"a walk":            {wallAhead, func(r *run) { r.do(c.WalkTo{To: geom.Vec3{X: 9}}).step(120) }},
		"a drop":            {wallAhead, func(r *run) { r.do(c.Teleport{To: at(5)}, c.Drop{Velocity: geom.Vec2{X: 12}}).settle() }},
		"a game's steps":    {wallAhead, func(r *run) { r.cross(0, 9, 0.1) }},
		"a game's long one": {wallAhead, func(r *run) { r.cross(4, 8, 4) }},
	} {
		r := start(t, yard(test.obstacle, false)).settle()
		test.play(r)
		equal(t, name+": falls through", r.count(c.FellThrough), 0)
		met := r.take(c.PassedThrough)
		if len(met) != 1 || met[0].Name != c.Player || met[0].Actor != 1 || met[0].Cell.X != 5 || test.obstacle.Distance(met[0].Position) > 0.01 {
			t.Errorf("%s: got %+v", name, met)
		}
	}
}

func TestNothingElseCountsAsPassingThrough(t *testing.T) {
	solid := start(t, yard(wallAhead, false)).do(c.ForceCells{Cells: c.Cells{ID: c.CellID{X: 5}}, To: c.ShowFull})
	equal(t, "a solid wall", solid.cross(0, 9, 0.1).count(c.PassedThrough), 0)

	r := start(t, yard(wallAhead, false))
	equal(t, "stopping short", r.cross(0, 5.5, 0.1).count(c.PassedThrough), 0)
	equal(t, "a teleport", r.do(c.Teleport{To: geom.Vec3{X: 9}}).settle().count(c.PassedThrough), 0)
	equal(t, "a destroyed wall", r.do(c.DestroyActor{Actor: "Obstacle"}).cross(0, 9, 0.1).count(c.PassedThrough), 0)

	for every := 1; every <= 3; every++ {
		r = start(t, shaft(false))
		r.fall(at(100), every, true)
		equal(t, "a fall through a floor", r.count(c.PassedThrough), 0)
	}
}

// gapTo is the distance from the default capsule to a box.
func gapTo(box geom.Box, feet geom.Vec3) float64 {
	body := c.DefaultBody()
	box.Min.Z -= body.Height - body.Radius
	box.Max.Z -= body.Radius
	return box.Distance(feet) - body.Radius
}

// drawObstacle gives a floor, a wall or a ceiling near the origin, which may have been turned and moved there.
func drawObstacle(t *rapid.T) (authored, now geom.Box, commands []c.Command) {
	across, low := rapid.Float64Range(3, 7).Draw(t, "across"), rapid.Float64Range(4.5, 9).Draw(t, "distance")
	now = rapid.SampledFrom([]geom.Box{
		{Min: geom.Vec3{X: low, Y: -across, Z: 20 - across}, Max: geom.Vec3{X: low + 0.05, Y: across, Z: 20 + across}},
		{Min: geom.Vec3{X: -across, Y: -across, Z: 20 + low}, Max: geom.Vec3{X: across, Y: across, Z: 20.05 + low}},
		{Min: geom.Vec3{X: -across, Y: -across, Z: 19.95 - low}, Max: geom.Vec3{X: across, Y: across, Z: 20 - low}},
	}).Draw(t, "obstacle")
	if !rapid.Bool().Draw(t, "moved") {
		return now, now, nil
	}
	// Half a turn about its origin, which ends in a cell that is as far out of the bands.
	back := func(p geom.Vec3) geom.Vec3 { return obstacleHome.XY().Sub(p.Sub(farPost).XY()).WithZ(p.Z) }
	authored = geom.EmptyBox().Extend(back(now.Min)).Extend(back(now.Max))
	return authored, now, []c.Command{c.MoveActor{Actor: "Obstacle", To: farPost, Rotation: geom.Quat{Z: 1}}}
}

// The game flies its pawn at an obstacle, obeys holds, and is judged by a distance of its own.
func TestTheGuardKeepsAGamesPawnOffAllCollisionAndHoldsItNoSooner(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		authored, obstacle, commands := drawObstacle(t)
		world, from := yard(authored, true), at(20)
		aim := obstacle.Center().Add(geom.Vec3{Y: rapid.Float64Range(-2, 2).Draw(t, "aside")})
		speed, every := rapid.Float64Range(5, 50).Draw(t, "speed"), rapid.IntRange(1, 3).Draw(t, "every")
		declares, velocity := rapid.Bool().Draw(t, "declares"), aim.Sub(from).Unit().Scale(speed)
		unmapped := withoutGeometry(world)
		unmapped.FloorMap = floor.Unmapped

		var hashes []uint64
		for _, w := range []*c.World{world, withoutGeometry(world), unmapped} {
			r := start(t, w).do(commands...).do(c.Teleport{To: from}).settle()
			r.log = nil
			for feet := from; gapTo(obstacle, feet) > 0; r.step(every) {
				equal(t, "it is held for good", r.Tick() > 1000, false)
				if r.player().Held {
					continue
				}
				feet = feet.Add(velocity.Scale(min(float64(every)/60, gapTo(obstacle, feet)/speed+1e-3)))
				equal(t, "it touches what is not solid", gapTo(obstacle, feet) <= 0 && r.count(c.PawnReleased) == 0, false)
				r.do(c.MovePawn{To: feet})
				if declares {
					r.do(c.SetVelocity{Velocity: velocity})
				}
			}
			equal(t, "it goes through", r.count(c.PassedThrough)+r.count(c.FellThrough), 0)
			held := r.take(c.PawnHeld)
			equal(t, "holds", len(held), 1)
			equal(t, "the cell is solid", slices.ContainsFunc(r.Cells(), func(cell c.CellStatus) bool { return cell.ID == held[0].Cell && cell.Visible }), true)
			if soonest := secondsToTouch(obstacle, held[0].Position, speed); soonest >= 0.1 {
				t.Fatalf("held at %v, %v s before it could touch", held[0].Position, soonest)
			}
			hashes = append(hashes, r.Hash())
		}
		equal(t, "the hash without geometry", hashes[1], hashes[0])
	})
}

// secondsToTouch is the least time in which the capsule, or what is within reach of its feet, gets to a box at a speed along each axis.
func secondsToTouch(box geom.Box, feet geom.Vec3, speed float64) float64 {
	body := c.DefaultBody()
	across := box.Distance(feet.XY().WithZ(box.Min.Z)) - body.Radius
	return math.Max(across, max(box.Min.Z-feet.Z-body.Height, feet.Z-floor.Reach-box.Max.Z)) / speed
}

func TestTheGuardKeepsTheKernelsBodyOffWallsAndCeilings(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		obstacle := rapid.SampledFrom([]geom.Box{wallAhead, lowRoof}).Draw(t, "obstacle")
		wish := geom.Vec2{X: rapid.Float64Range(7, 90).Draw(t, "x"), Y: rapid.Float64Range(-3, 3).Draw(t, "y")}
		if obstacle == lowRoof {
			wish = wish.Scale(0.1)
		}
		r := start(t, yard(obstacle, true)).settle()
		r.log = nil
		r.do(c.Run{Velocity: wish}).step(rapid.IntRange(0, 10).Draw(t, "run-up")).do(c.Jump{})
		for r.count(c.PawnReleased) == 0 {
			equal(t, "it is never held", r.Tick() > 400, false)
			equal(t, "it touches what is not solid", gapTo(obstacle, r.player().Position) < 1e-3, false)
			r.step(1)
		}
		equal(t, "it goes through", r.step(30).count(c.PassedThrough), 0)
		equal(t, "holds", r.count(c.PawnHeld), 1)
	})
}

func TestTheGuardForgetsAMovedActorThatHasGone(t *testing.T) {
	r := start(t, yard(wallAhead, true))
	r.do(c.MoveActor{Actor: "Obstacle", To: farPost}) // The wall is now at x = -94, y = 20.
	beside := c.MovePawn{To: geom.Vec3{X: -94.5, Y: 20}}
	r.do(c.Teleport{To: geom.Vec3{X: -96, Y: 20}}).settle()
	equal(t, "held beside it", r.do(beside).step(1).player().HeldForFloor, true)
	equal(t, "held once it is destroyed", r.do(c.DestroyActor{Actor: "Obstacle"}).step(1).player().Held, false)
}
