package streaming

import (
	"cmp"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/resource"
)

// Evictions chooses the packages to free in this update: those that are neither wanted nor shown, farthest
// first, within max_unloads_per_update. It only marks them, so that their actors can leave before [Requests] frees them.
type Evictions struct {
	run    *resource.Run
	stream *Stream
	cells  *Cells

	unwanted []cellPackage
}

// NewEvictions finds its resources in a store.
func NewEvictions(store *ecs.World) *Evictions {
	return &Evictions{
		run:    ecs.GetResource[resource.Run](store),
		stream: ecs.GetResource[Stream](store),
		cells:  ecs.GetResource[Cells](store),
	}
}

// Step runs it.
func (s *Evictions) Step() {
	s.unwanted = s.unwanted[:0]
	for c := range s.cells.Active() {
		if isSpare(&c.Full) && !c.Visible {
			s.unwanted = append(s.unwanted, fullOf(c))
		}
		if isSpare(&c.Proxy) && !s.cells.Proxy(c).Visible {
			s.unwanted = append(s.unwanted, proxyOf(c))
		}
	}
	evicted := s.stream.withinBudget(s.unwanted, s.run.Settings.MaxUnloadsPerUpdate, byLeastUse)
	for _, p := range evicted {
		p.Evicted = true
		if !p.isProxy {
			s.stream.ResidencyChanged = true
		}
	}
	s.stream.evictionsWait = len(evicted) < len(s.unwanted)
}

func isSpare(p *components.PackageState) bool {
	return !p.Wanted && p.State == components.PackageResident
}

func byLeastUse(a, b cellPackage) int {
	return cmp.Or(falseFirst(a.isProxy, b.isProxy), byNearness(b.cell, a.cell))
}
