package simplify

import "slices"

// maxTries is how many of its cheapest collapses a vertex has measured against the bound.
const maxTries = 3

// candidate is a neighbour to collapse onto.
type candidate struct {
	cost   float32
	target uint32
}

// enqueueAll queues each free vertex at the cost of its cheapest edge.
func (s *Simplifier) enqueueAll() {
	s.queue.reset()
	for i := range s.vertices {
		s.vertices[i].bucket = 0
	}
	for i := range s.triangles {
		if t := &s.triangles[i]; !t.dead() {
			for slot := range corner(3) {
				from, to := &s.vertices[t.vertices[slot]], &s.vertices[t.vertices[slot.after()]]
				from.offer(to)
				if s.faces[i].across[slot] == none {
					to.offer(from)
				}
			}
		}
	}
	for i := range s.vertices {
		if v := &s.vertices[i]; v.bucket != 0 && v.flags&locked == 0 {
			s.queue.push(uint32(i), v.bucket)
		}
	}
}

func (v *vertex) offer(target *vertex) {
	// Subtracting one wraps "not queued" round to the highest bucket.
	v.bucket = min(v.bucket-1, bucketOf(v.error.at(target.at.sub(v.at)))-1) + 1
}

// candidates prices the collapse of a vertex onto each neighbour.
func (s *Simplifier) candidates(v uint32, ring []wedge) []candidate {
	from, list := &s.vertices[v], s.costs[:0]
	for _, w := range ring {
		list = append(list, candidate{target: w.after})
	}
	if from.flags&open != 0 {
		for _, w := range ring {
			if !slices.Contains(list, candidate{target: w.before}) {
				list = append(list, candidate{target: w.before})
			}
		}
	}
	loss := s.finLoss(from, ring)
	for i := range list {
		list[i].cost = loss + from.error.at(s.vertices[list[i].target].at.sub(from.at))
	}
	s.costs = list
	return list
}

// finLoss is the added cost of collapsing the tip of two triangles that lie back to back.
// They are all that is left of a rod or a pebble, whose quadric sees only its width go.
func (s *Simplifier) finLoss(tip *vertex, ring []wedge) float32 {
	if len(ring) != 2 || ring[0].after != ring[1].before || ring[0].before != ring[1].after {
		return 0
	}
	a, b := s.vertices[ring[0].after].at.sub(tip.at), s.vertices[ring[0].before].at.sub(tip.at)
	return float32(0.5 * tip.error.area * max(a.dot(a), b.dot(b)))
}

func cheapest(list []candidate) (best int) {
	for i := range list {
		if list[i].cost < list[best].cost {
			best = i
		}
	}
	return best
}

// visit prices a vertex afresh, since its place in the queue may be stale. It
// makes the cheapest allowed collapse if that is due, or else puts the vertex back.
func (s *Simplifier) visit(v uint32, due uint16) {
	from, ring := &s.vertices[v], s.gather(v)
	from.bucket, from.flags = 0, from.flags&^blocked
	if len(ring) > crowded {
		// Its neighbours go first. Waking the hub of a huge fan each time would be quadratic.
		if len(ring) <= 4*crowded {
			from.flags |= blocked
		}
		return
	}
	list := s.candidates(v, ring)
	for tries := 0; len(list) > 0 && tries < maxTries; {
		best := cheapest(list)
		if bucket := bucketOf(list[best].cost); bucket > due {
			from.bucket = s.queue.push(v, bucket)
			return
		}
		if s.allowed(v, list[best].target, ring) {
			tries++
			if s.withinBound(v, list[best].target, ring) {
				s.collapse(v, list[best].target, ring)
				return
			}
		}
		from.flags |= blocked
		list[best] = list[len(list)-1]
		list = list[:len(list)-1]
	}
}

// allowed refuses a collapse that would fold a triangle over, take away a locked edge, or leave nothing.
func (s *Simplifier) allowed(v, target uint32, ring []wedge) bool {
	const leastCosine = 0.2
	from, to := s.vertices[v].at, &s.vertices[target]
	dying := 0
	for _, w := range ring {
		if w.touches(target) {
			dying++
			if to.flags&locked != 0 && s.losesLockedEdge(w, target, ring) {
				return false
			}
			continue
		}
		a := s.vertices[w.after].at
		base := s.vertices[w.before].at.sub(a)
		was, now := base.cross(from.sub(a)), base.cross(to.at.sub(a))
		agreement, size := was.dot(now), was.dot(was)
		if size > 0 && (agreement <= 0 || agreement*agreement < leastCosine*leastCosine*size*now.dot(now)) {
			return false
		}
	}
	return dying < s.live
}

// losesLockedEdge reports whether a dying triangle joins the locked target to
// another locked vertex, with no triangle to take its place on that edge.
func (s *Simplifier) losesLockedEdge(dying wedge, target uint32, ring []wedge) bool {
	third := dying.after + dying.before - target
	return s.vertices[third].flags&locked != 0 && !slices.ContainsFunc(ring, func(w wedge) bool {
		return !w.touches(target) && (w.after == dying.before || w.before == dying.after)
	})
}

func (s *Simplifier) collapse(v, target uint32, ring []wedge) {
	from, to := &s.vertices[v], &s.vertices[target]
	to.error.absorb(&from.error, to.at.sub(from.at))
	to.flags |= from.flags & open
	from.first = none
	s.accept()
	for _, w := range ring {
		if w.touches(target) {
			s.removeTriangle(w.corner.triangle())
		} else {
			t := &s.triangles[w.corner.triangle()]
			t.vertices[w.corner.slot()], t.next[w.corner.slot()], to.first = target, to.first, w.corner
		}
		s.wake(w.after)
		if from.flags&open != 0 {
			s.wake(w.before)
		}
	}
}

// wake gives a blocked vertex another try.
func (s *Simplifier) wake(v uint32) {
	if at := &s.vertices[v]; at.flags&(blocked|locked) == blocked {
		at.flags &^= blocked
		at.bucket = s.queue.push(v, 0)
	}
}
