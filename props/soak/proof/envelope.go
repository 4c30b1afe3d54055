package proof

import (
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// Envelope is all the motion that a pawn is allowed, in metres and seconds.
type Envelope struct {
	// The pawn may start, stop and turn at once at these speeds. Only gravity, or a surface that deflects it, is faster.
	components.Speeds
	Gravity, TerminalSpeed float64
	// Step is how far a stair can jerk it up or down, on top of its speed.
	Step float64
	// Its feet are never above Top, and never come back from below Bottom.
	Top, Bottom float64
	// OwnUp is its top speed upward but for lifts, which raise that to Up only near their travel.
	OwnUp float64
	lifts []lift
	pushes
}

// freeFallSpeed is the fastest that a pawn can descend at a height, with nothing to deflect it.
func (e *Envelope) freeFallSpeed(z float64) float64 {
	drop := max(e.Top-z, 0)
	free := math.Sqrt(float64(e.Down*e.Down) + float64(2*e.Gravity*drop))
	return max(e.Down, min(free, e.TerminalSpeed))
}

// FallSpeed is the fastest that a pawn can descend at a height.
func (e *Envelope) FallSpeed(z float64) float64 { return e.deflectedDown(e.freeFallSpeed(z)) }

// SideSpeed is the fastest that a pawn can move sideways at a height.
func (e *Envelope) SideSpeed(z float64) float64 { return e.deflectedAround(e.freeFallSpeed(z)) }

// speedToRise is the top speed upward that would raise Top by some metres.
func (e *Envelope) speedToRise(metres float64) float64 {
	return math.Sqrt(float64(e.Up*e.Up) + float64(2*e.Gravity*metres))
}

// fallTime is the least time in which a pawn that by itself descends at some speed can fall a distance.
// It is deflected all the way. A deflection adds less as a fall gets faster, so gravity still bounds the gain.
func (e *Envelope) fallTime(own, distance float64) float64 {
	speed := e.deflectedDown(own)
	terminal := e.deflectedDown(max(e.TerminalSpeed, own))
	reached := min(math.Sqrt(float64(speed*speed)+float64(2*e.Gravity*distance)), terminal)
	speedingUp := (reached - speed) / e.Gravity
	covered := float64(speedingUp * (speed + reached) / 2)
	return speedingUp + max(distance-covered, 0)/terminal
}

// envelopeOf derives the envelope from the pawn, the links and the moving actors. Solid is a box round all collision in play.
func envelopeOf(world *worldgen.World, solid geom.Box) Envelope {
	body := mover.ShapeOf(world.Body)
	e := Envelope{
		Speeds:        components.Speeds{Around: body.WalkSpeed, Up: max(body.SlopeSpeed, body.JumpSpeed), Down: body.SlopeSpeed},
		Gravity:       body.Gravity,
		TerminalSpeed: body.TerminalSpeed,
		Step:          body.StepHeight,
	}
	// A face turns the most sideways when it is just too steep to stand on, and a crease turns up to a half.
	e.slide = max(float64(body.Slope), 0.5)

	e.Speeds = e.Max(world.Config.Pawn.TopSpeed)

	// A pawn can run, jump and dash on a platform, so the speeds add.
	travels := solidTravels(world)
	for _, travel := range travels {
		e.platforms = e.platforms.Max(travel.Speeds)
	}
	e.Around += e.platforms.Around
	unaided := e.Up
	e.Down += e.platforms.Down

	// A link replaces the pawn's velocity, so its speeds do not add.
	places := solid.Extend(world.Start)
	for _, link := range world.Config.Soak.Links {
		places = places.Extend(link.From).Extend(link.To)
		e.Speeds = e.Max(linkSpeeds(&link, link.From, link.To, &body))
		if link.BothWays {
			e.Speeds = e.Max(linkSpeeds(&link, link.To, link.From, &body))
		}
	}
	e.OwnUp = e.Up
	e.addLifts(travels, unaided, &body)

	low, high := world.TerrainSpan()
	e.Bottom = min(places.Min.Z, low)
	e.Top = max(places.Max.Z, high, floor.PropsTop(world.World, high, places.Max.Z))
	if volume := world.Config.Soak.Volume; volume != nil {
		e.Bottom = max(e.Bottom, volume.Min.Z)
		e.Top = min(e.Top, volume.Max.Z)
	}
	// It may leave the highest place at its top speed upward.
	e.Top += e.Up * e.Up / (2 * e.Gravity)
	return e
}

// solidTravels returns the travel of each moving actor that has collision.
func solidTravels(world *worldgen.World) (travels []components.Travel) {
	for _, travel := range world.Travels {
		if world.Level.Actors[travel.Actor].NoCollision {
			continue
		}
		// The kernel keeps an actor's size where a clip would shrink it, so it may reach further.
		if animated := world.Level.FindAnimated(travel.Actor); animated != nil {
			travel.Bounds = animated.Bounds
		}
		travels = append(travels, travel)
	}
	return travels
}

// linkSpeeds is how fast a link moves a pawn one way. A climb needs no more than the pawn has, and a portal is a teleport.
func linkSpeeds(link *worldfile.Link, from, to geom.Vec3, body *mover.Shape) components.Speeds {
	way := to.Sub(from)
	var velocity geom.Vec3
	switch {
	case link.Launch:
		velocity = body.LaunchVelocity(way)
	case link.Speed > 0 && from != to:
		velocity = way.Unit().Scale(link.Speed)
	}
	return components.Speeds{Around: velocity.XY().Length(), Up: max(velocity.Z, 0), Down: max(-velocity.Z, 0)}
}
