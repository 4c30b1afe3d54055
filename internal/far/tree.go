// Package far arranges a level's cells into the groups of the far view, and picks the parts of those to show.
//
// The cells that have proxies are the leaves of a tree. A group is a node of it, and one file of a built folder.
// It has a part for each of its children: one coarse proxy for all the cells below that child.
package far

import (
	"maps"
	"slices"

	"github.com/staffa-sim/staffa/components"
)

// Tree is the groups of one level. It never changes.
type Tree struct {
	// Groups go by tier, from the finest. The last one holds the whole level.
	Groups []Group
	grid   components.Grid
	homes  []int32 // The group of each of Level.Cells, or none.
}

const none = -1

// Group is 4 neighbouring slices or 2 by 2 by 2 cells, or as many groups of the tier below.
type Group struct {
	Tier   int
	ID     components.CellID // It tells apart the groups of a tier.
	Parts  []Part
	parent int32
}

// Part is one child of a group.
type Part struct {
	// Index is into Level.Cells in tier 0, and into Tree.Groups above it.
	Index int32
	// low and high are the corners of a box round its cells.
	low, high components.CellID
}

// NewTree groups the cells of a level that have proxies.
func NewTree(level *components.Level) *Tree {
	t := &Tree{grid: level.Grid, homes: slices.Repeat([]int32{none}, len(level.Cells))}
	children := map[components.CellID]Part{}
	for i := range level.Cells {
		cell := &level.Cells[i]
		if len(cell.ProxyTriangles) > 0 {
			children[cell.ID] = Part{Index: int32(i), low: cell.ID, high: cell.ID}
		}
	}
	for tier := 0; len(children) > 0; tier++ {
		children = t.addTier(tier, children)
		if len(children) == 1 {
			break
		}
	}
	return t
}

// mostParts is what the last group may have. No other has more.
const mostParts = 8

// shift is the power of two by which each tier's boxes are longer than the last's.
func (t *Tree) shift() int {
	if t.grid.Width == 0 {
		return 2
	}
	return 1
}

// addTier groups some children, and returns those groups as the children of the next tier.
func (t *Tree) addTier(tier int, children map[components.CellID]Part) map[components.CellID]Part {
	shift := t.shift()
	partsOf := map[components.CellID][]Part{}
	for _, id := range sortedIDs(children) {
		// Halving alone would never bring the two sides of zero together.
		var parent components.CellID
		if len(children) > mostParts {
			parent = components.CellID{X: id.X >> shift, Y: id.Y >> shift, Z: id.Z >> shift}
		}
		partsOf[parent] = append(partsOf[parent], children[id])
	}
	groups := map[components.CellID]Part{}
	for _, id := range sortedIDs(partsOf) {
		groups[id] = t.add(Group{Tier: tier, ID: id, Parts: partsOf[id], parent: none})
	}
	return groups
}

func sortedIDs[V any](byID map[components.CellID]V) []components.CellID {
	return slices.SortedFunc(maps.Keys(byID), components.CellID.Compare)
}

// add returns a group as a part of the one above.
func (t *Tree) add(group Group) Part {
	whole := group.Parts[0]
	whole.Index = int32(len(t.Groups))
	for _, part := range group.Parts {
		low, high := whole.low, whole.high
		whole.low = components.CellID{X: min(low.X, part.low.X), Y: min(low.Y, part.low.Y), Z: min(low.Z, part.low.Z)}
		whole.high = components.CellID{X: max(high.X, part.high.X), Y: max(high.Y, part.high.Y), Z: max(high.Z, part.high.Z)}
		if group.Tier == 0 {
			t.homes[part.Index] = whole.Index
		} else {
			t.Groups[part.Index].parent = whole.Index
		}
	}
	t.Groups = append(t.Groups, group)
	return whole
}

// Tiers yields the groups of each tier, finest first, with the index of the first of them.
func (t *Tree) Tiers(yield func(first int, groups []Group) bool) {
	first := 0
	for end := 1; end <= len(t.Groups); end++ {
		if end < len(t.Groups) && t.Groups[end].Tier == t.Groups[first].Tier {
			continue
		}
		if !yield(first, t.Groups[first:end]) {
			return
		}
		first = end
	}
}

// Nearest is the distance in metres from which the parts of a tier show, and from which their error is judged.
// For single cells it is the edge of the default HLOD band. It grows with the size of the parts, so
// each tier has about as many on show as the last.
func (t *Tree) Nearest(tier int) float64 {
	const bandCells = 3
	shortest, longest := t.grid.Height, t.grid.Height
	if t.grid.Width > 0 {
		shortest = min(t.grid.Height, t.grid.Width)
		longest = max(t.grid.Height, t.grid.Width)
	}
	side := float64(int64(1) << (t.shift() * tier))
	return float64(bandCells*shortest) + float64((side-1)/2*longest)
}

// distance is the least there can be, along some axis, between a part and a pawn in a cell.
func (t *Tree) distance(part Part, from components.CellID) float64 {
	between := func(at, low, high int32) float64 {
		return max(float64(low)-float64(at), float64(at)-float64(high), 1) - 1
	}
	across := max(between(from.X, part.low.X, part.high.X), between(from.Y, part.low.Y, part.high.Y))
	return max(across*t.grid.Width, between(from.Z, part.low.Z, part.high.Z)*t.grid.Height)
}
