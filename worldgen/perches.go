package worldgen

import (
	"iter"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/glob"
	"github.com/staffa-sim/staffa/worldgen/internal/level/perch"
)

// Perch is a place to stand: a solid triangle no steeper than pawn.max_slope, with
// pawn.height of headroom, above the terrain, inside soak.volume and not on soak.ignore.
type Perch struct {
	Point     geom.Vec3 // Its centre.
	Triangle  geom.Triangle
	Placement int // Index into Floors.Owners.
}

// Perches yields every perch, cell by cell.
func (w *World) Perches() iter.Seq[Perch] {
	return func(yield func(Perch) bool) {
		for p := range w.perches().All() {
			if !yield(Perch(p)) {
				return
			}
		}
	}
}

// DrawPerch returns the perch that a random key picks, or false if there is none.
// Cells are about equally likely, and a draw is quick however large the level is.
func (w *World) DrawPerch(key uint64) (Perch, bool) {
	p, ok := w.perches().Draw(key)
	return Perch(p), ok
}

// LowestPerch returns the centre of the lowest perch, or the origin if there is none.
func (w *World) LowestPerch() geom.Vec3 {
	lowest, _ := w.perches().Lowest()
	return lowest.Point
}

// CanPerch reports whether a hit on Floors.Scene meets the terms of a [Perch].
func (w *World) CanPerch(hit geom.Hit) bool { return w.perches().Holds(hit) }

func (w *World) findPerches() *perch.Finder {
	site := perch.Site{Floors: w.Floors, Terrain: w.Terrain, Body: w.Body, Volume: w.Config.Soak.Volume}
	if globs := w.Config.Soak.Ignore; len(globs) > 0 {
		site.Ignored = func(actor int32) bool { return glob.MatchID(globs, w.Level.Actors[actor].Name) }
	}
	return perch.New(site)
}
