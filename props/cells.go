package props

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
)

// cellHolds checks what is true of a cell on every tick.
func (c *Checker) cellHolds(cell components.CellStatus) *Violation {
	switch {
	case cell.Visible && cell.ProxyVisible:
		return broken(ExclusiveForms, "cell %v and its proxy both show", cell.ID)
	case cell.Visible && !cell.Resident:
		return broken(ShownIsResident, "cell %v shows without its data", cell.ID)
	}
	level := c.kernel.World().Level
	if i, ok := level.FindCell(cell.ID); ok && cell.Visible {
		for _, needed := range level.Cells[i].Dependencies {
			if status, _ := c.kernel.Cell(level.Cells[needed].ID); !status.Resident {
				return broken(ShownIsResident, "cell %v shows without cell %v, which it depends on", cell.ID, status.ID)
			}
		}
	}
	return nil
}

// noGap follows the hiding of one of a cell's forms.
func (c *Checker) noGap(id components.CellID) *Violation {
	if cell, _ := c.kernel.Cell(id); cell.Wanted != components.ShowNothing && !cell.Visible && !cell.ProxyVisible {
		return broken(NoGap, "cell %v was hidden before its %s form was ready", id, cell.Wanted)
	}
	return nil
}

func (c *Checker) sweepActiveCells() *Violation {
	for cell := range c.kernel.ActiveCells() {
		if violation := c.cellHolds(cell); violation != nil {
			return violation
		}
	}
	return nil
}

// cellsMirrored compares the events' account with the queries' and the entities'.
func (c *Checker) cellsMirrored() *Violation {
	showing := 0
	for p, state := range c.mirror.packages {
		if state == shown {
			showing++
		}
		cell, _ := c.kernel.Cell(p.Cell)
		isShown, isResident := cell.Visible, cell.Resident
		if p.Proxy {
			isShown, isResident = cell.ProxyVisible, state != loading
		}
		if isShown != (state == shown) || isResident != (state != loading) {
			// Which cell is named must not depend on the map's order.
			return broken(EventsMirror, "the events and the kernel disagree on which cells are loaded and shown")
		}
	}
	stats := c.kernel.Stats()
	if entities := c.visibleEntities(); showing != stats.FullCells+stats.ProxyCells || showing != entities {
		return broken(EventsMirror, "the events show %d cells and proxies, the kernel %d, and its entities %d", showing, stats.FullCells+stats.ProxyCells, entities)
	}
	return nil
}

func (c *Checker) visibleEntities() (count int) {
	for _, cells := range c.queries.cells.Columns() {
		for i := range cells {
			if cells[i].Visible {
				count++
			}
		}
	}
	for _, proxies := range c.queries.proxies.Columns() {
		for i := range proxies {
			if proxies[i].Visible {
				count++
			}
		}
	}
	return count
}

func (c *Checker) memoryAdds() *Violation {
	level := c.kernel.World().Level
	total, counted := int64(0), map[int32]bool{}
	add := func(own int64, assets []int32) {
		total += own
		for _, asset := range assets {
			if !counted[asset] {
				counted[asset], total = true, total+level.Assets[asset]
			}
		}
	}
	add(level.Persistent.Bytes, level.Persistent.Assets)
	for p, state := range c.mirror.packages {
		switch i, ok := level.FindCell(p.Cell); {
		case !ok || state == loading:
		case p.Proxy:
			add(level.Cells[i].ProxyBytes, level.Cells[i].ProxyAssets)
		default:
			add(level.Cells[i].Bytes, level.Cells[i].Assets)
		}
	}
	if got := c.kernel.Stats().ResidentBytes; got != total {
		return broken(MemoryAdds, "the kernel counts %d resident bytes, and its packages hold %d", got, total)
	}
	return nil
}

// withinBudgets allows each pawn its own cell, and leaves worlds with forced cells alone.
func (c *Checker) withinBudgets() *Violation {
	k := c.kernel
	if !k.Settled() {
		return nil
	}
	for cell := range k.ActiveCells() {
		if cell.Forced != components.ShowNothing {
			return nil
		}
	}
	limits, stats := k.Streaming(), k.Stats()
	if limits.MaxFullCells > 0 && stats.FullCells > max(limits.MaxFullCells, len(k.Pawns())) {
		return broken(WithinBudgets, "%d cells are Full, and max_full_cells is %d", stats.FullCells, limits.MaxFullCells)
	}
	if limits.MaxHLODCells > 0 && stats.ProxyCells > limits.MaxHLODCells {
		return broken(WithinBudgets, "%d proxies show, and max_hlod_cells is %d", stats.ProxyCells, limits.MaxHLODCells)
	}
	return nil
}

// queries look at the entities behind the kernel's back.
type queries struct {
	cells   *ecs.Query[components.Cell]
	proxies *ecs.Query[components.Proxy]
	actors  *ecs.Query[components.Actor]
	batches *ecs.Query[components.Batch]
}

func newQueries(store *ecs.World) queries {
	return queries{
		ecs.NewQuery[components.Cell](store), ecs.NewQuery[components.Proxy](store),
		ecs.NewQuery[components.Actor](store), ecs.NewQuery[components.Batch](store),
	}
}
