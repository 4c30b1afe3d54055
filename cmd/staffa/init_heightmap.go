package main

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

func isHeightmap(path string) bool {
	return slices.Contains([]string{".png", ".tif", ".tiff", ".exr", ".r16", ".r32", ".raw", ".hgt"}, strings.ToLower(filepath.Ext(path)))
}

// dressHeightmap returns the demo's meshes and layers on a heightmap, with no level.
func dressHeightmap(path string, sets []string) (*worldfile.Config, error) {
	file, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	demo, config := worldfile.Demo(), worldfile.Default()
	config.Biome, config.Meshes, config.Layers = demo.Biome, demo.Meshes, demo.Layers
	config.Terrain.Heightmap = &worldfile.Heightmap{File: file, Spacing: 1}
	if config, err = config.With(sets...); err != nil {
		return nil, err
	}
	if h := config.Terrain.Heightmap; h != nil && h.Range == nil && !hasOwnRange(h) {
		h.Range = &hexa.Range{0, 100}
	}
	return config, nil
}

// hasOwnRange reports whether a heightmap's values may be metres as they stand, or an engine says what they are.
func hasOwnRange(h *worldfile.Heightmap) bool {
	format := cmp.Or(h.Format, strings.ToLower(filepath.Ext(h.File)))
	return h.Engine != "" || slices.Contains([]string{"s16", "f32", ".hgt", ".r32", ".tif", ".tiff", ".exr"}, format)
}
