package level

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/worldgen/internal/level/travel"
)

// findTravels bounds the motion of each actor that an animation moves.
func (r *resolver) findTravels() {
	var finder travel.Finder
	for i := range r.Actors {
		a := &r.Actors[i]
		if found, moves := finder.Of(a.slot.node, a.slot.role, a.GPUInstance(), r.frames[a.Container]); moves {
			r.Travels = append(r.Travels, components.Travel{Actor: int32(i), Bounds: found.Bounds, Speeds: found.Speeds})
		}
	}
}
