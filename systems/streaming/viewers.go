package streaming

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/band"
	"github.com/staffa-sim/staffa/internal/resource"
)

// Viewers are what streaming follows: the pawns, and a game's own wants.
// Each pawn has a [band.Viewpoint] as a component, which is as of the last update.
type Viewers struct {
	run   *resource.Run
	pawns *ecs.Query2[components.Pawn, band.Viewpoint]
	wants *ecs.Query[components.Want]
}

// NewViewers finds them in a store.
func NewViewers(store *ecs.World) Viewers {
	return Viewers{
		run:   ecs.GetResource[resource.Run](store),
		pawns: ecs.NewQuery2[components.Pawn, band.Viewpoint](store),
		wants: ecs.NewQuery[components.Want](store),
	}
}

func (v *Viewers) viewpointOf(pawn *components.Pawn) band.Viewpoint {
	return band.ViewpointOf(pawn, &v.run.Settings, v.run.World.Level.Grid)
}

// pawnChanged reports whether any pawn would give an update something new.
func (v *Viewers) pawnChanged() bool {
	for pawns, viewpoints := range v.pawns.Columns() {
		for i := range pawns {
			if viewpoints[i] != v.viewpointOf(&pawns[i]) {
				return true
			}
		}
	}
	return false
}

// ofWants yields the bands of each want. They only add to each other, so their order does not matter.
func (v *Viewers) ofWants(yield func(band.View) bool) {
	for _, wants := range v.wants.Columns() {
		for i := range wants {
			if !yield(band.ViewOfWant(&wants[i], &v.run.Settings, v.run.World.Level.Grid)) {
				return
			}
		}
	}
}

// WouldLoad reports whether an update, if there were one now, would want a cell in memory.
func (v *Viewers) WouldLoad(id components.CellID) bool {
	if v.run.World.Mode == components.Visibility {
		return true
	}
	loads := func(view band.View) bool {
		offset := band.OffsetOf(id, view.Cell)
		return view.Full.Wants(&offset, false) || view.Preload.Wants(&offset, false)
	}
	for pawns := range v.pawns.Columns() {
		for i := range pawns {
			if loads(band.ViewOf(v.viewpointOf(&pawns[i]), &v.run.Settings)) {
				return true
			}
		}
	}
	for view := range v.ofWants {
		if loads(view) {
			return true
		}
	}
	return false
}
