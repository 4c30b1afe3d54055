package tiling

import (
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/draw"
)

// Priority is the draw by which spacing ranks a candidate.
func Priority(f *hexa.Field, l *hexa.Layer, tile hexa.Tile, floor int32) uint64 {
	seed := tileSeed(layerKey(f.Seed, l.Name), tile)
	if l.OnFloors() {
		seed = draw.Key(seed, uint64(floor))
	}
	return formOf(draw.Mix(seed)).hash(forPriority)
}
