package proof

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/band"
	"github.com/staffa-sim/staffa/internal/floor"
)

// gate is a band within which a cell is sure to be wanted.
//
// Prediction counts only for a fall. Sideways and upward a pawn can stand still at an
// update and then leave at top speed, but it needs time to gain the speed of a fall.
type gate struct {
	components.Band
	// A descent stretches the band below as far as edge: by its speed times prediction, or with keepsBelow all the way.
	edge       int
	prediction float64
	keepsBelow bool
	// budget is the key of the budget that has narrowed it, if one has.
	budget string
}

func (p *prover) fullGate() gate {
	s := p.settings
	return gate{Band: s.Full, edge: s.Unload.Below, prediction: s.PredictionSeconds, keepsBelow: s.KeepBelowOnFall}
}

func (p *prover) preloadGate() gate {
	g := p.fullGate()
	g.Band, g.keepsBelow = p.settings.Preload, false
	return g
}

// showGate is the Full band, and one cell more above for a preloaded cell that hangs low.
func (p *prover) showGate(cell *Cell) gate {
	g, preload := p.fullGate(), p.settings.Preload
	preloaded := preload.Above > g.Above && (p.level.Grid.Width == 0 || preload.Around >= g.Around)
	if preloaded && band.HangsLow(&p.level.Cells[cell.index], p.level.Grid, p.height) {
		g.Above++
	}
	return g
}

// loadGates lists bands that lie within the union of the Full and the preload band.
func (p *prover) loadGates(cell *Cell) []gate {
	full := p.fullGate()
	if p.bytesMayRunOut() {
		// Preloads are the first to go.
		return []gate{p.withinBytes(cell, full)}
	}
	preload := p.preloadGate()
	tall := full
	tall.Below = max(full.Below, preload.Below)
	tall.Above = max(full.Above, preload.Above)
	tall.Around = min(full.Around, preload.Around)
	if p.level.Grid.Width == 0 {
		return []gate{tall}
	}
	return []gate{tall, full, preload}
}

// narrowed returns a gate that reaches at most some cells from the pawn.
func (g gate) narrowed(cells int, budget string) gate {
	if cells >= max(g.edge, g.Above, g.Around) {
		return g
	}
	g.Band = components.Band{Below: min(g.Below, cells), Above: min(g.Above, cells), Around: min(g.Around, cells)}
	g.edge, g.budget = min(g.edge, cells), budget
	return g
}

// unnoticed is the fastest that a pawn can descend, some cells above another, without that cell's being wanted.
func (g *gate) unnoticed(cells int, cellHeight float64) float64 {
	speed := never
	if cells > g.edge {
		return speed
	}
	if g.prediction > 0 {
		speed = float64(cells-g.Below) * cellHeight / g.prediction
	}
	if g.keepsBelow {
		speed = min(speed, band.FallSpeed)
	}
	return speed
}

// race returns the closest approach from any side. It fills in the warning and, if the cell must be requested, the queue.
func (p *prover) race(cell *Cell, g gate, requested bool) Race {
	closest := Race{Warning: never}
	consider := func(from Side, warning, queue float64) {
		race := Race{From: from, Warning: warning, Budget: g.budget}
		if requested {
			race.Queue = queue
		}
		if race.Queue == never {
			race.Budget = p.jammedBy
		}
		if warning != never && race.Margin() < closest.Margin() {
			closest = race
		}
	}
	if !p.settings.HoldOnTeleport {
		consider(Teleport, 0, 0)
		return closest
	}
	consider(Below, p.riseWarning(cell, &g), p.steadyWait)
	consider(Beside, p.sideWarning(cell, &g), p.steadyWait)

	if requested && !p.servesPredictions {
		g.edge = g.Below
	}
	// The pawn may have been any number of cells up. From beyond these, it would still be outside the gate at the next update.
	for cells := g.Below + 1; cells <= g.edge+p.slicesPerUpdate; cells++ {
		warning := p.fallWarning(cell, &g, cells)
		if warning == never {
			break
		}
		consider(Above, warning, p.fallWait(cells))
	}
	return closest
}

