package scatter

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/draw"
)

// tileSet is a set of the tiles of one grid: on the terrain, and on floors.
type tileSet struct {
	byChunk  map[hexa.Tile]*hexa.SpotSet
	onFloors map[hexa.Tile]map[floorSpot]bool
	count    int
	hash     uint64
}

type floorSpot struct {
	spot  hexa.Spot
	floor int32
}

func hashTile(t hexa.Tile) uint64 { return draw.Key(uint64(t.Q), uint64(t.R)) }

func (s *tileSet) add(grid hexa.Grid, tile hexa.Tile) {
	at, spot := grid.Locate(tile)
	if s.byChunk == nil {
		s.byChunk = map[hexa.Tile]*hexa.SpotSet{}
	}
	if s.byChunk[at] == nil {
		s.byChunk[at] = &hexa.SpotSet{}
	}
	if mask := s.byChunk[at]; !mask.Has(spot) {
		mask.Add(spot)
		s.count, s.hash = s.count+1, s.hash+hashTile(tile)
	}
}

func (s *tileSet) addOnFloor(grid hexa.Grid, tile hexa.Tile, floor int32) {
	at, spot := grid.Locate(tile)
	if s.onFloors == nil {
		s.onFloors = map[hexa.Tile]map[floorSpot]bool{}
	}
	if s.onFloors[at] == nil {
		s.onFloors[at] = map[floorSpot]bool{}
	}
	if key := (floorSpot{spot, floor}); !s.onFloors[at][key] {
		s.onFloors[at][key] = true
		s.count, s.hash = s.count+1, s.hash+draw.Key(hashTile(tile), uint64(floor))
	}
}

func (s *tileSet) sorted(grid hexa.Grid) (tiles []hexa.Tile, onFloors []FloorTile) {
	tiles = make([]hexa.Tile, 0, s.count)
	for at, mask := range s.byChunk {
		for spot := range mask.All() {
			tiles = append(tiles, grid.TileIn(at, spot))
		}
	}
	for at, set := range s.onFloors {
		for key := range set {
			onFloors = append(onFloors, FloorTile{grid.TileIn(at, key.spot), key.floor})
		}
	}
	slices.SortFunc(tiles, compareTiles)
	slices.SortFunc(onFloors, func(a, b FloorTile) int { return cmp.Or(compareTiles(a.Tile, b.Tile), cmp.Compare(a.Floor, b.Floor)) })
	return tiles, onFloors
}

// without takes the set's tiles out of some tiles of a chunk or a storey.
func (s *tileSet) without(c *chunk, tiles hexa.SpotSet) hexa.SpotSet {
	if c.floors != nil {
		var gone hexa.SpotSet
		for key := range s.onFloors[c.at] {
			if c.floors[key.spot] == key.floor {
				gone.Add(key.spot)
			}
		}
		return tiles.Without(gone)
	}
	if mask := s.byChunk[c.at]; mask != nil {
		return tiles.Without(*mask)
	}
	return tiles
}
