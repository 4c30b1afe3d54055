package filter

import (
	"math"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/internal/candidate"
)

// applyByEstimate goes by the gradients that smooth terrain gave [Ground]. It measures
// only the rows that are too near a bound for those to say on which side they are.
func (f Slope) applyByEstimate(t *candidate.Table) {
	margin := float64(math.Sqrt2 * t.Layer.Smooth.GradientError(slopeStep, reachOf(t)))
	sure, possible := f.widened(-margin), f.widened(margin)
	doubtful := t.Scratch.Rows[:0]
	for row := range min(t.Len, hexa.ChunkSpots) {
		if !sure.Contains(squaredGradientOf(t, row)) {
			doubtful = append(doubtful, uint16(row))
		}
	}
	if len(doubtful) == 0 {
		return
	}
	measureWithin(t, doubtful, possible)
	for _, row := range doubtful {
		if !f.allowed.Contains(squaredGradientOf(t, int(row))) {
			t.Refuse(int(row))
		}
	}
	t.Compact()
}

// widened moves each bound outwards by a gradient. A low bound of zero stays, as nothing is flatter.
func (f Slope) widened(by float64) hexa.Range {
	low, high := max(math.Sqrt(f.allowed[0])-by, 0), math.Sqrt(f.allowed[1])+by
	if f.allowed[0] == 0 {
		low = 0
	}
	return hexa.Range{low * low, high * math.Abs(high)}
}

// measureWithin is MeasureSlope for those of some rows whose estimate is in a range of squared gradients.
func measureWithin(t *candidate.Table, rows []uint16, within hexa.Range) {
	s, n := &t.Scratch, 0
	xs, ys := meshCenters(t)
	for _, row := range rows {
		if within.Contains(squaredGradientOf(t, int(row))) {
			s.X[n], s.Y[n], s.Measured[n] = xs[row], ys[row], row
			n++
		}
	}
	t.Layer.Heights(stepped(s.Z[:n], s.X[:]), s.Y[:n], s.Heights[:n])
	for k, row := range s.Measured[:n] {
		t.East[row] = float64((s.Heights[k] - t.CenterZ[row]) / slopeStep)
	}
	t.Layer.Heights(s.X[:n], stepped(s.Z[:n], s.Y[:]), s.Heights[:n])
	for k, row := range s.Measured[:n] {
		t.North[row] = float64((s.Heights[k] - t.CenterZ[row]) / slopeStep)
	}
}

// reachOf bounds the coordinates of the centres of a table's meshes.
func reachOf(t *candidate.Table) float64 {
	area := t.Area()
	return max(-area.Min.X, -area.Min.Y, area.Max.X, area.Max.Y) + t.Layer.FarthestCenter
}
