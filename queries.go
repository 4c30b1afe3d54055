package staffa

import (
	"iter"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/hexa"
)

// Queries change nothing.

// World returns the world that is running.
func (k *Kernel) World() *components.World { return k.run.World }

// Tick counts the steps so far.
func (k *Kernel) Tick() int64 { return k.run.Tick }

// Streaming returns the streaming settings in force.
func (k *Kernel) Streaming() components.Streaming { return k.run.Settings }

// Disk returns the disk model in force.
func (k *Kernel) Disk() components.Disk { return k.streaming.Disk() }

// Pawns returns the pawns, by name.
func (k *Kernel) Pawns() []components.Pawn {
	k.mustBeOpen()
	pawns := []components.Pawn{}
	for _, e := range k.pawnIndex.ByName {
		pawns = append(pawns, *k.pawnIndex.Get(e))
	}
	return pawns
}

// Pawn returns one pawn; an empty name is the player.
func (k *Kernel) Pawn(name string) (components.Pawn, bool) {
	k.mustBeOpen()
	if e, found := k.pawnIndex.Find(name); found {
		return *k.pawnIndex.Get(e), true
	}
	return components.Pawn{}, false
}

// Cells returns every cell with content, by id.
func (k *Kernel) Cells() []components.CellStatus {
	k.mustBeOpen()
	return k.streaming.Statuses()
}

// Cell returns one cell, if it has content.
func (k *Kernel) Cell(id components.CellID) (components.CellStatus, bool) {
	k.mustBeOpen()
	return k.streaming.Status(id)
}

// Far returns the groups of the far view that a game should have, given those that it has loaded.
// The game loads the ones that it lacks, and frees or abandons any that is not listed. A group that it
// lacks is listed only while no package is loading, so the far view never delays a floor.
func (k *Kernel) Far(loaded []int32) []components.FarGroup {
	k.mustBeOpen()
	return k.streaming.Far(loaded)
}

// ActiveCells yields, by id, the cells that are shown, wanted or changing. Its
// cost does not grow with the level. Send no command while ranging over it.
func (k *Kernel) ActiveCells() iter.Seq[components.CellStatus] {
	k.mustBeOpen()
	return k.streaming.ActiveStatuses
}

// Stats returns streaming's counts.
func (k *Kernel) Stats() components.Stats { return k.streaming.Stats() }

// Actor returns an actor's record. The end of its path is enough where only one actor has it.
func (k *Kernel) Actor(name string) (components.ActorStatus, error) {
	if k.closed {
		return components.ActorStatus{}, errClosed
	}
	return k.actors.Status(name)
}

// ActorByID returns the record with an effective id.
func (k *Kernel) ActorByID(id components.EffectiveID) (components.ActorStatus, error) {
	if k.closed {
		return components.ActorStatus{}, errClosed
	}
	return k.actors.StatusByID(id)
}

// ActorNames yields the name of every actor, loaded or not: the level's in order, and then the spawned ones.
// Send no command while ranging over it.
func (k *Kernel) ActorNames() iter.Seq[string] {
	k.mustBeOpen()
	return k.actors.Names
}

// PoseAt returns where an actor is at any tick, loaded or not, if no command comes before then.
func (k *Kernel) PoseAt(name string, tick int64) (components.Pose, error) {
	if k.closed {
		return components.Pose{}, errClosed
	}
	return k.actors.PoseAt(name, tick)
}

// Poses yields, in no order, each loaded actor that the level has clips for: its index into Level.Actors, and its pose.
// Send no command while ranging over it.
func (k *Kernel) Poses() iter.Seq2[int32, components.Pose] {
	k.mustBeOpen()
	return k.actors.Poses
}

// LastReset returns the report of the latest [components.ResetRegion].
func (k *Kernel) LastReset() components.ResetReport { return k.actors.LastReset }

// Inspect sums up the records, regions, containers and data layers.
func (k *Kernel) Inspect() components.Inspection {
	k.mustBeOpen()
	sum := k.actors.Inspect()
	for _, layer := range k.scatter.Statuses() {
		sum.RemovedTiles += layer.Removed
	}
	return sum
}

// Layers sums up each hex layer.
func (k *Kernel) Layers() []components.LayerStatus {
	k.mustBeOpen()
	return k.scatter.Statuses()
}

// Tiles returns the live tiles of a layer.
func (k *Kernel) Tiles(layer string) ([]components.TileStatus, error) {
	if k.closed {
		return nil, errClosed
	}
	return k.scatter.Tiles(layer)
}

// Bans returns the bans in force.
func (k *Kernel) Bans() []hexa.Ban {
	k.mustBeOpen()
	return k.scatter.Bans()
}

// CheckTiles returns an error if the tile entities, the batches and the maps
// between them disagree, which only a bug can cause.
func (k *Kernel) CheckTiles() error {
	if k.closed {
		return errClosed
	}
	return k.scatter.Check()
}