// fallWarning is for a pawn whose own cell is some cells above. It is infinite if none can get that high.
func (p *prover) fallWarning(cell *Cell, g *gate, cells int) float64 {
	e, height := &p.Envelope, p.level.Grid.Height
	start := float64(float64(int(cell.ID.Z)+cells)*height) - p.settings.HysteresisDistance
	if start > e.Top {
		return never
	}
	touch := cell.Solid.Max.Z + max(floor.Reach, e.Step)
	speed := max(min(g.unnoticed(cells, height), e.freeFallSpeed(start)), e.Down)
	// The streamer knows the speed of the last tick, and the next is faster.
	speed += float64(e.Gravity * p.tickSeconds)
	warning := e.fallTime(speed, max(start-touch, 0))

	fastest := e.deflectedDown(min(speed+float64(e.Gravity*warning), max(e.TerminalSpeed, speed)))
	seconds := floor.LookSeconds(p.tickSeconds)
	seen := cell.Solid.Max.Z + floor.Reach + p.guardLook(fastest) + float64(e.Gravity*seconds*seconds)
	return p.beforeGuard(warning, e.fallTime(speed, max(start-e.Step-seen, 0)))
}

// riseWarning is for a pawn that comes head first from below. It is infinite if none can be that low.
func (p *prover) riseWarning(cell *Cell, g *gate) float64 {
	e := &p.Envelope
	lowest, _ := p.level.Cells[cell.index].Spanned()
	start := float64(float64(int(lowest.Z)-g.Above)*p.level.Grid.Height) + p.settings.HysteresisDistance
	if start < e.Bottom {
		return never
	}
	touch := cell.Solid.Min.Z - p.height
	distance := max(touch-start-e.Step, 0)
	riseAt := func(up float64) float64 { return p.beforeGuard(distance/up, max(distance-p.guardLook(up), 0)/up) }
	warning := riseAt(e.ownUp())
	// A pawn that a lift helps must also cross from there to the collision, or to where the guard sees that.
	side := e.SideSpeed(e.Bottom)
	for i := range e.lifts {
		gap := e.lifts[i].gapTo(cell.Solid) - p.radius - p.guardLook(side)
		warning = min(warning, max(riseAt(e.lifts[i].up), gap/side))
	}
	return warning
}

// guardLook is the most metres that the guard looks up or down for a pawn's speed. After a stair it expects another.
func (p *prover) guardLook(speed float64) float64 {
	stride := float64(speed*p.tickSeconds) + p.Envelope.Step
	return max(float64(speed*floor.LookSeconds(p.tickSeconds)), float64(stride*floor.NextStride))
}

// beforeGuard cuts a warning, so that with a margin of [floor.GuardMargin] the cell is solid before the guard sees it.
// That costs only a slow pawn, for which a stair is a long way. The guard looks after cells have shown, which gives a tick.
func (p *prover) beforeGuard(warning, untilSeen float64) float64 {
	if untilSeen == 0 {
		return min(warning, floor.GuardMargin)
	}
	return min(warning, untilSeen+p.tickSeconds+floor.GuardMargin)
}

// sideWarning is for the nearest of the four sides. It is infinite where cells are whole slices.
func (p *prover) sideWarning(cell *Cell, g *gate) float64 {
	grid := p.level.Grid
	if grid.Width == 0 {
		return never
	}
	low, high := p.level.Cells[cell.index].Spanned()
	box, solid := grid.Box(low).Union(grid.Box(high)), cell.Solid
	inset := min(solid.Min.X-box.Min.X, solid.Min.Y-box.Min.Y, box.Max.X-solid.Max.X, box.Max.Y-solid.Max.Y)
	distance := float64(float64(g.Around)*grid.Width) + inset - p.settings.HysteresisDistance - p.radius
	// A slide is fastest at the lowest that the pawn can be without leaving the gate.
	lowest := box.Min.Z - float64(float64(g.Above+1)*grid.Height) - p.settings.HysteresisDistance
	return max(distance, 0) / p.Envelope.SideSpeed(max(lowest, p.Envelope.Bottom))
}
