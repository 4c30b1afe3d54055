package worldfile

// Relocate replaces each File that is set by what move returns for it: the level's, the disk's profile, the
// instances', the heightmap's, the meshes' by name, then the masks'. It changes c; [Config.With] makes a copy.
func (c *Config) Relocate(move func(path string) string) {
	relocate := func(path *string) {
		if *path != "" {
			*path = move(*path)
		}
	}
	relocate(&c.Level.File)
	relocate(&c.Disk.Profile)
	for i := range c.Instances {
		relocate(&c.Instances[i].File)
	}
	if c.Terrain.Heightmap != nil {
		relocate(&c.Terrain.Heightmap.File)
	}
	for _, name := range c.meshNames() {
		mesh := c.Meshes[name]
		relocate(&mesh.File)
		c.Meshes[name] = mesh
	}
	for i := range c.Layers {
		if mask := c.Layers[i].Mask; mask != nil {
			relocate(&mask.File)
		}
	}
}
