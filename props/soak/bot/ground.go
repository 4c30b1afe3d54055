package bot

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
)

// castOffset is how far above a surface a cast starts, so that it does not meet that surface.
const castOffset = 0.02

func (b *Bot) inPlay(p geom.Vec3) bool {
	if volume := b.world.Config.Soak.Volume; volume != nil {
		return volume.Contains(p)
	}
	return b.nav.area.Contains(p)
}

// floorless reports whether there is nothing at all to stand on. Pawns then keep their height.
func (b *Bot) floorless() bool { return b.world.Terrain == nil && b.world.Level.Bounds.Empty() }

// offLevel reports whether there is a level, and a pawn stands on the terrain instead.
func (b *Bot) offLevel(feet geom.Vec3) bool {
	return !b.world.Level.Bounds.Empty() && math.Abs(feet.Z-b.ground.TerrainAt(feet.XY())) < castOffset
}

// openAirTo reports whether there is only open air between a pawn's feet and a point above or below them.
func (b *Bot) openAirTo(feet, to geom.Vec3) bool {
	_, owner := b.ground.Cast(nil, raised(feet, castOffset), to)
	return owner == nil && b.inPlay(to) && !(to.Z < b.ground.TerrainAt(to.XY()))
}

// anywhere draws a place to stand: mostly on the level, sometimes on the terrain, and failing both the start.
func (b *Bot) anywhere() geom.Vec3 {
	places := b.nav.FloorPlaces()
	area := b.nav.area
	if len(places) == 0 || b.world.Terrain != nil && b.random.Below(8) == 0 {
		for range 16 {
			at := geom.Vec2{X: b.random.Between(area.Min.X, area.Max.X), Y: b.random.Between(area.Min.Y, area.Max.Y)}
			point := at.WithZ(b.ground.TerrainAt(at))
			if b.floorless() {
				point.Z = min(max(b.world.Start.Z, area.Min.Z), area.Max.Z)
			}
			if b.inPlay(point) {
				return point
			}
		}
	}
	if len(places) == 0 {
		return b.world.Start
	}
	// Streaming goes by height, and most of a level's places may be on its ground.
	if b.chance(0.5) {
		return b.nav.Places[b.nav.atHeight(b.random.Unit())].Feet
	}
	return b.nav.Places[pick(b, places)].Feet
}

func raised(p geom.Vec3, metres float64) geom.Vec3 { return p.XY().WithZ(p.Z + metres) }

// anyHeading draws a unit vector.
func (b *Bot) anyHeading() geom.Vec2 {
	sin, cos := geom.SinCos(b.random.Between(0, 2*math.Pi))
	return geom.Vec2{X: cos, Y: sin}
}
