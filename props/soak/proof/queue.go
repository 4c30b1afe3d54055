package proof

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// queue says how long a wanted cell can wait for its request.
//
// Each update requests the steady cells first: those of the Full and preload bands of a pawn at
// rest, and dependencies. If no more of them can become wanted in one update than the budget
// allows, none ever waits. Predicted cells come next, nearest first, and proxies delay neither.
type queue struct {
	// steadyWait is 0, or never if a pawn can make steady cells wanted faster than they are requested.
	steadyWait float64
	jammedBy   string // The key under streaming that is then to blame.
	// servesPredictions means that a predicted cell's wait has a bound.
	servesPredictions bool
	// spare is the requests that each update has left for a fall. It is 0 if nothing ever waits.
	spare int64
	// slicesPerUpdate is the most borders between slices that a pawn can cross from one update to the next.
	slicesPerUpdate int
}

func (p *prover) newQueue() queue {
	s, e := p.settings, &p.Envelope
	q := queue{slicesPerUpdate: p.borders(max(e.FallSpeed(e.Bottom), e.Up), p.interval, p.level.Grid.Height)}
	budget := int64(s.MaxLoadsPerUpdate)
	switch {
	case p.bytesMayRunOut() && s.MaxUnloadsPerUpdate > 0:
		// A load that does not fit waits for the unloads.
		q.steadyWait, q.jammedBy = never, UnloadsBudget
	case budget == 0 || budget >= p.cellsIn(s.Unload)+p.dependencies:
		q.servesPredictions = true
	case p.bytesMayRunOut() || budget < p.steadyPerUpdate(q.slicesPerUpdate):
		q.steadyWait, q.jammedBy = never, LoadsBudget
	default:
		// A camera that nods, like a pawn that swerves among XY cells, can ask for other predicted cells again and again.
		q.spare = budget - p.dependencies - int64(s.CameraCells)
		q.servesPredictions = p.level.Grid.Width == 0 && q.spare > 0
	}
	return q
}

// borders is the most that a pawn can cross in some time, along an axis with cells of some size.
func (p *prover) borders(speed, seconds, size float64) int {
	metres := float64(speed*seconds) + p.settings.HysteresisDistance + p.Envelope.Step
	return 1 + int(geom.FloorToInt(metres/size))
}

// steadyBand is a band round the Full and the preload band.
func (p *prover) steadyBand() components.Band {
	return p.settings.Full.Union(p.settings.Preload)
}

// steadyPerUpdate is the most steady cells that can become wanted in one update. Each border that a pawn crosses brings a face of the band.
func (p *prover) steadyPerUpdate(slices int) int64 {
	steady := p.steadyBand()
	widths := p.widths(steady)
	cells := int64(slices) * widths[0] * widths[1]
	if width := p.level.Grid.Width; width > 0 {
		columns := p.borders(p.Envelope.SideSpeed(p.Envelope.Bottom), p.interval, width)
		cells += int64(columns) * (widths[0] + widths[1]) * widths[2]
		cells += p.spans.within(int64(steady.Below+steady.Above) + 1)
	} else {
		rise := int64(p.borders(p.Envelope.Up, p.interval, p.level.Grid.Height))
		cells = max(cells, p.metRising(rise))
	}
	return min(cells, p.cellsIn(steady)) + p.dependencies
}

// fallWait is the longest wait of a cell that was some cells below the pawn when it was last unwanted.
// The steady band had been requested by then. So it waits only for the cells between that band and
// itself, and for those that come into the band from above, should the pawn bob up on its way down.
func (p *prover) fallWait(cells int) float64 {
	if !p.servesPredictions || p.spare == 0 {
		return p.steadyWait
	}
	between := int64(max(cells-p.steadyBand().Below-1, 0))
	// By then it has waited for longer than any fall through the bands could take.
	const mostUpdates = 10_000
	for updates := between/p.spare + 1; updates <= mostUpdates; updates++ {
		if between+p.entriesFromAbove(updates) < updates*p.spare {
			return float64(float64(updates-1) * p.interval)
		}
	}
	return never
}

// entriesFromAbove is the most cells that can come into the top of the steady band, not yet loaded, in some updates.
func (p *prover) entriesFromAbove(updates int64) int64 {
	s, up, height := p.settings, p.Envelope.Up, p.level.Grid.Height
	if s.HysteresisCells > 0 && s.Unload.Above > p.steadyBand().Above {
		// What has just left the band lingers, so pacing at one border brings nothing new.
		return p.metRising(int64(p.borders(up, float64(updates)*p.interval, height)))
	}
	return updates * p.metRising(int64(p.borders(up, p.interval, height)))
}
