package systems

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/components"
)

// The budgets, by their keys in the world file.
const (
	fullBudget  = "max_full_cells"
	hlodBudget  = "max_hlod_cells"
	bytesBudget = "max_resident_bytes"
)

// applyBudgets demotes the farthest cells until the wants fit. Bytes go to Full
// cells first, then to proxies, then to preloads.
func (s *Sim) applyBudgets() {
	if limits := &s.settings; limits.MaxFullCells > 0 || limits.MaxHLODCells > 0 || limits.MaxResidentBytes > 0 {
		s.stream.cellBuffer = append(s.stream.cellBuffer[:0], s.cells.active...)
		cells := s.stream.cellBuffer
		slices.SortFunc(cells, byClaim)
		purse := purse{Sim: s, packs: s.stream.packBuffer[:0]}
		if s.world.Mode != components.Visibility {
			purse.limit = limits.MaxResidentBytes
		}
		grantFull(cells, limits.MaxFullCells, &purse)
		grantProxies(cells, limits.MaxHLODCells, &purse)
		grantPreloads(cells, &purse)
		purse.refund(0)
		s.stream.packBuffer = purse.packs
	}
	s.reportShortfall()
}

// byClaim is fixed: where the camera looks must not make a budget swap cells.
func byClaim(a, b *cell) int {
	return cmp.Or(
		falseFirst(!a.rank.exempt, !b.rank.exempt),
		cmp.Compare(a.rank.distance, b.rank.distance),
		cmp.Compare(a.rank.steps, b.rank.steps),
		a.id().Compare(b.id()),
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

func grantFull(cells []*cell, limit int, purse *purse) {
	granted := 0
	for _, c := range cells {
		switch {
		case c.Want != components.ShowFull:
		case limit > 0 && granted >= limit && !c.rank.exempt:
			c.Want, c.DemotedBy = c.standIn(), fullBudget
		case !purse.buy(&c.full, c.rank.exempt):
			c.Want, c.DemotedBy, c.full.Wanted = c.standIn(), bytesBudget, false
		default:
			granted++
		}
	}
}

func grantProxies(cells []*cell, limit int, purse *purse) {
	purse.spent = false
	granted := 0
	for _, c := range cells {
		showing := c.Want == components.ShowProxy
		refusal := ""
		switch {
		case !c.proxy.Wanted:
		case showing && limit > 0 && granted >= limit && !c.rank.exempt:
			refusal = hlodBudget
		case !purse.buy(&c.proxy, showing && c.rank.exempt):
			refusal = bytesBudget
		case showing:
			granted++
		}
		if refusal != "" {
			c.proxy.Wanted = false
			if showing {
				c.Want, c.DemotedBy = components.ShowNothing, cmp.Or(c.DemotedBy, refusal)
			}
		}
	}
}

func grantPreloads(cells []*cell, purse *purse) {
	purse.spent = false
	for _, c := range cells {
		if c.full.Wanted && !purse.buy(&c.full, false) {
			c.full.Wanted, c.DemotedBy = false, cmp.Or(c.DemotedBy, bytesBudget)
		}
	}
}

// purse spends the byte budget. After one refusal it refuses the rest, so that
// a small far cell never takes the place of a large near one.
type purse struct {
	*Sim
	limit int64
	spent bool
	packs []*pack // Those in the plan.
}

func (p *purse) buy(pk *pack, exempt bool) bool {
	if p.limit == 0 || !pk.isProxy() && pk.cell.rank.claimed {
		return true
	}
	if p.spent && !exempt {
		return false
	}
	before := len(p.packs)
	p.claim(pk)
	if p.stream.plan.total > p.limit && !exempt {
		p.refund(before)
		p.spent = true
		return false
	}
	return true
}

// claim adds a package to the plan, with all that it depends on.
func (p *purse) claim(pk *pack) {
	p.packs = append(p.packs, pk)
	p.stream.plan.add(pk)
	if pk.isProxy() {
		return
	}
	pk.cell.rank.claimed = true
	for _, i := range pk.cell.info.Dependencies {
		if needed := &p.cells.authored[i]; !needed.rank.claimed {
			p.claim(&needed.full)
		}
	}
}

// refund takes out of the plan all but its first keep packages.
func (p *purse) refund(keep int) {
	for _, pk := range p.packs[keep:] {
		p.stream.plan.remove(pk)
		if !pk.isProxy() {
			pk.cell.rank.claimed = false
		}
	}
	p.packs = p.packs[:keep]
}

func (s *Sim) reportShortfall() {
	shortfall := 0
	for _, c := range s.cells.active {
		if c.DemotedBy != "" {
			shortfall++
		}
	}
	if shortfall != s.stream.Shortfall {
		s.stream.Shortfall = shortfall
		s.events.emit(components.Event{Kind: components.BudgetShort, Index: int32(shortfall)})
	}
}
