package tiling

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/hexa"
)

// link is an avoid or a near, with its layer or its ban found.
type link struct {
	layer   int // Or -1.
	ban     *hexa.Ban
	reach   float64    // Nothing farther can matter.
	allowed hexa.Range // Of the distance to the nearest, which is infinite beyond the reach.
}

func newLinks(f *hexa.Field, l *hexa.Layer) (avoid, near []link) {
	find := func(name string) int {
		return slices.IndexFunc(f.Layers, func(other hexa.Layer) bool { return other.Name == name })
	}
	for _, a := range l.Avoid {
		avoid = append(avoid, link{layer: find(a.Layer), reach: a.Distance, allowed: hexa.Range{a.Distance, math.Inf(1)}})
	}
	if n := l.Near; n != nil {
		near = []link{{layer: find(n.Layer), reach: n.Distance[1] + 1e-6, allowed: n.Distance}}
		if n.Ban != "" {
			near[0].ban = &f.Bans[slices.IndexFunc(f.Bans, func(b hexa.Ban) bool { return b.Name == n.Ban })]
		}
	}
	return avoid, near
}

func (p *Pipeline) filterLinks(layer *rules, links []link) int {
	for k := 0; k < len(links) && p.rows.n > 0; k++ {
		for i, distance := range p.measure(layer, &links[k]) {
			if !within(links[k].allowed, distance) {
				p.rows.refuse(i)
			}
		}
		p.rows.compact()
	}
	return p.rows.n
}

// measure returns how far each row is from the nearest of what a link names, and leaves in p.closest the last that it found.
func (p *Pipeline) measure(layer *rules, l *link) []float64 {
	distances, bound := p.zs[:p.rows.n], float64(l.reach*l.reach)
	if l.ban != nil {
		fill(distances, math.Inf(1))
		p.approachBan(l.ban, p.area(layer), l.reach, distances)
		return distances
	}
	fill(distances, bound)
	if other := &p.layers[l.layer]; other.Enabled {
		// What is found close by spares the search of chunks farther off.
		area := p.rows.bounds()
		for chunk := range other.grid.Chunks(area) {
			p.approachChunk(layer, other, chunk, l.reach, distances)
		}
		for chunk := range other.grid.Chunks(area.Grow(l.reach + other.Reach())) {
			if !other.grid.yields(area, chunk) {
				p.approachChunk(layer, other, chunk, l.reach, distances)
			}
		}
	}
	for i, squared := range distances {
		if distances[i] = math.Sqrt(squared); squared == bound {
			distances[i] = math.Inf(1)
		}
	}
	return distances
}

func fill(values []float64, with float64) {
	for i := range values {
		values[i] = with
	}
}

// approachChunk lowers the rows' squared distances to those of a chunk of another layer. It evaluates that only if some row is near.
func (p *Pipeline) approachChunk(layer, other *rules, chunk hexa.Tile, reach float64, squared []float64) {
	slabs := []int32{0}
	if other.OnFloors() {
		low, high := math.Inf(1), math.Inf(-1)
		for i := range squared {
			low, high = min(low, p.foot(layer, i).Z), max(high, p.foot(layer, i).Z)
		}
		slabs = other.floors.slabsBetween(low-reach, high+reach)
	}
	for _, slab := range slabs {
		p.approachUnit(layer, other, unit{other.index, chunk, slab}, squared)
	}
}

func (p *Pipeline) approachUnit(layer, other *rules, u unit, squared []float64) {
	rows, bounds := &p.rows, other.grid.ChunkBounds(u.chunk).Grow(other.Reach()+1e-3)
	level := !layer.OnFloors() && !other.OnFloors()
	var placed *cloud
	for i, best := range squared {
		x, y := outside1(rows.x[i], bounds.Min.X, bounds.Max.X), outside1(rows.y[i], bounds.Min.Y, bounds.Max.Y)
		if float64(x*x)+float64(y*y) >= best {
			continue
		}
		if placed == nil {
			if placed = p.helper().placedOf(u); len(placed.points) == 0 {
				return
			}
		}
		if found, d := placed.nearest(p.foot(layer, i), best, level); found != nil {
			p.closest, squared[i] = found, d
		}
	}
}

// outside1 returns how far a value is from a range.
func outside1(value, low, high float64) float64 {
	switch {
	case value < low:
		return low - value
	case value > high:
		return value - high
	}
	return 0
}

// placedOf returns the pivots of a unit, without its ghosts.
func (p *Pipeline) placedOf(u unit) *cloud {
	if known := p.placed.get(u); known != nil {
		return known
	}
	p.ration.begin()
	defer p.ration.end()
	layer, found := &p.layers[u.layer], &cloud{}
	p.spare[0].Layer, p.spare[0].Tiles, p.spare[0].slabs = int(u.layer), layer.grid.Whole(), []int32{u.slab}
	p.pivots, p.collecting = p.pivots[:0], true
	defer func() { p.collecting = false }()
	p.Evaluate(u.chunk, p.spare[:])
	found.fill(p.pivots, 2*layer.TileSize, layer.OnFloors())
	found.boxOf = nil
	return p.placed.put(u, found, pointBytes*len(found.points)+4*len(found.starts))
}

// collect takes the place of placing, for placedOf.
func (p *Pipeline) collect(layer *rules, ghosts *Mask) {
	rows := &p.rows
	for i, spot := range rows.spot[:rows.n] {
		if !ghosts.Has(spot) {
			p.pivots = append(p.pivots, p.pointOf(layer, i))
		}
	}
}

// objector returns what the first link that refuses the only row found, if it found anything.
func (p *Pipeline) objector(layer *rules, links []link) *hexa.Neighbor {
	for _, l := range links {
		if l.ban != nil {
			l.reach = 4 * hexa.MaxCoordinate
		}
		switch distance := p.measure(layer, &l)[0]; {
		case within(l.allowed, distance):
		case math.IsInf(distance, 1):
			return nil
		case l.ban != nil:
			return &hexa.Neighbor{Ban: l.ban.Name, Distance: distance}
		default:
			other := &p.layers[l.layer]
			return other.neighbor(p.closest, other.grid.TileAt(p.closest.XY()), float64(distance*distance))
		}
	}
	return nil
}
