package streaming

import (
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/band"
	"github.com/staffa-sim/staffa/internal/resource"
)

// Update decides whether this tick updates streaming, and if so lays the bands round each pawn and want.
type Update struct {
	run        *resource.Run
	pawns      *resource.Pawns
	stream     *Stream
	disk       *Disk
	viewers    Viewers
	viewpoints *ecs.Map[band.Viewpoint]
}

// NewUpdate finds its resources in a store.
func NewUpdate(store *ecs.World) *Update {
	return &Update{
		run:        ecs.GetResource[resource.Run](store),
		pawns:      ecs.GetResource[resource.Pawns](store),
		stream:     ecs.GetResource[Stream](store),
		disk:       ecs.GetResource[Disk](store),
		viewers:    NewViewers(store),
		viewpoints: ecs.NewMap[band.Viewpoint](store),
	}
}

// Step runs it.
func (s *Update) Step() {
	stream := s.stream
	stream.Updating = stream.UpdateNow || s.run.OnUpdateTick() && s.hasWork()
	if !stream.Updating {
		return
	}
	stream.Updates++
	stream.Unbudgeted = stream.Snap
	stream.Snap = false
	stream.UpdateNow = false
	stream.Stale = false
	stream.Unpresented = true
	stream.CheckPawns = true // An override may have changed what the guard waits for.
	s.layBands()
}

// hasWork is true while a load is under way, since one that ends on this very tick gives the update something to do.
func (s *Update) hasWork() bool {
	return s.stream.Stale || len(s.disk.loads) > 0 || s.viewers.pawnChanged()
}

func (s *Update) layBands() {
	views := s.stream.Views[:0]
	for _, e := range s.pawns.ByName {
		viewpoint := s.viewers.viewpointOf(s.pawns.Get(e))
		*s.viewpoints.Get(e) = viewpoint
		views = append(views, band.ViewOf(viewpoint, &s.run.Settings))
	}
	for view := range s.viewers.ofWants {
		views = append(views, view)
	}
	s.stream.Views = views
	s.stream.Crowd.Gather(views, &s.run.Settings, s.run.World.Level.Grid.Width == 0)
}
