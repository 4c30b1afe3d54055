package walk

import (
	"context"
	"slices"
)

// crowdedRegions is the most regions among which [Sparse] traces every flight. That then takes some seconds.
const crowdedRegions = 5000

// A region of mainArea square metres is worth a bot's while to leave by any side.
// Two that are each under scrapArea are not worth joining for the count of islands.
const mainArea, scrapArea = 2, 1

// Sparse is [New], but on a level of very many regions it traces only the flights that tell something.
// Most regions there are scraps of floor, and most flights join two that are already in reach.
// That graph is [Graph.Partial]. It tells what can be reached from the world's start, and from nowhere else.
func Sparse(ctx context.Context, site Site, workers int) (*Graph, error) {
	return sparseAbove(ctx, site, workers, crowdedRegions)
}

func sparseAbove(ctx context.Context, site Site, workers, regions int) (*Graph, error) {
	return build(ctx, site, workers, func(b *builder) {
		if len(b.regions) <= regions {
			b.addFlights()
		} else {
			b.addTellingFlights()
		}
	})
}

// addFlightsAndDives traces every flight. On a crowded level it also dives, so as to miss nothing that [Sparse] finds so.
func (b *builder) addFlightsAndDives() {
	b.addFlights()
	if len(b.regions) > crowdedRegions && b.err == nil {
		b.spreadFromStart()
	}
}

// addTellingFlights gives bots a way off each ledge and between the main regions.
// It then finds what is in reach, and last what hangs together among the rest.
func (b *builder) addTellingFlights() {
	if b.err != nil {
		return
	}
	b.Partial = true
	areas := func(a *aim) (from, to float64) { return b.regions[a.pair[0]].area, b.regions[a.pair[1]].area }
	b.addLedgeFlights(slices.Clone(b.borders), func(int) effort { return effort{flights: 1} })
	b.aimFlights(shareMain, b.aimsThat(func(a *aim) bool {
		from, to := areas(a)
		return min(from, to) >= mainArea
	}))
	reached := b.spreadFromStart()
	b.aimFlights(1, b.aimsThat(func(a *aim) bool {
		from, to := areas(a)
		return !reached[a.pair[0]] && !reached[a.pair[1]] && min(from, to) < mainArea && max(from, to) >= scrapArea
	}))
}

func (b *builder) aimsThat(hold func(*aim) bool) []*aim {
	return slices.DeleteFunc(slices.Clone(b.aims), func(a *aim) bool { return !hold(a) })
}

// spreadFromStart adds a flight into each region that the body can get to, and says which those are.
func (b *builder) spreadFromStart() (reached []bool) {
	s := newSpread(b)
	if start, found := b.regionUnder(b.World.Start); found {
		s.reach(start)
	}
	brinks, middles := b.findBrinks(), b.middles()
	for s.goesOn() {
		for s.goesOn() {
			s.advance()
		}
		brinks = s.dive(brinks, middles)
	}
	s.addToGraph()
	return s.reached
}

// Completed returns a graph with the flights that a partial one lacks, as well as its own. It changes neither.
func (g *Graph) Completed(ctx context.Context, workers int) (*Graph, error) {
	if !g.Partial {
		return g, nil
	}
	whole := *g
	whole.Places = slices.Clone(g.Places)
	whole.Flights = slices.Clone(g.Flights)
	whole.regions = slices.Clone(g.regions)
	b := &builder{Graph: &whole, Site: g.site, ctx: ctx}
	b.addWorkers(workers)
	for from := range int32(g.nodes()) {
		for _, way := range g.Ways(from) {
			if way.Move >= Ride {
				b.rides = append(b.rides, edge{from, way})
			} else {
				b.edges = append(b.edges, edge{from, way})
			}
		}
	}
	b.meter.start(ctx)
	defer b.meter.end()
	b.addFlights()
	return b.finish()
}
