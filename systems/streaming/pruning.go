package streaming

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/resource"
)

// Pruning stops looking at the cells that are at rest. It runs before a game's systems can touch
// those that an update only glanced at, and again after them, so that an update with nothing to do
// changes nothing even if commands come in the middle of it.
type Pruning struct {
	run    *resource.Run
	stream *Stream
	cells  *Cells
}

// NewPruning finds its resources in a store.
func NewPruning(store *ecs.World) *Pruning {
	return &Pruning{
		run:    ecs.GetResource[resource.Run](store),
		stream: ecs.GetResource[Stream](store),
		cells:  ecs.GetResource[Cells](store),
	}
}

// Step runs it.
func (s *Pruning) Step() {
	if s.stream.Updating || s.stream.UpdateNow {
		s.cells.active = slices.DeleteFunc(s.cells.active, s.prune)
	}
}

// prune reports whether it has made a cell inactive. It forgets an empty one, so
// that those which an actor is carried through do not pile up.
func (s *Pruning) prune(entry cellEntry) bool {
	c := s.cells.Get(entry.entity)
	if !s.cells.atRest(c, s.run.World.Mode) {
		return false
	}
	c.Active = false
	c.WantLevel = 0
	if !c.HasContent() {
		s.cells.remove(c)
	}
	return true
}

// atRest means that nothing will happen to a cell until a pawn comes near.
func (x *Cells) atRest(c *components.Cell, mode components.Mode) bool {
	if c.Want != components.ShowNothing || c.Forced != components.ShowNothing || c.DemotedBy != "" {
		return false
	}
	staysLoaded := mode == components.Visibility && c.HasContent()
	rests := func(p *components.PackageState) bool {
		return !p.Wanted && p.State == components.PackageAbsent || staysLoaded && p.State == components.PackageResident
	}
	return rests(&c.Full) && rests(&c.Proxy) && !x.shows(c)
}
