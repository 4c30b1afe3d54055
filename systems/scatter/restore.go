package scatter

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/components"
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
	for _, eye := range sn.Eyes {
		if !eye.WithZ(0).Finite() {
			return errors.New("a pawn is nowhere")
		}
	}
	for _, d := range sn.Discs {
		if d.Passes < 0 || len(d.Centers) > maxCenters {
			return fmt.Errorf("%d passes round %d pawns are impossible", d.Passes, len(d.Centers))
		}
		err = cmp.Or(err, checkTiles(d.Centers...), d.checkChunks())
	}
	return err
}

// maxCenters is the most pawns that a kernel takes.
const maxCenters = 1024

func (d *DiscState) checkChunks() error {
	for i, c := range d.Chunks {
		if i > 0 && compareTiles(d.Chunks[i-1].At, c.At) >= 0 {
			return fmt.Errorf("chunk (%d, %d) is out of order or listed twice", c.At.Q, c.At.R)
		}
		if c.Queued && !d.InFlight || len(c.Todo) > 0 && !c.Queued {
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
	if sn.Rules != s.hashRules() || len(sn.Discs) != len(s.discs) {
		return true, unmatched
	}
	s.placer.eyes, s.passes.shown = slices.Clone(sn.Eyes), append([]int32{components.Persistent}, sn.Shown...)
	for i, d := range s.discs {
		s.restoreDisc(d, &sn.Discs[i])
	}
	// On other ground the tiles just computed are already the right ones.
	return s.hashTiles() != sn.Tiles, unmatched
}

func (s *Layers) restoreDisc(d *disc, state *DiscState) {
	d.passes, d.forced, d.inFlight, d.centers = state.Passes, state.Forced, state.InFlight, slices.Clone(state.Centers)
	d.cells = slices.Clone(state.Cells)
	d.cover()
	patches := map[*chunk][]PatchState{}
	for _, saved := range state.Chunks {
		// Only a chunk that waits to be dropped lies outside the cover.
		if at, _ := d.grid.Locate(d.grid.TileIn(saved.At, 0)); at != saved.At || !saved.Queued && d.byPlace[at] == nil {
			continue
		}
		c := d.chunkAt(saved.At)
		c.queued, c.todo, c.stale = saved.Queued, saved.Todo.mask().And(c.covered), saved.Stale.mask().And(c.covered)
		patches[c] = saved.Patches
	}
	d.sortChunks()
	for _, c := range d.chunks {
		s.restoreChunk(d, c, patches[c])
	}
	d.enqueue()
}

func (s *Layers) restoreChunk(d *disc, c *chunk, saved []PatchState) {
	known, possible := c.upToDate(), c.covered
	if c.queued {
		possible = d.whole
	}
	tiles := known
	for _, state := range saved {
		tiles = tiles.Or(state.Placed.mask().And(possible))
	}
	jobs := s.passes.evaluate(c.at, d.layers, &tiles, s.passes.shown)
	for seat, l := range d.layers {
		if !d.onFloors {
			s.restorePatch(c, l, &jobs[seat].Result, saved)
			continue
		}
		for part, result := range s.passes.storeysOf(c, &jobs[seat]) {
			s.restorePatch(part, l, result, saved)
		}
	}
}

func (s *Layers) restorePatch(c *chunk, l *layer, result *pipeline.Result, saved []PatchState) {
	known, state := c.whole().upToDate(), PatchState{}
	if at := slices.IndexFunc(saved, func(p PatchState) bool { return p.Layer == l.Name && p.Storey == c.storey }); at >= 0 {
		state = saved[at]
	}
	placed, ghosts := s.passes.admit(c, l, new(result.Placed.And(known)))
	outdated := l.removed.without(c, state.Placed.mask().And(result.Placed).Without(known))
	placed, ghosts = placed.Or(outdated), ghosts.Or(state.Ghosts.mask().And(outdated))
	s.placer.add(c, l, result, &placed, &ghosts)
	for _, order := range state.Orders {
		s.placer.reorder(c.patches[l.seat], order)
	}
}

// reorder gives a batch its saved slots, unless they do not fit it.
func (s *placer) reorder(p *patch, order BatchOrder) {
	for b := range s.batchesOf(cmp.Or(p, &patch{})) {
		if b.kind() != order.Kind {
			continue
		}
		instances, spots, ranks := slices.Clone(b.Instances), slices.Clone(b.Spots), newRanks(&p.placed)
		variations := slices.Clone(b.Variations)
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
			sources, used[from] = append(sources, from), true
		}
	}
	if len(sources) < n {
		return nil
	}
	return sources
}
