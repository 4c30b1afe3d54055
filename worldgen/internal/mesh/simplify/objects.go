package simplify

import (
	"cmp"
	"slices"
)

// Only so many of the largest objects, each of so many triangles, are asked what they hide.
const maxHosts, maxHostTriangles = 32, 256

// object is a connected part of the mesh.
type object struct {
	vertices, triangles []uint32
	low, high           vector
	area, volume        float32
	flags               flags // Those of any of its vertices.
}

func (o *object) size() float32 { return o.high.sub(o.low).length() }

// findObjects also gives the vertices of thin ones less slack, so that a rod or a slab keeps its body.
func (s *Simplifier) findObjects() {
	s.objects = s.objects[:0]
	seen := make([]bool, len(s.vertices))
	vertices, triangles := make([]uint32, 0, len(s.vertices)), make([]uint32, 0, s.live)
	for start := range uint32(len(s.vertices)) {
		if seen[start] {
			continue
		}
		origin := s.vertices[start].at
		o := object{low: origin, high: origin}
		vertices, triangles, seen[start] = append(vertices[len(vertices):], start), triangles[len(triangles):], true
		for i := 0; i < len(vertices); i++ {
			v := &s.vertices[vertices[i]]
			o.low, o.high, o.flags = o.low.least(v.at), o.high.greatest(v.at), o.flags|v.flags
			for _, w := range s.gather(vertices[i]) {
				if !seen[w.after] {
					vertices, seen[w.after] = append(vertices, w.after), true
				}
				if f := &s.faces[w.corner.triangle()]; w.corner.slot() == 0 {
					triangles = append(triangles, w.corner.triangle())
					o.area, o.volume = o.area+float32(f.area/2), o.volume+f.area*f.normal.dot(v.at.sub(origin))/6
				}
			}
		}
		slack := infinity
		if o.flags&open == 0 && o.area > 0 {
			slack = max(o.volume, -o.volume) / o.area // Half of a slab's thickness, or a quarter of a rod's.
		}
		for _, v := range vertices {
			s.vertices[v].slack = slack
		}
		o.vertices, o.triangles = vertices, triangles
		if len(triangles) > 0 {
			s.objects = append(s.objects, o)
		}
	}
	slices.SortStableFunc(s.objects, func(a, b object) int { return cmp.Compare(b.size(), a.size()) })
}

func (s *Simplifier) remove(o *object) {
	for _, t := range o.triangles {
		if !s.triangles[t].dead() {
			s.removeTriangle(t)
		}
	}
	o.triangles = nil
}

// dropHidden removes the objects that lie behind every face of a closed one.
func (s *Simplifier) dropHidden() {
	hosts := 0
	for i := 0; i < len(s.objects) && hosts < maxHosts; i++ {
		host := &s.objects[i]
		if host.flags&open != 0 || host.volume <= 0 || len(host.triangles) == 0 || len(host.triangles) > maxHostTriangles {
			continue
		}
		hosts++
		for k := i + 1; k < len(s.objects); k++ {
			if o := &s.objects[k]; host.low.least(o.low) == host.low && host.high.greatest(o.high) == host.high && s.hides(host, o) {
				s.remove(o)
			}
		}
	}
}

func (s *Simplifier) hides(host, o *object) bool {
	for _, t := range host.triangles {
		normal, corner := s.faces[t].normal, s.vertices[s.triangles[t].vertices[0]].at
		if s.faces[t].area > 0 && slices.ContainsFunc(o.vertices, func(v uint32) bool { return normal.dot(s.vertices[v].at.sub(corner)) > -1.0/weldSteps }) {
			return false
		}
	}
	return true
}

// prune removes objects that are no larger than the bound, smallest first, to reach a target
// that collapses could not. It spares the largest, and those with a locked vertex.
func (s *Simplifier) prune(target int) {
	for i := len(s.objects) - 1; i > 0 && s.live > target && s.objects[i].size() <= s.bound; i-- {
		if o := &s.objects[i]; o.flags&locked == 0 && s.live > s.liveIn(o) {
			s.worst = max(s.worst, o.size())
			s.remove(o)
		}
	}
}

func (s *Simplifier) liveIn(o *object) (count int) {
	for _, t := range o.triangles {
		if !s.triangles[t].dead() {
			count++
		}
	}
	return count
}
