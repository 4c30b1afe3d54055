package systems

import (
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// voidDepth is how far below the level a fall ends.
const voidDepth = 10

var terrainOwner = components.Owner{Actor: components.NoActor, Cell: components.Persistent}

// ground answers what a pawn touches, whether or not it is loaded.
type ground struct {
	floors      *components.Floors
	terrain     hexa.Ground
	accept      func(placement int) bool
	tickSeconds float64
	walkable    float64 // The least Z of a floor's normal.
	void        float64
	probe       [3]float64 // X, Y and height, kept here so that asking the terrain allocates nothing.
}

func newGround(world *components.World) ground {
	g := ground{floors: world.Floors, terrain: world.Terrain, tickSeconds: 1 / float64(world.TickRate), void: -voidDepth}
	_, g.walkable = geom.SinCos(geom.Radians(world.Body.MaxSlope))
	g.walkable -= 1e-9 // A level floor must pass a slope of 0.
	if bounds := world.Level.Bounds; !bounds.Empty() {
		g.void += bounds.Min.Z
	}
	return g
}

// cast returns the first solid triangle on a segment; with none its owner is nil.
func (g *ground) cast(near *geom.Vicinity, from, to geom.Vec3) (geom.Hit, *components.Owner) {
	if g.floors != nil {
		if hit, ok := near.Cast(g.floors.Scene, from, to, g.accept); ok {
			return hit, &g.floors.Owners[hit.Placement]
		}
	}
	return geom.Hit{}, nil
}

// terrainHeight is NaN where there is none.
func (g *ground) terrainHeight(at geom.Vec3) float64 {
	if g.terrain == nil {
		return math.NaN()
	}
	g.probe[0], g.probe[1] = at.X, at.Y
	g.terrain.Heights(g.probe[0:1], g.probe[1:2], g.probe[2:3])
	return g.probe[2]
}

// isFloor takes the level's geometry while its actor stands where it was authored.
func (s *Sim) isFloor(placement int) bool {
	i := s.world.Floors.Owners[placement].Actor
	return s.actors.records[i].presence != destroyed && !s.actors.moved(i) && s.actors.enabled(i)
}
