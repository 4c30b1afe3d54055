// Package travel bounds what the animations of a glTF scene do to the actor of one of its nodes.
package travel

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/geom/clip"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/role"
)

// AllInstances stands for a node with any GPU instances that it has.
const AllInstances = -1

// Finder finds travels. The zero value is ready to use.
type Finder struct {
	bounder clip.Bounder
	boxes   map[*geom.Mesh]geom.Box
}

// Of returns the travel of a node or of one of its GPU instances, without its Actor, or false if it stays still.
// Frame places the scene in the world, and may be nil. Skins and morphs are for a renderer, and move nothing.
func (f *Finder) Of(node *gltf.Node, r *role.Role, instance int, frame *geom.Affine) (components.Travel, bool) {
	carrier := carrierOf(node, r)
	if carrier == nil {
		return components.Travel{}, false
	}
	if frame == nil {
		frame = new(geom.Translation(geom.Vec3{}))
	}
	box := f.ownBox(node, r)
	if node.Animation != nil && node.Instances != nil {
		instances := node.Animation.Instances
		if instance != AllInstances {
			instances = instances[instance : instance+1]
		}
		one := box
		box = geom.EmptyBox()
		for i := range instances {
			box = box.Union(instances[i].Box(one))
		}
	}
	bounds, speeds := f.bounder.Travel(carrier, box, *frame)
	return components.Travel{Bounds: bounds, Speeds: speeds}, true
}

// Carrier takes a node that has a travel, or one of its GPU instances. It returns the nearest
// node with channels of its own that carries it, and the transform from its own space to that one's.
func Carrier(node *gltf.Node, r *role.Role, instance int) (carrier *clip.Node, offset geom.Affine) {
	carrier, offset = carrierOf(node, r), geom.Translation(geom.Vec3{})
	if len(carrier.Channels) == 0 {
		carrier, offset = carrier.Above()
	}
	switch {
	case instance == AllInstances:
	case node.Animation != nil:
		offset = offset.Mul(node.Animation.Instances[instance])
	default:
		toNode, _ := node.Transform.Inverse()
		offset = offset.Mul(toNode.Mul(node.Instances[instance]))
	}
	return carrier, offset
}

// carrierOf returns what moves a node. One that is another's collision by its name goes with that other.
func carrierOf(node *gltf.Node, r *role.Role) *clip.Node {
	switch {
	case node.Skinned && node.Instances == nil:
		return nil
	case node.Animation != nil:
		return node.Animation.Node
	case r.Owner == nil || r.Owner.Animation == nil:
		return nil
	}
	toOwner, ok := r.Owner.Transform.Inverse()
	if !ok {
		return nil
	}
	return clip.Fixed(r.Owner.Animation.Node, toOwner.Mul(node.Transform))
}

// ownBox holds a node's mesh and colliders in its own space. With neither it is a point.
func (f *Finder) ownBox(node *gltf.Node, r *role.Role) geom.Box {
	box := geom.EmptyBox()
	if mesh := node.Look().Mesh; mesh != nil {
		box = f.boxOf(mesh)
	}
	for i := range r.Colliders {
		box = box.Union(r.Colliders[i].Transform.Box(f.boxOf(r.Colliders[i].Mesh)))
	}
	if box.Empty() {
		return geom.Box{}
	}
	return box
}

func (f *Finder) boxOf(mesh *geom.Mesh) geom.Box {
	if f.boxes == nil {
		f.boxes = map[*geom.Mesh]geom.Box{}
	}
	box, known := f.boxes[mesh]
	if !known {
		box = mesh.Bounds(geom.Translation(geom.Vec3{}))
		f.boxes[mesh] = box
	}
	return box
}
