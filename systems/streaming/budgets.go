package streaming

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/resource"
)

// The budgets, by their keys in the world file.
const (
	fullBudget  = "max_full_cells"
	hlodBudget  = "max_hlod_cells"
	bytesBudget = "max_resident_bytes"
)

// Budgets demotes the farthest cells until the wants fit. Bytes go to Full cells first, then to proxies, then to preloads.
type Budgets struct {
	run    *resource.Run
	events *resource.Events
	stream *Stream
	cells  *Cells
	memory *Memory

	nearestFirst []*components.Cell
	granted      []cellPackage // Those whose bytes are counted.
	// outOfBytes refuses the rest after one refusal, so that a small far cell never takes the place of a large near one.
	outOfBytes bool
}

// NewBudgets finds its resources in a store.
func NewBudgets(store *ecs.World) *Budgets {
	return &Budgets{
		run:    ecs.GetResource[resource.Run](store),
		events: ecs.GetResource[resource.Events](store),
		stream: ecs.GetResource[Stream](store),
		cells:  ecs.GetResource[Cells](store),
		memory: ecs.GetResource[Memory](store),
	}
}

// Step runs it.
func (s *Budgets) Step() {
	limits := &s.run.Settings
	if limits.MaxFullCells > 0 || limits.MaxHLODCells > 0 || limits.MaxResidentBytes > 0 {
		s.nearestFirst = slices.AppendSeq(s.nearestFirst[:0], s.cells.Active())
		slices.SortFunc(s.nearestFirst, byDistance)
		s.grantFull(limits.MaxFullCells)
		s.grantProxies(limits.MaxHLODCells)
		s.grantPreloads()
		s.takeBackAllBut(0)
	}
	s.reportShortfall()
}

// byDistance ignores the camera, since where that looks must not make a budget swap cells.
func byDistance(a, b *components.Cell) int {
	return cmp.Or(
		falseFirst(!a.Rank.Exempt, !b.Rank.Exempt),
		cmp.Compare(a.Rank.Distance, b.Rank.Distance),
		cmp.Compare(a.Rank.Steps, b.Rank.Steps),
		a.ID.Compare(b.ID),
	)
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// demote notes the first budget that gives a cell less than it wanted.
func demote(c *components.Cell, to components.Presentation, budget string) {
	c.Want = to
	c.DemotedBy = cmp.Or(c.DemotedBy, budget)
}

func (s *Budgets) grantFull(limit int) {
	count := 0
	s.outOfBytes = false
	for _, c := range s.nearestFirst {
		switch {
		case c.Want != components.ShowFull:
		case limit > 0 && count >= limit && !c.Rank.Exempt:
			demote(c, standIn(c), fullBudget)
		case !s.grantBytes(fullOf(c), c.Rank.Exempt):
			c.Full.Wanted = false
			demote(c, standIn(c), bytesBudget)
		default:
			count++
		}
	}
}

func (s *Budgets) grantProxies(limit int) {
	count := 0
	s.outOfBytes = false
	for _, c := range s.nearestFirst {
		showing := c.Want == components.ShowProxy
		switch {
		case !c.Proxy.Wanted:
		case showing && limit > 0 && count >= limit && !c.Rank.Exempt:
			refuseProxy(c, hlodBudget)
		case !s.grantBytes(proxyOf(c), showing && c.Rank.Exempt):
			refuseProxy(c, bytesBudget)
		case showing:
			count++
		}
	}
}

func refuseProxy(c *components.Cell, budget string) {
	c.Proxy.Wanted = false
	if c.Want == components.ShowProxy {
		demote(c, components.ShowNothing, budget)
	}
}

func (s *Budgets) grantPreloads() {
	s.outOfBytes = false
	for _, c := range s.nearestFirst {
		if c.Full.Wanted && !s.grantBytes(fullOf(c), false) {
			c.Full.Wanted = false
			demote(c, c.Want, bytesBudget)
		}
	}
}

// grantBytes reports whether a package fits, with all that it depends on.
func (s *Budgets) grantBytes(p cellPackage, exempt bool) bool {
	limit := s.run.Settings.MaxResidentBytes
	switch {
	case limit == 0 || s.run.World.Mode == components.Visibility:
		return true
	case !p.isProxy && p.cell.Rank.Budgeted:
		return true
	case s.outOfBytes && !exempt:
		return false
	}
	before := len(s.granted)
	s.count(p)
	if s.memory.budgeted.total <= limit || exempt {
		return true
	}
	s.takeBackAllBut(before)
	s.outOfBytes = true
	return false
}

func (s *Budgets) count(p cellPackage) {
	s.granted = append(s.granted, p)
	s.memory.budgeted.add(p)
	if p.isProxy {
		return
	}
	p.cell.Rank.Budgeted = true
	for _, i := range p.cell.Info.Dependencies {
		if needed := s.cells.Authored(i); !needed.Rank.Budgeted {
			s.count(fullOf(needed))
		}
	}
}

// takeBackAllBut stops counting all but the first few packages that were granted.
func (s *Budgets) takeBackAllBut(first int) {
	for _, p := range s.granted[first:] {
		s.memory.budgeted.remove(p)
		if !p.isProxy {
			p.cell.Rank.Budgeted = false
		}
	}
	s.granted = s.granted[:first]
}

func (s *Budgets) reportShortfall() {
	shortfall := 0
	for c := range s.cells.Active() {
		if c.DemotedBy != "" {
			shortfall++
		}
	}
	if shortfall != s.stream.Shortfall {
		s.stream.Shortfall = shortfall
		s.events.Emit(shortfallEvent(shortfall))
	}
}

func shortfallEvent(cells int) components.Event {
	return components.Event{Kind: components.BudgetShort, Index: int32(cells)}
}
