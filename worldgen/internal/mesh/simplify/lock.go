package simplify

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
)

// lockPlanes locks the vertices where the mesh may meet a neighbour's. A floor
// that lies in a plane meets nothing but at its open edges, so the rest of it stays free.
func (s *Simplifier) lockPlanes(cell geom.Box, extent float32) {
	// A cut may miss its plane by the slicer's slack, and by rounding to float32.
	tolerance := 5e-5 + float64(float64(extent)*0x1p-22)
	planesAt := func(v uint32) (planes uint8) {
		p := &s.sources[v]
		for i, distance := range [6]float64{
			float64(p[0]) - cell.Min.X, float64(p[1]) - cell.Min.Y, float64(p[2]) - cell.Min.Z,
			float64(p[0]) - cell.Max.X, float64(p[1]) - cell.Max.Y, float64(p[2]) - cell.Max.Z,
		} {
			if math.Abs(distance) <= tolerance {
				planes |= 1 << i
			}
		}
		return planes
	}
	for i := range s.vertices {
		v := &s.vertices[i]
		planes := planesAt(uint32(i))
		if planes != 0 && v.flags&open == 0 {
			for _, w := range s.gather(uint32(i)) {
				planes &^= planesAt(w.after) & planesAt(w.before)
			}
		}
		if planes != 0 {
			v.flags |= locked
		}
	}
}
