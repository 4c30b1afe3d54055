package bot

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/internal/walk"
)

// rehearsal moves a body through the ticks to come, as a kernel would, and changes nothing in that kernel.
type rehearsal struct {
	*walk.Graph
	pawn    string
	kernel  *staffa.Kernel
	ground  floor.Ground
	mover   *mover.Mover
	seconds float64 // Of a tick.
}

// attempt is a body some ticks from now, and the commands that get it there. A copy goes on by itself.
type attempt struct {
	body    mover.State
	ticks   int64
	cues    []cue
	carried geom.Vec3 // By its floor, in the last tick.
	// amongAnimated means that it has been where time matters.
	amongAnimated bool
}

// cue is a command, and after how many ticks it is sent.
type cue struct {
	tick    int64
	command components.Command
}

// watch takes a kernel's ground as it now is.
func (r *rehearsal) watch(k *staffa.Kernel) {
	r.kernel = k
	r.ground = *ecs.GetResource[floor.Ground](k.Store())
	r.seconds = 1 / float64(k.World().TickRate)
	if r.mover == nil {
		r.mover = mover.New(k.World().Body, &r.ground)
	}
	r.mover.Forget()
}

func (r *rehearsal) ticksIn(seconds float64) int64 {
	return int64(geom.FloorToInt(seconds / r.seconds))
}

func (a *attempt) send(command components.Command) {
	a.cues = append(slices.Clip(a.cues), cue{a.ticks, command})
}

func (r *rehearsal) run(a *attempt, velocity geom.Vec2) {
	// The first command also makes a body of a pawn that was a point.
	if velocity != a.body.Wish || len(a.cues) == 0 {
		a.body.Wish = velocity
		a.send(components.Run{Pawn: r.pawn, Velocity: velocity})
	}
}

func (r *rehearsal) jump(a *attempt) {
	a.body.Jumps = true
	a.send(components.Jump{Pawn: r.pawn})
}

// step plays one tick.
func (r *rehearsal) step(a *attempt) {
	a.ticks++
	a.carried = geom.Vec3{}
	r.ground.Rewind = -a.ticks
	body := &a.body
	reach := r.Height + r.Height + float64(body.Velocity.Length()*r.seconds)
	if r.ground.AnimatedNear(r.Swept(body.Feet, body.Feet).Grow(reach)) {
		a.amongAnimated = true
		r.mover.Forget()
		if body.Planted && !body.Airborne {
			a.carried = r.mover.CarriedBy(r.kernel.World().Level, body.Feet, r.seconds)
		}
	}
	r.mover.StepCarried(body, a.carried, r.seconds)
}

// where returns a spot's position some ticks from now.
func (r *rehearsal) where(spot walk.Spot, ticks int64) geom.Vec3 {
	if spot.Platform == walk.Ground {
		return spot.At
	}
	motion := r.ground.MotionAt(r.Platforms[spot.Platform].Actor, r.kernel.Tick()+ticks)
	return motion.Point(spot.At)
}

// nodeUnder returns the platform or the place on which a body stands.
func (r *rehearsal) nodeUnder(a *attempt) (node int32, found bool) {
	if a.body.Airborne {
		return 0, false
	}
	r.ground.Rewind = -a.ticks
	r.mover.Forget()
	if on, stands := r.mover.Support(&a.body); stands && floor.IsActors(on) {
		if node, found := r.NodeOf(r.ground.Owner(on).Actor); found {
			return node, true
		}
	}
	return r.Locate(a.body.Feet)
}

// endsOn lets a body come down and stop, and reports whether it is then in the region of a node.
func (r *rehearsal) endsOn(a *attempt, node int32, height float64) bool {
	for limit := a.ticks + r.ticksIn(walk.MaxSeconds); a.body.Airborne; r.step(a) {
		if a.ticks > limit || a.body.Rise < 0 && a.body.Feet.Z < height-r.Height {
			return false
		}
	}
	r.run(a, geom.Vec2{})
	r.step(a)
	under, found := r.nodeUnder(a)
	return found && r.RegionOf(under) == r.RegionOf(node)
}

// runTo heads for a spot, and reports whether the body gets there.
func (r *rehearsal) runTo(a *attempt, spot walk.Spot) bool {
	const (
		exactly = 1e-6 // Metres.
		veer    = 0.03 // The share of its speed by which it may be off course before it is told again.
	)
	pace := float64(r.WalkSpeed * r.seconds)
	way := r.where(spot, a.ticks).Sub(a.body.Feet)
	limit := a.ticks + int64(geom.FloorToInt(2*way.Length()/pace)) + r.ticksIn(1)
	for before := math.Inf(1); ; {
		left := way.XY().Length()
		isAsNearAsItGets := left < exactly || left <= r.Radius && left > before-float64(pace/8)
		if isAsNearAsItGets && !a.body.Airborne {
			return math.Abs(way.Z) <= r.Height/2
		}
		if a.ticks >= limit || a.body.Airborne && way.Z > r.Height {
			return false
		}
		velocity := way.XY().Scale(r.WalkSpeed / max(left, pace))
		if left > pace && velocity.Sub(a.body.Wish).Length() < veer*r.WalkSpeed {
			velocity = a.body.Wish
		}
		r.run(a, velocity)
		r.step(a)
		before = left
		way = r.where(spot, a.ticks).Sub(a.body.Feet)
	}
}

