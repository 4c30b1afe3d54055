package walk

import (
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// up is the Z of a facet's normal on the side that may be a floor.
func (w *worker) up(f *floor.Facet) float64 {
	up := f.Normal.Z * float64(w.facing[f.Placement])
	if w.doubleSided[f.Placement] && w.Holds(-up) && w.isSheet(f) {
		return -up
	}
	return up
}

func isDoubleSided(mesh *geom.Mesh) bool {
	return slices.ContainsFunc(mesh.Surfaces, func(s geom.Surface) bool { return s.Material != nil && s.Material.DoubleSided })
}

// isSheet tells a floor that is wound downwards from the underside of a solid: some of its back is in the open.
func (w *worker) isSheet(f *floor.Facet) bool {
	const mostKept = 1 << 16
	sheet, known := w.sheets[f.Triangle]
	if known {
		return sheet
	}
	centre := f.Triangle.Center()
	sheet = !w.isUnderSolid(centre)
	// Something may stand on the middle of a large one.
	if f.Triangle.Area() > w.pitch*w.pitch {
		for _, corner := range f.Triangle {
			sheet = sheet || !w.isUnderSolid(centre.Lerp(corner, 0.6))
		}
	}
	if len(w.sheets) >= mostKept {
		clear(w.sheets)
	}
	w.sheets[f.Triangle] = sheet
	return sheet
}

func (w *worker) isUnderSolid(p geom.Vec3) bool {
	const clearOfIt = 1e-3
	hit, owner := w.ground.Cast(nil, p.Add(geom.Vec3{Z: clearOfIt}), p.Add(geom.Vec3{Z: w.Height}))
	if owner != nil {
		return hit.Normal.Z > 0
	}
	return w.ground.IsInside(p.Add(geom.Vec3{Z: w.waist}), w.World.Level.Bounds, w.isTurned)
}

func (b *builder) isTurned(actor int32) bool { return b.turned[actor] }
