package walk

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// Leg is one move of a path. A flight or a ride starts where the leg before it ends.
type Leg struct {
	Way
	End geom.Vec3
}

// Search finds short paths. It is for one goroutine, and a search costs only what it visits.
type Search struct {
	// TakesPlatforms has it go over them too, and show their nodes among the places.
	TakesPlatforms bool

	avoided map[Way]bool
	graph   *Graph
	visits  []visit
	round   int32
	queue   queue
	from    int32
}

type visit struct {
	round, before int32
	way           int32 // Which of before's ways led here.
	cost          float32
}

// NewSearch returns one for a graph.
func (g *Graph) NewSearch() *Search { return &Search{graph: g, visits: make([]visit, g.nodes())} }

// kind is what Avoid goes by: the flight, link or hop, or for a walk or a step the place that it enters.
func (w Way) kind() Way {
	if w.Move <= Step {
		return Way{To: w.To}
	}
	return Way{Index: w.Index, Move: w.Move}
}

// Avoid keeps later searches off a way, and reports whether that is news.
func (s *Search) Avoid(way Way) bool {
	if s.avoided[way.kind()] {
		return false
	}
	if s.avoided == nil {
		s.avoided = map[Way]bool{}
	}
	s.avoided[way.kind()] = true
	return true
}

// Avoided counts the ways that it keeps off.
func (s *Search) Avoided() int { return len(s.avoided) }

func (s *Search) takes(way Way) bool {
	return (way.Move != Transfer || s.TakesPlatforms) && (s.avoided == nil || !s.avoided[way.kind()])
}

// flightCost is the metres that a body would rather walk than leave the ground.
const flightCost = 2

// Spread shows places to a function in order of the metres to them, until it returns false.
func (s *Search) Spread(from int32, see func(place int32, metres float64) bool) {
	g := s.graph
	s.round++
	s.from = from
	s.queue = append(s.queue[:0], entry{0, from})
	s.visits[from] = visit{round: s.round}
	for len(s.queue) > 0 {
		next := s.queue.pop()
		if next.cost > s.visits[next.place].cost {
			continue
		}
		if !see(next.place, float64(next.cost)) {
			return
		}
		for i, way := range g.Ways(next.place) {
			v := &s.visits[way.To]
			cost := next.cost + way.metres
			if (v.round != s.round || cost < v.cost) && s.takes(way) {
				*v = visit{s.round, next.place, int32(i), cost}
				s.queue.push(entry{cost, way.To})
			}
		}
	}
}

// Path returns the legs from a point on the last search's first place to a point on a place that it showed.
func (s *Search) Path(start geom.Vec3, place int32, end geom.Vec3) []Leg {
	g := s.graph
	var ways []Way
	for at := place; at != s.from; at = s.visits[at].before {
		ways = append(ways, g.Ways(s.visits[at].before)[s.visits[at].way])
	}
	slices.Reverse(ways)
	p := pathMaker{graph: g, at: start}
	here := s.from
	for _, way := range ways {
		switch way.Move {
		case Transfer:
			p.hop(here, way)
		case Walk, Step:
			from, to := &g.Places[here], &g.Places[way.To]
			exit := g.Nearest(from, g.Nearest(to, p.last().XY()).XY())
			p.pass(here, exit, Walk, from.Open)
			p.pass(way.To, g.Nearest(to, exit.XY()), way.Move, to.Open)
		case Ride:
			p.leave(here, g.Links[way.Index].From, Leg{way, g.Links[way.Index].To})
		default:
			p.leave(here, g.Flights[way.Index].From, Leg{way, g.Flights[way.Index].To})
		}
		here = way.To
	}
	p.pass(place, end, Walk, false)
	return p.flush()
}

// pathMaker joins the points of a walk into straight legs.
type pathMaker struct {
	graph  *Graph
	legs   []Leg
	at     geom.Vec3 // Where the last leg ends.
	passed []passage
}

type passage struct {
	Leg
	open bool
}

func (p *pathMaker) last() geom.Vec3 {
	if n := len(p.passed); n > 0 {
		return p.passed[n-1].End
	}
	return p.at
}

func (p *pathMaker) pass(place int32, point geom.Vec3, move Move, open bool) {
	if point == p.last() {
		return
	}
	// The body slides round a corner that a leg cuts by less than its radius, and an open place has a radius to spare.
	way := point.Sub(p.at)
	strays := slices.ContainsFunc(p.passed, func(q passage) bool {
		offset := q.End.Sub(p.at)
		slack := float64(0.8 * p.graph.Radius)
		if q.open {
			slack += p.graph.Radius
		}
		aside := offset.Sub(way.Scale(min(max(offset.Dot(way)/way.Dot(way), 0), 1)))
		return !(aside.XY().Length() <= slack && math.Abs(aside.Z) <= p.graph.Height/2)
	})
	if strays || len(p.passed) == 64 {
		p.flush()
	}
	p.passed = append(p.passed, passage{Leg{Way{To: place, Move: move}, point}, open})
}

func (p *pathMaker) flush() []Leg {
	if n := len(p.passed); n > 0 {
		leg := p.passed[n-1].Leg
		for _, q := range p.passed {
			leg.Move = max(leg.Move, q.Move)
		}
		p.legs = append(p.legs, leg)
		p.at = leg.End
		p.passed = p.passed[:0]
	}
	return p.legs
}

func (p *pathMaker) leave(place int32, from geom.Vec3, leg Leg) {
	p.pass(place, from, Walk, false)
	p.legs = append(p.flush(), leg)
	p.at = leg.End
}

// hop leaves a walk on a platform to whoever takes the hop, as its ends move.
func (p *pathMaker) hop(from int32, way Way) {
	hop := &p.graph.Hops[way.Index]
	if hop.From.Platform != Ground {
		p.at = hop.From.At
	}
	p.leave(from, hop.From.At, Leg{way, hop.To.At})
}

// Route returns a path between the floors at or under two points, if there is one.
func (g *Graph) Route(from, to geom.Vec3) (legs []Leg, found bool) {
	first, leaves := g.Under(from)
	last, arrives := g.Under(to)
	if !leaves || !arrives {
		return nil, false
	}
	s := g.NewSearch()
	s.Spread(first, func(place int32, _ float64) bool {
		found = place == last
		return !found
	})
	if !found {
		return nil, false
	}
	return s.Path(g.Nearest(&g.Places[first], from.XY()), last, g.Nearest(&g.Places[last], to.XY())), true
}
