package simplify

import "slices"

// crowded is the number of triangles at a vertex beyond which no work may be quadratic in it.
const crowded = 32

// stitch closes T-junctions, whose two sides would otherwise drift apart. Where
// two open edges leave a vertex along one line, it splits the longer at the end
// of the shorter, and so zips the crack shut from there.
func (s *Simplifier) stitch() {
	budget := 2 * len(s.triangles)
	var pending []uint32
	// A crowded vertex is passed over for good, and so never gathered twice.
	skipped := func(v uint32) bool { return s.vertices[v].flags&blocked != 0 }
	for start := range s.vertices {
		for pending = append(pending, uint32(start)); len(pending) > 0 && budget > 0; {
			v := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if s.vertices[v].flags&open == 0 || skipped(v) {
				continue
			}
			if len(s.gather(v)) > crowded {
				s.vertices[v].flags |= blocked
			} else if edge, middle, found := s.junction(v, s.ring); found {
				s.split(edge, middle)
				pending = append(pending, v, middle)
				budget--
			}
		}
	}
	if s.live < len(s.triangles) {
		s.findNeighbors()
	}
}

// junction finds an open edge at v, named by the corner that it leaves, and a vertex that lies on it.
func (s *Simplifier) junction(v uint32, ring []wedge) (edge corner, middle uint32, found bool) {
	for _, out := range ring {
		if slices.ContainsFunc(ring, func(w wedge) bool { return w.before == out.after }) {
			continue
		}
		for _, in := range ring {
			if in == out || slices.ContainsFunc(ring, func(w wedge) bool { return w.after == in.before }) {
				continue
			}
			if in.before != out.before && s.between(v, in.before, out.after) {
				return out.corner, in.before, true
			}
			if out.after != in.after && s.between(v, out.after, in.before) {
				return in.corner&^3 | corner(in.corner.before()), out.after, true
			}
		}
	}
	return 0, 0, false
}

// between reports whether middle lies on the segment, as nearly as vertices must to be welded.
func (s *Simplifier) between(from, middle, to uint32) bool {
	const tolerance = 2.0 / weldSteps
	part, whole := s.vertices[middle].at.sub(s.vertices[from].at), s.vertices[to].at.sub(s.vertices[from].at)
	along, length, off := part.dot(whole), whole.dot(whole), part.cross(whole)
	return along > 0 && along < length && off.dot(off) <= tolerance*tolerance*length
}

// split replaces a triangle with two that meet at a vertex on one of its edges.
func (s *Simplifier) split(edge corner, middle uint32) {
	vertices, looks := s.triangles[edge.triangle()].vertices, s.faces[edge.triangle()].looks
	start, end := s.vertices[vertices[edge.slot()]].at, s.vertices[vertices[edge.after()]].at
	part, whole := s.vertices[middle].at.sub(start), end.sub(start)
	share := part.dot(whole) / whole.dot(whole)
	blended := mix(&[3]Look{looks[edge.slot()], looks[edge.after()]}, vector{1 - share, share, 0})
	s.removeTriangle(edge.triangle())
	for _, slot := range [2]uint32{edge.slot(), edge.after()} {
		half, halfLooks := vertices, looks
		half[slot], halfLooks[slot] = middle, blended
		s.addTriangle(half, &halfLooks)
	}
}
