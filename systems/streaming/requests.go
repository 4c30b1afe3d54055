package streaming

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
)

// Requests cancels the loads that are no longer wanted, frees what [Evictions] has marked,
// and starts loads, most needed first, within max_loads_per_update.
type Requests struct {
	Transfers
	abandoned, evicted, wanted []cellPackage
}

// NewRequests finds its resources in a store.
func NewRequests(store *ecs.World) *Requests { return &Requests{Transfers: NewTransfers(store)} }

// Step runs it.
func (s *Requests) Step() {
	s.survey()
	// Sort now: the calls below reach the game's Loader, which may move cells in the store and so spoil these pointers.
	slices.SortFunc(s.evicted, byLeastUse)
	loads := s.stream.withinBudget(s.wanted, s.run.Settings.MaxLoadsPerUpdate, byNeed)
	for _, p := range s.abandoned {
		s.cancel(p.packageID)
	}
	for _, p := range s.evicted {
		s.unload(p.packageID)
	}
	s.stream.Queued = len(s.wanted)
	for _, p := range loads {
		if s.stream.evictionsWait && s.needsRoom(p.packageID) {
			break
		}
		s.start(p.packageID)
		s.stream.Queued--
	}
}

// survey groups the packages of the active cells by what should happen to them.
func (s *Requests) survey() {
	s.abandoned = s.abandoned[:0]
	s.evicted = s.evicted[:0]
	s.wanted = s.wanted[:0]
	for c := range s.cells.Active() {
		s.classify(fullOf(c))
		s.classify(proxyOf(c))
	}
}

func (s *Requests) classify(p cellPackage) {
	switch {
	case p.Wanted && p.Held():
	case p.Wanted && p.State == components.PackageFailed && s.run.Tick < p.RetryAt:
		s.stream.Stale = true // Time alone will make it due.
	case p.Wanted:
		s.wanted = append(s.wanted, p)
	case p.State == components.PackageLoading:
		s.abandoned = append(s.abandoned, p)
	case p.Evicted:
		s.evicted = append(s.evicted, p)
	case p.State == components.PackageFailed:
		p.State = components.PackageAbsent
		p.Failures = 0
		p.RetryAt = 0
	}
}

// withinBudget returns the first of some packages, in order. It does not sort the long queue behind them.
func (s *Stream) withinBudget(packages []cellPackage, budget int, order func(a, b cellPackage) int) []cellPackage {
	if budget == 0 || s.Unbudgeted {
		budget = len(packages)
	}
	first := packages[:min(budget, len(packages))]
	slices.SortFunc(first, order)
	for _, p := range packages[len(first):] {
		if order(p, first[len(first)-1]) < 0 {
			at, _ := slices.BinarySearchFunc(first, p, order)
			copy(first[at+1:], first[at:])
			first[at] = p
		}
	}
	return first
}

// The order of loads. The proof relies on it: wants that come and go with a pawn's speed never hold up the steady ones.
const (
	fullBandFirst = iota
	thenPreloads
	thenPredicted
	thenProxies
)

func byNeed(a, b cellPackage) int {
	return cmp.Or(cmp.Compare(loadOrder(a), loadOrder(b)), byNearness(a.cell, b.cell))
}

func loadOrder(p cellPackage) int {
	switch {
	case p.isProxy:
		return thenProxies
	case p.cell.Rank.Predicted:
		return thenPredicted
	case p.cell.Rank.Urgent:
		return fullBandFirst
	}
	return thenPreloads
}

func byNearness(a, b *components.Cell) int {
	return cmp.Or(
		cmp.Compare(a.Rank.Distance, b.Rank.Distance),
		falseFirst(a.Rank.Disfavoured, b.Rank.Disfavoured),
		cmp.Compare(a.Rank.Steps, b.Rank.Steps),
		a.ID.Compare(b.ID),
	)
}

// needsRoom reports whether a load would pass the budget of bytes, and so should wait for the evictions that are left.
func (s *Requests) needsRoom(id packageID) bool {
	p := s.cells.packageOf(id)
	limit := s.run.Settings.MaxResidentBytes
	if limit == 0 || p.cell.Rank.Exempt {
		return false
	}
	resident := &s.memory.resident
	bytes := resident.total + resident.cost(p)
	for _, l := range s.disk.loads {
		bytes += resident.cost(s.cells.packageOf(l.packageID))
	}
	return bytes > limit
}
