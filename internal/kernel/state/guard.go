package state

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/core/band"
	"github.com/staffa-sim/staffa/internal/core/floor"
)

const (
	// guestReach is how far from its origin a moved actor, which no map has, is taken to be a floor.
	guestReach = 3
	// A physics actor may rest on a floor this far below its origin, and this far to the side.
	restDepth, restRadius = 3, 1.5
)

// Claim is a cell that is kept Full for a pawn that was held for its floor, until the pawn has left that.
type Claim struct {
	Pawn string            `json:"pawn"`
	Cell components.CellID `json:"cell"`
}

// Rest is the component of a physics actor.
type Rest struct {
	record  int32
	Waiting bool // As the last event said.
	// on is the cells that have floors under it, as of when it was at that position.
	on    []ecs.Entity
	at    geom.Vec3
	known bool
}

// Guard is the resource that knows, with no geometry, which cells may have a floor at a place.
type Guard struct {
	maps     func(cell int) *components.FloorMap
	overhang *band.Reach // How far any cell's content reaches out of it. Both are nil until they are needed.

	run     *Run
	stream  *Stream
	cells   *Cells
	records *Records
	events  *Events
}

func (g *Guard) prepare() {
	world := g.run.World
	if g.maps, g.overhang = world.FloorMap, &(band.Reach{}); g.maps == nil && world.Floors != nil {
		g.maps = floor.Maps(world.Floors)
	}
	for i := range world.Level.Cells {
		if cell := &world.Level.Cells[i]; !cell.Bounds.Empty() {
			// A cell whose content reaches up is needed by a pawn above it.
			low, high := band.OffsetOf(cell.ID, world.Level.Grid.CellAt(cell.Bounds.Max)), band.OffsetOf(cell.ID, world.Level.Grid.CellAt(cell.Bounds.Min))
			for axis := range 3 {
				g.overhang.Low[axis], g.overhang.High[axis] = min(g.overhang.Low[axis], low[axis]), max(g.overhang.High[axis], high[axis])
			}
		}
	}
}

// Near visits, by id, the cells that could have anything in a box.
func (g *Guard) Near(box geom.Box, visit func(*Cell)) {
	if g.overhang == nil {
		g.prepare()
	}
	grid, reach := g.run.World.Level.Grid, *g.overhang
	box = box.Grow(guestReach)
	corner := grid.CellAt(box.Min)
	for axis, cells := range band.OffsetOf(grid.CellAt(box.Max), corner) {
		reach.High[axis] += cells
	}
	g.cells.Within(corner, &reach, visit)
}

// HasFloor reports whether a cell may have a floor in a box.
func (g *Guard) HasFloor(c *Cell, box geom.Box) bool {
	moved := slices.ContainsFunc(c.guests.list(g.records.nameOrder), func(i int32) bool {
		return !g.records.info(i).NoCollision && box.Distance(g.records.pose(i).Position) <= guestReach
	})
	return moved || g.authoredFloor(c, box)
}

func (g *Guard) authoredFloor(c *Cell, box geom.Box) bool {
	if g.overhang == nil {
		g.prepare()
	}
	i, _ := g.run.World.Level.FindCell(c.Info.ID)
	return c.Info.Bounds.Overlaps(box) && (g.maps == nil || g.maps(i).Touches(box))
}

// Late reports whether a cell is not solid. It passes over one that a command keeps from being Full, since waiting would not change that.
func (g *Guard) Late(c *Cell) bool {
	only := g.stream.Only
	return c.Shown != components.ShowFull && (only.Has(c) || only == nil && c.Forced != components.ShowProxy)
}

// Hold keeps a pawn off a late floor, and has its cell loaded whatever the bands and the budgets say.
func (g *Guard) Hold(p Pawn, c *Cell) {
	if claim := (Claim{p.Name, c.Info.ID}); !slices.Contains(g.stream.Claims, claim) {
		g.stream.Claims, g.stream.UpdateNow = append(g.stream.Claims, claim), true
	}
	if !p.Held {
		p.Held, p.HeldForFloor, p.HeldAt = true, true, g.run.Tick
		held := p.holdEvent(components.PawnHeld)
		held.Cell = c.Info.ID
		g.events.Emit(held)
	}
}

// Disclaim drops the claims that are no longer needed.
func (st *Stream) Disclaim(needless func(Claim) bool) {
	before := len(st.Claims)
	st.Claims = slices.DeleteFunc(st.Claims, needless)
	st.Stale = st.Stale || len(st.Claims) < before
}

// Supported reports whether a physics actor's own cell is solid, and all that it could rest on.
func (g *Guard) Supported(rest *Rest) bool {
	t := g.records
	if at := t.pose(rest.record).Position; !rest.known || at != rest.at {
		under := geom.Box{Min: at.Sub(geom.Vec3{X: restRadius, Y: restRadius, Z: restDepth}), Max: at.Add(geom.Vec3{X: restRadius, Y: restRadius})}
		rest.on, rest.at, rest.known = rest.on[:0], at, true
		g.Near(under, func(c *Cell) {
			if g.authoredFloor(c, under) {
				rest.on = append(rest.on, c.entity)
			}
		})
	}
	own, lodges := t.hosts[rest.record]
	if home := t.records[rest.record].home; !lodges && home >= 0 {
		own = g.cells.authored[home]
	}
	soft := func(cell ecs.Entity) bool { return !cell.IsZero() && g.cells.Get(cell).Shown != components.ShowFull }
	return !soft(own) && !slices.ContainsFunc(rest.on, soft)
}

// RestEvent says whether a physics actor waits.
func (g *Guard) RestEvent(rest *Rest) components.Event {
	if rest.Waiting {
		return g.records.event(components.ActorWaiting, rest.record)
	}
	return g.records.event(components.ActorLive, rest.record)
}
