package walk

import (
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// spread is the regions that a body has got to from one. It traces only the flights that may get it to another.
type spread struct {
	*builder
	aimsFrom [][]*aim  // By region.
	leadsTo  [][]int32 // The regions to which each had a way at the outset.
	reached  []bool
	frontier []int32 // Those whose aims are yet to be tried.
	// deferred are aims at small regions. Those often miss, and seldom lead on.
	deferred []*aim
	flights  []placedFlight
}

func newSpread(b *builder) *spread {
	count := len(b.regions)
	s := &spread{builder: b, aimsFrom: make([][]*aim, count), leadsTo: make([][]int32, count), reached: make([]bool, count)}
	for _, a := range b.aims {
		s.aimsFrom[a.pair[0]] = append(s.aimsFrom[a.pair[0]], a)
	}
	for _, edges := range [...][]edge{b.edges, b.rides} {
		for i := range edges {
			if e := &edges[i]; e.Move > Step {
				from := b.RegionOf(e.from)
				s.leadsTo[from] = append(s.leadsTo[from], b.RegionOf(e.To))
			}
		}
	}
	return s
}

func (g *Graph) regionUnder(point geom.Vec3) (region int32, found bool) {
	node, found := g.nodeUnder(point)
	if !found {
		return 0, false
	}
	return g.RegionOf(node), true
}

func (s *spread) reach(region int32) {
	if s.reached[region] {
		return
	}
	s.reached[region] = true
	s.frontier = append(s.frontier, region)
	for _, next := range s.leadsTo[region] {
		s.reach(next)
	}
}

func (s *spread) goesOn() bool { return len(s.frontier)+len(s.deferred) > 0 && s.err == nil }

// advance aims from the frontier at the regions beyond it, each until a flight gets there.
// It turns to the small ones when no other is left.
func (s *spread) advance() {
	var round []*aim
	for _, region := range s.frontier {
		for _, a := range s.aimsFrom[region] {
			if s.regions[a.pair[1]].area < mainArea {
				s.deferred = append(s.deferred, a)
			} else {
				round = append(round, a)
			}
		}
	}
	if len(s.frontier) == 0 {
		round, s.deferred = s.deferred, nil
	}
	s.frontier = s.frontier[:0]
	round = slices.DeleteFunc(round, func(a *aim) bool { return s.reached[a.pair[1]] })
	slices.SortStableFunc(round, compareCosts)
	// Nothing says how many rounds there will be, so each counts for its part of all the aims.
	s.meter.headFor(s.meter.told + float64((1-s.meter.told)*float64(len(round)))/float64(len(s.aims)+1))
	outcomes := make([]aimOutcome, len(round))
	s.tryRound(round, outcomes, nil, func(a *aim) regionPair { return regionPair{1: a.pair[1]} })
	for i := range outcomes {
		if outcomes[i].leaves {
			s.take(&outcomes[i].flight)
		}
	}
}

// take keeps a flight if it lands in a region that is new.
func (s *spread) take(flight *placedFlight) {
	if region := s.Places[flight.to].Region; !s.reached[region] {
		s.flights = append(s.flights, *flight)
		s.reach(region)
	}
}

// addToGraph makes ways of the flights that it has kept.
func (s *spread) addToGraph() {
	for i := range s.flights {
		s.addFlight(&s.flights[i])
	}
}
