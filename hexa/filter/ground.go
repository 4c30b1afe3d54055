package filter

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa/internal/candidate"
)

// Ground stands each tile on the ground. It refuses those that have none under their
// centre or under any point of their base, and those that would drop too far.
type Ground struct{}

// Apply runs the filter.
func (Ground) Apply(t *candidate.Table) {
	n := t.Len
	xs, ys := meshCenters(t)
	switch {
	case t.Layer.OnFloors():
		for row := range n {
			t.CenterZ[row] = floorPlaneAt(t, row, geom.Vec2{X: xs[row], Y: ys[row]})
		}
	case t.Layer.Smooth != nil:
		t.Layer.Smooth.HeightsAndGradients(xs, ys, t.CenterZ[:n], t.East[:n], t.North[:n])
	default:
		t.Layer.Heights(xs, ys, t.CenterZ[:n])
	}
	copy(t.GroundZ[:n], t.CenterZ[:n])
	if t.Layer.HasCorners {
		settle(t)
	}
	for row, z := range t.GroundZ[:n] {
		if !candidate.Finite(z) {
			t.Refuse(row)
		}
	}
	t.Compact()
}

// meshCenters returns where the centre of each row's mesh is.
func meshCenters(t *candidate.Table) (xs, ys []float64) {
	if !t.Layer.OffCenter {
		return t.X[:t.Len], t.Y[:t.Len]
	}
	xs, ys = t.Scratch.X[:t.Len], t.Scratch.Y[:t.Len]
	for row := range xs {
		at := t.Position(row).Add(t.Turn(row, t.Footing(row).Center))
		xs[row], ys[row] = at.X, at.Y
	}
	return xs, ys
}

// floorPlaneAt returns the height at a point of the plane of a row's floor.
func floorPlaneAt(t *candidate.Table, row int, at geom.Vec2) float64 {
	floor := &t.Storey.Floors[t.Spot[row]]
	return floor.Z + floor.Gradient.Dot(at.Sub(t.Position(row)))
}

// tiltsCorners reports whether grounding needs the slope, and so measures it.
func tiltsCorners(layer *candidate.Layer) bool { return layer.HasCorners && layer.TiltShare > 0 }

// settle lowers each base until none of its points is above the ground. One that drops too far has no ground.
func settle(t *candidate.Table) {
	copy(t.BaseZ[:t.Len], t.CenterZ[:t.Len])
	if tiltsCorners(t.Layer) {
		MeasureSlope(t)
	}
	for point := range 8 {
		lowerTo(t, point)
	}
	for row := range t.Len {
		if t.CenterZ[row]-t.BaseZ[row] > maxDrop(t, row) {
			t.GroundZ[row] = math.NaN()
		}
	}
}

// maxDrop returns how far a row's corners may lower it. By default that is until its top meets the ground.
func maxDrop(t *candidate.Table, row int) float64 {
	const slack = 1e-3 // A mesh with no height may still lie on even ground.
	footing := t.Footing(row)
	if footing.MaxDrop > 0 {
		return footing.MaxDrop
	}
	return max(slack, footing.Height*t.Scale(row)*t.Layer.StretchOf(t.Draws[row]))
}

// lowerTo lowers each row to the ground under one point of its base, if it has that many.
func lowerTo(t *candidate.Table, point int) {
	rows, heights := heightsUnder(t, point)
	for k, row := range rows {
		z := heights[k]
		base := z - rise(t, int(row), point)
		switch {
		case !candidate.Finite(z) || !candidate.Finite(t.GroundZ[row]):
			t.GroundZ[row] = math.NaN()
		case point == 0:
			t.GroundZ[row] = z
			t.BaseZ[row] = base
		default:
			t.GroundZ[row] = min(t.GroundZ[row], z)
			t.BaseZ[row] = min(t.BaseZ[row], base)
		}
	}
}

// heightsUnder returns the rows whose base has a point, and the height of the ground under each.
func heightsUnder(t *candidate.Table, point int) (rows []uint16, heights []float64) {
	s, n := &t.Scratch, 0
	for row := range t.Len {
		points := t.Footing(row).Points
		if point >= len(points) {
			continue
		}
		at := t.Position(row).Add(t.Turn(row, points[point]))
		s.X[n], s.Y[n], s.Rows[n] = at.X, at.Y, uint16(row)
		n++
	}
	if t.Layer.OnFloors() {
		for k, row := range s.Rows[:n] {
			at := geom.Vec2{X: s.X[k], Y: s.Y[k]}
			s.Z[k] = t.Layer.Level.HeightNear(at, floorPlaneAt(t, int(row), at))
		}
	} else if n > 0 {
		t.Layer.Heights(s.X[:n], s.Y[:n], s.Z[:n])
	}
	return s.Rows[:n], s.Z[:n]
}

// rise returns how far the tilt of a row's base puts one of its points above its centre.
func rise(t *candidate.Table, row, point int) float64 {
	if t.Layer.TiltShare == 0 {
		return 0
	}
	footing := t.Footing(row)
	return t.Tilt(row).Dot(t.Turn(row, footing.Points[point].Sub(footing.Center)))
}
