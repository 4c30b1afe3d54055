package proxy

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/staffa-sim/staffa/geom"
)

// An overlay is a surface that lies just above another, as a road does on grass or a decal on a wall.
// Each could stay within the bound of its own source and still cross the other, so both get a tighter one.
const (
	leastGap, mostGap = 1e-4, 0.1 // Metres.
	// parallelCosine is that of the angle within which two triangles face the same way.
	parallelCosine = 0.9
	// probes is how many triangles of each surface are tried, to see whether it is an overlay at all.
	probes = 4
)

// limits has, for the surfaces of overlays and what lies under them, how far each vertex may stray.
type limits map[*geom.Surface][]float32

// probe is the middle of a triangle, from which to look for a surface below.
type probe struct {
	placedSurface
	triangle   int
	at, normal geom.Vec3
}

type placedSurface struct {
	*geom.Surface
	transform *geom.Affine
}

func (s placedSurface) triangle(i int) geom.Triangle {
	t := s.transform.Triangle(s.Triangle(i))
	if s.transform.Determinant() < 0 {
		t[1], t[2] = t[2], t[1]
	}
	return t
}

// appendProbes takes at most so many triangles, spread over the surface.
func (s placedSurface) appendProbes(list []probe, most int) []probe {
	count := len(s.Indices) / 3
	taken := min(count, most)
	for k := range taken {
		i := (2*k + 1) * count / (2 * taken)
		t := s.triangle(i)
		list = append(list, probe{s, i, t.Center(), t.Normal()})
	}
	return list
}

// findOverlays returns nil if the parts have none.
func findOverlays(parts []geom.Placement) limits {
	var surfaces []placedSurface
	var several bool // Materials.
	for i := range parts {
		for k := range parts[i].Mesh.Surfaces {
			surfaces = append(surfaces, placedSurface{&parts[i].Mesh.Surfaces[k], &parts[i].Transform})
			several = several || parts[i].Mesh.Surfaces[k].Material != surfaces[0].Material
		}
	}
	if !several {
		return nil
	}
	var samples, all []probe
	for _, s := range surfaces {
		samples = s.appendProbes(samples, probes)
	}
	hits := map[placedSurface]int{}
	lookBelow(samples, surfaces, func(p *probe, _ placedSurface, _ int, _ float64) { hits[p.placedSurface]++ })
	for _, s := range surfaces {
		if 2*hits[s] > min(probes, len(s.Indices)/3) {
			all = s.appendProbes(all, math.MaxInt)
		}
	}
	if len(all) == 0 {
		return nil
	}
	found := limits{}
	lookBelow(all, surfaces, func(p *probe, below placedSurface, triangle int, gap float64) {
		found.tighten(p.Surface, p.triangle, gap)
		found.tighten(below.Surface, triangle, gap)
	})
	return found
}

func (l limits) tighten(s *geom.Surface, triangle int, gap float64) {
	if l[s] == nil {
		l[s] = slices.Repeat([]float32{unlimited}, len(s.Positions))
	}
	for _, v := range s.Indices[3*triangle:][:3] {
		l[s][v] = min(l[s][v], float32(gap/3))
	}
}

var unlimited = float32(math.Inf(1))

// covers reports whether any of a mesh's surfaces has limits.
func (l limits) covers(mesh *geom.Mesh) bool {
	for i := range mesh.Surfaces {
		if l[&mesh.Surfaces[i]] != nil {
			return true
		}
	}
	return false
}

// lookBelow visits each triangle of another material that lies just below a probe, and faces the same way.
func lookBelow(list []probe, surfaces []placedSurface, visit func(p *probe, below placedSurface, triangle int, gap float64)) {
	slices.SortStableFunc(list, func(a, b probe) int { return cmp.Compare(a.at.X, b.at.X) })
	var near []*probe
	for _, s := range surfaces {
		near = near[:0]
		box := s.bounds().Grow(mostGap)
		first := sort.Search(len(list), func(i int) bool { return list[i].at.X >= box.Min.X })
		for i := first; i < len(list) && list[i].at.X <= box.Max.X; i++ {
			if list[i].Material != s.Material && box.Contains(list[i].at) {
				near = append(near, &list[i])
			}
		}
		for i := 0; len(near) > 0 && i < len(s.Indices)/3; i++ {
			t := s.triangle(i)
			box := t.Bounds().Grow(mostGap)
			first := sort.Search(len(near), func(i int) bool { return near[i].at.X >= box.Min.X })
			for _, p := range near[first:] {
				if p.at.X > box.Max.X {
					break
				}
				if !box.Contains(p.at) {
					continue
				}
				if gap, isAbove := p.heightOver(&t); isAbove {
					visit(p, s, i, gap)
				}
			}
		}
	}
}

func (s placedSurface) bounds() geom.Box {
	return (&geom.Mesh{Surfaces: []geom.Surface{*s.Surface}}).Bounds(*s.transform)
}

func (p *probe) heightOver(t *geom.Triangle) (gap float64, isAbove bool) {
	normal := t.Normal()
	gap = p.at.Sub(t[0]).Dot(normal)
	if normal.Dot(p.normal) < parallelCosine || gap < leastGap || gap > mostGap {
		return gap, false
	}
	for i := range t {
		edge := t[(i+1)%3].Sub(t[i])
		if edge.Cross(p.at.Sub(t[i])).Dot(normal) < 0 {
			return gap, false
		}
	}
	return gap, true
}
