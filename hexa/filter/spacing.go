package filter

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/internal/candidate"
	"github.com/staffa-sim/staffa/hexa/internal/floors"
	"github.com/staffa-sim/staffa/hexa/internal/neighbor"
)

// Spacing keeps a layer's pivots apart. Candidates that are too close are rivals, and a [Contest] decides between them.
//
// A tile's fate depends on the candidates round it. So a contest is held for a block of chunks
// at once, with a margin round it, and the winners are kept for the block's other chunks.
type Spacing struct {
	SpacingWork
	layer      *candidate.Layer
	gap        float64 // Candidates that are nearer are rivals.
	margin     int32   // How many tiles away a candidate can still decide another.
	blockShift int     // A block is 1<<blockShift chunks across.
}

// SpacingWork is what the spacings of all layers work with.
type SpacingWork struct {
	Neighbors Neighbors
	Contest   *Contest
	Winners   *neighbor.Cache[Winners]
	Budget    *neighbor.Budget
	// SmallBlocks wastes more work on margins, so that no one call is long.
	SmallBlocks bool
}

// Survey is what the filters before spacing made of a part.
type Survey struct {
	Passed  hexa.SpotSet
	Refused []Refusal
	Points  []neighbor.Point // On floors, in place of the other two: those that passed.
}

// Refusal is the tiles that one filter refused.
type Refusal struct {
	Reason hexa.Reason
	Tiles  hexa.SpotSet
}

// Winners is the candidates of a part that spacing keeps.
type Winners struct {
	tiles hexa.SpotSet
	ranks []uint64 // On floors, in place of the tiles. They are sorted.
}

// NewSpacing returns the filter of a layer that has a spacing.
func NewSpacing(layer *candidate.Layer, work SpacingWork) *Spacing {
	// Jittered pivots stay apart once an export has rounded them. Those on a lattice may be exactly the spacing apart.
	gap := layer.Spacing + min(0.002, float64(layer.Spacing/1000))
	if layer.Reach() == 0 {
		gap = layer.Spacing - min(1e-7, float64(layer.Spacing/1000))
	}
	step, _, _ := layer.Grid().Steps()
	margin := int32(math.Ceil((float64((2*hexa.SpacingRounds-1)*gap) + float64(2*layer.Reach())) / step))

	blockTiles := int(margin)
	if !work.SmallBlocks && !layer.OnFloors() {
		blockTiles *= 8
	}
	blockShift := min(bits.Len(uint((blockTiles-1)/layer.Grid().ChunkSide())), 3)
	return &Spacing{work, layer, gap, margin, blockShift}
}

// Apply runs the filter on a storey.
func (f *Spacing) Apply(t *candidate.Table) {
	part := neighbor.Part{Layer: f.layer.Index, Chunk: t.Chunk, Slab: floors.SlabOf(t.Foot(0).Z)}
	kept := f.winnersOf(part, nil).ranks
	for row := range t.Len {
		if _, found := slices.BinarySearch(kept, neighbor.PointOf(t, row).Rank); !found {
			t.Refuse(row)
		}
	}
	t.Compact()
}

// Kept is the filter on the terrain. It returns the tiles of a chunk that pass every filter up to spacing.
func (f *Spacing) Kept(chunk hexa.Tile, scratch *candidate.Table) hexa.SpotSet {
	return f.winnersOf(neighbor.Part{Layer: f.layer.Index, Chunk: chunk}, scratch).tiles
}

// winnersOf needs a scratch table only on the terrain.
func (f *Spacing) winnersOf(part neighbor.Part, scratch *candidate.Table) *Winners {
	if known := f.Winners.Get(part); known != nil {
		return known
	}
	f.Budget.Check()
	defer f.Budget.Spend()

	grid, shift := f.layer.Grid(), f.blockShift
	side := int32(1) << shift
	corner := hexa.Tile{Q: part.Chunk.Q >> shift << shift, R: part.Chunk.R >> shift << shift}
	first, _ := grid.ChunkCorners(corner)
	_, last := grid.ChunkCorners(hexa.Tile{Q: corner.Q + side - 1, R: corner.R + side - 1})
	f.holdContest(first, last, part.Slab, scratch)

	block := make([]Winners, side*side)
	inBlock := func(chunk hexa.Tile) *Winners { return &block[(chunk.Q-corner.Q)*side+chunk.R-corner.R] }
	for i := range f.Contest.kept {
		kept := &f.Contest.kept[i]
		if !kept.Between(first, last) {
			continue
		}
		chunk, spot := grid.Locate(kept.Tile(first))
		winners := inBlock(chunk)
		if !f.layer.OnFloors() {
			winners.tiles.Add(spot)
		} else if floors.SlabOf(kept.Z) == part.Slab {
			winners.ranks = append(winners.ranks, kept.Rank)
		}
	}
	for i := range side * side {
		other := part
		other.Chunk = hexa.Tile{Q: corner.Q + i/side, R: corner.R + i%side}
		slices.Sort(block[i].ranks)
		f.Winners.Put(other, &block[i], 8*len(block[i].ranks))
	}
	return inBlock(part.Chunk)
}

