package far

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/components"
)

func levelOf(grid components.Grid, ids []components.CellID) *components.Level {
	level := &components.Level{Grid: grid}
	for _, id := range slices.SortedFunc(slices.Values(ids), components.CellID.Compare) {
		level.Cells = append(level.Cells, components.CellInfo{ID: id, ProxyTriangles: []int{1}})
	}
	return level
}

// countCells adds one for each cell that a part stands for.
func (t *Tree) countCells(group int32, part int, times []int) {
	index := t.Groups[group].Parts[part].Index
	if t.Groups[group].Tier == 0 {
		times[index]++
		return
	}
	for finer := range t.Groups[index].Parts {
		t.countCells(index, finer, times)
	}
}

// drawn returns how often each cell is drawn, and by how many parts in all.
func (t *Tree) drawn(state State, plan []components.FarGroup) (times []int, parts int) {
	times = make([]int, len(t.homes))
	for _, cell := range state.Shown {
		times[cell]++
	}
	for _, group := range plan {
		for part := range t.Groups[group.Index].Parts {
			if group.Shows(part) {
				t.countCells(group.Index, part, times)
				parts++
			}
		}
	}
	return times, parts
}

func indicesOf(plan []components.FarGroup) (indices []int32) {
	for _, group := range plan {
		indices = append(indices, group.Index)
	}
	return indices
}

// settle loads what is planned until nothing changes, and visits each plan.
func (t *Tree) settle(state *State, visit func([]components.FarGroup)) []components.FarGroup {
	for range 2*len(t.Groups) + 2 {
		plan := t.Plan(*state)
		visit(plan)
		if slices.Equal(indicesOf(plan), state.Loaded) {
			return plan
		}
		state.Loaded = indicesOf(plan)
	}
	return nil
}

func TestEachCellIsDrawnOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		grid := components.Grid{Height: 10, Width: rapid.SampledFrom([]float64{0, 5, 30}).Draw(t, "width")}
		anywhere := rapid.Custom(func(t *rapid.T) components.CellID {
			if grid.Width == 0 {
				return components.CellID{Z: rapid.Int32Range(-90, 90).Draw(t, "z")}
			}
			index := rapid.Int32Range(-12, 12)
			return components.CellID{X: index.Draw(t, "x"), Y: index.Draw(t, "y"), Z: index.Draw(t, "z")}
		})
		level := levelOf(grid, rapid.SliceOfNDistinct(anywhere, 9, 150, rapid.ID).Draw(t, "cells"))
		tree := NewTree(level)
		var state State
		for range 4 {
			state.Pawns = rapid.SliceOfN(anywhere, 0, 2).Draw(t, "pawns")
			state.Shown = rapid.SliceOfNDistinct(rapid.Int32Range(0, int32(len(level.Cells)-1)), 0, 5, rapid.ID).Draw(t, "shown")

			state.DiskIsFree = false
			for _, group := range tree.Plan(state) {
				if !slices.Contains(state.Loaded, group.Index) {
					t.Fatalf("group %d loads while the kernel needs the disk", group.Index)
				}
			}
			state.DiskIsFree = true
			last := tree.settle(&state, func(plan []components.FarGroup) {
				if times, _ := tree.drawn(state, plan); slices.Max(times) > 1 {
					t.Fatalf("a cell is drawn twice: %v", times)
				}
				for _, group := range plan {
					if group.Shown != 0 && !slices.Contains(state.Loaded, group.Index) {
						t.Fatalf("group %d shows before it is loaded", group.Index)
					}
				}
			})
			if times, _ := tree.drawn(state, last); slices.Min(times) < 1 {
				t.Fatalf("a cell is left out: %v", times)
			}
			for _, group := range last {
				for i, part := range tree.Groups[group.Index].Parts {
					tier := tree.Groups[group.Index].Tier
					isNear := func(pawn components.CellID) bool { return tree.distance(part, pawn) < tree.Nearest(tier) }
					if tier > 0 && group.Shows(i) && slices.ContainsFunc(state.Pawns, isNear) {
						t.Fatalf("part %d of group %d shows from nearer than it was made for", i, group.Index)
					}
				}
			}
		}
	})
}

func TestPartsGrowWithTheLogarithmOfTheLevel(t *testing.T) {
	partsOf := func(side int32) int {
		cells := map[components.CellID]bool{}
		for i := range side * side {
			cells[components.CellID{X: i % side, Y: i / side}] = true
		}
		tree := NewTree(levelOf(components.Grid{Height: 32, Width: 64}, slices.Collect(maps.Keys(cells))))
		state := State{Pawns: []components.CellID{{X: side / 2, Y: side / 2}}, DiskIsFree: true}
		_, parts := tree.drawn(state, tree.settle(&state, func([]components.FarGroup) {}))
		return parts
	}
	if small, large := partsOf(32), partsOf(101); small == 0 || large > 2*small {
		t.Errorf("%d parts become %d in ten times the level", small, large)
	}
}
