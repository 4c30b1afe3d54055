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
	// Ignored says which actors are out of play.
	Ignored func(actor int32) bool
	// Travels are those of the animated actors, on which no pawn starts.
	Travels []components.Travel
	// Country is the part of the terrain to look at, seen from above.
	Country geom.Box
}

type finder struct {
	Site
	ground floor.Ground
	body   *mover.Mover
	// Both are by actor.
	avoided []bool
	flipped []bool
}

// Find returns the start, or false if it finds no room for the body.
func Find(site Site) (geom.Vec3, bool) {
	f := &finder{Site: site}
	f.ground.Reset(site.World, nil)
	f.body = mover.New(site.World.Body, &f.ground)
	f.flipped = f.ground.Flipped()
	f.avoided = make([]bool, len(site.World.Level.Actors))
	for actor := range f.avoided {
		f.avoided[actor] = site.Ignored(int32(actor))
	}
	for _, travel := range site.Travels {
		f.avoided[travel.Actor] = true
	}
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
		if footing, ok := f.stand(point); ok {
			return footing.Feet, true
		}
	}
	return geom.Vec3{}, false
}

// stand tries the body at a point on a floor.
func (f *finder) stand(at geom.Vec3) (mover.Footing, bool) {
	footing, ok := f.body.Stand(at)
	if !ok || !footing.Centred || !f.inPlay(footing.Feet) {
		return footing, false
	}
	if footing.On == floor.Prop || footing.On != floor.Terrain && f.avoided[f.ground.Owner(footing.On).Actor] {
		return footing, false
	}
	waist := footing.Feet.Add(geom.Vec3{Z: float64(f.body.Height / 2)})
	isFlipped := func(actor int32) bool { return f.flipped[actor] }
	return footing, !f.ground.IsInside(waist, f.World.Level.Bounds, isFlipped)
}

func (s *Site) inPlay(p geom.Vec3) bool { return s.Volume == nil || s.Volume.Contains(p) }

// freeWays counts the directions, of eight, in which the body walks a metre from a footing.
func (f *finder) freeWays(footing mover.Footing) (free int) {
	for i := range 8 {
		sin, cos := geom.SinCos(float64(float64(i) * (math.Pi / 4)))
		body := mover.State{Feet: footing.Feet, Movement: mover.Movement{Planted: true, FloorHeight: footing.FloorHeight}}
		goal := footing.Feet.XY().Add(geom.Vec2{X: cos, Y: sin})
		// Only where it ends matters, and not at what height.
		f.body.WalksTo(&body, goal.WithZ(footing.Feet.Z))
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
			footing, ok := f.stand(point)
			if !ok {
				continue
			}
			if free := f.freeWays(footing); free > mostFree {
				best, found = footing.Feet, true
				mostFree = free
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
