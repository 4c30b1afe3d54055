package walk

import (
	"context"

	"github.com/staffa-sim/staffa/geom"
)

// fewRegions are so quickly joined by every flight that a scout would save nothing.
const fewRegions = 500

// Scout makes as much of a graph as it takes to find a route between the floors at or under two points.
// On a level of many regions it spreads from the first, with one flight into each region, until it gets to the second.
// That graph is [Graph.Partial]. If it does not get there, it makes the whole graph, as [New] does.
func Scout(ctx context.Context, site Site, workers int, from, to geom.Vec3) (*Graph, error) {
	return build(ctx, site, workers, func(b *builder) {
		if len(b.regions) <= fewRegions || !b.scout(from, to) {
			b.addFlightsAndDives()
		}
	})
}

// scout adds the flights that it has found, if they lead from one point to the other.
func (b *builder) scout(from, to geom.Vec3) (arrives bool) {
	b.Partial = true
	start, hasStart := b.regionUnder(from)
	goal, hasGoal := b.regionUnder(to)
	if !hasStart || !hasGoal {
		return true // No flight would help.
	}
	s := newSpread(b)
	s.reach(start)
	for s.goesOn() && !s.reached[goal] {
		s.advance()
	}
	if s.reached[goal] {
		s.addToGraph()
	}
	return s.reached[goal]
}
