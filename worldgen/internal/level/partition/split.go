package partition

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/worldgen/internal/level"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/slice"
)

// split is a large actor that is cut at the cell planes.
type split struct {
	actor     int32
	proxyOnly bool
	pieces    []piece
	cells     []int32 // Parallel to pieces.
}

// piece is what one cell gets of a split actor.
type piece struct {
	cell components.CellID
	geom.Placement
	colliders []geom.Collider
	lods      []geom.Placement
}

// cutUp cuts an actor's look and, unless only proxies need it, its other forms. The pieces are in the order of cells.
func (c *cutter) cutUp(a *level.Actor, lookOnly bool) (pieces []piece, err error) {
	places := map[[3]int32]int{}
	cut := func(whole geom.Placement, take func(into *piece, part geom.Placement)) {
		if whole.Mesh == nil || err != nil {
			return
		}
		var parts []slice.Piece
		parts, err = slice.Split(whole, c.grid.Height, c.grid.Width)
		for _, part := range parts {
			if _, known := places[part.Cell]; !known {
				places[part.Cell] = len(pieces)
				pieces = append(pieces, piece{
					cell: components.CellID{X: part.Cell[0], Y: part.Cell[1], Z: part.Cell[2]}, Placement: geom.Placement{Transform: *a.Transform},
				})
			}
			take(&pieces[places[part.Cell]], part.Placement)
		}
	}
	cut(a.Placement(), func(into *piece, part geom.Placement) { into.Placement = part })
	if lookOnly {
		return pieces, err
	}
	for _, whole := range a.Colliders() {
		cut(whole.Placement, func(into *piece, part geom.Placement) {
			collider := geom.Collider{Placement: part, Shape: geom.Shape{Kind: geom.ShapeMesh}}
			if part.Mesh == whole.Mesh {
				collider = whole
			}
			into.colliders = append(into.colliders, collider)
		})
	}
	for _, whole := range a.LODs() {
		cut(whole, func(into *piece, part geom.Placement) { into.lods = append(into.lods, part) })
	}
	slices.SortFunc(pieces, func(a, b piece) int { return a.cell.Compare(b.cell) })
	return pieces, err
}

// split cuts the large actors that place has listed.
func (c *cutter) split() error {
	if c.surelyTooManyPieces() {
		return c.tooManyPieces()
	}
	if err := c.checkFragments(); err != nil {
		return err
	}
	var pieces atomic.Int64
	err := parallel.For(c.ctx, c.workers, len(c.splits), func(_, i int) (err error) {
		s := &c.splits[i]
		a := &c.actors[s.actor]
		s.pieces, err = c.cutUp(a, s.proxyOnly)
		if err != nil {
			return fmt.Errorf("actor %q: %w", a.Name, err)
		}
		if pieces.Add(int64(len(s.pieces))) > MaxPieces {
			return c.tooManyPieces()
		}
		return nil
	})
	if err != nil {
		return err
	}
	for i := range c.splits {
		s := &c.splits[i]
		for _, piece := range s.pieces {
			s.cells = append(s.cells, c.cells.number(piece.cell))
		}
		if len(s.pieces) == 0 {
			c.homes[s.actor] = components.Persistent // Its triangles have no area.
		}
	}
	if len(c.cells.ids) > MaxCells {
		return c.tooMany(MaxCells, "cells")
	}
	return nil
}

// checkFragments counts what splitting would add to the level's own triangles. Each copy of a mesh then gets its own.
func (c *cutter) checkFragments() error {
	const wholePerFragment = 8 // By their memory.
	var added atomic.Int64
	var seen sync.Map
	return parallel.For(c.ctx, c.workers, len(c.splits), func(_, i int) error {
		a := &c.actors[c.splits[i].actor]
		for _, form := range formsOf(a.Placement(), a.Colliders(), nil) {
			// One that is past the limit of a mesh is refused later, by name.
			fragments := int64(min(slice.NewFragments(form, c.grid.Height, c.grid.Width), slice.MaxNewFragments))
			if _, isCopy := seen.LoadOrStore(form.Mesh, true); isCopy {
				fragments += int64(form.Mesh.Triangles() / wholePerFragment)
			}
			if added.Add(fragments) > MaxFragments {
				return fmt.Errorf("%w, or choose another partition.large_actors", c.tooMany(MaxFragments, "fragments of split actors"))
			}
		}
		return nil
	})
}

func (c *cutter) tooManyPieces() error { return c.tooMany(MaxPieces, "pieces of split actors") }

// surelyTooManyPieces refuses hopeless settings before anything is cut. It looks
// at triangles only where the actors' boxes leave room for doubt.
func (c *cutter) surelyTooManyPieces() bool {
	var most, fewest float64
	for _, s := range c.splits {
		size := slice.InCells(c.actors[s.actor].Bounds.Size(), c.grid.Height, c.grid.Width)
		most += float64((size.X + 2) * (size.Y + 2) * (size.Z + 2))
	}
	for i := 0; most > MaxPieces && fewest <= MaxPieces && i < len(c.splits); i++ {
		fewest += c.fewestPieces(&c.actors[c.splits[i].actor])
	}
	return fewest > MaxPieces
}

// fewestPieces is how many cells an actor's largest triangle must enter.
func (c *cutter) fewestPieces(a *level.Actor) float64 {
	const largestSection = 1.5 // No plane cuts a unit cube in more than √2.
	fewest := 1.0
	for _, form := range formsOf(a.Placement(), a.Colliders(), nil) {
		for t := range slice.TrianglesInCells(form, c.grid.Height, c.grid.Width) {
			size := t.Bounds().Size()
			fewest = max(fewest, size.X, size.Y, size.Z, t.Area()/largestSection)
		}
	}
	return fewest
}
