package walk

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

const (
	// targetReach is the most metres, seen from above, between a body and something that it has reached.
	targetReach = 1.5
	// An actor that is leastFloor metres wide, and can be stood on, is reached only so.
	leastFloor = 2
)

// Stand is a spot, and the place or the platform that it is on.
type Stand struct {
	Node int32
	Spot
}

// StandsAt lists where a body has reached a box, the nearest first: beside it or under it, by no more than it jumps,
// and with nothing else in between. Own is the actor that the box is round, if any is.
func (g *Graph) StandsAt(box geom.Box, own int32) []Stand {
	around := box.Grow(targetReach)
	around.Min.Z, around.Max.Z = box.Min.Z-g.Height-g.JumpHeight, box.Max.Z+max(g.waist, floor.Reach+epsilon)
	middle := box.Center()
	var stands []Stand
	try := func(node int32, spot Spot) {
		if !around.Contains(spot.At) || acrossTo(box, spot.At) > targetReach {
			return
		}
		eye := spot.At.Add(geom.Vec3{Z: g.waist})
		sees := func(above float64) bool {
			_, owner := g.ground.Cast(nil, eye, middle.XY().WithZ(box.Max.Z+above))
			return owner == nil || owner.Actor == own
		}
		// A point that is given on a floor may be under it, by as much as the feet of a pawn that stands there.
		const gap = 0.01
		if sees(g.StepHeight) || spot.At.Z > box.Max.Z && sees(floor.Reach+gap) {
			stands = append(stands, Stand{node, spot})
		}
	}
	g.near(around, func(i int32, p *Place) { try(i, Spot{Ground, g.Nearest(p, middle.XY())}) })
	for i := range g.Platforms {
		if p := &g.Platforms[i]; p.home.Overlaps(around) {
			seat := slices.MinFunc(p.Seats, func(a, b geom.Vec3) int { return compareNearness(a, b, middle) })
			try(int32(len(g.Places)+i), Spot{int32(i), seat})
		}
	}
	isElsewhere := func(s Stand) bool { return !g.isOn(s.Spot, own) }
	isFloor := min(box.Size().X, box.Size().Y) >= leastFloor
	if on := slices.DeleteFunc(slices.Clone(stands), isElsewhere); isFloor && len(on) > 0 {
		stands = on
	}
	top := middle.XY().WithZ(box.Max.Z)
	slices.SortStableFunc(stands, func(a, b Stand) int { return compareNearness(a.At, b.At, top) })
	return stands
}

func (g *Graph) isOn(spot Spot, actor int32) bool {
	if spot.Platform != Ground {
		return g.Platforms[spot.Platform].Actor == actor
	}
	reach := geom.Vec3{Z: floor.Reach}
	_, owner := g.ground.Cast(nil, spot.At.Add(reach), spot.At.Sub(reach))
	return owner != nil && owner.Actor == actor
}

func compareNearness(a, b, to geom.Vec3) int {
	return cmp.Compare(rounded(a.Sub(to).Length()), rounded(b.Sub(to).Length()))
}
