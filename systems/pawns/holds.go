package pawns

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/band"
	"github.com/staffa-sim/staffa/internal/resource"
	"github.com/staffa-sim/staffa/systems/streaming"
)

// Holds releases each teleported pawn once its Full band is solid and its preload band is in memory.
type Holds struct {
	run      *resource.Run
	events   *resource.Events
	stream   *streaming.Stream
	cells    *streaming.Cells
	activity *Activity
	pawns    index
}

// NewHolds finds its resources in a store.
func NewHolds(store *ecs.World) *Holds {
	return &Holds{
		run:      ecs.GetResource[resource.Run](store),
		events:   ecs.GetResource[resource.Events](store),
		stream:   ecs.GetResource[streaming.Stream](store),
		cells:    ecs.GetResource[streaming.Cells](store),
		activity: ecs.GetResource[Activity](store),
		pawns:    newIndex(store),
	}
}

// Step runs it.
func (s *Holds) Step() {
	s.activity.Holding = false
	for p := range s.pawns.all() {
		// A game's system may have moved the pawn since the cells were chosen.
		cellsChosen := p.displacedIn != s.stream.Updates
		if p.Held && !p.HeldForFloor && cellsChosen && s.isReady(p.Cell) {
			s.events.Emit(p.release(s.run))
			s.stream.CheckPawns = true
		}
		if p.Held {
			s.activity.Holding = true
		}
	}
}

// isReady reports whether a pawn in a cell has what it was held for. Without the preloads
// it could step off and outrun one, and even a proved world would need the guard.
func (s *Holds) isReady(center components.CellID) bool {
	settings := &s.run.Settings
	if !settings.HoldOnTeleport {
		return true
	}
	return s.all(center, settings.Full, isSolid) &&
		s.all(center, settings.Full, s.isLoaded) &&
		s.all(center, settings.Preload, s.isLoaded)
}

func (s *Holds) all(center components.CellID, b components.Band, ready func(*components.Cell) bool) bool {
	reach := band.ReachOf(b)
	all := true
	s.cells.Reaching(center, &reach, func(c *components.Cell) { all = all && ready(c) })
	return all
}

// isSolid passes over a cell that a budget or a force keeps from being Full, since waiting would not change it.
func isSolid(c *components.Cell) bool { return c.Visible || c.Want != components.ShowFull }

// isLoaded covers what a cell depends on too.
func (s *Holds) isLoaded(c *components.Cell) bool {
	for _, i := range c.Info.Dependencies {
		if isAwaited(s.cells.Authored(i)) {
			return false
		}
	}
	return !isAwaited(c)
}

// isAwaited is false for a cell that a budget keeps out, and for one that has failed to load.
func isAwaited(c *components.Cell) bool {
	return c.Full.Wanted && c.Full.State != components.PackageResident && c.Full.Failures == 0
}
