// Package start finds where the first pawn stands, in a world that does not say.
//
// It takes a node that is named as a start. Failing that, it samples the floors on a lattice, joins the samples
// between which a body could walk, and looks low on the largest floor, clear of its edges.
// The body itself then tries each place. The lattice widens with the level, so its size is bounded.
package start

import (
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
)

// Site is what decides the start.
type Site struct {
	World *components.World
	// Marks are where the nodes that are named as a start lie, the likeliest first.
	Marks []geom.Vec3
	// Volume is the part of the world that is in play. Nil is everywhere.
	Volume *geom.Box
	// Avoided says which actors not to start on.
	Avoided func(actor int32) bool
	// Turned says which actors are wound the wrong way, so that the backs of their triangles are floors.
	Turned func(actor int32) bool
	// Country is the part of the terrain to look at, seen from above.
	Country geom.Box
}

type finder struct {
	Site
	ground floor.Ground
	body   *mover.Mover
}

// Find returns the start, or false if it finds no room for the body.
func Find(site Site) (geom.Vec3, bool) {
	f := &finder{Site: site}
	f.ground.Reset(site.World, nil)
	f.body = mover.New(site.World.Body, &f.ground)
	for _, mark := range site.Marks {
		if feet, ok := f.standAt(mark); ok {
			return feet, true
		}
	}
	return f.search()
}

// standAt tries the floor under a mark, as engines put one at the feet or at the waist.
// A mark that is itself solid, or sunk, is stood on from above.
func (f *finder) standAt(mark geom.Vec3) (geom.Vec3, bool) {
	const deepest = -components.MaxCoordinate
	for _, above := range [...]float64{f.body.StepHeight, f.body.Height} {
		top := mark.Z + above
		point, _, found := f.ground.Top(mark.XY(), top, deepest)
		if terrain := f.ground.TerrainAt(mark.XY()); terrain > top {
			point, found = mark.XY().WithZ(terrain), true
		}
		if !found {
			continue
		}
		if stance, ok := f.stand(point); ok {
			return stance.Feet, true
		}
	}
	return geom.Vec3{}, false
}

// stand tries the body at a point on a floor.
func (f *finder) stand(at geom.Vec3) (mover.Stance, bool) {
	stance, ok := f.body.Stand(at)
	if !ok || !stance.Firm || !f.inPlay(stance.Feet) {
		return stance, false
	}
	if stance.On != floor.Terrain && f.Avoided(f.ground.Owner(stance.On).Actor) {
		return stance, false
	}
	waist := stance.Feet.Add(geom.Vec3{Z: float64(f.body.Height / 2)})
	return stance, !f.ground.IsInside(waist, f.World.Level.Bounds, f.Turned)
}

func (f *finder) inPlay(p geom.Vec3) bool { return f.Volume == nil || f.Volume.Contains(p) }

// freeWays counts the directions, of eight, in which the body walks a metre from a stance.
func (f *finder) freeWays(stance mover.Stance) (free int) {
	for i := range 8 {
		sin, cos := geom.SinCos(float64(float64(i) * (math.Pi / 4)))
		body := mover.State{Feet: stance.Feet, Gait: mover.Gait{Planted: true, Foothold: stance.Foothold}}
		goal := stance.Feet.XY().Add(geom.Vec2{X: cos, Y: sin})
		// Only where it ends matters, and not at what height.
		f.body.WalksTo(&body, goal.WithZ(stance.Feet.Z))
		if !body.Airborne && body.Feet.XY().Sub(goal).Length() < f.body.Radius/2 {
			free++
		}
	}
	return free
}

// search takes the first of the likely places from which the body walks every way, or else the freest.
func (f *finder) search() (best geom.Vec3, found bool) {
	const floorsTried, placesTried = 8, 24
	l := f.sample()
	floors := l.floors()
	mostFree := -1
	for _, samples := range floors[:min(len(floors), floorsTried)] {
		for _, point := range l.likelyPlaces(samples, placesTried) {
			stance, ok := f.stand(point)
			if !ok {
				continue
			}
			if free := f.freeWays(stance); free > mostFree {
				best, found, mostFree = stance.Feet, true, free
			}
			if mostFree == 8 {
				return best, true
			}
		}
		// A narrow floor that is large is better than a wide one that is small.
		if mostFree >= 2 {
			break
		}
	}
	return best, found
}
