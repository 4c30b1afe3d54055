package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

func isHeightmap(path string) bool {
	return slices.Contains(
		[]string{".png", ".tif", ".tiff", ".exr", ".r16", ".r32", ".raw", ".hgt"}, strings.ToLower(filepath.Ext(path)),
	)
}

// configureHeightmap returns the demo's meshes and layers on a heightmap, with no level.
func configureHeightmap(path string, sets []string) (*worldfile.Config, error) {
	file, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	demo := worldfile.Demo()
	config := worldfile.Default()
	config.Biome = demo.Biome
	config.Meshes = demo.Meshes
	config.Layers = demo.Layers
	config.Terrain.Heightmap = &worldfile.Heightmap{File: file}
	return config.With(sets...)
}

// firstArea suggests an --area: all of a small heightmap, or the middle of a large one. It is "" with no heightmap.
func firstArea(world *worldgen.World) string {
	const mostMetres = 1000 // A larger preview is slow, and shows no single mesh.
	if world.Field == nil {
		return ""
	}
	ground, bounded := world.Field.Ground.(interface{ Extent() [4]float64 })
	if !bounded {
		return ""
	}
	area := ground.Extent()
	for axis := range 2 {
		excess := max(area[axis+2]-area[axis]-mostMetres, 0)
		area[axis] += excess / 2
		area[axis+2] -= excess / 2
	}
	return fmt.Sprintf("%.10g,%.10g,%.10g,%.10g", area[0], area[1], area[2], area[3])
}

// spellOutRange writes a heightmap's default range into the settings, so that it is there to edit.
// It must come after the file is read, as a range that is set silences every doubt about its values.
func spellOutRange(h *worldfile.Heightmap) {
	if h != nil && h.Range == nil && !hasOwnRange(h) {
		h.Range = &hexa.Range{0, 100}
	}
}

// hasOwnRange reports whether a heightmap's values may be metres as they stand, or an engine says what they are.
func hasOwnRange(h *worldfile.Heightmap) bool {
	format := cmp.Or(h.Format, strings.ToLower(filepath.Ext(h.File)))
	return h.Engine != "" || slices.Contains([]string{"s16", "f32", ".hgt", ".r32", ".tif", ".tiff", ".exr"}, format)
}
