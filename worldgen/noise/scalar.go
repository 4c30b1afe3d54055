package noise

import "math"

// This file defines the answer. The kernels repeat its operations in its order,
// and each product is converted so that no compiler fuses it into a sum.

const (
	stretch = -0.211324865405187 // (1/√3 - 1) / 2: from the plane to the square lattice.
	squish  = 0.366025403784439  // (√3 - 1) / 2: and back.
	divisor = 47

	// Adding wrapBias to a whole number leaves it, modulo 256, in the low byte of
	// the sum. Unlike a conversion to int, that is the same everywhere for any size.
	wrapBias = 3 << 51
)

// A cell is two triangles, and each has three regions that differ in which
// vertex outside the triangle is near enough to count. These bits name a region.
const (
	towardsX = 1 << iota // The point is nearer (1, 0) than (0, 1).
	flank                // The outer vertex lies in another cell.
	upper                // The triangle has the corner (1, 1), not (0, 0).
)

// vertex is a lattice point, relative to the origin of a cell.
type vertex struct {
	x, y, squish float64
	i, j         uint8
}

func vertexAt(i, j int) vertex {
	return vertex{float64(i), float64(j), float64(i+j) * squish, uint8(i), uint8(j)}
}

// regions holds the two vertices that count besides (1, 0) and (0, 1).
var regions = [8]struct{ corner, outer vertex }{
	0:                        {vertexAt(0, 0), vertexAt(1, 1)},
	towardsX:                 {vertexAt(0, 0), vertexAt(1, 1)},
	flank:                    {vertexAt(0, 0), vertexAt(-1, 1)},
	flank | towardsX:         {vertexAt(0, 0), vertexAt(1, -1)},
	upper:                    {vertexAt(1, 1), vertexAt(0, 0)},
	upper | towardsX:         {vertexAt(1, 1), vertexAt(0, 0)},
	upper | flank:            {vertexAt(1, 1), vertexAt(0, 2)},
	upper | flank | towardsX: {vertexAt(1, 1), vertexAt(2, 0)},
}

// At returns the noise at a point: a smooth value within about ±0.866, whose
// features are about one unit across.
func (n *Noise) At(x, y float64) float64 {
	stretched := float64((x + y) * stretch)
	u, v := x+stretched, y+stretched
	cellU, cellV := math.Floor(u), math.Floor(v)
	squished := float64((cellU + cellV) * squish)
	dx, dy := x-(cellU+squished), y-(cellV+squished)
	i, j := wrap(cellU), wrap(cellV)

	u, v = u-cellU, v-cellV
	below, above := 1-(u+v), 2-(u+v)
	region := &regions[bit(u > v)*towardsX|
		(bit(below > u)|bit(below > v)|bit(above < u)|bit(above < v))*flank|
		bit(below < 0)*upper]
	c, o := &region.corner, &region.outer

	l := &n.lattice
	sum := 0.0
	sum += l.gradient[l.hash(i+1, j)].contribution(dx-1-squish, dy-squish)
	sum += l.gradient[l.hash(i, j+1)].contribution(dx-squish, dy-1-squish)
	sum += l.gradient[l.hash(i+c.i, j+c.j)].contribution(dx-c.x-c.squish, dy-c.y-c.squish)
	sum += l.gradient[l.hash(i+o.i, j+o.j)].contribution(dx-o.x-o.squish, dy-o.y-o.squish)
	return sum / divisor
}

// contribution returns what a vertex with gradient g adds at an offset from it.
func (g vec) contribution(dx, dy float64) float64 {
	falloff := max(2-float64(dx*dx)-float64(dy*dy), 0)
	falloff *= falloff
	return float64(falloff * falloff * (float64(g.x*dx) + float64(g.y*dy)))
}

func wrap(whole float64) uint8 { return uint8(math.Float64bits(whole + wrapBias)) }

// bit compiles to a flag read, where a branch would be mispredicted.
func bit(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}
