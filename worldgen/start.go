package worldgen

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/land/terrain"
	"github.com/staffa-sim/staffa/worldgen/internal/level/start"
)

// start returns pawn.start, or else finds a place where a player can stand and move.
func (w *World) start() geom.Vec3 {
	switch {
	case w.Config.Pawn.Start != nil:
		return *w.Config.Pawn.Start
	case w.Floors == nil:
		return w.content.start
	case w.content.startsLowest:
		return w.LowestPerch() // So that tools agree with the start that games read from it.
	}
	if at, found := start.Find(w.startSite()); found {
		return at
	}
	// What floors there are may be too small for the search to meet.
	return w.LowestPerch()
}

func (w *World) startSite() start.Site {
	perches := w.perches()
	avoided := make([]bool, len(w.Level.Actors))
	for _, travel := range w.Travels {
		avoided[travel.Actor] = true
	}
	for i := 0; perches.Ignored != nil && i < len(avoided); i++ {
		avoided[i] = avoided[i] || perches.Ignored(int32(i))
	}
	site := start.Site{
		World: w.World, Marks: w.content.startMarks, Volume: w.Config.Soak.Volume, Country: w.country(),
		Avoided: func(actor int32) bool { return avoided[actor] }, Turned: perches.IsTurned,
	}
	if w.Level.Bounds.Empty() {
		site.Marks = append(slices.Clip(site.Marks), site.Country.Center().XY().WithZ(-components.MaxCoordinate))
	}
	return site
}

// country is the terrain on which a pawn may start: that round the level, or else the middle of the volume, the heightmap or the world.
func (w *World) country() geom.Box {
	const roundLevel, roundOrigin = 4, 64
	heightmap, isHeightmap := w.Terrain.(*terrain.Heightmap)
	switch {
	case !w.Level.Bounds.Empty():
		return w.Level.Bounds.Grow(roundLevel)
	case w.Config.Soak.Volume != nil:
		return *w.Config.Soak.Volume
	case isHeightmap:
		origin, size := heightmap.Origin.WithZ(0), heightmap.Size().WithZ(0)
		return geom.Box{Min: origin.Add(size.Scale(0.25)), Max: origin.Add(size.Scale(0.75))}
	}
	return geom.Box{}.Grow(roundOrigin)
}
