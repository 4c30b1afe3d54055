package tiling

import (
	"maps"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// A floor is known by its height in centimetres. Floors are searched for in slabs of height, always
// from a slab's top, so that one cell of a tower costs little and has the bits that the whole has.
const (
	slabFloors = 3200
	// firstFloor keeps the ends of slabs off the round heights that levels are built at.
	firstFloor = 38
	// floorGap is the metres under a surface in which there is no other floor. Two floors therefore never have one height.
	floorGap = 0.011
	// skin is how far above a floor a look up or down starts.
	skin = 0.002
	// tallestSolid is how far up a face that looks down seeks the top of what it is the underside of.
	tallestSolid = 128
)

func floorAt(z float64) int32 { return geom.FloorToInt(float64(z*100) + 0.5) }

func slabOf(z float64) int32 {
	return geom.FloorToInt((float64(floorAt(z)) - firstFloor) / slabFloors)
}

// slabBottom is half a centimetre under a slab.
func slabBottom(slab int32) float64 {
	return float64((float64(float64(slab)*slabFloors) + firstFloor - 1) / 100)
}

// floors is a level as one layer sees it.
type floors struct {
	level *hexa.Level
	bears []bool // By placement: whether the layer may stand on it.
	// solid takes the placements that the layer knows of: those, and all that never move.
	solid func(placement int) bool
	// actors has, by placement, the whole that it is a piece of.
	actors []*solidActor
	top    float64          // Of the highest actor.
	decks  map[int32][]deck // By slab.
	slabs  []int32          // Those with decks, rising.
	cells  map[int32]hexa.Rect
	// height is that of every chunk's origin.
	height float64
}

// deck is a rectangle round what one cell has for the layer to stand on in one slab.
type deck struct {
	cell int32
	area hexa.Rect
}

func newFloors(level *hexa.Level, l *hexa.Layer) *floors {
	f := &floors{level: level, bears: make([]bool, len(level.Pieces)), decks: map[int32][]deck{}, cells: map[int32]hexa.Rect{}}
	f.solid = func(i int) bool { return f.bears[i] || level.Pieces[i].Fixed }
	f.groupByActor()
	decks, all := map[[2]int32]hexa.Rect{}, geom.EmptyBox()
	for i := range level.Pieces {
		piece := &level.Pieces[i]
		if f.bears[i] = l.OnFloors() && !piece.Bounds.Empty() && l.StandsOn(piece); !f.bears[i] {
			continue
		}
		box := piece.Bounds.Grow(floorGap)
		all = all.Union(box)
		cover(f.cells, piece.Cell, box)
		for slab := slabOf(box.Min.Z); slab <= slabOf(box.Max.Z); slab++ {
			cover(decks, [2]int32{slab, piece.Cell}, box)
		}
	}
	for key, area := range decks {
		f.decks[key[0]] = append(f.decks[key[0]], deck{key[1], area})
	}
	if f.slabs = slices.Sorted(maps.Keys(f.decks)); len(f.slabs) > 0 {
		f.height = roundHeight(float64((all.Min.Z + all.Max.Z) / 2))
	}
	return f
}

func cover[K comparable](areas map[K]hexa.Rect, key K, box geom.Box) {
	area := hexa.Rect{Min: box.Min.XY(), Max: box.Max.XY()}
	if old, ok := areas[key]; ok {
		area = rectRound(area.Min, area.Max, old.Min, old.Max)
	}
	areas[key] = area
}

// slabsBetween returns the slabs with decks that reach between two heights.
func (f *floors) slabsBetween(low, high float64) []int32 {
	first, _ := slices.BinarySearch(f.slabs, slabOf(low))
	end, _ := slices.BinarySearch(f.slabs, slabOf(high)+1)
	return f.slabs[first:end]
}

// Footprint returns a rectangle round all that a layer on floors may stand on in a cell, if there is any.
func (p *Pipeline) Footprint(layer int, cell int32) (area hexa.Rect, found bool) {
	area, found = p.layers[layer].floors.cells[cell]
	return area, found
}

// landing is where a tile's pivot meets a floor.
type landing struct {
	z         float64
	gradient  geom.Vec2
	placement int
}

// sheet has at most one floor for each tile of a chunk, so the filters take it as they take terrain.
type sheet struct {
	id    components.Storey
	tiles Mask
	at    [hexa.ChunkSpots]landing
}

// findSheets returns the floors of some tiles in a slab, in some cells or with nil in all. They last until the next call.
func (p *Pipeline) findSheets(layer *rules, tiles *Mask, slab int32, cells []int32) []*sheet {
	p.sheets = p.sheets[:0]
	wanted := func(cell int32) bool { return cells == nil || slices.Contains(cells, cell) }
	var areas []hexa.Rect
	for _, d := range layer.floors.decks[slab] {
		if d.area.Touches(p.area(layer)) && wanted(d.cell) {
			areas = append(areas, d.area)
		}
	}
	if len(areas) == 0 {
		return nil
	}
	p.locate(layer, p.chunk, tiles)
	for i, spot := range p.rows.spot[:p.rows.n] {
		if at := p.rows.position(i); slices.ContainsFunc(areas, func(area hexa.Rect) bool { return area.Contains(at) }) {
			layer.floors.descend(at, slab, wanted, func(cell int32, found landing) { p.land(slab, cell, spot, found) })
		}
	}
	return p.sheets
}

// land puts a floor in the first of its cell's sheets that has none for the tile.
func (p *Pipeline) land(slab, cell int32, spot hexa.Spot, found landing) {
	id := components.Storey{Cell: cell, Sheet: slab * slabFloors}
	for _, s := range p.sheets {
		if s.id == id {
			if !s.tiles.Has(spot) {
				s.tiles.Add(spot)
				s.at[spot] = found
				return
			}
			id.Sheet++
		}
	}
	n := len(p.sheets)
	if p.sheets = slices.Grow(p.sheets, 1)[:n+1]; p.sheets[n] == nil {
		p.sheets[n] = &sheet{}
	}
	s := p.sheets[n]
	s.id, s.tiles, s.at[spot] = id, Mask{}, found
	s.tiles.Add(spot)
}

// descend visits the floors under a point in a slab, from the top.
func (f *floors) descend(at geom.Vec2, slab int32, wanted func(cell int32) bool, visit func(cell int32, found landing)) {
	bottom := slabBottom(slab)
	for top := bottom + slabFloors/100 + floorGap; top > bottom; {
		hit, ok := f.firstFace(at.WithZ(top), at.WithZ(bottom), f.solid)
		if !ok {
			return
		}
		n, cell := hit.Normal, f.level.Pieces[hit.Placement].Cell
		if f.bears[hit.Placement] && math.Abs(n.Z) >= f.level.LeastUp && slabOf(hit.Point.Z) == slab && wanted(cell) && !f.buried(&hit.Hit) {
			visit(cell, landing{hit.Point.Z, geom.Vec2{X: -n.X / n.Z, Y: -n.Y / n.Z}, hit.Placement})
		}
		top = hit.Point.Z - floorGap
	}
}

// look returns the first surface within some metres above a point, or below it if they are negative.
func (f *floors) look(from geom.Vec3, metres float64, accept func(int) bool) (geom.Hit, bool) {
	return f.level.Scene.Cast(from, from.Add(geom.Vec3{Z: metres}), accept)
}

// headroom returns the metres from a point up to the level, or infinity if they are more than a limit.
func (f *floors) headroom(at geom.Vec3, limit float64) float64 {
	from := at.Add(geom.Vec3{Z: skin})
	if f.inside(from) {
		return 0
	}
	if hit, ok := f.look(from, limit, f.solid); ok {
		return hit.Point.Z - at.Z
	}
	return math.Inf(1)
}

// heightNear returns the height of the surface at a point that goes on from a floor, within a step of its plane, or NaN.
func (f *floors) heightNear(at geom.Vec2, expected float64) float64 {
	const step = 0.5
	if hit, ok := f.look(at.WithZ(expected+step), -2*step, f.solid); ok {
		return hit.Point.Z
	}
	return math.NaN()
}
