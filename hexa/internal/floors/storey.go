package floors

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// Floor is where a tile's pivot meets the level.
type Floor struct {
	Z         float64
	Gradient  geom.Vec2
	Placement int
}

// Storey has at most one floor of a cell for each tile of a chunk, so the filters take it as they take terrain.
type Storey struct {
	Cell   int32
	Number int32 // It tells the storeys of a cell apart.
	Tiles  hexa.SpotSet
	Floors [hexa.ChunkSpots]Floor // By spot.
}

// Search sorts the floors under the tiles of a chunk, in one slab, into storeys. Use it again, and it reuses them.
type Search struct {
	Storeys []*Storey

	level *Level
	slab  int32
	cells []int32
	areas []hexa.Rect
}

// Start begins a search of an area, in some cells or with nil in all. It reports whether there can be any floor.
func (s *Search) Start(level *Level, area hexa.Rect, slab int32, cells []int32) bool {
	*s = Search{Storeys: s.Storeys[:0], level: level, slab: slab, cells: cells, areas: s.areas[:0]}
	for _, f := range level.bySlab[slab] {
		if f.area.Touches(area) && s.wants(f.cell) {
			s.areas = append(s.areas, f.area)
		}
	}
	return len(s.areas) > 0
}

func (s *Search) wants(cell int32) bool { return s.cells == nil || slices.Contains(s.cells, cell) }

// AddTile finds the floors under a tile's pivot, from the top.
func (s *Search) AddTile(spot hexa.Spot, at geom.Vec2) {
	if !slices.ContainsFunc(s.areas, func(area hexa.Rect) bool { return area.Contains(at) }) {
		return
	}
	l, bottom := s.level, SlabBottom(s.slab)
	for top := bottom + slabCentimetres/100 + Gap; top > bottom; {
		hit, ok := l.firstFace(at.WithZ(top), at.WithZ(bottom), l.solid)
		if !ok {
			return
		}
		n, cell := hit.Normal, l.Pieces[hit.Placement].Cell
		standable := l.bears[hit.Placement] && math.Abs(n.Z) >= l.LeastUp
		if standable && SlabOf(hit.Point.Z) == s.slab && s.wants(cell) && !l.buried(&hit.Hit) {
			storey := s.storeyFor(cell, spot)
			storey.Tiles.Add(spot)
			storey.Floors[spot] = Floor{hit.Point.Z, geom.Vec2{X: -n.X / n.Z, Y: -n.Y / n.Z}, hit.Placement}
		}
		top = hit.Point.Z - Gap
	}
}

// storeyFor returns the first of a cell's storeys that has no floor for a tile, or a new one.
func (s *Search) storeyFor(cell int32, spot hexa.Spot) *Storey {
	number := s.slab * slabCentimetres
	for _, storey := range s.Storeys {
		if storey.Cell != cell {
			continue
		}
		if !storey.Tiles.Has(spot) {
			return storey
		}
		number++
	}
	n := len(s.Storeys)
	s.Storeys = slices.Grow(s.Storeys, 1)[:n+1]
	if s.Storeys[n] == nil {
		s.Storeys[n] = &Storey{}
	}
	added := s.Storeys[n]
	added.Cell, added.Number = cell, number
	added.Tiles = hexa.SpotSet{}
	return added
}
