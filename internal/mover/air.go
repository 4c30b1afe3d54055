package mover

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// wedgeSpeed is the fall, in metres a second, at which a body that gets no lower is taken to be wedged.
const wedgeSpeed = 2

// fly moves a body through the air, and reports whether it has landed.
func (m *Mover) fly(s *State, seconds float64) (landed bool) {
	across := m.steer(s, seconds)
	if s.Drift != (geom.Vec2{}) {
		across = across.Add(s.Drift)
	}
	before := s.Rise
	s.Rise = max(s.Rise-float64(m.Gravity*seconds), -m.TerminalSpeed)
	// The mean of the two speeds gives the same arc at any tick rate.
	from := s.Feet
	way := across.WithZ((before + s.Rise) / 2).Scale(seconds)
	m.ahead = way.Scale(lookahead / seconds)
	strides := m.strides(way.Length())
	// One stride asks less than isOpenAir does, and in open air ends the same, unless it could seem wedged.
	isOneStride := strides == 1 && (before <= 0 || s.Rise > -wedgeSpeed)
	if to := from.Add(way); !isOneStride && m.isOpenAir(from, to) {
		s.Feet = to
		s.Velocity = s.Feet.Sub(from).Scale(1 / seconds)
		return false
	}
	way = way.Scale(1 / float64(strides))
	for range strides {
		if m.airStride(s, &way, seconds/float64(strides)) {
			s.Velocity = s.Wish.WithZ(0)
			return true
		}
	}
	s.Velocity = s.Feet.Sub(from).Scale(1 / seconds)
	if before < -wedgeSpeed {
		m.limitSlide(s, before, from.Z-s.Feet.Z)
	}
	return false
}

// steer returns a body's sideways velocity for a tick in the air.
func (m *Mover) steer(s *State, seconds float64) geom.Vec2 {
	if m.AirAcceleration == 0 {
		return s.Takeoff.Add(atMost(s.Wish.Sub(s.Takeoff), float64(m.AirControl*m.WalkSpeed)))
	}
	goal := atMost(s.Wish, max(m.WalkSpeed, s.Takeoff.Length()))
	s.Takeoff = s.Takeoff.Add(atMost(goal.Sub(s.Takeoff), float64(m.AirAcceleration*seconds)))
	return s.Takeoff
}

func atMost(v geom.Vec2, length float64) geom.Vec2 {
	if v.Dot(v) > length*length {
		return v.Scale(length / v.Length())
	}
	return v
}

// limitSlide keeps a body that slides within what the proof assumes of a fall: it gains speed only
// from the height that it loses, and streaming hears of the speed at which it would leave the slope.
func (m *Mover) limitSlide(s *State, before, descent float64) {
	earned := math.Sqrt(float64(before*before) + float64(2*m.Gravity*max(descent, 0)))
	if -s.Rise > earned+skin {
		s.Rise = -earned
		s.Velocity.Z = s.Rise
	}
}

// isOpenAir reports whether there is nothing at all near a way.
func (m *Mover) isOpenAir(from, to geom.Vec3) bool {
	var box geom.Box
	m.setColumn(&box, from.XY(), from.Z, from.Z+m.Height)
	stretch := func(low, high *float64, by float64) {
		if by < 0 {
			*low += by
		} else {
			*high += by
		}
	}
	stretch(&box.Min.X, &box.Max.X, to.X-from.X)
	stretch(&box.Min.Y, &box.Max.Y, to.Y-from.Y)
	stretch(&box.Min.Z, &box.Max.Z, to.Z-from.Z)
	empty := true
	// Bounds will not do: which faces are known, of those that only come near, depends on where the body has been.
	m.each(&box, func(f *floor.Face) bool {
		empty = !f.Enters(&box)
		return empty
	})
	return empty && !(box.Min.Z <= m.terrainOver(to.XY().WithZ(box.Min.Z)))
}

