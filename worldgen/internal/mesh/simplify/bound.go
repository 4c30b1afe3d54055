package simplify

import "slices"

// shadeTolerance is the contrast by which a collapse may change the shade inside a surface.
const shadeTolerance = 2 * alike

// trial is a collapse that is being judged, with the triangles that it would leave.
// Each has the moving corner first.
type trial struct {
	from, to      uint32
	survivors     []wedge
	before, after [][3]vector // Before has the dying triangles too, at its end.
	looks         []Look      // For each survivor, at its moved corner.
	moves         []move
	seams         []uint32 // The far ends of the borders and seams that move.
	drift, error  float32
}

// move hands a removed vertex to the survivor that now stands for it.
type move struct {
	point    uint32
	survivor int
}

// withinBound judges a collapse, and leaves it in s.trial.
func (s *Simplifier) withinBound(v, target uint32, ring []wedge) bool {
	from, to, t := &s.vertices[v], &s.vertices[target], &s.trial
	*t = trial{from: v, to: target, survivors: t.survivors[:0], before: t.before[:0], after: t.after[:0], looks: t.looks[:0], moves: t.moves[:0], seams: t.seams[:0]}
	for _, w := range ring {
		if !w.touches(target) {
			t.survivors, t.after = append(t.survivors, w), append(t.after, [3]vector{to.at, s.vertices[w.after].at, s.vertices[w.before].at})
		}
	}
	bound := min(s.bound, max(from.slack, s.bound/8), from.limit)
	if !s.pointStays(v, bound) || !s.seamsStay(ring, bound) || !s.looksStay(ring, bound) || !s.edgesStay(ring, bound) {
		return false
	}
	for _, w := range ring {
		for point := s.faces[w.corner.triangle()].points; point != none; point = s.vertices[point].nextPoint {
			if !s.pointStays(point, bound) {
				return false
			}
		}
	}
	return true
}

// pointStays finds a survivor that is near a vertex of the source.
func (s *Simplifier) pointStays(point uint32, bound float32) bool {
	t, start, enough := &s.trial, 0, min(bound, max(s.worst, s.trial.error, 1.0/weldSteps))
	if len(t.moves) > 0 {
		start = t.moves[len(t.moves)-1].survivor
	}
	survivor, square := nearestOf(s.vertices[point].at, t.after, start, enough*enough)
	if len(t.after) > 0 {
		t.moves = append(t.moves, move{point, survivor})
	}
	t.error = max(t.error, sqrt(square))
	return t.error <= bound
}

// edgesStay keeps new edges from bridging a hollow, which no vertex of the source would notice.
func (s *Simplifier) edgesStay(ring []wedge, bound float32) bool {
	t, from, to := &s.trial, s.vertices[s.trial.from].at, s.vertices[s.trial.to].at
	enough := min(bound, max(s.worst, t.error, 1.0/weldSteps))
	if to.sub(from).length() <= 2*enough {
		return true
	}
	for _, corners := range t.after {
		t.before = append(t.before, [3]vector{from, corners[1], corners[2]})
	}
	for _, w := range ring {
		if w.touches(t.to) {
			t.before = append(t.before, [3]vector{from, s.vertices[w.after].at, s.vertices[w.before].at})
		}
	}
	for i := range t.after {
		_, square := nearestOf(to.add(t.after[i][1]).scale(0.5), t.before, i, enough*enough)
		t.error = max(t.error, sqrt(square))
		if t.error > bound {
			return false
		}
	}
	return true
}

