package walk

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// gapCost is added for each further gap, in metres. So a floor counts as a part of the way only if it saves more than that.
const gapCost = 10

// Gap is where the floor that a body can get to comes nearest to that from which it could go on.
type Gap struct {
	From, To geom.Vec3
	// Stand is that of From, and ToNode the place or platform of To.
	Stand
	ToNode int32
	// Walled means that something solid stands between the two.
	Walled bool
	// Later counts the gaps after this one.
	Later int
}

// Gap returns the first gap of the way from a node to any of some others whose gaps add up to the least.
func (s *Search) Gap(from int32, to []int32) Gap {
	g := s.graph
	b := newBridging(s, from)
	b.bridgeTo(b.stopsLeadingTo(to), remainder{})
	for len(b.queue) > 0 {
		node := b.queue.pop().place
		rest := b.rests[node]
		if rest.cost >= b.least {
			break
		}
		stops := b.stopsLeadingTo([]int32{node})
		// From any nearer, a gap straight across would be the less.
		stops = slices.DeleteFunc(stops, func(s stop) bool { return gapBetween(s.now, rest.from) <= gapCost })
		b.bridgeTo(stops, rest)
	}
	gap := b.first
	level := max(gap.From.Z, gap.To.Z) + g.waist
	_, wall := g.ground.Cast(nil, gap.From.XY().WithZ(level), gap.To.XY().WithZ(level))
	gap.Walled = wall != nil && math.Abs(gap.To.Z-gap.From.Z) <= g.Height
	return gap
}

// bridging is Dijkstra's search, backward from a goal. Ways are free, and any gap may be crossed for its size.
type bridging struct {
	graph *Graph
	into  [][]int32 // The nodes with a way to each node.
	// near are the stops that the body can get to, and apart all the others.
	near, apart []stop
	rests       []remainder // By node.
	settled     []bool
	queue       queue
	// first is the best gap so far from a near stop, and least the cost of its whole way.
	first Gap
	least float64
}

// remainder is the rest of a way that starts with a gap.
type remainder struct {
	from geom.Vec3
	cost float64
	gaps int
}

func newBridging(s *Search, from int32) *bridging {
	g := s.graph
	b := &bridging{
		graph:   g,
		into:    make([][]int32, g.nodes()),
		rests:   slices.Repeat([]remainder{{cost: math.Inf(1)}}, g.nodes()),
		settled: make([]bool, g.nodes()),
		least:   math.Inf(1),
	}
	reached := make([]bool, g.nodes())
	s.Spread(from, func(node int32, _ float64) bool {
		reached[node] = true
		b.near = g.appendStops(b.near, node)
		return true
	})
	for node := range int32(g.nodes()) {
		if !reached[node] {
			b.apart = g.appendStops(b.apart, node)
		}
		for _, way := range g.Ways(node) {
			if s.takes(way) {
				b.into[way.To] = append(b.into[way.To], node)
			}
		}
	}
	return b
}

// stopsLeadingTo settles some nodes and all that lead to them. It returns the stops of those that were not settled yet.
func (b *bridging) stopsLeadingTo(nodes []int32) (stops []stop) {
	pending := slices.Clone(nodes)
	for next := 0; next < len(pending); next++ { // The list grows on the way.
		node := pending[next]
		if !b.settled[node] {
			b.settled[node] = true
			stops = b.graph.appendStops(stops, node)
			pending = append(pending, b.into[node]...)
		}
	}
	return stops
}

// bridgeTo tries a gap from every other stop to the nearest of some, from which a remainder goes on.
func (b *bridging) bridgeTo(stops []stop, rest remainder) {
	if len(stops) == 0 {
		return
	}
	tree := newStopTree(stops)
	for _, here := range b.near {
		size := b.least - rest.cost
		if there := tree.nearest(here.now, &size); there != nil {
			b.least = rest.cost + size
			b.first = Gap{From: here.now, To: there.now, Stand: Stand{here.node, here.Spot}, ToNode: there.node, Later: rest.gaps}
		}
	}
	for _, here := range b.apart {
		known := &b.rests[here.node]
		size := min(known.cost, b.least) - rest.cost - gapCost
		if !b.settled[here.node] && tree.nearest(here.now, &size) != nil {
			*known = remainder{from: here.now, cost: rest.cost + gapCost + size, gaps: rest.gaps + 1}
			b.queue.push(entry{float32(known.cost), here.node})
		}
	}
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
