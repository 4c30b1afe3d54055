package tiling

import (
	"math"
	"math/bits"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// spacing is a layer's, ready for use.
type spacing struct {
	gap  float64 // Candidates that are nearer are rivals. It is 0 in a layer with no spacing.
	halo int32   // How many tiles away a candidate can still decide another.
}

func newSpacing(l *hexa.Layer, grid Grid) spacing {
	if l.Spacing == 0 {
		return spacing{}
	}
	// Jittered pivots stay apart once an export has rounded them. Those on a lattice may be exactly the spacing apart.
	gap := l.Spacing + min(0.002, float64(l.Spacing/1000))
	if l.Reach() == 0 {
		gap = l.Spacing - min(1e-7, float64(l.Spacing/1000))
	}
	step, _, _ := grid.steps()
	return spacing{gap, int32(math.Ceil((float64((2*hexa.SpacingRounds-1)*gap) + float64(2*l.Reach())) / step))}
}

// survey is what the filters before spacing made of a unit.
type survey struct {
	passed  Mask
	refused []refusal
	points  []point // On floors, in place of the other two: those that passed.
}

type refusal struct {
	reason hexa.Reason
	tiles  Mask
}

// winners are the candidates of a unit that spacing keeps.
type winners struct {
	tiles Mask
	ranks []uint64 // On floors, in place of the tiles. They are sorted.
}

// filterSpacing starts the rows with the wanted tiles that pass every filter up to spacing.
func (p *Pipeline) filterSpacing(layer *rules, wanted *Mask, s *sieve) int {
	u := unit{layer: layer.index, chunk: p.chunk}
	kept := p.helper().winnersOf(u).tiles.And(*wanted)
	for _, r := range p.helper().surveyOf(u).refused {
		s.leaves(r.reason, s.left-new(r.tiles.And(*wanted)).Count())
	}
	p.rows.n = listSpots(&kept, &p.rows.spot)
	return p.rows.n
}

func (p *Pipeline) surveyOf(u unit) *survey {
	if known := p.surveys.get(u); known != nil {
		return known
	}
	p.ration.begin()
	defer p.ration.end()
	layer := &p.layers[u.layer]
	found := &survey{passed: layer.grid.Whole()}
	s := sieve{counts: &Rejections{}, left: found.passed.Count(), survey: found, rows: &p.rows}
	if p.enter(layer.grid, u.chunk); layer.Zoned() {
		p.sampleBiome(&found.passed)
	}
	switch {
	case !s.leaves(hexa.WrongBiome, p.filterBiome(layer, &found.passed)):
	case layer.OnFloors():
		found.points = p.surveyFloors(layer, u.slab)
	case s.leaves(hexa.NoMesh, p.chooseMeshes(layer)):
		p.transform(layer)
		_ = p.filterGround(layer, &s) && p.filterSurroundings(layer, &s)
	}
	return p.surveys.put(u, found, pointBytes*cap(found.points))
}

// blockShift sizes the square of chunks that one contest decides. A larger one wastes less on its halo, and takes longer.
func (p *Pipeline) blockShift(layer *rules) int {
	tiles := int(layer.halo)
	if !p.live && !layer.OnFloors() {
		tiles *= 8
	}
	return min(bits.Len(uint((tiles-1)/layer.grid.ChunkSide())), 3)
}

func (p *Pipeline) winnersOf(u unit) *winners {
	if known := p.winners.get(u); known != nil {
		return known
	}
	p.ration.begin()
	defer p.ration.end()
	layer := &p.layers[u.layer]
	shift := p.blockShift(layer)
	corner, side := hexa.Tile{Q: u.chunk.Q >> shift << shift, R: u.chunk.R >> shift << shift}, int32(1)<<shift
	first, _ := layer.grid.corners(corner)
	_, last := layer.grid.corners(hexa.Tile{Q: corner.Q + side - 1, R: corner.R + side - 1})
	p.compete(layer, first, last, u.slab)

	block := make([]winners, side*side)
	index := func(chunk hexa.Tile) int32 { return (chunk.Q-corner.Q)*side + chunk.R - corner.R }
	for i := range p.contest.kept {
		kept := &p.contest.kept[i]
		switch chunk, spot := layer.grid.Locate(kept.tile(first)); {
		case !kept.between(first, last):
		case !layer.OnFloors():
			block[index(chunk)].tiles.Add(spot)
		case slabOf(kept.Z) == u.slab:
			block[index(chunk)].ranks = append(block[index(chunk)].ranks, kept.rank)
		}
	}
	for i := range side * side {
		slices.Sort(block[i].ranks)
		p.winners.put(unit{u.layer, hexa.Tile{Q: corner.Q + i/side, R: corner.R + i%side}, u.slab}, &block[i], 8*len(block[i].ranks))
	}
	return &block[index(u.chunk)]
}

// compete holds a contest that is right for the tiles from first to last, and on floors for a slab and a gap round it.
func (p *Pipeline) compete(layer *rules, first, last hexa.Tile, slab int32) {
	first, last = hexa.Tile{Q: first.Q - layer.halo, R: first.R - layer.halo}, hexa.Tile{Q: last.Q + layer.halo, R: last.R + layer.halo}
	from, _ := layer.grid.Locate(first)
	to, _ := layer.grid.Locate(last)
	p.contest.undecided = p.contest.undecided[:0]
	for r := from.R; r <= to.R; r++ {
		for q := from.Q; q <= to.Q; q++ {
			if u := (unit{layer.index, hexa.Tile{Q: q, R: r}, slab}); layer.OnFloors() {
				p.enterFloors(layer, u, first, last)
			} else {
				p.enterTiles(layer, u, first, last)
			}
		}
	}
	p.contest.decide(layer.gap, layer.OnFloors())
}

func (p *Pipeline) enterTiles(layer *rules, u unit, first, last hexa.Tile) {
	p.locate(layer, u.chunk, new(p.surveyOf(u).passed.And(layer.grid.between(u.chunk, first, last))))
	points := p.contest.undecided
	for i, spot := range p.rows.spot[:p.rows.n] {
		points = append(points, point{geom.Vec3{X: p.rows.x[i], Y: p.rows.y[i]}, rankOf(p.rows.form[i], p.first.Plus(spot))})
	}
	p.contest.undecided = points
}

func (p *Pipeline) enterFloors(layer *rules, u unit, first, last hexa.Tile) {
	reach := float64(2*hexa.SpacingRounds*layer.gap) + floorGap
	low, high := slabBottom(u.slab)-reach, slabBottom(u.slab+1)+reach
	for _, u.slab = range layer.floors.slabsBetween(low, high) {
		for _, candidate := range p.surveyOf(u).points {
			if candidate.Z >= low && candidate.Z <= high && candidate.between(first, last) {
				p.contest.undecided = append(p.contest.undecided, candidate)
			}
		}
	}
}

// rivalOf returns the nearest rival that spacing kept or, if the rounds ran out first, the nearest that was still undecided.
func (p *Pipeline) rivalOf(layer *rules, tile hexa.Tile, at geom.Vec3) *hexa.Neighbor {
	step, _, _ := layer.grid.steps()
	n := int32((layer.gap+float64(2*layer.Reach()))/step) + 1
	p.compete(layer, hexa.Tile{Q: tile.Q - n, R: tile.R - n}, hexa.Tile{Q: tile.Q + n, R: tile.R + n}, slabOf(at.Z))
	var rival *point
	best := float64(layer.gap * layer.gap)
	consider := func(points []point) {
		for i := range points {
			if d := points[i].squaredDistance(at); d < best && points[i].Vec3 != at {
				rival, best = &points[i], d
			}
		}
	}
	if consider(p.contest.kept); rival == nil {
		consider(p.contest.last)
	}
	if rival == nil {
		return nil
	}
	return layer.neighbor(rival, tile, best)
}

func (r *rules) neighbor(p *point, near hexa.Tile, squared float64) *hexa.Neighbor {
	n := &hexa.Neighbor{Layer: r.Name, Tile: new(p.tile(near)), At: new(p.XY()), Distance: math.Sqrt(squared)}
	if r.OnFloors() {
		n.Floor = new(floorAt(p.Z))
	}
	return n
}
