package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

func isHeightmap(path string) bool {
	return slices.Contains([]string{".png", ".r16", ".raw", ".hgt"}, strings.ToLower(filepath.Ext(path)))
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
	if !strings.EqualFold(filepath.Ext(path), ".hgt") { // That has its own metres.
		config.Terrain.Heightmap.Range = &hexa.Range{0, 100}
	}
	return config.With(sets...)
}
