package export

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
)

// glb keeps batches as records until it assembles them, as a GLB's offsets depend on all that comes before.
type glb struct {
	field     *hexa.Field
	ids       names
	props     []Prop
	ghosts    []*geom.Mesh
	copyright string
	plain     bool // Each instance is a node.
}

// GLB is a node with EXT_mesh_gpu_instancing for each batch. Props are parallel to the field's meshes.
func GLB(f *hexa.Field, props []Prop, copyright string) Format {
	return newGLB(f, props, copyright, false)
}

// GLBNodes is a node for each instance, which needs no extension.
func GLBNodes(f *hexa.Field, props []Prop, copyright string) Format {
	return newGLB(f, props, copyright, true)
}

func newGLB(f *hexa.Field, props []Prop, copyright string, plain bool) *glb {
	g := &glb{field: f, ids: identifiers(f), props: props, copyright: copyright, plain: plain}
	for _, prop := range props {
		g.ghosts = append(g.ghosts, ghostOf(prop.Mesh))
	}
	return g
}

func (g *glb) Append(to *Part, b *Batch) {
	namesInstances := g.plain || len(g.props[b.Mesh].Colliders) > 0
	to.Body = appendRecord(to.Body, b, namesInstances)
}

func (g *glb) Assemble(w io.Writer, parts Parts) error {
	var b Batch
	var node gltf.Object
	write := g.addInstanced
	if g.plain {
		write = g.addEach
	}
	return gltf.Stream(w, gltf.Document{Copyright: g.copyright}, func(add func(gltf.Object) error) error {
		return parts(func(p *Part) (err error) {
			for rest := p.Body; len(rest) > 0 && err == nil; {
				rest, err = readRecord(rest, &b, g.field)
				if err == nil {
					node.Mesh = g.meshOf(&b)
					err = write(&b, &node, add)
				}
				if err == nil {
					err = g.addColliders(&b, add)
				}
			}
			return err
		})
	})
}

func (g *glb) meshOf(b *Batch) *geom.Mesh {
	if b.Ghost {
		return g.ghosts[b.Mesh]
	}
	return g.props[b.Mesh].Mesh
}

func (g *glb) addInstanced(b *Batch, node *gltf.Object, add func(gltf.Object) error) (err error) {
	node.Name, node.Transform = g.ids.layers[b.Layer]+"_"+g.ids.nodeName(b), geom.Translation(b.Origin)
	node.Batch, node.Colors = slices.Grow(node.Batch[:0], len(b.Instances))[:len(b.Instances)], node.Colors[:0]
	for i := range node.Batch {
		from, to := &b.Instances[i], &node.Batch[i]
		to.Position, to.Rotation = from.Offset, from.Rotation
		to.Scale[0], to.Scale[1], to.Scale[2] = from.Scale, from.Scale, b.height(i)
	}
	if isTinted(&g.field.Layers[b.Layer]) {
		for _, variation := range b.Variations {
			node.Colors = append(node.Colors, variation.Tint)
		}
	}
	node.Extras, err = json.Marshal(g.extras(b))
	if err != nil {
		return err
	}
	return add(*node)
}

func (g *glb) addEach(b *Batch, node *gltf.Object, add func(gltf.Object) error) (err error) {
	extras := g.extras(b)
	for i := range b.Tiles {
		node.Name, node.Transform = string(g.ids.appendInstance(nil, b, i)), b.transform(i)
		if isTinted(&g.field.Layers[b.Layer]) {
			extras.Tint = new(b.Variation(i).Tint)
		}
		node.Extras, err = json.Marshal(extras)
		if err != nil {
			return err
		}
		if err := add(*node); err != nil {
			return err
		}
	}
	return nil
}

// addColliders adds a node for each collider of each instance, as GPU instances can have none.
func (g *glb) addColliders(b *Batch, add func(gltf.Object) error) error {
	colliders := g.props[b.Mesh].Colliders
	if b.Ghost || len(colliders) == 0 {
		return nil
	}
	for i := range b.Instances {
		for k := range colliders {
			name := fmt.Sprintf("%s_shape%d", g.ids.appendInstance(nil, b, i), k)
			if err := add(gltf.Object{Name: name, Transform: b.transform(i), Collider: &colliders[k]}); err != nil {
				return err
			}
		}
	}
	return nil
}

// nodeExtras tells an import script what glTF has no words for.
type nodeExtras struct {
	Layer      string      `json:"layer"`
	Ghost      bool        `json:"ghost"`
	CastShadow bool        `json:"cast_shadow"`
	Cull       *hexa.Range `json:"cull,omitempty"`
	Resource   string      `json:"resource,omitempty"`
	Tint       *[3]float32 `json:"tint,omitempty"`
}

func (g *glb) extras(b *Batch) nodeExtras {
	layer := &g.field.Layers[b.Layer]
	return nodeExtras{layer.Name, b.Ghost, layer.CastShadow && !b.Ghost, layer.Cull, g.props[b.Mesh].Resource, nil}
}
