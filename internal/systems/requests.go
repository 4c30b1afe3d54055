package systems

import (
	"cmp"
	"math"
	"slices"
)

// request starts unloads, farthest first, and loads, most needed first, within the request budgets.
func (s *Sim) request() {
	waiting := s.requestUnloads(s.allowance(s.settings.MaxUnloadsPerUpdate))
	s.requestLoads(s.allowance(s.settings.MaxLoadsPerUpdate), waiting)
	s.stream.Snap = false
	s.cells.prune(s.world.Mode)
}

func (s *Sim) allowance(budget int) int {
	if budget == 0 || s.stream.Snap {
		return math.MaxInt
	}
	return budget
}

// requestUnloads reports whether some had to wait.
func (s *Sim) requestUnloads(allowance int) (waiting bool) {
	unwanted := s.stream.packBuffer[:0]
	for _, c := range s.cells.active {
		for _, p := range c.packages() {
			switch {
			case p.Wanted || p.shown():
			case p.State == loading:
				s.cancelLoad(p)
			case p.State == resident:
				unwanted = append(unwanted, p)
			case p.State == failed:
				p.State, p.Failures, p.RetryAt = absent, 0, 0
			}
		}
	}
	s.stream.packBuffer = unwanted
	slices.SortFunc(unwanted, func(a, b *pack) int {
		return cmp.Or(falseFirst(a.isProxy(), b.isProxy()), byNearness(b, a))
	})
	for _, p := range unwanted[:min(allowance, len(unwanted))] {
		s.unload(p)
	}
	return len(unwanted) > allowance
}

func (s *Sim) requestLoads(allowance int, unloadsWaiting bool) {
	wanted := s.stream.packBuffer[:0]
	for _, c := range s.cells.active {
		for _, p := range c.packages() {
			switch {
			case !p.Wanted || p.held():
			case p.State == failed && s.tick < p.RetryAt:
				s.stream.stale = true // Time alone will make it due.
			default:
				wanted = append(wanted, p)
			}
		}
	}
	s.stream.packBuffer = wanted
	slices.SortFunc(wanted, func(a, b *pack) int { return cmp.Or(cmp.Compare(a.need(), b.need()), byNearness(a, b)) })
	started := 0
	for _, p := range wanted[:min(allowance, len(wanted))] {
		if unloadsWaiting && !p.cell.rank.exempt && s.wouldOverspend(p) {
			break
		}
		s.startLoad(p)
		started++
	}
	s.stream.Queued = len(wanted) - started
}

// need puts floors before proxies, and proxies before preloads.
func (p *pack) need() int {
	switch {
	case p.isProxy():
		return 1
	case p.cell.rank.urgent:
		return 0
	}
	return 2
}

func byNearness(a, b *pack) int {
	x, y := &a.cell.rank, &b.cell.rank
	return cmp.Or(
		cmp.Compare(x.distance, y.distance),
		falseFirst(x.disfavoured, y.disfavoured),
		cmp.Compare(x.steps, y.steps),
		a.cell.id().Compare(b.cell.id()),
	)
}

// wouldOverspend reports whether a load should wait for unloads to make room.
func (s *Sim) wouldOverspend(p *pack) bool {
	limit, memory := s.settings.MaxResidentBytes, &s.stream.memory
	bytes := memory.total + memory.cost(p)
	for _, f := range s.disk.flights {
		bytes += memory.cost(f.pack)
	}
	return limit > 0 && bytes > limit
}
