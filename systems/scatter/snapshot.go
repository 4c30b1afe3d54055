package scatter

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// Snapshot is the state as plain data. It holds no transforms: a tile is a
// function of the field, so Restore computes them again.
type Snapshot struct {
	// What players changed. It outlives edits to the field, so bans are kept as
	// differences from the field's own.
	Bans    []hexa.Ban     `json:"bans,omitempty"`
	Lifted  []string       `json:"lifted,omitempty"`
	Removed []RemovedTiles `json:"removed,omitempty"`

	// The rest holds only for the same rules.
	Rules  uint64       `json:"rules,string"`
	Tiles  uint64       `json:"tiles,string"` // A hash of the instances, which shows if the ground has changed.
	Pawns  []geom.Vec2  `json:"eyes,omitempty"`
	Groups []GroupState `json:"discs,omitempty"`
	Shown  []int32      `json:"shown,omitempty"` // The cells that show, if any layer is on floors.
}

// RemovedTiles is the removed tiles of one layer.
type RemovedTiles struct {
	Layer    string      `json:"layer"`
	Tiles    []hexa.Tile `json:"tiles"`
	OnFloors []FloorTile `json:"on_floors,omitempty"`
}

// FloorTile is a tile on the floor of a height in centimetres.
type FloorTile struct {
	hexa.Tile
	Floor int32 `json:"floor"`
}

func (r RemovedTiles) clone() RemovedTiles {
	return RemovedTiles{r.Layer, slices.Clone(r.Tiles), slices.Clone(r.OnFloors)}
}

// GroupState is the passes of the layers that share a grid and a radius.
type GroupState struct {
	Passes   int          `json:"passes"`
	Forced   bool         `json:"forced,omitzero"`
	InFlight bool         `json:"in_flight,omitzero"`
	Centers  []hexa.Tile  `json:"centers,omitempty"`
	Cells    []int32      `json:"cells,omitempty"`
	Chunks   []ChunkState `json:"chunks,omitempty"` // Only those that the centres alone do not give.
}

// ChunkState is what a chunk has yet to do, and how its history shows.
type ChunkState struct {
	At      hexa.Tile    `json:"at"`
	Queued  bool         `json:"queued,omitzero"`
	Todo    spotBytes    `json:"todo,omitempty"`
	Stale   spotBytes    `json:"stale,omitempty"`
	Patches []PatchState `json:"patches,omitempty"`
}

// PatchState is one layer's part of a ChunkState.
type PatchState struct {
	Layer  string            `json:"layer"`
	Storey components.Storey `json:"storey,omitzero"`
	// Among the tiles that are not up to date, those that show, and those that are ghosts.
	Placed spotBytes    `json:"placed,omitempty"`
	Ghosts spotBytes    `json:"ghosts,omitempty"`
	Orders []BatchOrder `json:"orders,omitempty"`
}

// BatchOrder gives the slots of a batch that is not in the order of its spots.
type BatchOrder struct {
	Kind kind `json:"kind"`
	// Runs is [first, count] pairs of the slots that the instances would have in that order.
	Runs [][2]uint16 `json:"runs"`
}

// spotBytes is a hexa.SpotSet in little-endian bytes, without its trailing zeros.
type spotBytes []byte

func encodeSpots(set hexa.SpotSet) (encoded spotBytes) {
	if set.Empty() {
		return nil
	}
	for _, word := range set {
		encoded = binary.LittleEndian.AppendUint64(encoded, word)
	}
	for encoded[len(encoded)-1] == 0 {
		encoded = encoded[:len(encoded)-1]
	}
	return encoded
}

func (encoded spotBytes) decode() (set hexa.SpotSet) {
	for i, b := range encoded[:min(len(encoded), 8*len(set))] {
		set[i/8] |= uint64(b) << (i % 8 * 8)
	}
	return set
}

// Snapshot copies the state.
func (s *Layers) Snapshot() Snapshot {
	sn := Snapshot{
		Rules: s.hashRules(),
		Tiles: s.hashTiles(),
		Pawns: slices.Clone(s.pawns),
		Shown: append([]int32(nil), s.shownCells[1:]...),
	}
	sn.Bans, sn.Lifted = s.banChanges()
	for _, orphan := range s.orphans {
		sn.Removed = append(sn.Removed, orphan.clone())
	}
	for _, l := range s.layers {
		if l.removed.count > 0 {
			tiles, onFloors := l.removed.sorted(l.Grid())
			sn.Removed = append(sn.Removed, RemovedTiles{l.Name, tiles, onFloors})
		}
	}
	slices.SortFunc(sn.Removed, func(a, b RemovedTiles) int { return strings.Compare(a.Layer, b.Layer) })
	for _, g := range s.groups {
		sn.Groups = append(sn.Groups, s.groupState(g))
	}
	return sn
}

func (s *Layers) banChanges() (changed []hexa.Ban, lifted []string) {
	authored := map[string]uint64{}
	for i := range s.field.Bans {
		b := &s.field.Bans[i]
		authored[b.Name] = hashBan(b)
		if _, found := s.bans.find(b.Name); !found {
			lifted = append(lifted, b.Name)
		}
	}
	for _, b := range s.bans.all {
		if hash, found := authored[b.Name]; !found || hash != b.hash {
			changed = append(changed, cloneBan(b.Ban))
		}
	}
	return changed, lifted
}

func (s *Layers) groupState(g *group) GroupState {
	state := GroupState{
		Passes: g.passes, Forced: g.forced, InFlight: g.inFlight,
		Centers: slices.Clone(g.centers), Cells: slices.Clone(g.cells),
	}
	for c := range g.all {
		saved := s.chunkState(c)
		if saved.Queued || saved.Stale != nil || saved.Patches != nil {
			state.Chunks = append(state.Chunks, saved)
		}
	}
	return state
}

func (s *Layers) chunkState(c chunk) ChunkState {
	state := ChunkState{At: c.at, Queued: c.queued, Todo: encodeSpots(c.todo), Stale: encodeSpots(c.stale)}
	upToDate := c.upToDate()
	for _, p := range c.patches {
		saved := PatchState{
			Layer:  p.layer.Name,
			Storey: p.storey,
			Placed: encodeSpots(p.placed.Without(upToDate)),
			Ghosts: encodeSpots(p.ghosts.Without(upToDate)),
		}
		for b := range s.placer.batchesOf(p) {
			if !slices.IsSorted(b.Spots) {
				saved.Orders = append(saved.Orders, BatchOrder{b.kind(), b.runs()})
			}
		}
		if saved.Placed != nil || saved.Orders != nil {
			state.Patches = append(state.Patches, saved)
		}
	}
	return state
}

func (b batch) runs() (runs [][2]uint16) {
	var all hexa.SpotSet
	for _, spot := range b.Spots {
		all.Add(spot)
	}
	ranks := newRanks(&all)
	for _, spot := range b.Spots {
		rank := uint16(ranks.of(spot))
		last := len(runs) - 1
		if last >= 0 && runs[last][0]+runs[last][1] == rank {
			runs[last][1]++
		} else {
			runs = append(runs, [2]uint16{rank, 1})
		}
	}
	return runs
}
