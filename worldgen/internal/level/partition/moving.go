package partition

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/geom/clip"
)

// findTravels gives each animated actor a box round all that its rig does, so that a rig streams as one.
// An actor with a reset policy answers for those that are attached to it too.
func (c *cutter) findTravels() {
	c.Level.Animated = c.source.Animated
	rigs := map[*clip.Joint]geom.Box{}
	for i := range c.Level.Animated {
		a := &c.Level.Animated[i]
		extend(rigs, a.Joint.Root(), a.Bounds)
	}
	c.travels = map[int32]geom.Box{}
	for i := range c.Level.Animated {
		a := &c.Level.Animated[i]
		box := rigs[a.Joint.Root()]
		if c.spanOf(box).Cells() > components.MaxSpanned {
			box = a.Bounds // A rig as wide as a level streams in parts.
		}
		owner := a.Actor
		if root := c.actors[owner].Root; root >= 0 {
			owner = root
			box = box.Union(c.actors[root].Bounds)
		}
		extend(c.travels, owner, box)
	}
}

func extend[K comparable](boxes map[K]geom.Box, key K, box geom.Box) {
	if old, known := boxes[key]; known {
		box = box.Union(old)
	}
	boxes[key] = box
}

// placeMoving places an actor by its travel. One that fits a cell is placed like any other. A larger one goes in the
// highest cell of its travel, which then spans it all: a fall, which is the pawn's fastest way, meets that cell first anyway.
func (c *cutter) placeMoving(i int32, travel geom.Box) {
	if !c.isLarge(travel) {
		c.placeWhole(i, travel.Center())
		return
	}
	home := c.homeOf(travel)
	// Each travel of the cell's holds the cell itself, so their union keeps it on top.
	span := union(c.spans[home], c.spanOf(travel))
	if span.Cells() > components.MaxSpanned {
		return // It is near so much of the level that it stays.
	}
	c.homes[i] = c.cells.number(home)
	c.spans[home] = span
}

func (c *cutter) homeOf(travel geom.Box) components.CellID {
	return c.grid.CellAt(travel.Center().XY().WithZ(max(travel.Max.Z-slack, travel.Center().Z)))
}

func (c *cutter) spanOf(travel geom.Box) components.Span {
	inner := travel.Grow(-slack).Extend(travel.Center())
	home, low, high := c.homeOf(travel), c.grid.CellAt(inner.Min), c.grid.CellAt(inner.Max)
	return union(components.Span{}, components.Span{
		Before: components.CellID{X: home.X - low.X, Y: home.Y - low.Y, Z: home.Z - low.Z},
		After:  components.CellID{X: high.X - home.X, Y: high.Y - home.Y},
	})
}

func union(a, b components.Span) components.Span {
	most := func(a, b components.CellID) components.CellID {
		return components.CellID{X: max(a.X, b.X), Y: max(a.Y, b.Y), Z: max(a.Z, b.Z)}
	}
	return components.Span{Before: most(a.Before, b.Before), After: most(a.After, b.After)}
}

// isAnimated reports whether clips move an actor.
func (c *cutter) isAnimated(actor int32) bool { return c.Level.FindAnimated(actor) != nil }
