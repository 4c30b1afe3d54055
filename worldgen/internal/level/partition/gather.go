package partition

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/parallel"
)

// cellTable numbers cells as they are met.
type cellTable struct {
	ids     []components.CellID
	numbers map[components.CellID]int32
	last    int32 // Neighbours by name are often neighbours in space.
}

func (t *cellTable) number(id components.CellID) int32 {
	if len(t.ids) > 0 && t.ids[t.last] == id {
		return t.last
	}
	number, known := t.numbers[id]
	if !known {
		if t.numbers == nil {
			t.numbers = map[components.CellID]int32{}
		}
		number, t.ids = int32(len(t.ids)), append(t.ids, id)
		t.numbers[id] = number
	}
	t.last = number
	return number
}

// sortCells lists the cells in their final order, and renumbers whatever points at them.
func (c *cutter) sortCells() {
	places := make([]int32, len(c.cells.ids))
	c.Level.Cells = make([]components.CellInfo, len(places))
	for place, id := range slices.SortedFunc(slices.Values(c.cells.ids), components.CellID.Compare) {
		c.Level.Cells[place], places[c.cells.numbers[id]] = components.CellInfo{ID: id, Span: c.spans[id]}, int32(place)
	}
	renumber := func(cells []int32) {
		for i, cell := range cells {
			if cell >= 0 {
				cells[i] = places[cell]
			}
		}
	}
	renumber(c.homes)
	for i := range c.splits {
		renumber(c.splits[i].cells)
	}
}

// info returns a cell, or the persistent rest.
func (r *Result) info(cell int32) *components.CellInfo {
	if cell == components.Persistent {
		return &r.Level.Persistent
	}
	return &r.Level.Cells[cell]
}

func (r *Result) parts(cell int32) *[]components.Part {
	if cell == components.Persistent {
		return &r.Geometry.Persistent
	}
	return &r.Geometry.Cells[cell]
}

// eachCell runs a job for the persistent rest and every cell.
func (c *cutter) eachCell(job func(cell int32)) error {
	return parallel.For(c.ctx, c.workers, len(c.Level.Cells)+1, func(_, i int) error {
		job(int32(i) + components.Persistent)
		return nil
	})
}

func (c *cutter) splitOf(actor int32) *split {
	i, _ := slices.BinarySearchFunc(c.splits, actor, func(s split, actor int32) int { return cmp.Compare(s.actor, actor) })
	return &c.splits[i]
}

// cellsOf returns the cells that hold an actor, ascending, or only components.Persistent.
func (c *cutter) cellsOf(actor int32) []int32 {
	if c.homes[actor] == severalCells {
		return c.splitOf(actor).cells
	}
	return c.homes[actor : actor+1]
}

// gather gives each cell its actors and parts.
func (c *cutter) gather() error {
	c.sortCells()
	count := len(c.Level.Cells)
	c.Geometry = &components.Geometry{Cells: make([][]components.Part, count), ProxyParts: make([][][]geom.Placement, count)}
	c.Level.Actors, c.standIns = make([]components.ActorInfo, len(c.actors)), make([][]geom.Placement, count)
	for i := range int32(len(c.actors)) {
		for _, cell := range c.cellsOf(i) {
			info := c.info(cell)
			info.Actors = append(info.Actors, i)
		}
	}
	for _, s := range c.splits {
		for i := 0; s.proxyOnly && i < len(s.pieces); i++ {
			c.standIns[s.cells[i]] = append(c.standIns[s.cells[i]], s.pieces[i].Placement)
		}
	}
	return c.eachCell(c.fill)
}

func (c *cutter) fill(cell int32) {
	info := c.info(cell)
	parts, bounds := make([]components.Part, len(info.Actors)), geom.EmptyBox()
	for k, i := range info.Actors {
		a := &c.actors[i]
		parts[k] = components.Part{
			Actor: i, Solid: a.Collides, Placement: a.Placement(), Name: a.NodeName(), Light: a.Light(), Extras: a.Extras(), Colliders: a.Colliders(), LODs: a.LODs(),
		}
		box, nth := a.Bounds, 0
		if c.homes[i] == severalCells {
			s := c.splitOf(i)
			nth, _ = slices.BinarySearch(s.cells, cell)
			box = narrowTo(&parts[k], &s.pieces[nth])
		}
		if animated := c.Level.FindAnimated(i); animated != nil {
			box = box.Union(animated.Bounds)
		}
		if nth == 0 {
			c.Level.Actors[i] = components.ActorInfo{
				Name: a.Name, Container: a.Container, Position: a.Transform.Origin, Rotation: a.Transform.Rotation().Narrow(), Traits: a.Traits,
				NoLook: a.Mesh == nil, NoCollision: !a.Collides,
			}
		} else {
			parts[k].Light = nil
		}
		if parts[k].Mesh != nil {
			info.Triangles += parts[k].Mesh.Triangles()
		}
		bounds = bounds.Union(box)
	}
	if cell != components.Persistent {
		for _, standIn := range c.standIns[cell] {
			bounds = bounds.Union(standIn.Mesh.Bounds(standIn.Transform))
		}
	}
	info.Bounds, *c.parts(cell) = bounds, parts
}

// narrowTo makes the part of a whole actor that of one of its pieces, and returns its bounds.
func narrowTo(p *components.Part, piece *piece) geom.Box {
	p.Solid = p.Solid && (len(piece.colliders) > 0 || len(p.Colliders) == 0 && piece.Mesh != nil)
	p.Placement, p.Colliders, p.LODs = piece.Placement, piece.colliders, piece.lods
	box := geom.EmptyBox()
	for _, form := range formsOf(p.Placement, p.Colliders, p.LODs) {
		box = box.Union(form.Mesh.Bounds(form.Transform))
	}
	return box
}
