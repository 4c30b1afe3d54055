package systems

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/kernel/state"
)

// requests starts unloads, farthest first, and loads, most needed first, within the request budgets.
type requests struct {
	horizon
	disk     *state.Disk
	packages *state.Packages

	abandoned, unwanted, wanted []state.Pack
}

func (s *requests) Step() {
	s.survey()
	// Both are chosen first, as a Loader that gives a cell components moves it in the store.
	unloads := s.allowed(s.unwanted, s.run.Settings.MaxUnloadsPerUpdate, byLeastUse)
	loads := s.allowed(s.wanted, s.run.Settings.MaxLoadsPerUpdate, byNeed)
	for _, p := range s.abandoned {
		s.packages.Cancel(p.PackID)
	}
	for _, p := range unloads {
		s.packages.Unload(p.PackID)
	}
	s.stream.Queued = len(s.wanted)
	for _, p := range loads {
		if len(unloads) < len(s.unwanted) && s.needsRoom(s.cells.Pack(p.PackID)) {
			break
		}
		s.packages.Start(p.PackID)
		s.stream.Queued--
	}
}

func (s *requests) survey() {
	s.abandoned, s.unwanted, s.wanted = s.abandoned[:0], s.unwanted[:0], s.wanted[:0]
	for c := range s.cells.Active() {
		s.sort(c.Pack(false), c.Shown == components.ShowFull)
		s.sort(c.Pack(true), c.Shown == components.ShowProxy)
	}
}

func (s *requests) sort(p state.Pack, shown bool) {
	switch {
	case shown, p.Wanted && p.Held():
	case p.Wanted && p.State == state.Failed && s.run.Tick < p.RetryAt:
		s.stream.Stale = true // Time alone will make it due.
	case p.Wanted:
		s.wanted = append(s.wanted, p)
	case p.State == state.Loading:
		s.abandoned = append(s.abandoned, p)
	case p.State == state.Resident:
		s.unwanted = append(s.unwanted, p)
	case p.State == state.Failed:
		p.State, p.Failures, p.RetryAt = state.Absent, 0, 0
	}
}

// allowed returns the first of some packs that a budget allows, in order. It does not sort the long queue behind them.
func (s *requests) allowed(packs []state.Pack, budget int, order func(a, b state.Pack) int) []state.Pack {
	if budget == 0 || s.stream.Snapping {
		budget = len(packs)
	}
	first := packs[:min(budget, len(packs))]
	slices.SortFunc(first, order)
	for _, p := range packs[len(first):] {
		if order(p, first[len(first)-1]) < 0 {
			at, _ := slices.BinarySearchFunc(first, p, order)
			copy(first[at+1:], first[at:])
			first[at] = p
		}
	}
	return first
}

func byLeastUse(a, b state.Pack) int {
	return cmp.Or(falseFirst(a.IsProxy, b.IsProxy), byNearness(b.Cell, a.Cell))
}

func byNeed(a, b state.Pack) int {
	return cmp.Or(cmp.Compare(need(a), need(b)), byNearness(a.Cell, b.Cell))
}

// need puts the Full band first, then the preload band, then what is predicted, and proxies last.
// The proof relies on this order: wants that come and go with a pawn's speed never hold up the steady ones.
func need(p state.Pack) int {
	switch {
	case p.IsProxy:
		return 3
	case p.Cell.Rank.Predicted:
		return 2
	case p.Cell.Rank.Urgent:
		return 0
	}
	return 1
}

func byNearness(a, b *state.Cell) int {
	x, y := &a.Rank, &b.Rank
	return cmp.Or(cmp.Compare(x.Distance, y.Distance), falseFirst(x.Disfavoured, y.Disfavoured), cmp.Compare(x.Steps, y.Steps), a.Info.ID.Compare(b.Info.ID))
}

// needsRoom reports whether a load should wait for the unloads that are left.
func (s *requests) needsRoom(p state.Pack) bool {
	limit, memory := s.run.Settings.MaxResidentBytes, &s.packages.Memory
	bytes := memory.Total + memory.Cost(p)
	for _, f := range s.disk.Flights {
		bytes += memory.Cost(s.cells.Pack(f.PackID))
	}
	return limit > 0 && bytes > limit && !p.Cell.Rank.Exempt
}
