package systems

import (
	"math"

	"github.com/staffa-sim/staffa/components"
)

// decideWants works out what the bands and the overrides want of each cell near a pawn.
func (s *Sim) decideWants() {
	for i := range s.stream.views {
		v := &s.stream.views[i]
		s.cells.activateWithin(v.cell, &v.outer)
	}
	if only := s.stream.Only; only != nil {
		for _, c := range s.cells.selected(components.Cells(*only)) {
			s.cells.activate(c)
		}
	}
	for _, c := range s.cells.active {
		s.wantByBands(c)
		s.wantByOverride(c)
	}
}

// wantByBands gives a cell the union of what the pawns want of it.
func (s *Sim) wantByBands(c *cell) {
	var full, data, proxy bool
	levels := len(c.info.ProxyTriangles)
	c.rank = rank{distance: math.MaxInt64}
	c.DemotedBy, c.WantLevel = "", int32(max(levels-1, 0))
	hasData, hasProxy := c.full.held(), c.proxy.held()
	if s.world.Mode == components.Visibility {
		hasProxy = c.Shown != components.ShowNothing // Being loaded says nothing here.
	}
	for i := range s.stream.views {
		v := &s.stream.views[i]
		o := offsetOf(c.id(), v.cell)
		full = full || v.full.wants(o, c.Shown == components.ShowFull)
		data = data || v.full.wants(o, hasData) || v.preload.wants(o, hasData)
		proxy = proxy || v.hlod.wants(o, hasProxy)
		if levels > 1 {
			c.WantLevel = min(c.WantLevel, proxyLevel(o, &s.settings, levels))
		}
		if distance, steps := o.farthest(), o.steps(); distance < c.rank.distance || distance == c.rank.distance && steps < c.rank.steps {
			c.rank = rank{distance: distance, steps: steps, disfavoured: o[2]*v.favours < 0, exempt: distance == 0}
		}
	}
	// A Full cell keeps its proxy loaded too, so that it can always be swapped at once.
	c.full.Wanted, c.proxy.Wanted = data && c.hasContent(), proxy && c.hasProxy()
	c.Want = c.standIn()
	if full && c.hasContent() {
		c.Want = components.ShowFull
	}
}

// standIn is what a cell shows when it is not to be Full.
func (c *cell) standIn() components.Presentation {
	if c.proxy.Wanted {
		return components.ShowProxy
	}
	return components.ShowNothing
}

// forced is the form that commands pin a cell to, if any.
func (s *Sim) forced(c *cell) components.Presentation {
	if s.stream.Only.has(c) {
		return components.ShowFull
	}
	return c.Forced
}

func (s *Sim) wantByOverride(c *cell) {
	if only := s.stream.Only; only != nil && !only.has(c) {
		c.Want = components.ShowNothing
		return
	}
	switch to := s.forced(c); to {
	case components.ShowFull:
		c.Want, c.full.Wanted, c.rank.exempt = to, true, true
	case components.ShowProxy:
		c.proxy.Wanted, c.rank.exempt = c.hasProxy(), true
		c.Want = c.standIn()
	case components.ShowNothing:
	}
}
