package walk

import (
	"cmp"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// Reach is all that a body can get to from one place.
type Reach struct {
	graph   *Graph
	regions []bool
	Area    float64
}

// ReachFrom starts on the floor at a point, or under it. With none it holds nothing.
func (g *Graph) ReachFrom(point geom.Vec3) *Reach {
	if node, found := g.nodeUnder(point); found {
		return g.flood(g.RegionOf(node))
	}
	return &Reach{graph: g, regions: make([]bool, len(g.regions))}
}

func (g *Graph) flood(from int32) *Reach {
	r := &Reach{graph: g, regions: make([]bool, len(g.regions))}
	r.regions[from] = true
	for todo := []int32{from}; len(todo) > 0; todo = todo[1:] {
		for _, next := range g.regions[todo[0]].leadsTo {
			if !r.regions[next] {
				r.regions[next] = true
				todo = append(todo, next)
			}
		}
	}
	for i, reached := range r.regions {
		if reached {
			r.Area += g.regions[i].area
		}
	}
	return r
}

// Has reports whether the body can get to a place.
func (r *Reach) Has(p *Place) bool { return r.regions[p.Region] }

// HasNode reports whether it can get to a place or a platform.
func (r *Reach) HasNode(node int32) bool { return r.regions[r.graph.RegionOf(node)] }

// Holds reports whether it can get to the floor at a point, or under it.
func (r *Reach) Holds(point geom.Vec3) bool {
	g := r.graph
	if g.isOnPlatform(point) {
		for i := range g.Platforms {
			if r.HasNode(int32(len(g.Places)+i)) && g.Platforms[i].animated.Bounds.Distance(point) <= floor.Reach {
				return true
			}
		}
	}
	place, found := g.Under(point)
	return found && r.Has(&g.Places[place])
}

// Area is that of all the places.
func (g *Graph) Area() (area float64) {
	for i := range g.regions {
		area += g.regions[i].area
	}
	return area
}

// Island is floor that is out of reach, and that hangs together by ways that lead back too.
type Island struct {
	At   geom.Vec3 `json:"at"` // A place on it.
	Area float64   `json:"area"`
}

// Islands lists them, the largest first.
func (r *Reach) Islands() (islands []Island) {
	g := r.graph
	together := newUnionFind(len(g.regions))
	for i := range g.regions {
		for _, next := range g.regions[i].leadsTo {
			if _, back := slices.BinarySearch(g.regions[next].leadsTo, int32(i)); back {
				together.unite(int32(i), next)
			}
		}
	}
	index := map[int32]int{}
	for _, i := range g.bySize() {
		region := &g.regions[i]
		if r.regions[i] || region.area <= 0 {
			continue
		}
		set := together.find(i)
		if _, known := index[set]; !known {
			index[set] = len(islands)
			islands = append(islands, Island{At: g.Places[region.largest].Feet})
		}
		islands[index[set]].Area += region.area
	}
	slices.SortStableFunc(islands, func(a, b Island) int { return cmp.Compare(b.Area, a.Area) })
	return islands
}

func (g *Graph) bySize() []int32 {
	order := []int32(newUnionFind(len(g.regions)))
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(g.regions[b].area, g.regions[a].area) })
	return order
}

// BestStart returns a place from which much can be reached, and how much. It tries the largest regions.
// Falls lead from a roof to everything, so each is judged by the floor that it reaches at its own height or above.
// Of those that reach at least a fifth as much of that as the best, it takes the lowest.
func (g *Graph) BestStart() (at geom.Vec3, area float64) {
	const tries = 64
	order := g.bySize()
	order = order[:min(len(order), tries)]
	tops := slices.Repeat([]float64{math.Inf(-1)}, len(g.regions))
	bottoms := slices.Repeat([]float64{math.Inf(1)}, len(g.regions))
	for i := range g.Places {
		p := &g.Places[i]
		tops[p.Region] = max(tops[p.Region], p.Feet.Z)
		bottoms[p.Region] = min(bottoms[p.Region], p.Feet.Z)
	}
	uphill := make([]float64, len(order))
	for n, from := range order {
		for i, reached := range g.flood(from).regions {
			if reached && tops[i] >= bottoms[from]-g.Height {
				uphill[n] += g.regions[i].area
			}
		}
	}
	lowest := math.Inf(1)
	for n, i := range order {
		// A region must be well below a larger one to be preferred to it.
		if uphill[n] >= slices.Max(uphill)/5 && bottoms[i] < lowest-g.Height {
			at = g.Places[g.regions[i].largest].Feet
			area = g.flood(i).Area
			lowest = bottoms[i]
		}
	}
	return at, area
}
