package worldgen

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/staffa-sim/staffa/worldgen/internal/base/digest"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// Fingerprint hashes all that affects a run: the settings, the content of the
// level, the terrain, the masks and the props, and the names and layers of any filters.
// Where the files are does not change it.
func (w *World) Fingerprint() uint64 {
	c := *w.Config
	// The level's hash stands for what made it.
	c.Level, c.Instances, c.Partition = worldfile.Level{}, nil, worldfile.Partition{Mode: c.Partition.Mode}
	c.Streaming.NoAutoHold = false // Only real time tells false from auto.
	c.Meshes = maps.Clone(c.Meshes)
	if heightmap := c.Terrain.Heightmap; heightmap != nil {
		c.Terrain.Heightmap = new(*heightmap)
		c.Terrain.Heightmap.Spacing = cmp.Or(heightmap.Spacing, 1) // The field's hash has a file's own.
	}
	c.Layers = slices.Clone(c.Layers)
	for i := range c.Layers {
		if mask := c.Layers[i].Mask; mask != nil {
			c.Layers[i].Mask = new(*mask)
		}
	}
	c.Relocate(func(string) string { return "file" })
	var h digest.Hasher
	h.Uint(digest.JSON(withoutUsualCapsule(&c)), w.Level.Hash, w.fieldHash)
	if w.LoadTimes != nil {
		h.Uint(digest.JSON(w.LoadTimes))
	}
	for _, filter := range w.filters() {
		h.String(filter.Name)
		h.Uint(digest.JSON(append([]string(nil), filter.Layers...)))
	}
	return h.Sum()
}

// withoutUsualCapsule leaves out the keys that the first release lacked while they have their defaults, so that its fingerprints still fit.
func withoutUsualCapsule(c *worldfile.Config) json.RawMessage {
	data, _ := json.Marshal(c) // Checked settings always encode.
	return bytes.Replace(data, []byte(`,"radius":0.35,"step_height":0.4,"jump_height":1.2,"air_control":1}`), []byte("}"), 1)
}
