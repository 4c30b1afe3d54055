package route

import (
	"fmt"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/worldgen"
)

// Follower moves the player along a route, as a game that moves its own pawn would.
type Follower struct {
	world    *worldgen.World
	ground   *floor.Ground
	points   []Point // From the last one passed.
	ticks    int64   // Of the route's clock, which stops during a hold.
	velocity geom.Vec3
	commands []components.Command
}

// Follow starts a route.
func (r *Route) Follow(world *worldgen.World) *Follower {
	return &Follower{world: world, ground: groundOf(world), points: r.Points}
}

func groundOf(world *worldgen.World) *floor.Ground {
	var ground floor.Ground
	ground.Reset(world.World, nil)
	return &ground
}

// Done reports whether the route has ended.
func (f *Follower) Done() bool { return len(f.points) < 2 }

// Commands returns what to send before the kernel's next Step. The list lasts until the next call.
func (f *Follower) Commands(k *staffa.Kernel) []components.Command {
	f.commands = f.commands[:0]
	pawn, _ := k.Pawn(components.Player)
	if f.Done() || pawn.Held && f.ticks > 0 {
		return nil
	}
	at, velocity, jumped := f.advance()
	if velocity.Z > -f.world.Body.WalkSpeed {
		at, _ = feet(f.ground, f.world, at)
	}
	if velocity != f.velocity {
		f.velocity = velocity
		f.commands = append(f.commands, components.SetVelocity{Velocity: velocity})
	}
	if jumped {
		f.commands = append(f.commands, components.Teleport{To: at})
	} else if at != pawn.Position {
		f.commands = append(f.commands, components.MovePawn{To: at})
	}
	return f.commands
}

func (f *Follower) advance() (at, velocity geom.Vec3, jumped bool) {
	now := float64(f.ticks) / float64(f.world.TickRate)
	f.ticks++
	if f.ticks == 1 {
		return f.points[0].At, velocity, true
	}
	for !f.Done() && f.points[1].Time <= now {
		jumped = jumped || f.jumps()
		f.points = f.points[1:]
	}
	from := f.points[0]
	if f.Done() || f.jumps() {
		return from.At, velocity, jumped
	}
	way := f.points[1].At.Sub(from.At)
	seconds := f.points[1].Time - from.Time
	return from.At.Add(way.Scale((now - from.Time) / seconds)), way.Scale(1 / seconds), jumped
}

// jumps reports whether the next leg is a teleport.
func (f *Follower) jumps() bool {
	from, to := f.points[0], f.points[1]
	return IsTeleport(f.world, to.At.Sub(from.At), to.Time-from.Time)
}

// IsTeleport reports whether a move is faster than a pawn can fall and dash at once, which makes it a jump to elsewhere.
func IsTeleport(world *worldgen.World, way geom.Vec3, seconds float64) bool {
	top := &world.Config.Pawn.TopSpeed
	dash := max(world.Body.WalkSpeed, top.Around, top.Up, top.Down)
	return way.Length() > 1.25*(world.Body.TerminalSpeed+dash)*max(seconds, 1/float64(world.TickRate))
}

// feet lowers a position to the floor under it, since engines record a capsule's centre or a camera.
func feet(ground *floor.Ground, world *worldgen.World, at geom.Vec3) (geom.Vec3, bool) {
	if under, _, ok := ground.Top(at.XY(), at.Z+world.Body.Height/6, at.Z-world.Body.Height); ok {
		return under, true
	}
	return at, false
}

// Misfit warns of a route that never touches a level's floors, and so cannot fall through them.
func (r *Route) Misfit(world *worldgen.World) (components.Warning, bool) {
	ground := groundOf(world)
	for _, point := range r.Points {
		if _, ok := feet(ground, world, point.At); ok || world.Terrain == nil && world.Level.Bounds.Empty() {
			return components.Warning{}, false
		}
	}
	return components.Warning{Kind: "route-off-level", Message: fmt.Sprintf(
		"no position in %s is on a floor, so it cannot fall through one; "+
			"name the engine that recorded it with --route-axes",
		r.Name)}, true
}