// airStride takes one stride through the air. A ceiling ends the rise of this one and of those that follow.
func (m *Mover) airStride(s *State, way *geom.Vec3, seconds float64) (landed bool) {
	to, hit, ok := m.slide(s.Feet, *way)
	end := s.Feet.Add(*way)
	if way.Z < 0 && !hit.floor && to != end {
		// By the end of a stride, an edge that would have held the foot may look like a wall.
		under, _ := m.rest(end.XY(), end.Z, s.Feet.Z+m.Radius)
		at := end.XY().WithZ(under.feet)
		if under.found && m.Holds(under.up) && under.feet <= s.Feet.Z && m.deepest(at).depth == 0 {
			to, ok = at, true
			hit.floor = true
			hit.floorHeight = under.point.Z
		}
	}
	isStuck := func() bool {
		sinks := s.Rise > -wedgeSpeed || to.Z-s.Feet.Z < way.Z/10
		return !ok || !hit.floor && !sinks
	}
	if isStuck() {
		to, hit, ok = m.slide(s.Feet, geom.Vec3{Z: way.Z}) // Try straight down.
	}
	if isStuck() {
		return m.wedge(s, way)
	}
	// The proof allows for a slope or an overhang that turns a run up or down, but not for one that turns a fling.
	// So a floor that would lift the body faster than it can run uphill catches it, and an overhang ends its drift.
	rise := to.Z - s.Feet.Z
	isCaught := rise > max(way.Z, float64(m.SlopeSpeed*seconds))+skin
	if rise < min(way.Z, 0)-skin {
		s.endDrift(way, seconds)
	}
	s.Feet = to
	if hit.ceiling && way.Z > 0 {
		s.endRise(way)
	}
	if !hit.floor || way.Z > 0 && !isCaught {
		return false
	}
	footing, ok := m.fit(to, to.XY(), hit.floorHeight, m.StepHeight)
	if ok && footing.OnFloor {
		s.Movement = Movement{Wish: s.Wish, Planted: true}
		s.take(&footing)
		return true
	}
	return s.Rise < -wedgeSpeed && m.wedge(s, way)
}

// endRise stops a body from going up, in this stride and after it.
func (s *State) endRise(way *geom.Vec3) {
	way.Z = 0
	s.Rise = min(s.Rise, 0)
}

// endDrift takes away the velocity that a moving floor gave a body, in the strides that follow too.
func (s *State) endDrift(way *geom.Vec3, seconds float64) {
	*way = way.Sub(s.Drift.Scale(seconds).WithZ(0))
	s.Drift = geom.Vec2{}
}

// wedge lowers a body that cannot slide on to whatever is under it.
// A crease between steep faces holds it as a floor does.
func (m *Mover) wedge(s *State, way *geom.Vec3) (landed bool) {
	if way.Z > 0 {
		s.endRise(way)
		return false
	}
	under, _ := m.rest(s.Feet.XY(), s.Feet.Z+way.Z, s.Feet.Z+m.Radius)
	if !under.found {
		s.Feet.Z += way.Z
		return false
	}
	s.Feet.Z = under.feet
	s.Movement = Movement{Wish: s.Wish, Planted: true, FloorHeight: under.point.Z}
	s.On = under.on
	s.Stepped = true
	return true
}

// slideHit is what a slide ran into.
type slideHit struct {
	floor, ceiling bool
	floorHeight    float64
}

// slide returns the clear place nearest to the end of a way. Only a floor lifts a body, so that none runs up a cliff.
func (m *Mover) slide(from, way geom.Vec3) (to geom.Vec3, hit slideHit, ok bool) {
	var walls planes
	goal := from.Add(way)
	capped := false
	for to = goal; walls.count < maxPlanes; {
		inside := m.deepest(to)
		switch up := inside.normal.Z; {
		case inside.depth == 0:
			return to, hit, true
		case m.Holds(up):
			hit.floor = true
			hit.floorHeight = to.Z + float64(m.Radius*(1-up))
		case m.Holds(-up):
			hit.ceiling = true
		case up > 0 && !capped:
			capped = true
			walls.add(geom.Vec3{Z: -1}, geom.Vec3{Z: math.Max(from.Z, goal.Z)}, -skin)
		}
		walls.add(inside.normal, to, inside.depth)
		to = walls.solve(goal)
		if m.isPushTooLong(to.Sub(from)) {
			break
		}
	}
	return from, slideHit{}, false
}
