package proxy

import (
	"iter"

	"github.com/staffa-sim/staffa/geom"
)

const (
	// PartBytes is what a part costs its cell besides its mesh: a transform, a name and a place in an engine's lists.
	PartBytes = 256
	copyBytes = 48 // An instance's transform.
)

// Triangles counts every copy.
func Triangles(parts []geom.Placement) (count int) {
	for i := range parts {
		count += parts[i].Mesh.Triangles()
	}
	return count
}

// Batches yields the runs of parts that can be drawn as instances of one mesh.
func Batches(parts []geom.Placement) iter.Seq[[]geom.Placement] {
	return func(yield func([]geom.Placement) bool) {
		for start, end := 0, 1; start < len(parts); end++ {
			if end == len(parts) || parts[end].Mesh != parts[start].Mesh || mirrored(&parts[end]) != mirrored(&parts[start]) {
				if !yield(parts[start:end]) {
					return
				}
				start = end
			}
		}
	}
}

func mirrored(p *geom.Placement) bool { return p.Transform.Determinant() < 0 }

// Draws counts the draw calls of a level's parts.
func Draws(parts []geom.Placement) (count int) {
	for batch := range Batches(parts) {
		count += len(batch[0].Mesh.Surfaces)
	}
	return count
}

// weigh returns the bytes of some parts' meshes and of their images, each counted once.
func weigh(parts []geom.Placement) (meshBytes, imageBytes int64) {
	meshes, images := map[*geom.Mesh]bool{}, map[*geom.Image]bool{nil: true}
	for i := range parts {
		mesh := parts[i].Mesh
		if meshes[mesh] {
			continue
		}
		meshes[mesh], meshBytes = true, meshBytes+mesh.Bytes()
		for k := range mesh.Surfaces {
			for n, material := 0, mesh.Surfaces[k].Material; material != nil && n < len(material.Textures); n++ {
				if image := material.Textures[n].Image; !images[image] {
					images[image], imageBytes = true, imageBytes+int64(len(image.Data))
				}
			}
		}
	}
	return meshBytes, imageBytes
}

// geometryBytes is what a level costs without its images.
func geometryBytes(parts []geom.Placement) int64 {
	meshBytes, _ := weigh(parts)
	return meshBytes + copyBytes*int64(len(parts)-1)
}
