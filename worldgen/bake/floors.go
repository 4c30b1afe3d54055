package bake

import (
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
)

// oldMaps returns the floor maps of the last build, by what they were made from.
func (b *builder) oldMaps() map[uint64][]byte {
	maps := map[uint64][]byte{}
	stored, _ := b.old.StoredMaps() // Damaged ones are made again.
	for _, m := range stored {
		if !b.options.Force {
			maps[m.Input] = m.Data
		}
	}
	return maps
}

// floorMap keeps or makes a cell's.
func (b *builder) floorMap(cell int, old map[uint64][]byte) built.StoredMap {
	input := uint64(inputHash(built.FloorsName, b.cut.Hashes[cell].Full))
	if data, ok := old[input]; ok {
		return built.StoredMap{Input: input, Data: data}
	}
	collision := make([][]geom.Placement, len(b.cut.Geometry.Cells[cell]))
	for i := range b.cut.Geometry.Cells[cell] {
		for collider := range b.cut.Geometry.Cells[cell][i].Collision() {
			collision[i] = append(collision[i], collider.Placement)
		}
	}
	return built.StoredMap{Input: input, Data: built.EncodeMap(floor.MapOf(collision))}
}
