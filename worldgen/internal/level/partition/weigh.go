package partition

import (
	"iter"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/worldgen/internal/base/digest"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/proxy"
)

// ActorBytes is what an actor costs besides its mesh.
const ActorBytes = proxy.PartBytes

// scales weighs and hashes cells. A source mesh is an asset, since any cell may
// place it; a piece of a split one belongs to its cell.
type scales struct {
	*cutter
	meshes  map[*geom.Mesh]*meshAsset
	undrawn map[*geom.Mesh]*meshAsset // They weigh nothing, but a package that holds one changes with it.
	digests digest.Meshes
}

type meshAsset struct {
	mesh   *geom.Mesh
	assets []int32 // Itself and its images.
	hash   uint64
}

func (c *cutter) weigh() error {
	s := &scales{cutter: c, meshes: map[*geom.Mesh]*meshAsset{}, undrawn: map[*geom.Mesh]*meshAsset{}}
	listed := s.listAssets()
	err := parallel.For(c.ctx, c.workers, len(listed), func(_, i int) error {
		listed[i].hash = s.digests.Sum(listed[i].mesh)
		return nil
	})
	if err != nil {
		return err
	}
	c.kit = c.findKit()
	c.Hashes = make([]CellHash, len(c.Level.Cells))
	if err := c.eachCell(s.weighCell); err != nil {
		return err
	}
	c.Level.Hash = c.levelHash()
	return nil
}

func (s *scales) listAssets() (listed []*meshAsset) {
	s.images = map[*geom.Image]int32{}
	add := func(bytes int64) int32 {
		s.Level.Assets = append(s.Level.Assets, bytes)
		return int32(len(s.Level.Assets) - 1)
	}
	list := func(mesh *geom.Mesh, whole bool) {
		if mesh == nil || s.meshes[mesh] != nil {
			return
		}
		for image := range imagesOf(mesh) {
			if _, known := s.images[image]; !known {
				s.images[image] = add(int64(len(image.Data)))
			}
		}
		if whole {
			s.meshes[mesh] = &meshAsset{mesh: mesh, assets: s.appendImages([]int32{add(mesh.Bytes())}, mesh)}
			listed = append(listed, s.meshes[mesh])
		}
	}
	for i := range s.actors {
		a, whole := &s.actors[i], s.homes[i] != severalCells
		list(a.Mesh, whole)
		for _, form := range formsOf(geom.Placement{}, a.Colliders(), a.LODs()) {
			list(form.Mesh, whole)
		}
		if mesh := a.Undrawn(); mesh != nil && s.undrawn[mesh] == nil {
			s.undrawn[mesh] = &meshAsset{mesh: mesh}
			listed = append(listed, s.undrawn[mesh])
		}
	}
	return listed
}

func imagesOf(mesh *geom.Mesh) iter.Seq[*geom.Image] {
	return func(yield func(*geom.Image) bool) {
		for i := range mesh.Surfaces {
			material := mesh.Surfaces[i].Material
			for k := 0; material != nil && k < len(material.Textures); k++ {
				if image := material.Textures[k].Image; image != nil && !yield(image) {
					return
				}
			}
		}
	}
}

func (r *Result) appendImages(assets []int32, mesh *geom.Mesh) []int32 {
	for image := range imagesOf(mesh) {
		assets = append(assets, r.images[image])
	}
	return assets
}

func (s *scales) weighCell(cell int32) {
	info, parts := s.info(cell), *s.parts(cell)
	info.Bytes = ActorBytes * int64(len(parts))
	var full, far digest.Hasher
	used, proxied := map[*meshAsset]bool{}, false
	charge := func(mesh *geom.Mesh) (hash uint64) {
		if asset := s.meshes[mesh]; asset != nil {
			hash = asset.hash
			if !used[asset] {
				used[asset], info.Assets = true, append(info.Assets, asset.assets...)
			}
		} else if mesh != nil {
			hash = s.digests.Sum(mesh)
			info.Bytes, info.Assets = info.Bytes+mesh.Bytes(), s.appendImages(info.Assets, mesh)
		}
		return hash
	}
	for i := range parts {
		part, a := &parts[i], &s.actors[parts[i].Actor]
		meshHash := charge(part.Mesh)
		hashPart(&full, a, part, meshHash)
		for k := range part.Colliders {
			collider := &part.Colliders[k]
			hashPlacement(&full, &collider.Transform, charge(collider.Mesh))
			full.String(string(collider.Shape.Kind))
		}
		for k := range part.LODs {
			hashPlacement(&full, &part.LODs[k].Transform, charge(part.LODs[k].Mesh))
		}
		if mesh := a.Undrawn(); mesh != nil {
			full.Uint(s.undrawn[mesh].hash)
		}
		if part.Mesh != nil && entersProxy(a) {
			proxied = true
			hashPlacement(&far, &part.Transform, meshHash)
			if s.kit[part.Mesh] {
				far.Bool(true)
			}
		}
	}
	info.Assets = sortedSet(info.Assets)
	if cell == components.Persistent {
		s.PersistentHash = full.Sum()
		return
	}
	s.Hashes[cell].Full = full.Sum()
	if proxied || len(s.standIns[cell]) > 0 {
		s.Hashes[cell].Proxy = s.finishProxyHash(&far, cell)
	}
}