// holdContest holds one that is right for the tiles from first to last, and on floors for a slab and a gap round it.
func (f *Spacing) holdContest(first, last hexa.Tile, slab int32, scratch *candidate.Table) {
	first = hexa.Tile{Q: first.Q - f.margin, R: first.R - f.margin}
	last = hexa.Tile{Q: last.Q + f.margin, R: last.R + f.margin}
	from, _ := f.layer.Grid().Locate(first)
	to, _ := f.layer.Grid().Locate(last)
	f.Contest.undecided = f.Contest.undecided[:0]
	for r := from.R; r <= to.R; r++ {
		for q := from.Q; q <= to.Q; q++ {
			part := neighbor.Part{Layer: f.layer.Index, Chunk: hexa.Tile{Q: q, R: r}, Slab: slab}
			if f.layer.OnFloors() {
				f.enterFloors(part, first, last)
			} else {
				f.enterTerrain(part, first, last, scratch)
			}
		}
	}
	f.Contest.decide(f.gap, f.layer.OnFloors())
}

// enterTerrain adds the candidates of a part, from one tile to another, to the contest.
func (f *Spacing) enterTerrain(part neighbor.Part, first, last hexa.Tile, t *candidate.Table) {
	tiles := f.Neighbors.Survey(part).Passed.And(f.layer.Grid().SpotsBetween(part.Chunk, first, last))
	t.Start(f.layer, part.Chunk, &tiles)
	t.Locate()
	points := f.Contest.undecided
	for row, spot := range t.Spots() {
		rank := neighbor.Rank(t.Draws[row], t.First.Plus(spot))
		points = append(points, neighbor.Point{Vec3: geom.Vec3{X: t.X[row], Y: t.Y[row]}, Rank: rank})
	}
	f.Contest.undecided = points
}

// enterFloors does the same on floors, where it also takes those that are near the slab.
func (f *Spacing) enterFloors(part neighbor.Part, first, last hexa.Tile) {
	reach := float64(2*hexa.SpacingRounds*f.gap) + floors.Gap
	low, high := floors.SlabBottom(part.Slab)-reach, floors.SlabBottom(part.Slab+1)+reach
	for _, slab := range f.layer.Level.SlabsBetween(low, high) {
		part.Slab = slab
		for _, point := range f.Neighbors.Survey(part).Points {
			if point.Z >= low && point.Z <= high && point.Between(first, last) {
				f.Contest.undecided = append(f.Contest.undecided, point)
			}
		}
	}
}

// Rivals returns the rivals of a table's only row that spacing kept or, if the rounds ran
// out first, those that were still undecided. The nearest comes first. It spoils the table.
func (f *Spacing) Rivals(t *candidate.Table) (rivals []*hexa.Neighbor) {
	tile, at := t.Tile(0), t.Foot(0)
	if !f.layer.OnFloors() {
		at.Z = 0
	}
	step, _, _ := f.layer.Grid().Steps()
	n := int32((f.gap+float64(2*f.layer.Reach()))/step) + 1
	first, last := hexa.Tile{Q: tile.Q - n, R: tile.R - n}, hexa.Tile{Q: tile.Q + n, R: tile.R + n}
	f.holdContest(first, last, floors.SlabOf(at.Z), t)

	for _, points := range [][]neighbor.Point{f.Contest.kept, f.Contest.lastRound} {
		for i := range points {
			squared := points[i].SquaredDistance(at)
			if squared < float64(f.gap*f.gap) && points[i].Vec3 != at {
				rivals = append(rivals, points[i].Describe(f.layer.Layer, tile, squared))
			}
		}
		if len(rivals) > 0 {
			break
		}
	}
	slices.SortStableFunc(rivals, func(a, b *hexa.Neighbor) int { return cmp.Compare(a.Distance, b.Distance) })
	return rivals
}
