package walk

import (
	"cmp"
	"iter"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// markScale is that of the squares by which floor counts as seen. A larger place has a mark in each.
const markScale = 1

// Sight is how near, in metres, a pawn must come to floor to have seen it.
func (g *Graph) Sight() float64 { return max(2, g.width(markScale)) }

// Seen has a bit for each mark of a graph. Nil has seen nothing.
type Seen []byte

// Has reports whether a mark was seen.
func (s Seen) Has(mark int32) bool { return int(mark>>3) < len(s) && s[mark>>3]&(1<<(mark&7)) != 0 }

// Add notes a mark. The set must come from NewSeen.
func (s Seen) Add(mark int32) { s[mark>>3] |= 1 << (mark & 7) }

// Union changes neither.
func (s Seen) Union(t Seen) Seen {
	if len(s) < len(t) {
		s, t = t, s
	}
	if len(t) > 0 {
		s = slices.Clone(s)
	}
	for i, bits := range t {
		s[i] |= bits
	}
	return s
}

// NewSeen returns an empty set.
func (g *Graph) NewSeen() Seen { return make(Seen, (g.marks[len(g.Places)]+7)/8) }

// across is the marks along a side of a place.
func (p *Place) across() int32 {
	if p.terrain {
		return 0
	}
	return 1 << (max(p.square.scale, markScale) - markScale)
}

func (g *Graph) countMarks() {
	g.marks = make([]int32, len(g.Places)+1)
	g.floorPlaces = nil
	order := make([]uint64, len(g.Places))
	for i := range g.Places {
		p := &g.Places[i]
		g.marks[i+1] = g.marks[i] + p.across()*p.across()
		if !p.terrain {
			g.floorPlaces = append(g.floorPlaces, int32(i))
			order[i] = p.square.zOrder()
		}
	}
	slices.SortStableFunc(g.floorPlaces, func(a, b int32) int { return cmp.Compare(order[a], order[b]) })
}

// zOrder interleaves the bits of a square's corner, so that squares which are close in it are close on the ground.
func (s square) zOrder() (order uint64) {
	x, y := uint64(uint32(s.x<<s.scale)^1<<31), uint64(uint32(s.y<<s.scale)^1<<31)
	for bit := range 32 {
		order |= (x&(1<<bit))<<bit | (y&(1<<bit))<<(bit+1)
	}
	return order
}

// FloorPlaces lists the places on the level's own floors, so that any run of them lies close together from above.
func (g *Graph) FloorPlaces() []int32 { return g.floorPlaces }

// MarkWidth is that of the square which each mark of a place stands for.
func (g *Graph) MarkWidth(p *Place) float64 { return g.width(min(p.square.scale, markScale)) }

// Marks yields those of a place, and where they are.
func (g *Graph) Marks(place int32) iter.Seq2[int32, geom.Vec3] {
	return func(yield func(int32, geom.Vec3) bool) {
		n := g.Places[place].across()
		for i := range n * n {
			if !yield(g.marks[place]+i, g.markAt(&g.Places[place], i%n, i/n)) {
				return
			}
		}
	}
}

func (g *Graph) markAt(p *Place, x, y int32) geom.Vec3 {
	if p.square.scale <= markScale {
		return p.Feet
	}
	n := p.across()
	at := g.box(square{p.square.x*n + x, p.square.y*n + y, markScale}, 0, 0).Center().XY()
	return at.WithZ(p.Feet.Z + p.tilt.Dot(at.Sub(p.Feet.XY())))
}

// Unseen reports whether a place has a mark that a set lacks.
func (g *Graph) Unseen(s Seen, place int32) bool {
	for mark := g.marks[place]; mark < g.marks[place+1]; mark++ {
		if !s.Has(mark) {
			return true
		}
	}
	return false
}

// SeenArea is how much of a place was seen.
func (g *Graph) SeenArea(s Seen, place int32) float64 {
	var seen float64
	for mark := g.marks[place]; mark < g.marks[place+1]; mark++ {
		if s.Has(mark) {
			seen++
		}
	}
	return float64(g.Places[place].Area) * seen / float64(max(g.marks[place+1]-g.marks[place], 1))
}

// Trail notes what one pawn sees.
type Trail struct {
	last  geom.Vec3
	begun bool
}

// Follow adds the marks in sight of a pawn's feet to a set.
// It looks again only when they have moved a quarter of that far.
func (t *Trail) Follow(g *Graph, s Seen, feet geom.Vec3) {
	sight := g.Sight()
	if moved := feet.Sub(t.last); t.begun && moved.Dot(moved) < sight*sight/16 {
		return
	}
	t.last = feet
	t.begun = true
	box := geom.Box{Min: feet, Max: feet}.Grow(sight)
	low, high := g.squareAt(box.Min.XY(), markScale), g.squareAt(box.Max.XY(), markScale)
	g.near(box, func(i int32, p *Place) {
		n := p.across()
		from, to := square{}, square{x: n - 1, y: n - 1}
		if n > 1 {
			from.x, from.y = max(low.x-p.square.x*n, 0), max(low.y-p.square.y*n, 0)
			to.x, to.y = min(high.x-p.square.x*n, n-1), min(high.y-p.square.y*n, n-1)
		}
		for y := from.y; y <= to.y; y++ {
			for x := from.x; x <= to.x; x++ {
				mark := g.marks[i] + y*n + x
				if s.Has(mark) {
					continue
				}
				if way := g.markAt(p, x, y).Sub(feet); way.Dot(way) <= sight*sight {
					s.Add(mark)
				}
			}
		}
	})
}
