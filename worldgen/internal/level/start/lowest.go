package start

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// LowestTriangle returns the centre of the lowest triangle of floor that has headroom.
//
// Recordings, replays and built folders that store no start began there, so its answer must never change.
// It also serves where the floors are too small for [Find] to meet.
func LowestTriangle(site Site) (lowest geom.Vec3, found bool) {
	if site.World.Floors == nil {
		return lowest, false
	}
	s := newTriangleSearch(site)
	placements := site.World.Floors.Scene.Placements()
	for _, i := range s.lowestFirst() {
		if found && s.bottoms[i] >= lowest.Z {
			break
		}
		placement := &placements[i]
		for k := range placement.Mesh.Surfaces {
			surface := &placement.Mesh.Surfaces[k]
			for n := range len(surface.Indices) / 3 {
				t := placement.Transform.Triangle(surface.Triangle(n))
				centre := t.Center()
				if found && centre.Z >= lowest.Z {
					continue
				}
				if s.ground.Holds(t.Normal().Z*float64(s.facing[i])) && s.hasRoomAt(centre) {
					lowest, found = centre, true
				}
			}
		}
	}
	return lowest, found
}

type triangleSearch struct {
	Site
	ground floor.Ground
	// facing is 1 for a placement whose fronts are floors, -1 for its backs, and 0 if it is out of play.
	facing  []int8
	bottoms []float64 // At or below each placement.
	top     float64   // At or above them all.
}

func newTriangleSearch(site Site) *triangleSearch {
	owners := site.World.Floors.Owners
	s := &triangleSearch{
		Site:    site,
		facing:  make([]int8, len(owners)),
		bottoms: make([]float64, len(owners)),
		top:     geom.EmptyBox().Max.Z,
	}
	s.ground.Reset(site.World, nil)
	flipped := s.ground.Flipped()
	for i, box := range placementBounds(&s.ground) {
		s.bottoms[i] = box.Min.Z
		s.top = max(s.top, box.Max.Z)
		actor := owners[i].Actor
		switch {
		case site.Volume != nil && !site.Volume.Overlaps(box), site.Ignored(actor):
		case flipped[actor]:
			s.facing[i] = -1
		default:
			s.facing[i] = 1
		}
	}
	return s
}

// lowestFirst lists the placements that are in play.
func (s *triangleSearch) lowestFirst() (order []int) {
	for i, facing := range s.facing {
		if facing != 0 {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(s.bottoms[a], s.bottoms[b]), cmp.Compare(a, b))
	})
	return order
}

// hasRoomAt reports whether a point on a floor is in play, above the terrain, and has the body's height above it.
func (s *triangleSearch) hasRoomAt(point geom.Vec3) bool {
	if !s.inPlay(point) || s.ground.TerrainAt(point.XY()) > point.Z+touching {
		return false
	}
	scene := s.World.Floors.Scene
	height := s.World.Body.Height
	feet := point.Add(geom.Vec3{Z: touching})
	above, covered := scene.Cast(feet, feet.XY().WithZ(max(s.top, feet.Z)+1), nil)
	if !covered {
		return true
	}
	if above.Point.Z-point.Z < height {
		return false
	}
	if above.Normal.Z < 0 || s.facing[above.Placement] < 0 {
		return true
	}
	// Under the back of a top and just over the back of a bottom is inside a solid, as where blocks are stacked.
	isSame := func(placement int) bool { return placement == above.Placement }
	below, found := scene.Cast(feet, feet.Sub(geom.Vec3{Z: height}), isSame)
	return !found || below.Normal.Z > 0
}
