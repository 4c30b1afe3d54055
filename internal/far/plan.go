package far

import (
	"cmp"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
)

// loadsAtOnce is few, so that a load has time to end before the kernel needs the disk again.
const loadsAtOnce = 2

// State is all that the far view depends on.
type State struct {
	Pawns []components.CellID
	// Shown are the indices of the cells that show already, in full or as their own proxies.
	Shown []int32
	// Loaded are the groups that the game has.
	Loaded []int32
	// DiskIsFree says that no package is loading, or waiting to.
	DiskIsFree bool
}

// Plan returns the groups to have, and the parts of them to draw. No cell is drawn twice, and once
// all are loaded none is left out.
func (t *Tree) Plan(state State) []components.FarGroup {
	if len(t.Groups) == 0 {
		return nil
	}
	p := planner{
		Tree:       t,
		pawns:      state.Pawns,
		loaded:     setOf(state.Loaded),
		cellShows:  setOf(state.Shown),
		hasShowing: map[int32]bool{},
		kept:       map[int32]uint32{},
	}
	for _, cell := range state.Shown {
		for group := t.homes[cell]; group != none && !p.hasShowing[group]; group = t.Groups[group].parent {
			p.hasShowing[group] = true
		}
	}
	p.visit(int32(len(t.Groups) - 1))
	return p.groups(state.DiskIsFree)
}

func setOf(indices []int32) map[int32]bool {
	set := make(map[int32]bool, len(indices))
	for _, i := range indices {
		set[i] = true
	}
	return set
}

type planner struct {
	*Tree
	pawns      []components.CellID
	loaded     map[int32]bool
	cellShows  map[int32]bool
	hasShowing map[int32]bool // The groups above a cell that shows.

	kept    map[int32]uint32 // The loaded groups that stay, with the bits of their shown parts.
	shown   []shownPart
	missing []missingGroup
}

type shownPart struct {
	group int32
	part  int
}

type missingGroup struct {
	group    int32
	distance float64 // Of a part that is needed.
}

// visit shows a group's cells, and reports whether it had all that this takes.
func (p *planner) visit(index int32) (whole bool) {
	p.keep(index)
	group := &p.Groups[index]
	whole = true
	for i, part := range group.Parts {
		if group.Tier == 0 {
			whole = p.showCell(shownPart{index, i}, part) && whole
		} else {
			whole = p.showGroup(shownPart{index, i}, part) && whole
		}
	}
	return whole
}

func (p *planner) showCell(at shownPart, cell Part) (whole bool) {
	if p.cellShows[cell.Index] {
		// It is loaded last, to stand in for a proxy that is late.
		p.need(at.group, math.Inf(1))
		return true
	}
	return p.show(at, p.distanceTo(cell))
}

func (p *planner) showGroup(at shownPart, finer Part) (whole bool) {
	distance := p.distanceTo(finer)
	nearest := p.Nearest(p.Groups[at.group].Tier)
	canShowAsOne := !p.hasShowing[finer.Index]
	if canShowAsOne && distance >= nearest {
		whole = p.show(at, distance)
		if !whole {
			p.showAll(finer.Index)
		}
		// The finer group lingers for a cell, so that pacing at this distance fetches nothing twice.
		if distance < nearest+max(p.grid.Height, p.grid.Width) {
			p.keep(finer.Index)
		}
		return whole
	}

	before := len(p.shown)
	whole = p.visit(finer.Index)
	if !whole && canShowAsOne && p.loaded[at.group] {
		p.shown = append(p.shown[:before], at) // The coarse part stays until the finer ones are all there.
		return true
	}
	return whole
}

// show reports whether the part is loaded.
func (p *planner) show(at shownPart, distance float64) bool {
	p.need(at.group, distance)
	if p.loaded[at.group] {
		p.shown = append(p.shown, at)
	}
	return p.loaded[at.group]
}

// showAll has a group, if it is loaded, stand in for a coarser part that is not.
func (p *planner) showAll(group int32) {
	if !p.loaded[group] {
		return
	}
	for i := range p.Groups[group].Parts {
		p.shown = append(p.shown, shownPart{group, i})
	}
}

func (p *planner) keep(group int32) {
	if p.loaded[group] {
		p.kept[group] = 0
	}
}

func (p *planner) need(group int32, distance float64) {
	if !p.loaded[group] {
		p.missing = append(p.missing, missingGroup{group, distance})
	}
}

// distanceTo is from the nearest pawn.
func (p *planner) distanceTo(part Part) float64 {
	least := math.MaxFloat64
	for _, pawn := range p.pawns {
		least = min(least, p.distance(part, pawn))
	}
	return least
}

// groups lists those that stay, and the nearest of those that are missing.
func (p *planner) groups(diskIsFree bool) (groups []components.FarGroup) {
	for _, at := range p.shown {
		p.kept[at.group] |= 1 << at.part
	}
	slices.SortStableFunc(p.missing, func(a, b missingGroup) int { return cmp.Compare(a.distance, b.distance) })
	loaded := len(p.kept)
	for _, missing := range p.missing {
		if diskIsFree && len(p.kept) < loaded+loadsAtOnce {
			p.kept[missing.group] = 0
		}
	}
	for index, shown := range p.kept {
		groups = append(groups, components.FarGroup{Index: index, Shown: shown})
	}
	slices.SortFunc(groups, func(a, b components.FarGroup) int { return cmp.Compare(a.Index, b.Index) })
	return groups
}
