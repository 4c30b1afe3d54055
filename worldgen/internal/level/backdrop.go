package level

import (
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/role"
)

// Backdrop is the kind of warning for an actor that is taken for a sky.
const Backdrop = "backdrop"

const (
	maxBackdrops  = 8   // A sky, its clouds, and so on.
	leastBackdrop = 100 // Metres across. A smaller shell is a room.
	backdropRatio = 5   // How many times wider than the level it is, at least.
	standingGap   = 2   // Metres. A shell that is this near under the level is its floor.
)

func extent(box geom.Box) float64 {
	size := box.Size()
	return max(size.X, size.Y, size.Z)
}

// findBackdrops takes the collision from shells that enclose a level far smaller than themselves, and measures what is left.
func (r *resolver) findBackdrops() {
	var largest []*Actor // Largest first.
	r.Bounds = geom.EmptyBox()
	for i := range r.Actors {
		a := &r.Actors[i]
		if !a.Substantial() {
			continue
		}
		if size := extent(a.Bounds); size >= leastBackdrop && a.mayBeBackdrop() {
			place := 0
			for place < len(largest) && extent(largest[place].Bounds) >= size {
				place++
			}
			largest = slices.Insert(largest, place, a)
			if len(largest) <= maxBackdrops {
				continue
			}
			a, largest = largest[maxBackdrops], largest[:maxBackdrops]
		}
		r.Bounds = r.Bounds.Union(a.Bounds)
	}
	// The smallest joins the level, until all that are left enclose it.
	for slices.ContainsFunc(largest, func(a *Actor) bool { return r.Bounds.Empty() || !encloses(a, r.Bounds) }) {
		r.Bounds, largest = r.Bounds.Union(largest[len(largest)-1].Bounds), largest[:len(largest)-1]
	}
	for _, a := range largest {
		a.Backdrop, a.Collides = true, false
		r.count(role.Backdrop, 1)
		if !a.solidSaid {
			r.Warnings = append(r.Warnings, components.Warning{Kind: Backdrop, Actor: a.Name, Message: fmt.Sprintf(
				"is %.5g m across and faces in on a level of %.5g m, so it is taken for a sky: persistent, and not solid; set solid to decide",
				extent(a.Bounds), extent(r.Bounds))})
		}
	}
}

// mayBeBackdrop holds unless the file or the user has said that the actor is solid.
func (a *Actor) mayBeBackdrop() bool {
	return a.Mesh != nil && (!a.Solid || !a.solidSaid && a.slot.role.Collision != role.Marked)
}

// encloses looks out from the middle of a level. A dome is open below.
func encloses(a *Actor, level geom.Box) bool {
	reach := 2 * extent(a.Bounds)
	if size := a.Bounds.Size(); min(size.X, size.Y) < backdropRatio*extent(level) || !a.Bounds.Overlaps(level) {
		return false
	}
	scene, eye := geom.NewScene([]geom.Placement{a.Placement()}), level.Center()
	twoSided := !slices.ContainsFunc(a.Mesh.Surfaces, func(s geom.Surface) bool { return s.Material == nil || !s.Material.DoubleSided })
	for _, way := range []geom.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}} {
		way.Z += 0.05 // Clear of the rim of a dome.
		hit, found := scene.Cast(eye, eye.Add(way.Scale(reach)), nil)
		if !found || level.Contains(hit.Point) || !twoSided && hit.Normal.Dot(way) > 0 {
			return false
		}
	}
	_, standsOnIt := scene.Cast(eye.XY().WithZ(level.Max.Z), eye.XY().WithZ(level.Min.Z-standingGap), nil)
	return !standsOnIt
}
