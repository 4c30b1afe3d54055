package packages

import (
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/proxy"
)

// Proxy is what goes into one level of a cell's proxy, or into a group of the far view. It has no table, as it has no actors.
type Proxy struct {
	Copyright string
	// Parts become the root nodes of the scene. A cell's proxy has one.
	Parts [][]geom.Placement
	// Shared are the meshes that go in files of their own.
	Shared map[*geom.Mesh]bool
	// Tolerance is how far, in metres, instances may be rounded.
	Tolerance float64
}

// Encode returns the GLB to store at path.
func (p *Proxy) Encode(path string, store Store) (glb gltf.Binary, notKept []string, err error) {
	composer := newComposer(path, p.Copyright, store)
	// With the meshes first, the numbers of all the instances lie together, and pack as one.
	for _, part := range p.Parts {
		for batch := range proxy.Batches(part) {
			if p.Shared[batch[0].Mesh] {
				composer.Share(nil, batch[0].Mesh)
			}
			composer.Mesh(nil, batch[0].Mesh)
		}
	}
	for _, part := range p.Parts {
		var objects []*gltf.Object
		for batch := range proxy.Batches(part) {
			objects = append(objects, p.objectOf(batch))
		}
		composer.AddUnder(objects)
	}
	return composer.Finish()
}

// objectOf makes copies of a mesh into GPU instances.
// Their node has any mirror, since engines cannot turn single instances inside out.
func (p *Proxy) objectOf(copies []geom.Placement) *gltf.Object {
	o := &gltf.Object{Mesh: copies[0].Mesh, Transform: copies[0].Transform}
	// A mesh of the cell's own may end on its neighbour's, so it stays exactly where it is.
	if len(copies) > 1 || p.Shared[o.Mesh] {
		o.Tolerance = p.Tolerance
	}
	if len(copies) == 1 {
		return o
	}
	// A whole number of metres keeps what stands on a grid there, once it is rounded.
	at := o.Transform.Origin
	o.Transform = geom.Translation(geom.Vec3{X: math.Round(at.X), Y: math.Round(at.Y), Z: math.Round(at.Z)})
	if copies[0].Transform.Determinant() < 0 {
		o.Transform.X.X = -1
	}
	o.Instances = make([]geom.Affine, len(copies))
	for i := range copies {
		o.Instances[i] = copies[i].Transform
	}
	return o
}

// DecodeProxy returns the parts of what [Proxy.Encode] wrote.
func DecodeProxy(name string, data []byte, open func(uri string) ([]byte, error)) (parts [][]geom.Placement, err error) {
	scene, err := gltf.Decode(name, data, open, gltf.Options{})
	if err != nil {
		return nil, err
	}
	for i := range scene.Nodes {
		node := &scene.Nodes[i]
		if node.Parent < 0 {
			parts = append(parts, make([]geom.Placement, 0, copiesUnder(scene.Nodes[i:])))
		}
		part := &parts[len(parts)-1]
		if node.Mesh != nil && node.Instances == nil {
			*part = append(*part, geom.Placement{Mesh: node.Mesh, Transform: node.Transform})
		}
		for _, transform := range node.Instances {
			*part = append(*part, geom.Placement{Mesh: node.Mesh, Transform: transform})
		}
	}
	return parts, nil
}

// copiesUnder counts the meshes that the first root places, or a few more.
func copiesUnder(nodes []gltf.Node) (count int) {
	for i := 1; i < len(nodes) && nodes[i].Parent >= 0; i++ {
		count += max(1, len(nodes[i].Instances))
	}
	return count
}

// decodeProxyLevel is the decoder of a cell's proxy.
func decodeProxyLevel(name string, data []byte, open func(uri string) ([]byte, error)) ([]components.Part, error) {
	roots, err := DecodeProxy(name, data, open)
	if err != nil {
		return nil, err
	}
	if len(roots) != 1 {
		return nil, errMismatch
	}
	parts := make([]components.Part, len(roots[0]))
	for i, placement := range roots[0] {
		parts[i].Placement = placement
	}
	return parts, nil
}
