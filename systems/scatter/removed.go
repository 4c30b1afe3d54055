package scatter

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/draw"
)

// removedSet is the tiles that players took out of a layer: on the terrain, and on floors.
type removedSet struct {
	onTerrain map[hexa.Tile]*hexa.SpotSet // By chunk.
	onFloors  map[hexa.Tile]map[floorSpot]bool
	count     int
	hash      uint64
}

type floorSpot struct {
	spot  hexa.Spot
	floor int32
}

func (s *removedSet) add(grid hexa.Grid, tile hexa.Tile) {
	at, spot := grid.Locate(tile)
	if s.onTerrain == nil {
		s.onTerrain = map[hexa.Tile]*hexa.SpotSet{}
	}
	if s.onTerrain[at] == nil {
		s.onTerrain[at] = &hexa.SpotSet{}
	}
	if s.onTerrain[at].Has(spot) {
		return
	}
	s.onTerrain[at].Add(spot)
	s.count++
	s.hash += hashTile(tile)
}

func (s *removedSet) addOnFloor(grid hexa.Grid, tile hexa.Tile, floor int32) {
	at, spot := grid.Locate(tile)
	if s.onFloors == nil {
		s.onFloors = map[hexa.Tile]map[floorSpot]bool{}
	}
	if s.onFloors[at] == nil {
		s.onFloors[at] = map[floorSpot]bool{}
	}
	key := floorSpot{spot, floor}
	if s.onFloors[at][key] {
		return
	}
	s.onFloors[at][key] = true
	s.count++
	s.hash += draw.Key(hashTile(tile), uint64(floor))
}

// in returns the set's tiles in a chunk: those on a storey's floors, which go by spot, or with nil those on the terrain.
func (s *removedSet) in(at hexa.Tile, floors []int32) (tiles hexa.SpotSet) {
	if floors != nil {
		for key := range s.onFloors[at] {
			if floors[key.spot] == key.floor {
				tiles.Add(key.spot)
			}
		}
	} else if onTerrain, ok := s.onTerrain[at]; ok {
		tiles = *onTerrain
	}
	return tiles
}

// onAnyFloor returns the tiles of a chunk that the set has on some floor.
func (s *removedSet) onAnyFloor(at hexa.Tile) (tiles hexa.SpotSet) {
	for key := range s.onFloors[at] {
		tiles.Add(key.spot)
	}
	return tiles
}

func (s *removedSet) sorted(grid hexa.Grid) (tiles []hexa.Tile, onFloors []FloorTile) {
	tiles = make([]hexa.Tile, 0, s.count)
	for at, spots := range s.onTerrain {
		for spot := range spots.All() {
			tiles = append(tiles, grid.TileIn(at, spot))
		}
	}
	for at, set := range s.onFloors {
		for key := range set {
			onFloors = append(onFloors, FloorTile{grid.TileIn(at, key.spot), key.floor})
		}
	}
	slices.SortFunc(tiles, compareTiles)
	slices.SortFunc(onFloors, func(a, b FloorTile) int {
		return cmp.Or(compareTiles(a.Tile, b.Tile), cmp.Compare(a.Floor, b.Floor))
	})
	return tiles, onFloors
}

// removeTile records a tile as gone, whether or not it is in range: on one floor, or with nil on all.
// One that would be empty even with no bans has nothing to remove, and leaves no record.
func (s *Layers) removeTile(l *layer, tile hexa.Tile, floor *int32) {
	if l.group == nil {
		return
	}
	at, spot := l.Grid().Locate(tile)
	var only hexa.SpotSet
	only.Add(spot)
	job := &s.evaluateNow(at, []*layer{l}, &only, nil).jobs[0]
	removedBefore := l.removed.count
	if !job.Placed.Empty() {
		l.removed.add(l.Grid(), tile)
	}
	for i := range job.Storeys {
		found := job.Storeys[i].Floors[spot]
		if floor == nil || *floor == found {
			l.removed.addOnFloor(l.Grid(), tile, found)
		}
	}
	if l.removed.count > removedBefore && s.solids.IsSolid(int(l.index)) {
		s.solidsChanged()
	}

	c, inRange := l.group.find(at)
	if !inRange {
		return
	}
	for _, p := range c.patches {
		if p.layer == l {
			gone := only.And(l.removed.in(at, p.floors))
			s.placer.remove(p, &gone)
		}
	}
	c.dropEmptyPatches()
}

// ResetRegion brings back the removed tiles of the layers in a region. Those in
// range return at once; the others are pending until a pawn comes near.
func (s *Layers) ResetRegion(region string) (respawned, pending int) {
	for _, l := range s.layers {
		if l.removed.count == 0 || !slices.Contains(l.Regions, region) {
			continue
		}
		removed := l.removed
		l.removed = removedSet{}
		if s.solids.IsSolid(int(l.index)) {
			s.solidsChanged()
		}
		inRange := 0
		if l.group != nil {
			for c := range l.group.all {
				inRange += s.respawn(c, l, &removed)
			}
		}
		respawned += inRange
		pending += removed.count - inRange
	}
	return respawned, pending
}

// respawn evaluates and places, at once, a chunk's removed tiles that are in range, and counts them.
// One on a floor is in range only if its cell shows.
func (s *Layers) respawn(c chunk, l *layer, removed *removedSet) (inRange int) {
	tiles := removed.in(c.at, nil)
	if l.OnFloors() {
		tiles = removed.onAnyFloor(c.at)
	}
	tiles = tiles.And(c.covered)
	if tiles.Empty() {
		return 0
	}
	if !l.OnFloors() {
		inRange = tiles.Count()
	}
	for found := range s.survivorsOf(s.evaluateNow(c.at, []*layer{l}, &tiles, s.shownCells)) {
		if l.OnFloors() {
			found.Keep(removed.in(c.at, found.floors))
			inRange += len(found.Spots)
		}
		s.applyPlayerChanges(c, found)
		s.offer(c, found)
	}
	for _, p := range c.patches {
		s.placer.addOffered(p)
	}
	c.dropEmptyPatches()
	return inRange
}
