package hexa

import (
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/glob"
)

// Surface is what a layer stands on.
type Surface string

// The surfaces. The zero value is Terrain.
const (
	Terrain Surface = "terrain"
	Floors  Surface = "floors" // Every floor of the field's Level.
)

// Level is the solid geometry that layers on floors stand on, and that headroom is measured to.
type Level struct {
	Scene  *geom.Scene
	Pieces []Piece // One for each of the scene's placements.
	// LeastUp is the least Z of a floor's normal.
	LeastUp float64
	// Hash changes with the geometry and its cells, so that a save can tell.
	Hash uint64
}

// Piece is one placement of a [Level].
type Piece struct {
	Actor  string
	Cell   int32 // Its index among the level's cells, or -1 if it never streams.
	Fixed  bool  // The actor is static, takes no part in resets, and is in no data layer.
	Bounds geom.Box
}

// OnFloors reports whether the layer has a candidate on each floor under a tile.
func (l *Layer) OnFloors() bool { return l.Surface == Floors }

// NeedsLevel reports whether the layer reads [Field.Level].
func (l *Layer) NeedsLevel() bool { return l.Enabled && (l.OnFloors() || l.Headroom > 0) }

// StandsOn reports whether the layer's Actors allow the floors of a piece. Where none of them names what to keep to, any fixed piece will do.
func (l *Layer) StandsOn(p *Piece) bool {
	named, narrowed := false, false
	for _, pattern := range l.Actors {
		pattern, off := strings.CutPrefix(pattern, "!")
		matches := glob.MatchID([]string{pattern}, p.Actor)
		if off && matches {
			return false
		}
		named, narrowed = named || matches, narrowed || !off
	}
	return named || p.Fixed && !narrowed
}

func (l *Layer) validateSurface() error {
	switch {
	case !slices.Contains([]Surface{"", Terrain, Floors}, l.Surface):
		return refuse("surface", "is %q; use terrain or floors", l.Surface)
	case len(l.Actors) > 0 && !l.OnFloors():
		return refuse("actors", "is only for a layer on floors; add surface: floors, or remove it")
	}
	return checkNumber("headroom", l.Headroom, 0, MaxCoordinate)
}
