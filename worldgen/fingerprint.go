package worldgen

import (
	"maps"
	"slices"

	"github.com/staffa-sim/staffa/worldgen/internal/base/digest"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// Fingerprint hashes all that affects a run: the settings, the content of the
// level, the terrain, the masks and the props, and the names and layers of any filters.
// Where the files are does not change it. Another release of Staffa may give another.
func (w *World) Fingerprint() uint64 {
	c := *w.Config
	// The level's hash stands for what made it.
	c.Level = worldfile.Level{}
	c.Instances = nil
	c.Partition = worldfile.Partition{Mode: c.Partition.Mode}
	// Relocate writes to these three, which c still shares with the world.
	c.Meshes = maps.Clone(c.Meshes)
	if heightmap := c.Terrain.Heightmap; heightmap != nil {
		c.Terrain.Heightmap = new(*heightmap)

	}
	c.Layers = slices.Clone(c.Layers)
	for i := range c.Layers {
		if mask := c.Layers[i].Mask; mask != nil {
			c.Layers[i].Mask = new(*mask)
		}
		c.Layers[i].Solid = nil // What it comes to counts below.
	}
	for name, mesh := range c.Meshes {
		mesh.Passable = false
		c.Meshes[name] = mesh
	}
	c.Relocate(func(string) string { return "file" })
	var h digest.Hasher
	h.Uint(digest.JSON(&c), w.Level.Hash, w.fieldHash)
	if w.LoadTimes != nil {
		h.Uint(digest.JSON(w.LoadTimes))
	}
	for _, filter := range w.filters() {
		h.String(filter.Name)
		h.Uint(digest.JSON(append([]string(nil), filter.Layers...)))
	}
	if w.Field != nil && !w.NoSolidProps {
		w.hashSolids(&h)
	}
	return h.Sum()
}

// hashSolids adds nothing for a world with no solid prop.
func (w *World) hashSolids(h *digest.Hasher) {
	for i := range w.Field.Layers {
		layer := &w.Field.Layers[i]
		for j := range layer.Meshes {
			if w.Field.SolidOf(layer, &layer.Meshes[j]) != nil {
				h.Uint(uint64(i), uint64(j))
			}
		}
	}
	for _, solid := range built.SolidsOf(w.Field) {
		h.Uint(digest.JSON(&solid))
	}
}
