package geom

import "math"

// segment is origin + [0, reach]·direction, ready to be tested against boxes.
type segment struct {
	origin, direction Vec3
	reach             float64
	bounds            Box
	// straight means that it is vertical, as most are, so that its bounds say all.
	straight bool
	inverse  Vec3 // Of direction, unless it is straight.
}

func (s *segment) set(origin, direction Vec3, reach float64) {
	s.origin, s.direction, s.straight = origin, direction, direction.X == 0 && direction.Y == 0
	if !s.straight {
		s.inverse = Vec3{1 / direction.X, 1 / direction.Y, 1 / direction.Z}
	}
	s.shorten(reach)
}

func (s *segment) shorten(reach float64) {
	end := s.origin.Add(s.direction.Scale(reach))
	s.reach = reach
	s.bounds.Min.X, s.bounds.Max.X = ordered(s.origin.X, end.X)
	s.bounds.Min.Y, s.bounds.Max.Y = ordered(s.origin.Y, end.Y)
	s.bounds.Min.Z, s.bounds.Max.Z = ordered(s.origin.Z, end.Z)
}

func ordered(a, b float64) (low, high float64) {
	if a < b {
		return a, b
	}
	return b, a
}

func (s *segment) near(b *Box) bool { return touches(b, &s.bounds) }

func (s *segment) meets(b *Box) bool { return s.near(b) && (s.straight || s.crosses(b)) }

// crosses is the slab test.
func (s *segment) crosses(b *Box) bool {
	near, far := slab(b.Min.Z-s.origin.Z, b.Max.Z-s.origin.Z, s.inverse.Z, 0, s.reach)
	near, far = slab(b.Min.X-s.origin.X, b.Max.X-s.origin.X, s.inverse.X, near, far)
	near, far = slab(b.Min.Y-s.origin.Y, b.Max.Y-s.origin.Y, s.inverse.Y, near, far)
	return near <= far
}

// slab narrows [near, far] to one axis. A ray along a face gives NaN, which narrows nothing.
func slab(low, high, inverse, near, far float64) (float64, float64) {
	if math.Signbit(inverse) {
		low, high = high, low
	}
	if enter := low * inverse; enter > near {
		near = enter
	}
	if leave := high * inverse; leave < far {
		far = leave
	}
	return near, far
}

// hit shortens the segment to a triangle, if it meets it.
func (s *segment) hit(t *Triangle) bool {
	share, ok := t.intersect(s.origin, s.direction)
	if !ok || !(share >= 0 && share <= s.reach) {
		return false
	}
	s.shorten(share)
	return true
}
