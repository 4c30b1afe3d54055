package streaming

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/far"
)

// Far plans the far view, given the groups that a game has loaded. It follows from the cells that show and the
// pawns, so it needs no state: no hash, save or proof depends on it.
func (g *Group) Far(loaded []int32) []components.FarGroup {
	if g.run.Settings.NoFar || g.stream.Only != nil {
		return nil
	}
	level := g.run.World.Level
	if g.farTree == nil {
		g.farTree = far.NewTree(level)
	}
	hasRequested := g.stream.Updates > firstUpdate
	state := far.State{Loaded: loaded, DiskIsFree: hasRequested && len(g.disk.loads) == 0 && g.stream.Queued == 0}
	for pawns := range g.viewers.pawns.Columns() {
		for i := range pawns {
			state.Pawns = append(state.Pawns, pawns[i].Cell)
		}
	}
	for c := range g.cells.Active() {
		if c.Authored && g.cells.shows(c) {
			index, _ := level.FindCell(c.ID)
			state.Shown = append(state.Shown, int32(index))
		}
	}
	return g.farTree.Plan(state)
}
