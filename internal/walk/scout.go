package walk

import (
	"context"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// fewRegions are so quickly joined by every flight that a scout would save nothing.
const fewRegions = 500

// Scout makes as much of a graph as it takes to find a route between the floors at or under two points.
// On a level of many regions it spreads from the first, with one flight into each region, until it gets to the second.
// That graph is [Graph.Partial]. If it does not get there, it makes the whole graph, as [New] does.
func Scout(ctx context.Context, site Site, workers int, from, to geom.Vec3) (*Graph, error) {
	return build(ctx, site, workers, func(b *builder, borders []border, aims []*aim) {
		b.Partial = len(b.regions) > fewRegions && b.scout(from, to, aims)
		if !b.Partial {
			b.addFlights(borders, aims)
		}
	})
}

// scout adds the flights that it has found, if they lead from one point to the other.
func (b *builder) scout(from, to geom.Vec3, aims []*aim) (arrives bool) {
	start, hasStart := b.regionUnder(from)
	goal, hasGoal := b.regionUnder(to)
	if !hasStart || !hasGoal {
		return true // No flight would help.
	}
	s := newSpread(b, aims)
	s.reach(start)
	for len(s.frontier) > 0 && !s.reached[goal] && b.err == nil {
		s.advance()
	}
	if !s.reached[goal] {
		return false
	}
	for i := range s.flights {
		b.addFlight(&s.flights[i])
	}
	return true
}

func (g *Graph) regionUnder(point geom.Vec3) (region int32, found bool) {
	place, found := g.Under(point)
	if !found {
		return 0, false
	}
	return g.Places[place].Region, true
}

// spread is the regions that a scout has got to.
type spread struct {
	*builder
	aimsFrom [][]*aim  // By region.
	linksTo  [][]int32 // The regions to which the site's links lead from each.
	reached  []bool
	frontier []int32 // Those whose aims are yet to be tried.
	flights  []placedFlight
}

func newSpread(b *builder, aims []*aim) *spread {
	count := len(b.regions)
	s := &spread{builder: b, aimsFrom: make([][]*aim, count), linksTo: make([][]int32, count), reached: make([]bool, count)}
	for _, a := range aims {
		s.aimsFrom[a.pair[0]] = append(s.aimsFrom[a.pair[0]], a)
	}
	for _, link := range b.Site.Links {
		from, leaves := b.regionUnder(link.From)
		to, arrives := b.regionUnder(link.To)
		if leaves && arrives {
			s.linksTo[from] = append(s.linksTo[from], to)
		}
	}
	return s
}

func (s *spread) reach(region int32) {
	if s.reached[region] {
		return
	}
	s.reached[region] = true
	s.frontier = append(s.frontier, region)
	for _, next := range s.linksTo[region] {
		s.reach(next)
	}
}

// advance aims from the frontier at the regions beyond it, each until a flight gets there.
func (s *spread) advance() {
	var round []*aim
	for _, region := range s.frontier {
		for _, a := range s.aimsFrom[region] {
			if !s.reached[a.pair[1]] {
				round = append(round, a)
			}
		}
	}
	s.frontier = s.frontier[:0]
	slices.SortStableFunc(round, compareCosts)
	outcomes := make([]aimOutcome, len(round))
	s.tryRound(round, outcomes, nil, func(a *aim) regionPair { return regionPair{1: a.pair[1]} })
	for i := range outcomes {
		if o := &outcomes[i]; o.leaves && !s.reached[s.Places[o.flight.to].Region] {
			s.flights = append(s.flights, o.flight)
			s.reach(s.Places[o.flight.to].Region)
		}
	}
}
