package streaming

import (
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/band"
	"github.com/staffa-sim/staffa/internal/resource"
)

// Bands decides which cells should be loaded and shown: it notes on each cell near a pawn, or a game's want, what the bands ask of it.
type Bands struct {
	run    *resource.Run
	stream *Stream
	cells  *Cells
}

// NewBands finds its resources in a store.
func NewBands(store *ecs.World) *Bands {
	return &Bands{
		run:    ecs.GetResource[resource.Run](store),
		stream: ecs.GetResource[Stream](store),
		cells:  ecs.GetResource[Cells](store),
	}
}

// Step runs it.
func (s *Bands) Step() {
	s.cells.ActivateWithin(s.stream.Views)
	for c := range s.cells.Active() {
		s.decide(c)
	}
}

// activate takes in a far cell that a later system needs. Its rank must not depend on whether it was active.
func (s *Bands) activate(c *components.Cell) {
	if s.cells.Activate(c) {
		s.decide(c)
	}
}

// decide asks the views near a cell. If no pawn is near, it asks them all, since the cell is ranked by its nearest pawn.
func (s *Bands) decide(c *components.Cell) {
	crowd := &s.stream.Crowd
	if c.Info.Spans() {
		s.decideBy(c, crowd.All())
		return
	}
	near := crowd.Near(c.ID)
	s.decideBy(c, near)
	if len(near) < len(crowd.All()) && c.Rank.Distance > crowd.Range {
		s.decideBy(c, crowd.All())
	}
}

// demand is what some views ask of a cell, taken together.
type demand struct {
	full   bool // To show it in full.
	loaded bool // To have it in memory.
	steady bool // To have it in memory even if every pawn stood still.
	proxy  bool // To have its proxies in memory.
}

// decideBy gives a cell all that any of some views wants of it, and its rank from the nearest pawn.
func (s *Bands) decideBy(c *components.Cell, views []int32) {
	levels := len(c.Info.ProxyTriangles)
	c.Rank = components.Rank{Distance: math.MaxInt64}
	c.DemotedBy = ""
	c.WantLevel = int32(max(levels-1, 0))

	// A cell keeps what it has a little further out, which is the hysteresis.
	isLoaded := c.Full.Held()
	hasProxy := c.Proxy.Held()
	if s.run.World.Mode == components.Visibility {
		hasProxy = s.cells.shows(c) // Being loaded says nothing here.
	}
	hangsLow := band.HangsLow(c.Info, s.run.World.Level.Grid, s.run.World.Body.Height)

	var d demand
	for _, i := range views {
		view := &s.stream.Views[i]
		offset := new(band.OffsetOf(c.Info.Nearest(view.Cell), view.Cell))
		inPreload := view.Preload.Wants(offset, isLoaded)
		inHLOD := view.HLOD.Wants(offset, hasProxy)
		d.full = d.full || view.Full.Wants(offset, c.Visible)
		d.loaded = d.loaded || inPreload || view.Full.Wants(offset, isLoaded)
		d.steady = d.steady || view.HoldsAtRest(offset)
		d.proxy = d.proxy || inHLOD
		if view.IsWant {
			// A game's own want shows the finest proxy, and has no say in the rank.
			if inHLOD {
				c.WantLevel = 0
			}
			continue
		}
		// A rising pawn's head could reach a low-hanging cell too soon, so that counts as one cell lower.
		if cellsAbove := offset[2]; hangsLow && inPreload && cellsAbove > 0 {
			oneLower := &band.Offset{offset[0], offset[1], cellsAbove - 1}
			d.full = d.full || view.Full.Wants(oneLower, c.Visible)
		}
		if levels > 1 {
			c.WantLevel = min(c.WantLevel, band.ProxyLevel(offset, &s.run.Settings, levels))
		}
		rankByPawn(&c.Rank, offset, view)
	}

	c.Rank.Predicted = !d.steady
	c.Full.Wanted = d.loaded && c.HasContent()
	// A Full cell keeps its proxy loaded too, so that it can always be swapped at once.
	c.Proxy.Wanted = d.proxy && c.HasProxy()
	c.Want = standIn(c)
	if d.full && c.HasContent() {
		c.Want = components.ShowFull
	}
}

// rankByPawn ranks a cell by a pawn, if that is the nearest so far.
func rankByPawn(rank *components.Rank, offset *band.Offset, view *band.View) {
	distance, steps := offset.Farthest(), offset.Steps()
	if distance < rank.Distance || distance == rank.Distance && steps < rank.Steps {
		*rank = components.Rank{Distance: distance, Steps: steps, Disfavoured: offset[2]*view.Favours < 0, Exempt: distance == 0}
	}
}

// standIn is what a cell shows when it is not to be Full.
func standIn(c *components.Cell) components.Presentation {
	if c.Proxy.Wanted {
		return components.ShowProxy
	}
	return components.ShowNothing
}
