package worldgen

import (
	"maps"
	"slices"

	"github.com/staffa-sim/staffa/worldgen/internal/base/digest"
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
	return h.Sum()
}