// seamsStay bounds how far borders and seams slide within the surface. Their slides add up.
func (s *Simplifier) seamsStay(ring []wedge, bound float32) bool {
	t := &s.trial
	for _, w := range ring {
		across := slices.IndexFunc(ring, func(other wedge) bool { return other.before == w.after })
		if across < 0 || !s.look(w.corner).joins(s.look(ring[across].corner)) {
			t.seams = append(t.seams, w.after)
		}
		if s.vertices[t.from].flags&open != 0 && !slices.ContainsFunc(ring, func(other wedge) bool { return other.after == w.before }) {
			t.seams = append(t.seams, w.before)
		}
	}
	if len(t.seams) == 0 {
		return true
	}
	from, to := &s.vertices[t.from], s.vertices[t.to].at
	slide := to.sub(from.at).length()
	if len(t.seams) > 1 && slices.Contains(t.seams, t.to) {
		slide = 0
		for _, end := range t.seams {
			if end != t.to {
				square, _ := nearestOnSegment(from.at, to, s.vertices[end].at)
				slide = max(slide, sqrt(square))
			}
		}
	}
	t.drift = from.drift + slide
	t.error = max(t.error, t.drift)
	return t.error <= bound
}

// looksStay gives each moving corner the look at the target, as seen from its own side of any seam,
// and checks what then shows where the vertex was. A corner that is like neither side keeps its look.
func (s *Simplifier) looksStay(ring []wedge, bound float32) bool {
	t, from := &s.trial, s.vertices[s.trial.from].at
	for _, w := range t.survivors {
		look := s.look(w.corner)
		for _, dying := range ring {
			if dying.touches(t.to) && look.joins(s.look(dying.corner)) {
				looks := &s.faces[dying.corner.triangle()].looks
				if there := &looks[dying.slotOf(t.to)]; *there != looks[dying.corner.slot()] {
					look = there
				}
				break
			}
		}
		t.looks = append(t.looks, *look)
	}
	if !s.graded || s.vertices[t.to].at.sub(from).length() <= bound {
		return true
	}
	for i, w := range t.survivors {
		onSide := func(other wedge) bool { return s.look(other.corner).joins(s.look(w.corner)) }
		if slices.ContainsFunc(t.survivors[:i], onSide) {
			continue
		}
		best, least, at := i, infinity, vector{}
		for k := i; k < len(t.survivors); k++ {
			if onSide(t.survivors[k]) {
				if square, weights := nearest(from, &t.after[k]); square < least {
					best, least, at = k, square, weights
				}
			}
		}
		if !s.showsTheSame(best, at, bound) {
			return false
		}
	}
	return true
}

func (s *Simplifier) showsTheSame(survivor int, weights vector, bound float32) bool {
	t, c := &s.trial, s.trial.survivors[survivor].corner
	old := &s.faces[c.triangle()].looks
	corners := [3]Look{t.looks[survivor], old[c.after()], old[c.before()]}
	was, now := &old[c.slot()], mix(&corners, weights)
	if was.Texture == 0 || was.contrast(&now) > shadeTolerance {
		return was.contrast(&now) <= shadeTolerance
	}
	between := func(a, b *Look) float32 { return vector{a.UV[0] - b.UV[0], a.UV[1] - b.UV[1], 0}.length() }
	at := &t.after[survivor]
	// The ratio of the perimeters turns a slip of the texture into a distance.
	inSpace := at[0].sub(at[1]).length() + at[1].sub(at[2]).length() + at[2].sub(at[0]).length()
	inTexture := between(&corners[0], &corners[1]) + between(&corners[1], &corners[2]) + between(&corners[2], &corners[0])
	return between(was, &now)*inSpace <= bound*inTexture
}

// accept records what the trial found.
func (s *Simplifier) accept() {
	t := &s.trial
	s.worst = max(s.worst, t.error)
	s.vertices[t.to].limit = min(s.vertices[t.to].limit, s.vertices[t.from].limit)
	for i, w := range t.survivors {
		*s.look(w.corner), s.faces[w.corner.triangle()].points = t.looks[i], none
	}
	for _, m := range t.moves {
		head := &s.faces[t.survivors[m.survivor].corner.triangle()].points
		s.vertices[m.point].nextPoint, *head = *head, m.point
	}
	for _, end := range t.seams {
		s.vertices[end].drift = max(s.vertices[end].drift, t.drift)
	}
}
