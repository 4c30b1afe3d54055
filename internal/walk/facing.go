package walk

import (
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// up is the Z of a face's normal on the side that may be a floor.
func (w *worker) up(f *floor.Face) float64 {
	if f.Placement == floor.Prop {
		return 0 // Props are obstacles, and have no places of their own.
	}
	up := f.Normal.Z * float64(w.facing[f.Placement])
	if w.doubleSided[f.Placement] && w.Holds(-up) && w.isThinFloor(f) {
		return -up
	}
	return up
}

func isDoubleSided(mesh *geom.Mesh) bool {
	return slices.ContainsFunc(mesh.Surfaces, func(s geom.Surface) bool {
		return s.Material != nil && s.Material.DoubleSided
	})
}

// isThinFloor tells a floor that is wound downwards from the underside of a solid: some of its back is in the open.
func (w *worker) isThinFloor(f *floor.Face) bool {
	const isThin, isUnderside = 1, 2
	if note := f.Note.Load(); note != 0 {
		return note == isThin
	}
	centre := f.Triangle.Center()
	thin := !w.isUnderSolid(centre)
	// Something may stand on the middle of a large one.
	if f.Triangle.Area() > w.minWidth*w.minWidth {
		for _, corner := range f.Triangle {
			thin = thin || !w.isUnderSolid(centre.Lerp(corner, 0.6))
		}
	}
	if thin {
		f.Note.Store(isThin)
	} else {
		f.Note.Store(isUnderside)
	}
	return thin
}

func (w *worker) isUnderSolid(p geom.Vec3) bool {
	const clearOfIt = 1e-3
	hit, owner := w.ground.Cast(nil, p.Add(geom.Vec3{Z: clearOfIt}), p.Add(geom.Vec3{Z: w.Height}))
	if owner != nil {
		return hit.Normal.Z > 0
	}
	return w.ground.IsInside(p.Add(geom.Vec3{Z: w.waist}), w.World.Level.Bounds, w.isFlipped)
}

func (b *builder) isFlipped(actor int32) bool { return b.flipped[actor] }
