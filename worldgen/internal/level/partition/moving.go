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
		if c.spanOf(box, c.topOf(box)).Cells() > components.MaxSpanned {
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

// placeMoving places an actor by its travel. One that fits a cell is placed like any other. A larger one goes in a
// cell at the top of its travel, which then spans it all: a fall, which is the pawn's fastest way, meets that cell first anyway.
func (c *cutter) placeMoving(i int32, travel geom.Box) {
	if !c.isLarge(travel) {
		c.placeWhole(i, travel.Center())
		return
	}
	home := c.homeOf(travel)
	span := union(c.spans[home], c.spanOf(travel, home))
	if span.Cells() > components.MaxSpanned {
		return // It is near so much of the level that it stays.
	}
	c.homes[i] = c.cells.number(home)
	c.spans[home] = span
}

// worthRaising is how many bytes lighter the cell over a travel must be, to take the place of the one at its top.
const worthRaising = 1 << 20

// homeOf avoids a heavy cell, as all of a cell that spans others loads as early as its moving actors.
func (c *cutter) homeOf(travel geom.Box) components.CellID {
	top := c.topOf(travel)
	if c.spanOf(travel, top) == (components.Span{}) {
		return top
	}
	above := components.CellID{X: top.X, Y: top.Y, Z: top.Z + 1}
	if c.roughBytes(top)-c.roughBytes(above) > worthRaising {
		return above
	}
	return top
}

// roughBytes weighs the meshes and images of the actors whose anchors are in a cell, before any is placed.
func (c *cutter) roughBytes(id components.CellID) int64 {
	if c.rough != nil {
		return c.rough[id]
	}
	type use struct {
		cell  components.CellID
		mesh  *geom.Mesh
		image *geom.Image
	}
	c.rough = map[components.CellID]int64{}
	counted := map[use]bool{}
	count := func(u use, bytes int64) {
		if !counted[u] {
			counted[u] = true
			c.rough[u.cell] += bytes
		}
	}
	for i := range c.actors {
		a := &c.actors[i]
		if a.Mesh == nil {
			continue
		}
		cell := c.grid.CellAt(c.anchor(a))
		count(use{cell: cell, mesh: a.Mesh}, a.Mesh.Bytes())
		for image := range imagesOf(a.Mesh) {
			count(use{cell: cell, image: image}, int64(len(image.Data)))
		}
	}
	return c.rough[id]
}

func (c *cutter) topOf(travel geom.Box) components.CellID {
	return c.grid.CellAt(travel.Center().XY().WithZ(max(travel.Max.Z-slack, travel.Center().Z)))
}

func (c *cutter) spanOf(travel geom.Box, home components.CellID) components.Span {
	inner := travel.Grow(-slack).Extend(travel.Center())
	low, high := c.grid.CellAt(inner.Min), c.grid.CellAt(inner.Max)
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
