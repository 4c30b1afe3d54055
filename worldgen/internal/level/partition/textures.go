package partition

import (
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/proxy"
)

// reviewTextures warns once of each picture that simplified proxies cannot take a colour from.
func (c *cutter) reviewTextures() {
	if len(c.images) == 0 || !c.simplifies() {
		return
	}
	meshes, materials, warned := map[*geom.Mesh]bool{}, map[*geom.Material]bool{}, map[*geom.Image]bool{}
	for i := range c.actors {
		a := &c.actors[i]
		if !entersProxy(a) || meshes[a.Mesh] {
			continue
		}
		meshes[a.Mesh] = true
		for k := range a.Mesh.Surfaces {
			material := a.Mesh.Surfaces[k].Material
			if materials[material] {
				continue
			}
			materials[material] = true
			if image := proxy.UnreadImage(material); image != nil && !warned[image] {
				warned[image] = true
				c.warn(UnreadTexture, a, "has a texture ("+image.MediaType+") that proxies go without; "+
					"save it as PNG, JPEG or WebP of at most 8192 × 8192, or set partition.proxy.method to merged")
			}
		}
	}
}
