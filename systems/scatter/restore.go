package scatter

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/pipeline"
)

// Validate refuses a snapshot that Restore could not take, whatever the field.
func (sn *Snapshot) Validate() error {
	if err := sn.validate(); err != nil {
		return fmt.Errorf("hex layers: %w", err)
	}
	return nil
}

func (sn *Snapshot) validate() error {
	err := validateBans(sn.Bans)
	for i, removed := range sn.Removed {
		if i > 0 && sn.Removed[i-1].Layer >= removed.Layer {
			return fmt.Errorf("the removed tiles of %q are out of order or listed twice", removed.Layer)
		}
		err = cmp.Or(err, checkTiles(removed.Tiles...))
		for _, tile := range removed.OnFloors {
			err = cmp.Or(err, checkTiles(tile.Tile))
		}
	}
	if !slices.IsSorted(sn.Shown) || len(sn.Shown) > 0 && sn.Shown[0] < 0 {
		return errors.New("the cells that show are out of order")
	}
	for _, pawn := range sn.Pawns {
		if !pawn.WithZ(0).Finite() {
			return errors.New("a pawn is nowhere")
		}
	}
	for _, g := range sn.Groups {
		if g.Passes < 0 || len(g.Centers) > maxCenters {
			return fmt.Errorf("%d passes round %d pawns are impossible", g.Passes, len(g.Centers))
		}
		err = cmp.Or(err, checkTiles(g.Centers...), g.checkChunks())
	}
	return err
}

// maxCenters is the most pawns that a kernel takes.
const maxCenters = 1024

func (g *GroupState) checkChunks() error {
	for i, c := range g.Chunks {
		if i > 0 && compareTiles(g.Chunks[i-1].At, c.At) >= 0 {
			return fmt.Errorf("chunk (%d, %d) is out of order or listed twice", c.At.Q, c.At.R)
		}
		if c.Queued && !g.InFlight || len(c.Todo) > 0 && !c.Queued {
			return fmt.Errorf("chunk (%d, %d) waits for no pass", c.At.Q, c.At.R)
		}
	}
	return nil
}

// Restore gives new layers the state of a valid snapshot, and emits nothing.
// If the field has changed since, it keeps the bans and the removed tiles and
// starts afresh; unmatched names the layers with removed tiles that are gone.
func (s *Layers) Restore(sn Snapshot) (changed bool, unmatched []string) {
	emit := s.placer.emit
	s.placer.emit = func(components.Event) {}
	defer func() { s.placer.emit = emit }()

	for _, name := range sn.Lifted {
		s.dropBan(name)
	}
	for _, b := range sn.Bans {
		s.putBan(b)
	}
	for _, removed := range sn.Removed {
		l, _ := s.findLayer(removed.Layer)
		if l == nil {
			s.orphans = append(s.orphans, removed.clone())
			unmatched = append(unmatched, removed.Layer)
			continue
		}
		for _, tile := range removed.Tiles {
			l.removed.add(l.Grid(), tile)
		}
		for _, tile := range removed.OnFloors {
			l.removed.addOnFloor(l.Grid(), tile.Tile, tile.Floor)
		}
	}
	s.solidsChanged()
	if sn.Rules != s.hashRules() || len(sn.Groups) != len(s.groups) {
		return true, unmatched
	}
	s.pawns = slices.Clone(sn.Pawns)
	s.shownCells = append([]int32{components.Persistent}, sn.Shown...)
	for i, g := range s.groups {
		s.restoreGroup(g, &sn.Groups[i])
	}
	// On other ground the tiles just computed are already the right ones.
	return s.hashTiles() != sn.Tiles, unmatched
}

func (s *Layers) restoreGroup(g *group, state *GroupState) {
	g.passes, g.forced, g.inFlight = state.Passes, state.Forced, state.InFlight
	g.centers = slices.Clone(state.Centers)
	g.cells = slices.Clone(state.Cells)
	coverCenters(g)
	for c := range g.all {
		c.todo = hexa.SpotSet{} // Unless the save says otherwise.
	}
	patches := map[hexa.Tile][]PatchState{}
	for _, saved := range state.Chunks {
		at, _ := g.grid.Locate(g.grid.TileIn(saved.At, 0))
		_, covered := g.find(at)
		// Only a chunk that waits to be dropped lies outside the cover.
		if at != saved.At || !covered && !saved.Queued {
			continue
		}
		c := g.findOrAdd(at)
		c.queued = saved.Queued
		c.todo = saved.Todo.decode().And(c.covered)
		c.stale = saved.Stale.decode().And(c.covered)
		patches[at] = saved.Patches
	}
	g.sortChunks()
	for c := range g.all {
		s.restoreChunk(g, c, patches[c.at])
	}
	fillQueue(g)
}

func (s *Layers) restoreChunk(g *group, c chunk, saved []PatchState) {
	possible := c.covered
	if c.queued {
		possible = g.allSpots
	}
	tiles := c.upToDate()
	for _, state := range saved {
		tiles = tiles.Or(state.Placed.decode().And(possible))
	}
	for found := range s.survivorsOf(s.evaluateNow(c.at, g.layers, &tiles, s.shownCells)) {
		var state PatchState
		at := slices.IndexFunc(saved, func(p PatchState) bool {
			return p.Layer == found.layer.Name && p.Storey == found.storey
		})
		if at >= 0 {
			state = saved[at]
		}
		s.restorePatch(c, found, &state)
	}
	c.dropEmptyPatches()
}

// restorePatch places the tiles that are up to date as the bans now say, and the others as they were saved.
func (s *Layers) restorePatch(c chunk, found survivors, state *PatchState) {
	upToDate := c.upToDate()
	current := found
	current.Result = &pipeline.Result{Placed: found.Placed.And(upToDate)}
	s.applyPlayerChanges(c, current)

	removed := found.layer.removed.in(c.at, found.floors)
	outdated := state.Placed.decode().And(found.Placed).Without(upToDate).Without(removed)
	found.Keep(current.Placed.Or(outdated))
	found.Ghosts = current.Ghosts.Or(state.Ghosts.decode().And(outdated))

	p := s.offer(c, found)
	s.placer.addOffered(p)
	for _, order := range state.Orders {
		s.placer.reorder(p, order)
	}
}

// reorder gives a batch its saved slots, unless they do not fit it.
func (s *placer) reorder(p *patch, order BatchOrder) {
	ranks := newRanks(&p.placed)
	for b := range s.batchesOf(p) {
		if b.kind() != order.Kind {
			continue
		}
		instances, spots, variations := slices.Clone(b.Instances), slices.Clone(b.Spots), slices.Clone(b.Variations)
		for slot, from := range order.sources(len(spots)) {
			b.Instances[slot], b.Spots[slot] = instances[from], spots[from]
			if variations != nil {
				b.Variations[slot] = variations[from]
			}
			s.tiles.Get(p.entities[ranks.of(spots[from])]).Place = components.PlaceIn(b.ID, slot)
		}
	}
}

// sources returns where each of n slots comes from, or nil if the runs are not n different slots.
func (o *BatchOrder) sources(n int) []int {
	sources, used := make([]int, 0, n), make([]bool, n)
	for _, run := range o.Runs {
		for from := int(run[0]); from < int(run[0])+int(run[1]); from++ {
			if from >= n || used[from] {
				return nil
			}
			sources = append(sources, from)
			used[from] = true
		}
	}
	if len(sources) < n {
		return nil
	}
	return sources
}