// fly repeats a flight of the graph.
func (r *rehearsal) fly(a *attempt, flight *walk.Flight, node int32) bool {
	r.run(a, flight.Velocity)
	if flight.Jumps {
		r.jump(a)
	}
	for tick := int32(1); tick <= flight.Ticks; tick++ {
		r.step(a)
		if tick == flight.SteerAt {
			r.run(a, flight.Steer)
		}
	}
	return r.endsOn(a, node, flight.To.Z)
}

// launch throws the body at a point, as a pad does. For a share of its rise it first holds back, as a player would
// to clear the underside of what it is to land on, and then makes up for that.
func (r *rehearsal) launch(a *attempt, to geom.Vec3, node int32, holdBack float64) bool {
	velocity := r.LaunchVelocity(to.Sub(a.body.Feet))
	across := velocity.XY()
	a.send(components.Launch{Pawn: r.pawn, Velocity: velocity})
	a.body.Movement = mover.Movement{Wish: across, Airborne: true, Takeoff: across, Rise: velocity.Z}
	a.send(components.Run{Pawn: r.pawn, Velocity: across})
	if holdBack > 0 {
		limit := a.ticks + r.ticksIn(walk.MaxSeconds)
		r.run(a, geom.Vec2{})
		for range r.ticksIn(holdBack * velocity.Z / r.Gravity) {
			r.step(a)
		}
		r.run(a, across.WithZ(0).Unit().XY().Scale(max(r.WalkSpeed, across.Length())))
		isShort := func() bool { return to.Sub(a.body.Feet).XY().Dot(across) > 0 }
		for a.body.Airborne && isShort() && (a.body.Rise > 0 || a.body.Feet.Z > to.Z) && a.ticks < limit {
			r.step(a)
		}
		r.run(a, geom.Vec2{})
	}
	return r.endsOn(a, node, to.Z)
}

// aim returns the velocity of a jump that comes down on a spot, and for how long that is in the air.
func (r *rehearsal) aim(a *attempt, spot walk.Spot) (velocity geom.Vec2, seconds float64, found bool) {
	const longest = 4 // Seconds.
	drift := a.carried.Scale(1 / r.seconds)
	above := false
	for ticks := int64(1); ticks < r.ticksIn(longest); ticks++ {
		seconds = float64(float64(ticks) * r.seconds)
		speed := r.JumpSpeed + drift.Z - float64(r.Gravity*seconds/2)
		way := r.where(spot, a.ticks+ticks).Sub(a.body.Feet)
		// The round foot catches a ledge that is a little higher.
		switch spare := float64(speed*seconds) - way.Z; {
		case spare >= 0 || spare > -r.Radius/3 && speed > r.Gravity*seconds/2:
			above = true
		case above:
			return way.XY().Scale(1 / seconds).Sub(drift.XY()), seconds, true
		}
	}
	return velocity, 0, false
}

// leapTo jumps for a spot: from where the body stands if that is near enough, and otherwise from the very edge.
func (r *rehearsal) leapTo(a *attempt, spot walk.Spot, node int32) bool {
	velocity, seconds, found := r.aim(a, spot)
	slack := float64(2 * (r.Grain + r.Radius))
	speed := velocity.Length()
	if !found || r.JumpSpeed == 0 || (speed-r.WalkSpeed)*seconds > slack {
		return false
	}
	height := r.where(spot, a.ticks+r.ticksIn(seconds)).Z
	r.run(a, velocity.Scale(r.WalkSpeed/max(speed, r.WalkSpeed)))
	for range r.ticksIn(slack / r.WalkSpeed) {
		if speed <= r.WalkSpeed {
			break
		}
		next := *a
		r.step(&next)
		if next.body.Airborne {
			break
		}
		*a = next
	}
	r.jump(a)
	r.step(a)
	return r.endsOn(a, node, height)
}

// stepTo gets to a spot without a jump, if that is near and no higher than a step.
func (r *rehearsal) stepTo(a *attempt, spot walk.Spot, node int32) bool {
	way := r.where(spot, a.ticks).Sub(a.body.Feet)
	reach := float64(4*(r.Grain+r.Radius)) + float64(r.WalkSpeed*math.Sqrt(2*max(-way.Z, 0)/r.Gravity))
	if way.Z > r.StepHeight || way.XY().Length() > reach {
		return false
	}
	return r.runTo(a, spot) && r.endsOn(a, node, a.body.Feet.Z)
}

// await has the body stand for up to some seconds, until one of some moves succeeds.
// Every says how many seconds lie between tries.
func (r *rehearsal) await(a *attempt, seconds, every float64, moves ...func(*attempt) bool) bool {
	for limit := a.ticks + r.ticksIn(seconds); ; {
		for _, move := range moves {
			next := *a
			if move(&next) {
				*a = next
				return true
			}
			a.amongAnimated = a.amongAnimated || next.amongAnimated
		}
		if a.ticks >= limit {
			return false
		}
		r.run(a, geom.Vec2{})
		for range max(r.ticksIn(every), 1) {
			r.step(a)
		}
		if a.body.Airborne {
			return false
		}
	}
}
