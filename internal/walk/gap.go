package walk

import (
	"cmp"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// What a metre up and a metre down count for in a gap, beside a metre across. A jump is about four times as long as high.
const riseWeight, dropWeight = 4, 0.25

// Gap is where the floor that a body can get to comes nearest to that from which it could go on.
type Gap struct {
	From, To geom.Vec3
	// Stand is that of From, and ToNode the place or platform of To.
	Stand
	ToNode int32
	// Walled means that something solid stands between the two.
	Walled bool
}

// Gap returns the least gap between all that a node leads to, and all that leads to any of some others.
func (s *Search) Gap(from int32, to []int32) Gap {
	g := s.graph
	var far []stop
	for _, node := range s.leadingTo(to) {
		far = g.appendStops(far, node)
	}
	tree := newStopTree(far)
	var gap Gap
	var near []stop
	least := math.Inf(1)
	s.Spread(from, func(node int32, _ float64) bool {
		near = g.appendStops(near[:0], node)
		for _, here := range near {
			if there := tree.nearest(here.now, &least); there != nil {
				gap = Gap{From: here.now, To: there.now, Stand: Stand{node, here.Spot}, ToNode: there.node}
			}
		}
		return true
	})
	level := max(gap.From.Z, gap.To.Z) + g.waist
	_, wall := g.ground.Cast(nil, gap.From.XY().WithZ(level), gap.To.XY().WithZ(level))
	gap.Walled = wall != nil && math.Abs(gap.To.Z-gap.From.Z) <= g.Height
	return gap
}

// leadingTo lists the nodes from which the search could get to any of some, with those.
func (s *Search) leadingTo(nodes []int32) []int32 {
	g := s.graph
	into := make([][]int32, g.nodes())
	for from := range int32(g.nodes()) {
		for _, way := range g.Ways(from) {
			if s.takes(way) {
				into[way.To] = append(into[way.To], from)
			}
		}
	}
	listed := make([]bool, g.nodes())
	var list []int32
	add := func(nodes []int32) {
		for _, node := range nodes {
			if !listed[node] {
				listed[node] = true
				list = append(list, node)
			}
		}
	}
	add(nodes)
	for next := 0; next < len(list); { // The list grows on the way.
		add(into[list[next]])
		next++
	}
	return list
}

// appendStops appends a place's feet, or a platform's seats in every phase.
func (g *Graph) appendStops(stops []stop, node int32) []stop {
	platform := g.PlatformOf(node)
	if platform == Ground {
		feet := g.Places[node].Feet
		return append(stops, stop{Spot{Ground, feet}, node, feet})
	}
	var seats []stop
	for phase := range g.Platforms[platform].phases {
		seats, _ = g.seatsAt(seats, platform, phase)
		stops = append(stops, seats...)
	}
	return stops
}

// stopTree is a k-d tree. A leaf has stops, and any other node two halves.
type stopTree struct {
	box    geom.Box
	stops  []stop
	halves []stopTree
}

func newStopTree(stops []stop) stopTree {
	const leafSize = 16
	t := stopTree{box: geom.EmptyBox()}
	for i := range stops {
		t.box = t.box.Extend(stops[i].now)
	}
	if len(stops) <= leafSize {
		t.stops = stops
		return t
	}
	axis := geom.Vec3{Z: 1}
	switch size := t.box.Size(); max(size.X, size.Y, size.Z) {
	case size.X:
		axis = geom.Vec3{X: 1}
	case size.Y:
		axis = geom.Vec3{Y: 1}
	}
	slices.SortFunc(stops, func(a, b stop) int {
		return cmp.Or(cmp.Compare(a.now.Dot(axis), b.now.Dot(axis)), cmp.Compare(a.node, b.node))
	})
	t.halves = []stopTree{newStopTree(stops[:len(stops)/2]), newStopTree(stops[len(stops)/2:])}
	return t
}

// nearest returns the stop with the least gap from a point, if that is less than least, which it then lowers.
func (t *stopTree) nearest(from geom.Vec3, least *float64) (found *stop) {
	if gapTo(t.box, from) >= *least {
		return nil
	}
	for i := range t.stops {
		at := t.stops[i].now
		if gap := gapTo(geom.Box{Min: at, Max: at}, from); gap < *least {
			found, *least = &t.stops[i], gap
		}
	}
	for i := range t.halves {
		found = cmp.Or(t.halves[i].nearest(from, least), found)
	}
	return found
}

func gapTo(box geom.Box, from geom.Vec3) float64 {
	rise, drop := max(box.Min.Z-from.Z, 0), max(from.Z-box.Max.Z, 0)
	return acrossTo(box, from) + float64(riseWeight*rise) + float64(dropWeight*drop)
}
