package band

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
)

// fewViews are quicker to ask than to sort.
const fewViews = 8

// Crowd finds, among many views, those that can matter to a cell.
type Crowd struct {
	// Range is how many cells off the pawns that Near leaves out are, at the least.
	Range int64

	all     []int32
	buckets map[Offset][]int32 // Each Range cells wide. A view is in its own and those round it, unless it is in wide.
	wide    []int32
}

// Gather replaces the views. Flat says that the grid has slices, which differ only in Z.
func (c *Crowd) Gather(views []View, settings *components.Streaming, flat bool) {
	c.all, c.wide = c.all[:0], c.wide[:0]
	for i := range views {
		c.all = append(c.all, int32(i))
	}
	if len(views) <= fewViews {
		c.buckets = nil
		return
	}
	// Two cells past the unload edge, a pawn has no say even in a proxy's level.
	c.Range = 2 + int64(max(settings.Unload.Below, settings.Unload.Above, settings.Unload.Around))
	c.buckets = make(map[Offset][]int32, len(c.buckets))
	across := int64(1)
	if flat {
		across = 0
	}
	for i := range views {
		v := &views[i]
		if max(v.Outer.Low.Farthest(), v.Outer.High.Farthest()) > c.Range {
			c.wide = append(c.wide, int32(i))
			continue
		}
		own := c.bucketOf(v.Cell)
		for x := -across; x <= across; x++ {
			for y := -across; y <= across; y++ {
				for z := int64(-1); z <= 1; z++ {
					at := Offset{own[0] + x, own[1] + y, own[2] + z}
					c.buckets[at] = append(c.buckets[at], int32(i))
				}
			}
		}
	}
}

func (c *Crowd) bucketOf(id components.CellID) Offset {
	const toPositive = 1 << 32
	return Offset{(int64(id.X) + toPositive) / c.Range, (int64(id.Y) + toPositive) / c.Range, (int64(id.Z) + toPositive) / c.Range}
}

// All returns the index of every view.
func (c *Crowd) All() []int32 { return c.all }

// Near returns the views that reach a cell, and every pawn's within Range of it. The pawns' are in order.
func (c *Crowd) Near(id components.CellID) []int32 {
	if c.buckets == nil {
		return c.all
	}
	if near := c.buckets[c.bucketOf(id)]; len(c.wide) == 0 {
		return near
	}
	return slices.Concat(c.buckets[c.bucketOf(id)], c.wide)
}
