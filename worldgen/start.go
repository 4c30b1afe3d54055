package worldgen

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/glob"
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
	case w.content.hasLegacyStart:
		return w.LegacyStart() // So that tools agree with the start that games read from the folder.
	}
	site := w.startSite()
	site.Marks = w.content.startMarks
	if w.Level.Bounds.Empty() {
		middle := site.Country.Center().XY().WithZ(-components.MaxCoordinate)
		site.Marks = append(slices.Clip(site.Marks), middle)
	}
	at, _ := findStart(site)
	return at
}

// StartIn finds a place to stand within a box, as the default start is found in the whole level.
// It reports false if there is none, or the world has no Floors.
func (w *World) StartIn(box geom.Box) (geom.Vec3, bool) {
	if v := w.Config.Soak.Volume; v != nil {
		box.Min = geom.Vec3{X: max(box.Min.X, v.Min.X), Y: max(box.Min.Y, v.Min.Y), Z: max(box.Min.Z, v.Min.Z)}
		box.Max = geom.Vec3{X: min(box.Max.X, v.Max.X), Y: min(box.Max.Y, v.Max.Y), Z: min(box.Max.Z, v.Max.Z)}
	}
	if w.Floors == nil || box.Empty() {
		return geom.Vec3{}, false
	}
	site := w.startSite()
	site.Volume = &box
	return findStart(site)
}

// LegacyStart returns where the first pawn began in a recording, a replay or a built folder that stores no start:
// the centre of the lowest triangle of floor that has headroom, or else the origin.
func (w *World) LegacyStart() geom.Vec3 {
	at, _ := start.LowestTriangle(w.startSite())
	return at
}

func findStart(site start.Site) (geom.Vec3, bool) {
	if at, found := start.Find(site); found {
		return at, true
	}
	// What floors there are may be too small for the search to meet.
	return start.LowestTriangle(site)
}

func (w *World) startSite() start.Site {
	globs := w.Config.Soak.Ignore
	return start.Site{
		World:   w.World,
		Volume:  w.Config.Soak.Volume,
		Country: w.country(),
		Travels: w.Travels,
		Ignored: func(actor int32) bool { return len(globs) > 0 && glob.MatchID(globs, w.Level.Actors[actor].Name) },
	}
}

// country is the terrain on which a pawn may start:
// that round the level, or else the middle of the volume, the heightmap or the world.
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
