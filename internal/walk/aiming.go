package walk

import (
	"cmp"
	"slices"
)

// aimRound is the most aims that the workers try before the outcomes are taken in.
// A larger round shares more triangles between aims, and tries more that turn out needless.
const aimRound = 2048

// regionPair is a region that a flight leaves, and one that it is for.
type regionPair [2]int32

// aimOutcome is what came of an aim. The zero value is of one that has not been tried.
type aimOutcome struct {
	tried   bool
	blocked bool // A wall is in the way, so it does not count among the tries.
	leaves  bool // The flight lands in another region, though perhaps not the one that it is for.
	flight  placedFlight
}

// aimFlights aims the body at the regions near each border, the easiest first,
// as the flights from the ledges may overshoot a small one. It skips what the ways so far make needless.
//
// What is needless hangs on every earlier aim, but an aim's outcome on none. So the workers try a round of aims
// that seem needed, and the outcomes are then taken in order, just as if each had been tried in its turn.
// Share is that of the graph's work which is then done.
func (b *builder) aimFlights(share float64, aims []*aim) {
	before := b.meter.told
	known := newRegionLinks(b)
	round := make([]*aim, 0, aimRound)
	outcomes := make([]aimOutcome, aimRound)
	for start, end := 0, 0; start < len(aims) && b.err == nil; start = end {
		round = round[:0]
		for ; end < len(aims) && len(round) < aimRound; end++ {
			if known.needs(aims[end]) {
				round = append(round, aims[end])
			}
		}
		clear(outcomes)
		b.meter.headFor(before + float64((share-before)*float64(end)/float64(len(aims))))
		b.tryRound(round, outcomes, known.tries, func(a *aim) regionPair { return a.pair })
		next := 0
		for _, a := range aims[start:end] {
			var outcome *aimOutcome
			if next < len(round) && round[next] == a {
				outcome = &outcomes[next]
				next++
			}
			b.takeAim(a, outcome, known)
		}
	}
}

// byCost keeps aims of equal cost in their order.
func byCost(aims []aim) []*aim {
	keys := make([]uint64, len(aims))
	for i := range aims {
		keys[i] = uint64(aims[i].cost*roundedPerMetre)<<32 | uint64(i)
	}
	slices.Sort(keys)
	sorted := make([]*aim, len(aims))
	for i, key := range keys {
		sorted[i] = &aims[uint32(key)]
	}
	return sorted
}

func compareCosts(a, b *aim) int { return cmp.Compare(a.cost, b.cost) }

// tryRound gives all the aims with one key, which must be for one region, to one worker. That tries them in order
// until one gets there, and skips those whose pair of regions has had its tries, counting the earlier ones.
func (b *builder) tryRound(round []*aim, outcomes []aimOutcome, earlier map[regionPair]int, key func(*aim) regionPair) {
	order := []int32(newUnionFind(len(round)))
	slices.SortFunc(order, func(i, j int32) int {
		p, q := key(round[i]), key(round[j])
		return cmp.Or(cmp.Compare(p[0], q[0]), cmp.Compare(p[1], q[1]), cmp.Compare(i, j))
	})
	var jobs [][]int32
	for from, to := 0, 0; from < len(order); from = to {
		for to < len(order) && key(round[order[to]]) == key(round[order[from]]) {
			to++
		}
		jobs = append(jobs, order[from:to])
	}
	b.each(len(jobs), func(w *worker, n int) {
		tries := map[regionPair]int{}
		for _, i := range jobs[n] {
			a, outcome := round[i], &outcomes[i]
			if earlier[a.pair]+tries[a.pair] == aimTries {
				continue
			}
			*outcome = w.tryAim(a)
			if outcome.leaves && w.Places[outcome.flight.to].Region == a.pair[1] {
				return
			}
			if !outcome.blocked {
				tries[a.pair]++
			}
		}
	})
}

func (w *worker) tryAim(a *aim) aimOutcome {
	if !w.mayFly(a) {
		return aimOutcome{tried: true, blocked: true}
	}
	t, flew := w.flyAt(a)
	return aimOutcome{tried: true, leaves: flew && t.to >= 0 && w.Places[t.to].Region != a.pair[0], flight: t}
}

// takeAim adds the flight of an aim, if that is still needed. It tries the aim itself if no worker has.
func (b *builder) takeAim(a *aim, outcome *aimOutcome, known *regionLinks) {
	if b.err != nil || !known.needs(a) {
		return
	}
	if outcome == nil || !outcome.tried {
		outcome = new(b.workers[0].tryAim(a))
	}
	if outcome.blocked {
		return
	}
	known.tries[a.pair]++
	if outcome.leaves {
		b.addFlight(&outcome.flight)
		known.link(regionPair{a.pair[0], b.Places[outcome.flight.to].Region})
	}
}

// regionLinks is what the flights so far say of the regions.
type regionLinks struct {
	mutual unionFind           // Regions that lead to each other.
	linked map[regionPair]bool // By the sets of mutual.
	tries  map[regionPair]int  // By regions. A pair that is linked has had all of its own.
	near   float64             // The cost up to which an aim is between neighbours.
}

func newRegionLinks(b *builder) *regionLinks {
	l := &regionLinks{
		mutual: newUnionFind(len(b.regions)),
		linked: map[regionPair]bool{},
		tries:  map[regionPair]int{},
		near:   b.Height,
	}
	for i := range b.edges {
		if e := &b.edges[i]; e.Move > Step {
			l.link(regionPair{b.Places[e.from].Region, b.Places[e.To].Region})
		}
	}
	return l
}

func (l *regionLinks) link(pair regionPair) {
	from, to := l.mutual.find(pair[0]), l.mutual.find(pair[1])
	l.linked[regionPair{from, to}] = true
	if l.linked[regionPair{to, from}] {
		l.mutual.unite(from, to)
	}
	l.tries[pair] = aimTries
}

// needs holds for neighbours even if some way joins them, or a bot would go far round a kerb.
func (l *regionLinks) needs(a *aim) bool {
	from, to := l.mutual.find(a.pair[0]), l.mutual.find(a.pair[1])
	if a.cost > l.near && (from == to || l.linked[regionPair{from, to}]) {
		return false
	}
	return l.tries[a.pair] < aimTries
}
