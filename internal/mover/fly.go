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
	before := s.Rise
	s.Rise = max(s.Rise-float64(m.Gravity*seconds), -m.TerminalSpeed)
	// The mean of the two speeds gives the same arc at any tick rate.
	from, way := s.Feet, across.WithZ((before+s.Rise)/2).Scale(seconds)
	m.ahead = way.Scale(lookahead / seconds)
	if to := from.Add(way); m.open(from, to) {
		s.Feet = to
		s.Velocity = s.Feet.Sub(from).Scale(1 / seconds)
		return false
	}
	strides := m.strides(way.Length())
	way = way.Scale(1 / float64(strides))
	for range strides {
		if m.glide(s, &way) {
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

// open reports whether there is nothing at all near a way.
func (m *Mover) open(from, to geom.Vec3) bool {
	box := m.column(from.XY(), from.Z, from.Z+m.Height)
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
	// Bounds will not do: which facets are known, of those that only come near, depends on where the body has been.
	m.each(&box, func(f *floor.Facet) bool {
		empty = !f.Enters(&box)
		return empty
	})
	return empty && !(box.Min.Z <= m.terrainAt(to.XY()))
}

// glide takes one stride through the air. A ceiling ends the rise of this one and of those that follow.
func (m *Mover) glide(s *State, way *geom.Vec3) (landed bool) {
	to, met, ok := m.slide(s.Feet, *way)
	if end := s.Feet.Add(*way); way.Z < 0 && !met.floor && to != end {
		// By the end of a stride a rim that would have borne the foot may look like a wall.
		under, _ := m.rest(end.XY(), end.Z, s.Feet.Z+m.Radius)
		if at := end.XY().WithZ(under.feet); under.found && m.Holds(under.up) && under.feet <= s.Feet.Z && m.deepest(at).depth == 0 {
			to, ok, met.floor, met.foothold = at, true, true, under.point.Z
		}
	}
	sinks := func() bool { return s.Rise > -wedgeSpeed || to.Z-s.Feet.Z < way.Z/10 }
	if !ok || !met.floor && !sinks() {
		to, met, ok = m.slide(s.Feet, geom.Vec3{Z: way.Z})
		if !ok || !met.floor && !sinks() {
			return m.wedge(s, way)
		}
	}
	s.Feet = to
	if met.ceiling && way.Z > 0 {
		way.Z, s.Rise = 0, min(s.Rise, 0)
	}
	if !met.floor || way.Z > 0 {
		return false
	}
	stance, ok := m.fit(to, to.XY(), met.foothold, m.StepHeight)
	landed = ok && stance.Stands
	if landed {
		s.Gait = Gait{Wish: s.Wish, Planted: true}
		s.take(&stance)
	}
	return landed || s.Rise < -wedgeSpeed && m.wedge(s, way)
}

// wedge lowers a body that cannot slide on to whatever is under it. A crease between steep faces bears it as a floor does.
func (m *Mover) wedge(s *State, way *geom.Vec3) (landed bool) {
	if way.Z > 0 {
		way.Z, s.Rise = 0, min(s.Rise, 0)
		return false
	}
	under, _ := m.rest(s.Feet.XY(), s.Feet.Z+way.Z, s.Feet.Z+m.Radius)
	if !under.found {
		s.Feet.Z += way.Z
		return false
	}
	s.Feet.Z, s.Gait, s.On, s.Stepped = under.feet, Gait{Wish: s.Wish, Planted: true, Foothold: under.point.Z}, under.on, true
	return true
}

// met is what a slide ran into.
type met struct {
	floor, ceiling bool
	foothold       float64
}

// slide returns the clear place nearest to the end of a way. Only a floor lifts a body, so that none runs up a cliff.
func (m *Mover) slide(from, way geom.Vec3) (to geom.Vec3, touched met, ok bool) {
	var walls planes
	goal, capped := from.Add(way), false
	for to = goal; walls.count < maxPlanes; {
		touch := m.deepest(to)
		switch up := touch.normal.Z; {
		case touch.depth == 0:
			return to, touched, true
		case m.Holds(up):
			touched.floor, touched.foothold = true, to.Z+float64(m.Radius*(1-up))
		case m.Holds(-up):
			touched.ceiling = true
		case up > 0 && !capped:
			capped = true
			walls.add(geom.Vec3{Z: -1}, geom.Vec3{Z: math.Max(from.Z, goal.Z)}, -skin)
		}
		walls.add(touch.normal, to, touch.depth)
		to = walls.solve(goal)
		if m.strayed(to.Sub(from)) {
			break
		}
	}
	return from, met{}, false
}
