package streaming

import "github.com/staffa-sim/staffa/components"

// Disk returns the model in force.
func (g *Group) Disk() components.Disk { return g.disk.model }

// Stats returns streaming's counts.
func (g *Group) Stats() components.Stats {
	return components.Stats{
		Tick:              g.run.Tick,
		Loads:             g.stream.Loads,
		Unloads:           g.stream.Unloads,
		Failures:          g.stream.Failures,
		InFlight:          len(g.disk.loads),
		Queued:            g.stream.Queued,
		Cells:             len(g.cells.authored),
		FullCells:         g.cells.fullCount,
		ProxyCells:        g.cells.proxyCount,
		Shortfall:         g.stream.Shortfall,
		ResidentBytes:     g.memory.resident.total,
		PeakResidentBytes: g.stream.PeakBytes,
	}
}

// Status returns one cell, if it has content.
func (g *Group) Status(id components.CellID) (components.CellStatus, bool) {
	c := g.cells.Find(id)
	if c == nil || !isListed(c) {
		return components.CellStatus{}, false
	}
	return g.statusOf(c), true
}

// Statuses returns the cells with content, by id.
func (g *Group) Statuses() []components.CellStatus {
	statuses := make([]components.CellStatus, 0, len(g.cells.all))
	for c := range g.cells.All() {
		if isListed(c) {
			statuses = append(statuses, g.statusOf(c))
		}
	}
	return statuses
}

// ActiveStatuses yields, by id, the cells that are shown, wanted or changing.
func (g *Group) ActiveStatuses(yield func(components.CellStatus) bool) {
	for c := range g.cells.Active() {
		if !isListed(c) || g.cells.atRest(c, g.run.World.Mode) {
			continue
		}
		if !yield(g.statusOf(c)) {
			return
		}
	}
}

// isListed keeps an empty cell in sight until it has let go of everything.
func isListed(c *components.Cell) bool { return c.HasContent() || c.Full.Held() }

func (g *Group) statusOf(c *components.Cell) components.CellStatus {
	form, level := g.cells.Shown(c)
	showsProxy := form == components.ShowProxy
	return components.CellStatus{
		ID:           c.ID,
		State:        stateOf(c, showsProxy),
		Resident:     c.Full.State == components.PackageResident,
		Visible:      c.Visible,
		ProxyVisible: showsProxy,
		ProxyLevel:   int(level),
		HasProxy:     c.HasProxy(),
		Wanted:       c.Want,
		Forced:       g.stream.Forced(c),
		DemotedBy:    c.DemotedBy,
	}
}

// stateOf derives the eight states from what is loaded, what shows and what is wanted.
func stateOf(c *components.Cell, showsProxy bool) components.CellState {
	wantsProxy := c.Want == components.ShowProxy
	switch {
	case c.Visible && c.Want == components.ShowFull:
		return components.StateFull
	case c.Full.State == components.PackageFailed, wantsProxy && c.Proxy.State == components.PackageFailed:
		return components.StateError
	case c.Visible:
		return components.StateUnloading
	case c.Want == components.ShowFull:
		return components.StateLoadingFull
	case c.Full.Wanted && c.Full.State != components.PackageResident:
		return components.StatePreloadingFull
	case wantsProxy && !showsProxy:
		return components.StateLoadingHLOD
	case c.Full.Held() && !c.Full.Wanted, c.Proxy.Held() && !c.Proxy.Wanted:
		return components.StateUnloading
	case showsProxy:
		return components.StateHLOD
	}
	return components.StateUnloaded
}
