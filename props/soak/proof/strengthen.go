package proof

import "github.com/staffa-sim/staffa/components"

const (
	// mostSteps and widestBand end a search that has no answer, as on a disk that is hopelessly slow.
	mostSteps  = 400
	widestBand = 200
)

// Strengthen changes settings, a little at a time, until the proof holds. It only ever widens
// a band, raises a budget or turns a safeguard on. It reports false if that is not enough.
func (l *Level) Strengthen(settings components.Streaming, disk Disk) (components.Streaming, bool) {
	return l.improve(settings, disk, 0, func(s components.Streaming, cell *Cell) (components.Streaming, bool) {
		race := cell.Closest()
		if race.From == Teleport {
			s.HoldOnTeleport = true
			return s, true
		}
		if race.Budget != "" {
			return raised(s, race.Budget), true
		}
		for _, change := range mildChanges {
			tried := s
			change(&tried)
			again := l.newProver(&tried, disk).judge(cell.index)
			if again.Margin() > cell.Margin()+l.tickSeconds {
				return tried, true
			}
		}
		return widened(s, l.raceToWiden(&s, disk, cell))
	})
}

// Widen is [Level.Strengthen] for a margin, by the bands and the request budgets alone.
func (l *Level) Widen(settings components.Streaming, disk Disk, margin float64) (components.Streaming, bool) {
	return l.improve(settings, disk, margin, func(s components.Streaming, cell *Cell) (components.Streaming, bool) {
		race := cell.Closest()
		if race.Queue == never {
			return raised(s, race.Budget), true
		}
		if race.From == Teleport {
			return s, false
		}
		return widened(s, l.raceToWiden(&s, disk, cell))
	})
}

// help returns settings that are better for a cell, if it knows of any.
type help func(components.Streaming, *Cell) (components.Streaming, bool)

// improve helps the tightest cell until it has the margin, and then looks for the next.
func (l *Level) improve(settings components.Streaming, disk Disk, margin float64, step help) (components.Streaming, bool) {
	tightest := l.Prove(&settings, disk).Tightest()
	for range mostSteps {
		if tightest == nil || tightest.Margin() > margin {
			return settings, true
		}
		next, helps := step(settings, tightest)
		if !helps {
			break
		}
		settings = next
		*tightest = l.newProver(&settings, disk).judge(tightest.index)
		if tightest.Margin() > margin {
			tightest = l.Prove(&settings, disk).Tightest()
		}
	}
	return settings, false
}

// mildChanges cost little or no memory while the pawn is at rest.
var mildChanges = []func(*components.Streaming){
	func(s *components.Streaming) { s.UpdateInterval = min(s.UpdateInterval, 0.1) },
	func(s *components.Streaming) { s.MaxLoadsPerUpdate *= 2 },
	func(s *components.Streaming) { s.KeepBelowOnFall = true },
	func(s *components.Streaming) { s.PredictionSeconds = max(s.PredictionSeconds, 1) },
	func(s *components.Streaming) { s.Unload.Below = min(s.Unload.Below+1+s.Unload.Below/8, widestBand) },
	func(s *components.Streaming) { s.MaxLoadsPerUpdate = 0 },
}

// raised returns settings with more of one budget.
func raised(s components.Streaming, budget string) components.Streaming {
	switch budget {
	case LoadsBudget:
		s.MaxLoadsPerUpdate *= 2
	case UnloadsBudget:
		s.MaxUnloadsPerUpdate = 0
	case FullBudget:
		s.MaxFullCells += 1 + s.MaxFullCells/4
	case BytesBudget:
		s.MaxResidentBytes += 1 + s.MaxResidentBytes/4
	}
	return s
}

// raceToWiden is a cell's closest race, unless the Full band ran that one sideways although the preload
// band is wider. The preload band is then too low or too shallow to be of use, and its own race says which.
func (l *Level) raceToWiden(s *components.Streaming, disk Disk, cell *Cell) *Race {
	race := cell.Closest()
	if race.Shows || race.From != Beside || s.Preload.Around <= s.Full.Around {
		return race
	}
	p := l.newProver(s, disk)
	return new(p.race(cell, p.preloadGate(), true))
}

// widened returns settings with a wider band on the side of a race, and the unload edge moved out to suit.
func widened(s components.Streaming, race *Race) (components.Streaming, bool) {
	side := func(b *components.Band) *int {
		switch race.From {
		case Above:
			return &b.Below
		case Below:
			return &b.Above
		default:
			return &b.Around
		}
	}
	cells := side(&s.Full)
	if !race.Shows {
		cells = side(&s.Preload)
		*cells = max(*cells, *side(&s.Full))
	}
	*cells += 1 + *cells/8
	edge := side(&s.Unload)
	*edge = max(*edge, *cells+s.HysteresisCells)
	return s, *cells <= widestBand
}
