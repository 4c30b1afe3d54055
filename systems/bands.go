package systems

import (
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/band"
	"github.com/staffa-sim/staffa/internal/kernel/state"
)

// bands works out what the pawns, and a game's wants, ask of each cell near them.
type bands struct{ horizon }

func (s *bands) Step() {
	s.cells.ActivateWithin(s.stream.Views)
	for c := range s.cells.Active() {
		s.wantByBands(c)
	}
}

// horizon is the resources that every streaming system needs.
type horizon struct {
	run    *state.Run
	stream *state.Stream
	cells  *state.Cells
}

// wake takes in a far cell. Its rank must not depend on whether it was active.
func (h *horizon) wake(c *state.Cell) {
	if h.cells.Activate(c) {
		h.wantByBands(c)
	}
}

// wantByBands gives a cell the union of what the views want of it, and its rank from the nearest pawn.
func (h *horizon) wantByBands(c *state.Cell) {
	crowd := &h.stream.Crowd
	near := crowd.Near(c.Info.ID)
	// Only a cell that lingers or is forced has its nearest pawn out of range.
	if h.wantBy(c, near); len(near) < len(crowd.All()) && c.Rank.Distance > crowd.Range {
		h.wantBy(c, crowd.All())
	}
}

func (h *horizon) wantBy(c *state.Cell, views []int32) {
	var full, data, proxy, atRest bool
	levels := len(c.Info.ProxyTriangles)
	c.Rank = state.Rank{Distance: math.MaxInt64}
	c.DemotedBy, c.WantLevel = "", int32(max(levels-1, 0))
	hasData, hasProxy := c.Full.Held(), c.Proxy.Held()
	if h.run.World.Mode == components.Visibility {
		hasProxy = c.Shown != components.ShowNothing // Being loaded says nothing here.
	}
	hangsLow := band.HangsLow(c.Info, h.run.World.Level.Grid, h.run.World.Body.Height)
	for _, i := range views {
		v := &h.stream.Views[i]
		o := band.OffsetOf(c.Info.ID, v.Cell)
		full = full || v.Full.Wants(o, c.Shown == components.ShowFull)
		if hangsLow && o[2] > 0 && !v.IsWant && v.Preload.Wants(o, hasData) {
			full = full || v.Full.Wants(band.Offset{o[0], o[1], o[2] - 1}, c.Shown == components.ShowFull)
		}
		data = data || v.Full.Wants(o, hasData) || v.Preload.Wants(o, hasData)
		atRest = atRest || v.HoldsAtRest(o)
		inHLOD := v.HLOD.Wants(o, hasProxy)
		if proxy = proxy || inHLOD; v.IsWant {
			if inHLOD {
				c.WantLevel = 0
			}
			continue
		}
		if levels > 1 {
			c.WantLevel = min(c.WantLevel, band.ProxyLevel(o, &h.run.Settings, levels))
		}
		if distance, steps := o.Farthest(), o.Steps(); distance < c.Rank.Distance || distance == c.Rank.Distance && steps < c.Rank.Steps {
			c.Rank = state.Rank{Distance: distance, Steps: steps, Disfavoured: o[2]*v.Favours < 0, Exempt: distance == 0}
		}
	}
	c.Rank.Predicted = !atRest
	// A Full cell keeps its proxy loaded too, so that it can always be swapped at once.
	c.Full.Wanted, c.Proxy.Wanted = data && c.HasContent(), proxy && c.HasProxy()
	if c.Want = standIn(c); full && c.HasContent() {
		c.Want = components.ShowFull
	}
}

// standIn is what a cell shows when it is not to be Full.
func standIn(c *state.Cell) components.Presentation {
	if c.Proxy.Wanted {
		return components.ShowProxy
	}
	return components.ShowNothing
}
