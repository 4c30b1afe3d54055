package props

import (
	"maps"
	"slices"

	"github.com/staffa-sim/staffa/components"
)

// actorsMirrored compares the events' account with the entities, and checks
// each actor that a resident cell lacks.
func (c *Checker) actorsMirrored() *Violation {
	for entities, actors := range c.queries.actors.Columns() {
		for i := range actors {
			if c.mirror.entityOf(actors[i].Index, actors[i].Name) != entities[i] {
				return broken(SingleInstance, "actor %q has an entity that no event announced", actors[i].Name)
			}
		}
	}
	if count := c.queries.actors.Count(); count != c.mirror.live {
		return broken(EventsMirror, "the events leave %d actors live, and the store has %d", c.mirror.live, count)
	}
	level := c.kernel.World().Level
	for cell := range c.kernel.ActiveCells() {
		i, ok := level.FindCell(cell.ID)
		if !ok || !cell.Resident {
			continue
		}
		for _, actor := range level.Cells[i].Actors {
			if c.mirror.placed[actor].IsZero() {
				if violation := c.recordHolds(level.Actors[actor].Name, true); violation != nil {
					return violation
				}
			}
		}
	}
	return nil
}

func (c *Checker) sweepAllRecords() *Violation {
	level := c.kernel.World().Level
	homeResident := make([]bool, len(level.Actors))
	for _, actor := range level.Persistent.Actors {
		homeResident[actor] = true
	}
	for i := range level.Cells {
		if cell, _ := c.kernel.Cell(level.Cells[i].ID); cell.Resident {
			for _, actor := range level.Cells[i].Actors {
				homeResident[actor] = true
			}
		}
	}
	for i := range level.Actors {
		if violation := c.recordHolds(level.Actors[i].Name, homeResident[i]); violation != nil {
			return violation
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.mirror.spawned)) {
		if violation := c.recordHolds(name, false); violation != nil {
			return violation
		}
	}
	return nil
}

// recordHolds checks one actor, given whether a cell that it was authored in is resident.
func (c *Checker) recordHolds(name string, homeResident bool) *Violation {
	actor, err := c.kernel.Actor(name)
	if err != nil || actor.Name != name {
		return nil //nolint:nilerr // A load has since taken this spawned actor away.
	}
	if (actor.Moved || actor.Origin == components.Spawned) && !actor.Persistent {
		cell, _ := c.kernel.Cell(actor.Cell)
		homeResident = cell.Resident
	}
	belongs := homeResident && actor.Enabled && actor.Presence != components.Destroyed
	switch {
	case actor.Copies > 1:
		return broken(SingleInstance, "actor %q has %d live copies", name, actor.Copies)
	case belongs != (actor.Copies == 1) || belongs != (actor.Presence == components.Loaded):
		return broken(ActorReturns, "actor %q is %s with %d copies, while its home is resident: %v", name, actor.Presence, actor.Copies, homeResident)
	case actor.PendingRestore && (belongs || actor.Presence == components.Destroyed):
		return broken(ActorReturns, "actor %q is %s, and still waits to be restored", name, actor.Presence)
	}
	return nil
}

func resetAdds(r components.ResetReport) *Violation {
	if sum := r.Restored + r.Respawned + r.Removed + r.PendingRestore + r.Skipped + r.Failed; sum != r.Matched {
		return broken(ResetAdds, "a reset of %q matched %d records and accounted for %d", r.Region, r.Matched, sum)
	}
	return nil
}
