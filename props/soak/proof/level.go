package proof

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/band"
	"github.com/staffa-sim/staffa/internal/glob"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/worldgen"
)

// Level is what the proof needs of a world, apart from its streaming settings and its disk.
// It is made once and can then judge any number of those. It is safe for concurrent use.
type Level struct {
	Envelope Envelope

	level          *components.Level
	mode           components.Mode
	tickSeconds    float64
	radius, height float64 // Of the pawn.
	// solids has a box round each cell's collision in play. It is empty where there is none.
	solids []geom.Box
	sizes
}

// NewLevel measures a world, which must have its floors. Its packages count with the most that any game fetches.
func NewLevel(world *worldgen.World) *Level {
	fetched, err := world.MostFetched(context.Background())
	if err != nil {
		fetched = unbounded(len(world.Level.Cells)) // A soak has asked before, and reported the error.
	}
	return newLevel(world, fetched)
}

// EstimateLevel is a quicker [NewLevel], which goes by the simulated disk's sizes. It serves to
// rank settings and to find the envelope, but what it proves is no verdict.
func EstimateLevel(world *worldgen.World) *Level { return newLevel(world, world.Fetched()) }

// unbounded returns sizes with which no load is proved to end.
func unbounded(cells int) *components.Downloads {
	huge := slices.Repeat([]components.Download{{Bytes: 1 << 40}}, cells)
	return &components.Downloads{Cells: huge, Proxies: huge}
}

func newLevel(world *worldgen.World, fetched *components.Downloads) *Level {
	body := mover.ShapeOf(world.Body)
	solids, all := solidsOf(world)
	return &Level{
		Envelope:    envelopeOf(world, all),
		level:       world.Level,
		mode:        world.Mode,
		tickSeconds: 1 / float64(world.TickRate),
		radius:      body.Radius,
		height:      body.Height,
		solids:      solids,
		sizes:       sizesOf(world.World, fetched),
	}
}

// solidsOf returns a box round each cell's collision, and one round that and what never streams.
// A moving actor counts with its whole travel. What soak.ignore and soak.volume leave out does not count.
func solidsOf(world *worldgen.World) (cells []geom.Box, all geom.Box) {
	cells = slices.Repeat([]geom.Box{geom.EmptyBox()}, len(world.Level.Cells))
	all = geom.EmptyBox()
	if world.Floors == nil {
		return cells, all
	}
	travels := map[int32]geom.Box{}
	for _, travel := range world.Travels {
		travels[travel.Actor] = travel.Bounds
	}
	for i := range world.Level.Animated {
		animated := &world.Level.Animated[i]
		travels[animated.Actor] = animated.Bounds
	}
	playArea := &world.Config.Soak
	for i, placement := range world.Floors.Scene.Placements() {
		owner := world.Floors.Owners[i]
		if glob.MatchID(playArea.Ignore, world.Level.Actors[owner.Actor].Name) {
			continue
		}
		box := placement.Mesh.Bounds(placement.Transform)
		if travel, moves := travels[owner.Actor]; moves {
			box = box.Union(travel)
		}
		if playArea.Volume != nil && !playArea.Volume.Grow(world.Body.Height).Overlaps(box) {
			continue
		}
		all = all.Union(box)
		if owner.Cell != components.Persistent {
			cells[owner.Cell] = cells[owner.Cell].Union(box)
		}
	}
	return cells, all
}

// sizes answers how many cells and bytes there can be in a part of a level.
type sizes struct {
	// held is for the budget of memory, and fetched for the disk.
	held, fetched byteSums
	// whole is the bytes of the level with everything resident, and persistent of what always is.
	whole, persistent int64
	// Other cells depend on this many cells. They can be wanted from anywhere.
	dependencies int64
	// extent is how many cells the level spans along each axis.
	extent band.Offset
	spans  spans
}

// byteSums are sums of one kind of size. What packages share is counted
// for each, since loads that are in flight together each bring their own copy.
type byteSums struct {
	// before[i] is the bytes of the cells before the ith, with their proxies.
	before []int64
	// largest[n] is the bytes of the n largest packages.
	largest []int64
	// dependencies is the bytes of the cells that others depend on.
	dependencies int64
	// spanning[n] is the bytes of the n largest cells that span others, with their proxies.
	spanning []int64
}

