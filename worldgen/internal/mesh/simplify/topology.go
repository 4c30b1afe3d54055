package simplify

// corner is four times a triangle's index, plus 0, 1 or 2.
type corner uint32

func (c corner) triangle() uint32 { return uint32(c >> 2) }
func (c corner) slot() uint32     { return uint32(c & 3) }
func (c corner) after() uint32    { return 0b00_10_01 >> (2 * c.slot()) & 3 }
func (c corner) before() uint32   { return 0b01_00_10 >> (2 * c.slot()) & 3 }

// wedge is a triangle as one of its vertices sees it, with the other two in winding order.
type wedge struct {
	corner        corner
	after, before uint32
}

func (w wedge) touches(v uint32) bool { return w.after == v || w.before == v }

// slotOf returns where in the triangle one of the other two vertices is.
func (w wedge) slotOf(v uint32) uint32 {
	if w.after == v {
		return w.corner.after()
	}
	return w.corner.before()
}

func (s *Simplifier) addTriangle(vertices [3]uint32, looks *[3]Look) {
	first := corner(len(s.triangles)) << 2
	a, b, c := &s.vertices[vertices[0]], &s.vertices[vertices[1]], &s.vertices[vertices[2]]
	s.triangles = append(s.triangles, triangle{vertices, [3]corner{a.first, b.first, c.first}})
	a.first, b.first, c.first = first, first+1, first+2
	s.faces = append(s.faces, face{looks: *looks, points: none})
	s.graded = s.graded || looks[0] != looks[1] || looks[0] != looks[2]
	s.live++
}

func (s *Simplifier) removeTriangle(t uint32) {
	s.triangles[t].vertices[0] = none
	s.live--
}

func (t *triangle) dead() bool { return t.vertices[0] == none }

func (s *Simplifier) look(c corner) *Look { return &s.faces[c.triangle()].looks[c.slot()] }

// gather returns the live triangles at a vertex, until the next call, and unlinks the dead.
func (s *Simplifier) gather(v uint32) []wedge {
	ring, triangles := s.ring[:0], s.triangles
	link := &s.vertices[v].first
	for c := *link; c != none; c = *link {
		t := &triangles[c.triangle()]
		if t.dead() {
			*link = t.next[c.slot()]
			continue
		}
		ring = append(ring, wedge{c, t.vertices[c.after()], t.vertices[c.before()]})
		link = &t.next[c.slot()]
	}
	s.ring = ring
	return ring
}

func (s *Simplifier) findNeighbors() {
	s.lookup = filled(s.lookup, len(s.vertices), none)
	for v := range s.vertices {
		s.matchEdges(uint32(v))
	}
}

// matchEdges finds what lies across each edge that leaves a vertex, and whether
// the vertex is open. It needs lookup to be none for every vertex, and leaves it so.
func (s *Simplifier) matchEdges(v uint32) {
	ring, arriving := s.gather(v), s.lookup
	var balance uint32
	for _, w := range ring {
		arriving[w.before] = uint32(w.corner)
		balance += w.after - w.before
	}
	unmatched := balance != 0
	for _, w := range ring {
		across := corner(arriving[w.after])
		s.faces[w.corner.triangle()].across[w.corner.slot()] = across
		unmatched = unmatched || across == none
	}
	for _, w := range ring {
		arriving[w.before] = none
	}
	s.vertices[v].flags &^= open
	if unmatched {
		s.vertices[v].flags |= open
	}
}
