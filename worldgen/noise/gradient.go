package noise

import "math"

// GradientBatch is [Noise.SumBatch] that also gives the derivatives of the sum along x and y, for far
// less than two more samples cost. It panics unless the slices have one length, and they must not overlap.
func (n *Noise) GradientBatch(o Octaves, xs, ys, out, alongX, alongY []float64) {
	if len(xs) != len(out) || len(ys) != len(out) || len(alongX) != len(out) || len(alongY) != len(out) {
		panic("noise: xs, ys, out, alongX and alongY must have the same length")
	}
	n.gradientBatch(o, xs, ys, out, alongX, alongY)
}

// gradientFactor scales the sum of the vertices' derivatives. It is the same for
// every octave, as each has twice the frequency of the last and half the weight.
func (o Octaves) gradientFactor() float64 { return o.Frequency / float64(divisor*o.totalWeight()) }

func (n *Noise) gradientPortable(o Octaves, xs, ys, out, alongX, alongY []float64) {
	total, factor := o.totalWeight(), o.gradientFactor()
	for i := range out {
		frequency, weight := o.Frequency, 1.0
		var gradient vec
		sum := n.atWithGradient(float64(xs[i]*frequency), float64(ys[i]*frequency), &gradient)
		for range o.Count - 1 {
			frequency *= 2
			weight *= 0.5
			sum += float64(weight * n.atWithGradient(float64(xs[i]*frequency), float64(ys[i]*frequency), &gradient))
		}
		out[i], alongX[i], alongY[i] = sum/total, factor*gradient.x, factor*gradient.y
	}
}

// atWithGradient is At, step for step, and adds the vertices' derivatives to a gradient.
func (n *Noise) atWithGradient(x, y float64, gradient *vec) float64 {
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

	sum, total := 0.0, *gradient
	for _, at := range [...]*vertex{&vertexAlongX, &vertexAlongY, &region.corner, &region.outer} {
		g := n.lattice.gradient[n.lattice.hash(i+at.i, j+at.j)]
		d := vec{dx - at.x - at.squish, dy - at.y - at.squish}
		falloff := max(2-float64(d.x*d.x)-float64(d.y*d.y), 0)
		slope := float64(g.x*d.x) + float64(g.y*d.y)
		squared := falloff * falloff
		inwards, fourth := falloff*8*squared*slope, squared*squared
		sum += float64(fourth * slope)
		total.x += float64(g.x*fourth) - float64(d.x*inwards)
		total.y += float64(g.y*fourth) - float64(d.y*inwards)
	}
	*gradient = total
	return sum / divisor
}

var vertexAlongX, vertexAlongY = vertexAt(1, 0), vertexAt(0, 1)

// maxCurvature bounds the second derivative of At along any line, for any seed. A test proves it.
const maxCurvature = 9.7

// MaxCurvature bounds the second derivative of the sum along any line, for any seed.
// It says how far an estimate from nearby samples, or from a gradient, can be off.
func (o Octaves) MaxCurvature() float64 {
	// Each octave bends four times as much as the last, at half the weight.
	octaves := math.Ldexp(1, max(o.Count, 1)) - 1
	return maxCurvature * o.Frequency * o.Frequency * octaves / o.totalWeight()
}

// MaxRounding bounds how far a computed sum is from the smooth function that it stands for,
// where neither coordinate is farther from zero than reach.
func (o Octaves) MaxRounding(reach float64) float64 {
	// An offset from a vertex is off by a few roundings of the scaled coordinate, and the lattice's constants
	// have 15 digits. That is under 1e-14 of the coordinate, and the noise is nowhere steeper than 10.
	return float64(1e-13 * (1 + float64(float64(max(o.Count, 1))*math.Abs(o.Frequency)*reach)))
}
