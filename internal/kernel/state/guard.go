package state

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/mover"
)

const (
	// clearance is how far a pawn may stray before the cells round it are looked at again.
	clearance = 4
	// A physics actor may rest on collision this far below its origin, and this far to the side.
	restDepth, restRadius = 3, 1.5
)

// Claim is a cell that is kept Full for a pawn that was held for its collision, until the pawn has left that.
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

// Guard is the resource that keeps pawns and physics actors off collision that is not solid.
type Guard struct {
	Colliders
	// Shape is the pawns' capsule.
	Shape mover.Shape

	stream *Stream
	events *Events
}

// Unsolid returns at least the cells that are not solid and have collision in a box near a pawn, by id.
func (g *Guard) Unsolid(p Pawn, box *geom.Box) []ecs.Entity {
	if p.watchedIn == g.stream.Solidity && encloses(&p.watched, box) {
		return p.unsolid
	}
	p.watched, p.watchedIn = box.Grow(clearance), g.stream.Solidity
	p.unsolid = p.unsolid[:0]
	g.near(p.watched, func(c *Cell) {
		if c.Shown != components.ShowFull && g.reaches(c, &p.watched) {
			p.unsolid = append(p.unsolid, c.entity)
		}
	})
	return p.unsolid
}

// Clear reports whether a pawn is known to have nothing near that is not solid, with its feet at a point. It is quick, for every tick.
func (g *Guard) Clear(p *Footing, feet *geom.Vec3) bool {
	box, side := &p.watched, g.Shape.Radius+mover.Graze
	return p.watchedIn == g.stream.Solidity && len(p.unsolid) == 0 &&
		feet.X-side >= box.Min.X && feet.Y-side >= box.Min.Y && feet.Z-mover.Graze >= box.Min.Z &&
		feet.X+side <= box.Max.X && feet.Y+side <= box.Max.Y && feet.Z+g.Shape.Height+mover.Graze <= box.Max.Z
}

func encloses(outer, inner *geom.Box) bool {
	return outer.Min.X <= inner.Min.X && outer.Min.Y <= inner.Min.Y && outer.Min.Z <= inner.Min.Z &&
		outer.Max.X >= inner.Max.X && outer.Max.Y >= inner.Max.Y && outer.Max.Z >= inner.Max.Z
}

// Late reports whether a cell is not solid. It passes over one that a command keeps from being Full, since waiting would not change that.
func (g *Guard) Late(c *Cell) bool {
	only := g.stream.Only
	return c.Shown != components.ShowFull && (only.Has(c) || only == nil && c.Forced != components.ShowProxy)
}

// Hold keeps a pawn off late collision, and has its cell loaded whatever the bands and the budgets say.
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
		g.near(under, func(c *Cell) {
			if g.authoredIn(c, &Way{Box: under, Middle: at.XY(), Radius: math.Inf(1)}) {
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
