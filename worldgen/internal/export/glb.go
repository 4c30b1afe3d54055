package export

import (
	"encoding/json"
	"fmt"
	"io"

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
	plain     bool  // Each instance is a node.
	room      int64 // The least bytes of JSON.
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
	to.Body = appendRecord(to.Body, b, recordLists{
		named: namesInstances, packed: !g.plain, tinted: isTinted(&g.field.Layers[b.Layer]),
	})
}

// Prepare implements Preparer. It sets room aside for the JSON, so that the instances,
// which follow it in the file, can be written once and to their place.
func (g *glb) Prepare(sample Parts, scale int64) (Format, error) {
	json, instances, err := gltf.Measure(g.objects(sample))
	if err != nil || instances < 4*json {
		return g, err // The padding would cost more than the copy.
	}
	prepared := *g
	// A fifth more allows for the sample's luck, and for the longer numbers of a larger file.
	prepared.room = (json*scale + json*scale/5) &^ 3
	return &prepared, nil
}

func (g *glb) Assemble(w io.Writer, parts Parts) error {
	return gltf.Stream(w, gltf.Document{Copyright: g.copyright}, g.room, g.objects(parts))
}

func (g *glb) objects(parts Parts) gltf.Objects {
	var b Batch
	return func(add func(gltf.Object) error) error {
		return parts(func(p *Part) (err error) {
			for rest := p.Body; len(rest) > 0; {
				var packed gltf.Packed
				packed, rest, err = readRecord(rest, &b, g.field)
				if err != nil {
					return err
				}
				if err := g.addBatch(&b, packed, add); err != nil {
					return err
				}
			}
			return nil
		})
	}
}

func (g *glb) addBatch(b *Batch, packed gltf.Packed, add func(gltf.Object) error) (err error) {
	node := gltf.Object{Mesh: g.meshOf(b), Packed: packed}
	if g.plain {
		err = g.addEach(b, &node, add)
	} else {
		err = g.addInstanced(b, &node, add)
	}
	if err != nil {
		return err
	}
	return g.addColliders(b, add)
}

func (g *glb) meshOf(b *Batch) *geom.Mesh {
	if b.Ghost {
		return g.ghosts[b.Mesh]
	}
	return g.props[b.Mesh].Mesh
}

func (g *glb) addInstanced(b *Batch, node *gltf.Object, add func(gltf.Object) error) (err error) {
	node.Name, node.Transform = g.ids.layers[b.Layer]+"_"+g.ids.nodeName(b), geom.Translation(b.Origin)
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