func sizesOf(world *components.World, fetched *components.Downloads) sizes {
	level := world.Level
	s := sizes{whole: level.Persistent.Bytes, persistent: level.CellBytes(&level.Persistent)}
	for _, bytes := range level.Assets {
		s.whole += bytes
	}
	var span band.Reach
	needed := map[int32]bool{}
	for i := range level.Cells {
		cell := &level.Cells[i]
		s.whole += cell.Bytes + cell.ProxyBytes
		for _, other := range cell.Dependencies {
			needed[other] = true
		}
		for axis, offset := range band.OffsetOf(cell.ID, level.Cells[0].ID) {
			span.Low[axis] = min(span.Low[axis], offset)
			span.High[axis] = max(span.High[axis], offset)
		}
	}
	s.dependencies = int64(len(needed))
	s.spans = spansOf(level)
	s.held = sumsOf(level, level.InMemory(), needed)
	s.fetched = sumsOf(level, fetched, needed)
	for axis := range 3 {
		s.extent[axis] = span.High[axis] - span.Low[axis] + 1
	}
	return s
}

func sumsOf(level *components.Level, d *components.Downloads, needed map[int32]bool) byteSums {
	s := byteSums{before: []int64{0}}
	var packages, spanning []int64
	for i := range d.Cells {
		data, proxy := d.Alone(d.Cells[i]), d.Alone(d.Proxies[i])
		packages = append(packages, data, proxy)
		s.before = append(s.before, s.before[i]+data+proxy)
		if needed[int32(i)] {
			s.dependencies += data
		}
		if level.Cells[i].Spans() {
			spanning = append(spanning, data+proxy)
		}
	}
	s.largest = sumsOfLargest(packages)
	s.spanning = sumsOfLargest(spanning)
	return s
}

// sumsOfLargest returns the sum of the n largest sizes, for each n from 0.
func sumsOfLargest(sizes []int64) []int64 {
	slices.SortFunc(sizes, func(a, b int64) int { return cmp.Compare(b, a) })
	sums := []int64{0}
	for i, bytes := range sizes {
		sums = append(sums, sums[i]+bytes)
	}
	return sums
}

// widths is how many of the level's cells a band can span along each axis.
func (s *sizes) widths(b components.Band) (widths band.Offset) {
	reach := band.ReachOf(b)
	for axis := range 3 {
		widths[axis] = min(reach.High[axis]-reach.Low[axis]+1, s.extent[axis])
	}
	return widths
}

// cellsIn is the most of the level's cells that a band can hold.
func (l *Level) cellsIn(b components.Band) int64 {
	widths := l.widths(b)
	spanning := l.spans.within(int64(b.Below+b.Above) + 1)
	return min(widths[0]*widths[1]*widths[2]+spanning, int64(len(l.level.Cells)))
}

// bytesWith is the bytes of all that can be in one band together with a cell, wherever the pawn is.
func (l *Level) bytesWith(sums *byteSums, cell *Cell, b components.Band) int64 {
	low, high := l.level.Cells[cell.index].Spanned()
	around, up := int32(2*b.Around), int32(b.Below+b.Above)
	low = components.CellID{X: low.X - around, Y: low.Y - around, Z: low.Z - up}
	high = components.CellID{X: high.X + around, Y: high.Y + around, Z: high.Z + up}
	// Cells may reach into that box from outside it: with whole slices, only those that cover its top.
	reaching := l.spans.deepest
	if l.level.Grid.Width > 0 {
		reaching = l.spans.within(int64(high.Z-low.Z) + 1)
	}
	outside := sums.dependencies + sums.spanning[reaching]
	first := l.seek(cell.index, low.X, low.Y, low.Z)
	end := l.seek(cell.index, high.X+1, high.Y, high.Z)
	if wholeSlices := int64(around) >= max(l.extent[0], l.extent[1])-1; wholeSlices {
		return outside + sums.before[end] - sums.before[first]
	}
	// Cells are sorted by Z, Y and X, so each row of the box is one run of them.
	bytes := outside
	for i := first; i < end; {
		row := l.level.Cells[i].ID
		switch {
		case row.Y < low.Y:
			i = l.seek(i, low.X, low.Y, row.Z)
		case row.Y > high.Y:
			i = l.seek(i, low.X, low.Y, row.Z+1)
		default:
			rowStart := l.seek(i, low.X, row.Y, row.Z)
			rowEnd := l.seek(rowStart, high.X+1, row.Y, row.Z)
			bytes += sums.before[rowEnd] - sums.before[rowStart]
			i = l.seek(rowEnd, low.X, row.Y+1, row.Z)
		}
	}
	return bytes
}

// seek returns the index of the first cell from an id on. It looks outward from
// an index near that, so that its cost does not grow with the level.
func (l *Level) seek(near int, x, y, z int32) int {
	cells, id := l.level.Cells, components.CellID{X: x, Y: y, Z: z}
	low, high := near, near
	for step := 1; low > 0 && cells[low-1].ID.Compare(id) >= 0; step *= 2 {
		low = max(low-step, 0)
	}
	for step := 1; high < len(cells) && cells[high].ID.Compare(id) < 0; step *= 2 {
		high = min(high+step, len(cells))
	}
	return low + sort.Search(high-low, func(i int) bool { return cells[low+i].ID.Compare(id) >= 0 })
}
