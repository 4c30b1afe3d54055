package partition

import (
	"fmt"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/level"
)

// severalCells is the home of a split actor.
const severalCells = components.Persistent - 1

// slack is how far an actor may pass a plane and still only touch it, as exporters round.
const slack = 2e-5

// place finds every actor a home.
func (c *cutter) place() error {
	c.homes = make([]int32, len(c.actors))
	c.spans = map[components.CellID]components.Span{}
	c.findTravels()
	for i := range c.actors {
		c.homes[i] = components.Persistent
		a := &c.actors[i]
		large := c.isLarge(a.Bounds)
		travel, moves := c.travels[int32(i)]
		switch {
		case a.Root >= 0:
		case !c.mayStream(a, large, moves):
		case moves:
			c.placeMoving(int32(i), travel)
		case large:
			c.placeLarge(int32(i))
		default:
			c.placeWhole(int32(i), c.anchor(a))
		}
		if len(c.cells.ids) > MaxCells {
			return c.tooMany(MaxCells, "cells")
		}
	}
	c.placeAttached()
	return nil
}

// placeAttached puts what lies under an actor with a reset policy wherever that actor is.
func (c *cutter) placeAttached() {
	for i := range int32(len(c.actors)) {
		if a := &c.actors[i]; a.Root >= 0 {
			c.Level.Attachments = append(c.Level.Attachments, components.Attachment{Actor: i, Parent: a.Parent})
			c.homes[i] = c.homes[a.Root]
		}
	}
}

func (c *cutter) isLarge(bounds geom.Box) bool {
	size := bounds.Size()
	return size.Z > c.grid.Height+2*slack || c.grid.Width > 0 && max(size.X, size.Y) > c.grid.Width+2*slack
}

func (c *cutter) anchor(a *level.Actor) geom.Vec3 {
	if c.settings.AssignBy == "origin" {
		return a.Transform.Origin
	}
	return a.Bounds.Center()
}

// mayStream warns only where the actor's kind decides, and not where the user has.
func (c *cutter) mayStream(a *level.Actor, large, moves bool) bool {
	volume := c.settings.Volume
	switch {
	case a.Exclude, a.Stream != nil && !*a.Stream, a.Backdrop && a.Stream == nil, a.Container != 0 && !c.settings.StreamInstances:
		return false
	case volume != nil && !volume.Contains(c.anchor(a)) && (!large || !volume.Overlaps(a.Bounds)):
		return false
	case a.Stream != nil:
		if a.Replicated {
			c.warn(NotStreamSafe, a, "is replicated and streams, so a client may lack it; take out stream: true unless the game allows for that")
		}
		return true
	case a.Replicated:
		c.warn(Replicated, a, "is replicated, which is not safe to stream"+staysPersistent)
		return false
	case moves && a.Kind == components.Dynamic:
	case a.Kind == components.Light && a.Policy == "" && !a.Substantial():
		return false // It may light other cells, and has no geometry to save, so there is nothing to decide.
	case a.Kind != components.Static && a.Policy == "":
		c.warn(kindWarnings[a.Kind].kind, a, kindWarnings[a.Kind].message)
		return false
	}
	return true
}

func (c *cutter) placeWhole(i int32, anchor geom.Vec3) {
	c.homes[i] = c.cells.number(c.grid.CellAt(anchor))
}

func (c *cutter) placeLarge(i int32) {
	a, policy := &c.actors[i], c.settings.LargeActors
	switch {
	case policy == "exclude":
	case policy == "split" && a.Fixed():
		c.homes[i], c.splits = severalCells, append(c.splits, split{actor: i})
	case policy == "split":
		c.warnLarge(a, "only static actors with no reset policy are split, so it stays persistent; cut it up, or set exclude: true")
	case policy == "dominant":
		c.warnLarge(a, "it comes and goes with the cell of its centre; large_actors: split is safer")
		c.placeWhole(i, a.Bounds.Center())
	case policy == "warn":
		c.warnLarge(a, "it is placed whole, like any other; large_actors: split is safer")
		c.placeWhole(i, c.anchor(a))
	case policy == "proxy_only" && entersProxy(a):
		c.warnLarge(a, "it stays persistent, and the proxies hold a copy; large_actors: split would stream it")
		c.splits = append(c.splits, split{actor: i, proxyOnly: true})
	default:
		c.warnLarge(a, "it stays persistent; large_actors: split streams static ones")
	}
}

func (c *cutter) tooMany(limit int, things string) error {
	return fmt.Errorf("a partition.cell_height of %g and a cell_width of %g give more than the limit of %d %s; make the cells larger",
		c.grid.Height, c.grid.Width, limit, things)
}
