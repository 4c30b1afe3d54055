package field

import (
	"fmt"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/land/terrain"
	"github.com/staffa-sim/staffa/worldgen/noise"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

func (b *builder) addTerrain(t *worldfile.Terrain, level *geom.Scene, bounds geom.Box) error {
	switch {
	case t.Level:
		if level == nil || len(level.Placements()) == 0 {
			b.warn("no-ground", "terrain.level is set, but there is no solid geometry, so nothing will be placed; name a level or another terrain")
		}
		// The level is a floor only where it is loaded, so it is not Terrain.
		b.Field.Ground = &terrain.Level{Scene: level, Bounds: bounds}
		return nil
	case t.Heightmap != nil:
		ground, err := b.readHeightmap(t.Heightmap)
		if err != nil {
			return fmt.Errorf("terrain.heightmap: %w", err)
		}
		b.Terrain = ground
	case t.Noise != nil:
		octaves := noise.Octaves{Frequency: t.Noise.Frequency, Count: t.Noise.Octaves}
		b.Terrain = &terrain.Noise{Source: noise.New(t.Noise.Seed), Octaves: octaves, Amplitude: t.Noise.Amplitude}
	case t.Flat != nil:
		b.Terrain = terrain.Flat(*t.Flat)
	}
	b.Field.Ground = b.Terrain
	return nil
}
