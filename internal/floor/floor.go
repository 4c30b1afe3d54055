// Package floor is the one place that decides what counts as a floor: the terrain,
// and either side of a solid triangle that is no steeper than pawn.max_slope,
// wherever its actor
// now is, or on a solid prop. The kernel, the mover, the walk graph and the search for a start all ask it.
package floor

import (
	"cmp"
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// Reach is how far above or below its feet a pawn's floor may be.
const Reach = 0.5

// voidDepth is how far below the level a fall ends.
const voidDepth = 10

// Slope is the least Z of a floor's normal.
type Slope float64

// SlopeOf leaves some slack, so that a ramp built at exactly max_slope is a floor.
func SlopeOf(body *components.Body) Slope {
	_, cos := geom.SinCos(geom.Radians(body.MaxSlope))
	return Slope(cos - 1e-6)
}

// Holds reports whether a face is level enough, given how far up its normal points.
func (s Slope) Holds(up float64) bool { return up >= float64(s) }

// Ground answers what a pawn touches, whether or not it is loaded. It is for one goroutine.
type Ground struct {
	Slope
	movedActors
	animation
	// Props is nil in a world with no solid prop. Copies of a ground share it.
	Props   *Props
	propsIn *geom.Box // Nil is everywhere.
	floors  *components.Floors
	void    float64 // The height at which a fall ends.
	terrain hexa.Ground
	summit  float64 // No terrain is higher.
	present func(actor int32) bool
	accept  func(placement int) bool
	probe   [3]float64 // X, Y and height, kept here so that asking the terrain allocates nothing.
}

// Reset makes g the ground of a world, with the triangles of the actors that are present.
// With a nil present it is the level as authored.
func (g *Ground) Reset(world *components.World, present func(actor int32) bool) {
	*g = Ground{
		Slope:   SlopeOf(&world.Body),
		floors:  world.Floors,
		terrain: world.Terrain,
		summit:  summitOf(world.Terrain),
		present: present,
		void:    -voidDepth,
		Props:   newProps(world),
	}
	if g.Props != nil && g.terrain == nil && world.Level.Bounds.Empty() {
		// With nothing else to stand on, a body stands where the props do.
		g.terrain = cmp.Or[hexa.Ground](world.Field.Ground, levelGround{})
		g.summit = summitOf(g.terrain)
	}
	if bounds := &world.Level.Bounds; !bounds.Empty() {
		g.void += bounds.Min.Z
	}
	if present != nil {
		g.accept = func(placement int) bool {
			actor := g.floors.Owners[placement].Actor
			return present(actor) && g.byActor[actor] == nil
		}
	}
}

// Cast returns the first triangle on a segment, floor or wall; with none its owner
// is nil. A vicinity makes casts near its last one quick, and may be nil.
func (g *Ground) Cast(near *geom.Vicinity, from, to geom.Vec3) (hit geom.Hit, owner *components.Owner) {
	hit, found := g.castLevel(near, from, to)
	if g.Props != nil {
		hit, found = g.castProps(from, to, hit, found)
	}
	if !found {
		return geom.Hit{}, nil
	}
	return hit, g.Owner(int32(hit.Placement))
}

func (g *Ground) castLevel(near *geom.Vicinity, from, to geom.Vec3) (hit geom.Hit, found bool) {
	switch {
	case g.floors == nil:
	case near == nil:
		hit, found = g.floors.Scene.Cast(from, to, g.accept)
	default:
		hit, found = near.Cast(g.floors.Scene, from, to, g.accept)
	}
	if len(g.byActor) > 0 {
		hit, found = g.castMoved(from, to, hit, found)
	}
	return hit, found
}

// IsFloor reports whether a triangle that was hit is a floor.
func (g *Ground) IsFloor(hit *geom.Hit) bool { return g.Holds(math.Abs(hit.Normal.Z)) }

// InVoid reports whether a point is so far below the level that there is nothing left to land on.
func (g *Ground) InVoid(p geom.Vec3) bool { return p.Z < g.void && !(p.Z >= g.TerrainAt(p.XY())) }

// HasTerrain reports whether the world has any.
func (g *Ground) HasTerrain() bool { return g.terrain != nil }

// TerrainHeights is the terrain's [hexa.Ground.Heights]. The world must have terrain.
func (g *Ground) TerrainHeights(xs, ys, out []float64) { g.terrain.Heights(xs, ys, out) }

// summitOf asks a terrain that knows a height which it never passes.
func summitOf(terrain hexa.Ground) float64 {
	switch t := terrain.(type) {
	case nil:
		return math.Inf(-1)
	case interface{ Summit() float64 }:
		return t.Summit()
	}
	return math.Inf(1)
}

// IsAboveTerrain reports whether a height is known to be above all the terrain, so that there is no need to ask that.
func (g *Ground) IsAboveTerrain(z float64) bool { return z > g.summit }

// TerrainAt is the terrain's height. It is NaN where there is none, or a game's own is infinite.
func (g *Ground) TerrainAt(at geom.Vec2) float64 {
	if g.terrain == nil {
		return math.NaN()
	}
	g.probe[0], g.probe[1] = at.X, at.Y
	g.terrain.Heights(g.probe[0:1], g.probe[1:2], g.probe[2:3])
	if math.IsInf(g.probe[2], 0) {
		return math.NaN()
	}
	return g.probe[2]
}

// Top returns the topmost surface between two heights, floor or not. The terrain has no hit.
func (g *Ground) Top(at geom.Vec2, top, bottom float64) (point geom.Vec3, hit *geom.Hit, found bool) {
	terrain := g.TerrainAt(at)
	found = terrain <= top && terrain >= bottom
	if found {
		bottom = terrain
	}
	if hit, owner := g.Cast(nil, at.WithZ(top), at.WithZ(bottom)); owner != nil {
		return hit.Point, &hit, true
	}
	return at.WithZ(terrain), nil, found
}
