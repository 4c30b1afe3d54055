package clip

import (
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// hull encloses a curve. At any time the curve's transform is a weighted mean of poses,
// and its change in a second is a weighted mean of rates and zero.
//
// That holds because each piece of a curve is a Bézier curve, which never leaves the convex hull of its control points.
type hull struct{ poses, rates []geom.Affine }

const (
	// nearlyParallel is the cosine of 0.1 rad.
	// The quaternions of one piece are no further apart, which keeps its hull tight.
	nearlyParallel = 0.995
	// evenTurn allows for a piece that turns evenly, while its quaternion is taken along a straight line: 0.1 / sin 0.1.
	evenTurn = 1.002
	// leastQuaternion is the length below which a spline's quaternion is rounding error, and names no rotation.
	leastQuaternion = 1e-4
	// tighteningCuts is how often a bent piece is halved, only to tighten its hull.
	tighteningCuts = 3
)

func hullOf(c *Curve) *hull {
	h := &hull{}
	for i, to := range c.Keys {
		h.poses = append(h.poses, c.Property.transform(to.Value))
		if i == 0 || c.Interpolation == Step {
			continue
		}
		from := c.Keys[i-1]
		seconds := to.Time - from.Time
		switch {
		case seconds == 0:
		case c.Interpolation == Cubic:
			leaves := from.Value.plus(from.Out.times(seconds / 3))
			arrives := to.Value.minus(to.In.times(seconds / 3))
			h.addSpline(c.Property, []Value{from.Value, leaves, arrives, to.Value}, seconds, tighteningCuts)
		case c.Property == Rotation:
			h.addTurn(from.Value.unit(), to.Value.unit(), seconds)
		default:
			h.addVectors(c.Property, []Value{from.Value, to.Value}, seconds)
		}
	}
	return h
}

// addTurn adds an even turn between two unit quaternions.
func (h *hull) addTurn(from, to Value, seconds float64) {
	if from.dot(to) < 0 {
		to = to.times(-1)
	}
	if from.dot(to) >= nearlyParallel {
		h.addQuaternions([]Value{from, to}, seconds/evenTurn)
		return
	}
	middle := from.plus(to).unit()
	h.addTurn(from, middle, seconds/2)
	h.addTurn(middle, to, seconds/2)
}

// addSpline adds a cubic Bézier curve, in as many pieces as it needs.
func (h *hull) addSpline(p Property, points []Value, seconds float64, cuts int) {
	if p == Rotation && !slices.ContainsFunc(points, func(q Value) bool { return q.length() > leastQuaternion }) {
		return
	}
	switch {
	case cuts > 0 && isBent(points), p == Rotation && !areNearlyParallel(points):
		first, second := halves(points)
		h.addSpline(p, first, seconds/2, cuts-1)
		h.addSpline(p, second, seconds/2, cuts-1)
	case p == Rotation:
		h.addQuaternions(points, seconds)
	default:
		h.addVectors(p, points, seconds)
	}
}

// isBent reports whether the velocity of a cubic changes by more than a twentieth.
func isBent(points []Value) bool {
	first, middle, last := points[1].minus(points[0]), points[2].minus(points[1]), points[3].minus(points[2])
	return max(first.minus(middle).length(), last.minus(middle).length()) > middle.length()/20
}

func areNearlyParallel(quaternions []Value) bool {
	for i, q := range quaternions {
		for _, r := range quaternions[:i] {
			if q.dot(r) <= nearlyParallel*q.length()*r.length() {
				return false
			}
		}
	}
	return true
}

// halves cuts a Bézier curve in the middle, by de Casteljau's algorithm.
func halves(points []Value) (first, second []Value) {
	second = slices.Clone(points)
	for n := len(points) - 1; n >= 0; n-- {
		first = append(first, second[0])
		for i := range n {
			second[i] = second[i].plus(second[i+1]).times(0.5)
		}
	}
	return first, second
}

// addVectors adds a Bézier curve of translations or scales.
func (h *hull) addVectors(p Property, points []Value, seconds float64) {
	degree := float64(len(points) - 1)
	for i := 1; i < len(points); i++ {
		h.poses = append(h.poses, p.transform(points[i]))
		rate := p.transform(points[i].minus(points[i-1]).times(degree / seconds))
		if p == Translation {
			rate = geom.Affine{Origin: rate.Origin}
		}
		h.rates = append(h.rates, rate)
	}
}

// addQuaternions adds a Bézier curve of quaternions. Each entry of its rotation matrix is a polynomial over the
// quaternion's squared length: a rational Bézier curve, whose weights are positive as the points are nearly parallel.
func (h *hull) addQuaternions(points []Value, seconds float64) {
	x, y, z, w := component(points, 0), component(points, 1), component(points, 2), component(points, 3)
	xx, yy, zz, ww := x.times(x), y.times(y), z.times(z), w.times(w)
	x2, y2, z2 := x.plus(x), y.plus(y), z.plus(z)
	xy, xz, yz, wx, wy, wz := x2.times(y), x2.times(z), y2.times(z), x2.times(w), y2.times(w), z2.times(w)
	weight := ww.plus(xx).plus(yy).plus(zz)
	matrix := [9]polynomial{
		ww.plus(xx).minus(yy).minus(zz), xy.plus(wz), xz.minus(wy),
		xy.minus(wz), ww.minus(xx).plus(yy).minus(zz), yz.plus(wx),
		xz.plus(wy), yz.minus(wx), ww.minus(xx).minus(yy).plus(zz),
	}
	h.poses = appendControlPoints(h.poses, &matrix, weight)

	weightRate := weight.derivative()
	for i, entry := range matrix {
		matrix[i] = entry.derivative().times(weight).minus(entry.times(weightRate))
	}
	h.rates = appendControlPoints(h.rates, &matrix, weight.times(weight).times(polynomial{seconds}))
}

func appendControlPoints(to []geom.Affine, columns *[9]polynomial, weight polynomial) []geom.Affine {
	for i, w := range weight {
		column := func(first int) geom.Vec3 {
			return geom.Vec3{X: columns[first][i] / w, Y: columns[first+1][i] / w, Z: columns[first+2][i] / w}
		}
		to = append(to, geom.Affine{X: column(0), Y: column(3), Z: column(6)})
	}
	return to
}
