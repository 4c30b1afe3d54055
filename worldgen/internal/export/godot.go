package export

import (
	"fmt"
	"io"
	"strings"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/internal/base/decimal"
	"github.com/staffa-sim/staffa/worldgen/internal/base/spool"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/godot"
)

// scene puts each batch's MultiMesh in the body and its node in the tail, as Godot reads all resources before any node.
type scene struct {
	field *hexa.Field
	ids   names
	props []Prop
}

// Godot is a Godot 4 text scene: a node for each layer, and under it one for each batch. That is a
// MultiMeshInstance3D or, if the prop's resource is a scene, the parent of an instance of it for each tile.
func Godot(f *hexa.Field, props []Prop) Format { return &scene{f, identifiers(f), props} }

func (s *scene) Append(to *Part, b *Batch) {
	// A ghost is never a scene, which would be solid.
	if godot.IsScene(s.props[b.Mesh].Resource) && !b.Ghost {
		to.Tail = s.appendScenes(to.Tail, b)
		return
	}
	origin, shift := b.roundOrigin()
	// An id may hold only letters, digits and underscores.
	batchID := strings.ReplaceAll(fmt.Sprintf("MultiMesh_%d_%d_%d_%d_%t", b.Layer, b.Mesh, b.Chunk.Q, b.Chunk.R, b.Ghost), "-", "n")
	// Godot sets properties in order, and needs the format before the count and the count before the buffer.
	out := fmt.Appendf(to.Body, "\n[sub_resource type=\"MultiMesh\" id=\"%s\"]\ntransform_format = 1\n", batchID)
	tinted := isTinted(&s.field.Layers[b.Layer])
	if tinted {
		out = append(out, "use_colors = true\n"...)
	}
	out = fmt.Appendf(out, "instance_count = %d\nmesh = %s\nbuffer = PackedFloat32Array(", len(b.Instances), s.meshOf(b.Mesh))
	for i := range b.Instances {
		m := godotTransform(b, i, shift)
		out = appendRow(out, m.X.X, m.Y.X, m.Z.X, m.Origin.X)
		out = appendRow(out, m.X.Y, m.Y.Y, m.Z.Y, m.Origin.Y)
		out = appendRow(out, m.X.Z, m.Y.Z, m.Z.Z, m.Origin.Z)
		if tinted {
			c := geom.Widen(b.Variations[i].Tint)
			out = appendRow(out, c.X, c.Y, c.Z, 1)
		}
	}
	copy(out[len(out)-len(", "):], ")\n")
	to.Body = out
	to.Tail = s.appendNode(to.Tail, b, origin, batchID)
	if len(s.props[b.Mesh].Colliders) > 0 && !b.Ghost {
		to.Tail = s.appendBody(to.Tail, b, shift)
	}
}

// appendBody hangs one static body from a batch's node, with each instance's colliders.
func (s *scene) appendBody(out []byte, b *Batch, shift geom.Vec3) []byte {
	batch := s.ids.layers[b.Layer] + "/" + s.ids.nodeName(b)
	out = fmt.Appendf(out, "\n[node name=\"Collision\" type=\"StaticBody3D\" parent=\"%s\"]\n", batch)
	for i := range b.Instances {
		instance, transform := s.ids.appendInstance(nil, b, i), godotTransform(b, i, shift)
		for k := range s.props[b.Mesh].Colliders {
			out = fmt.Appendf(out, "\n[node name=\"%s_%d\" type=\"CollisionShape3D\" parent=\"%s/Collision\"]\n", instance, k, batch)
			out = appendTransform(out, transform)
			out = fmt.Appendf(out, "shape = SubResource(%q)\n", godot.ShapeID(b.Mesh, k))
		}
	}
	return out
}

func appendTransform(out []byte, m geom.Affine) []byte {
	basis := godot.Numbers(m.X.X, m.Y.X, m.Z.X, m.X.Y, m.Y.Y, m.Z.Y, m.X.Z, m.Y.Z, m.Z.Z)
	return fmt.Appendf(out, "transform = Transform3D(%s, %s)\n", basis, godot.Numbers(m.Origin.X, m.Origin.Y, m.Origin.Z))
}

func (s *scene) meshOf(prop int) string {
	if resource := s.props[prop].Resource; resource != "" && !godot.IsScene(resource) {
		return `ExtResource("` + godot.ResourceID(prop) + `")`
	}
	return `SubResource("` + godot.MeshID(prop) + `")`
}

func godotTransform(b *Batch, i int, shift geom.Vec3) geom.Affine {
	instance := &b.Instances[i]
	p, q := godotPose(instance.Position(shift), instance.Quat())
	scale := float64(instance.Scale)
	return geom.Compose(p, q, geom.Vec3{X: scale, Y: float64(b.height(i)), Z: scale})
}

func (s *scene) appendScenes(out []byte, b *Batch) []byte {
	origin, shift := b.roundOrigin()
	layer, batch := s.ids.layers[b.Layer], s.ids.nodeName(b)
	out = appendOrigin(fmt.Appendf(out, "\n[node name=\"%s\" type=\"Node3D\" parent=\"%s\"]\n", batch, layer), origin)
	for i := range b.Instances {
		out = s.ids.appendInstance(append(out, "\n[node name=\""...), b, i)
		out = fmt.Appendf(out, "\" parent=\"%s/%s\" instance=ExtResource(\"%s\")]\n", layer, batch, godot.ResourceID(b.Mesh))
		out = appendTransform(out, godotTransform(b, i, shift))
		if isTinted(&s.field.Layers[b.Layer]) {
			c := geom.Widen(b.Variations[i].Tint)
			out = fmt.Appendf(out, "metadata/tint = Color(%s)\n", godot.Numbers(c.X, c.Y, c.Z, 1))
		}
	}
	return out
}

func appendOrigin(out []byte, origin geom.Vec3) []byte {
	p, _ := godotPose(origin, geom.Quat{})
	return fmt.Appendf(out, "transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, %s)\n", godot.Numbers(p.X, p.Y, p.Z))
}

func appendRow(out []byte, x, y, z, origin float64) []byte {
	out = append(decimal.Append6(out, x), ", "...)
	out = append(decimal.Append6(out, y), ", "...)
	out = append(decimal.Append6(out, z), ", "...)
	return append(decimal.Append4(out, origin), ", "...)
}

func (s *scene) appendNode(out []byte, b *Batch, origin geom.Vec3, batchID string) []byte {
	layer := &s.field.Layers[b.Layer]
	out = fmt.Appendf(out, "\n[node name=\"%s\" type=\"MultiMeshInstance3D\" parent=\"%s\"", s.ids.nodeName(b), s.ids.layers[b.Layer])
	if b.Ghost {
		out = append(out, ` groups=["ghosts"]`...)
	}
	out = appendOrigin(append(out, "]\n"...), origin)
	if b.Ghost {
		out = append(out, "material_override = SubResource(\"Ghost\")\n"...)
	}
	if b.Ghost || !layer.CastShadow {
		out = append(out, "cast_shadow = 0\n"...)
	}
	if layer.Cull != nil {
		out = appendFade(out, *layer.Cull, layer.Grid().ChunkBounds(hexa.Tile{}))
	}
	return fmt.Appendf(out, "multimesh = SubResource(\"%s\")\n", batchID)
}

// appendFade moves the fade out by a chunk's reach, as Godot measures to the middle of a whole batch.
func appendFade(out []byte, cull hexa.Range, chunk hexa.Rect) []byte {
	// Godot fades from the end less the margin to the end plus the margin.
	margin := float64((cull[1] - cull[0]) / 2)
	end := cull[0] + margin + float64(chunk.Max.Sub(chunk.Min).Length()/2)
	return fmt.Appendf(out, "visibility_range_end = %s\nvisibility_range_end_margin = %s\nvisibility_range_fade_mode = 1\n", godot.Numbers(end), godot.Numbers(margin))
}

func (s *scene) Assemble(w io.Writer, parts Parts) error {
	nodes, err := spool.New()
	if err != nil {
		return err
	}
	defer nodes.Close()
	if err := s.writeHead(w); err != nil {
		return err
	}
	if _, err := nodes.Write(s.parents()); err != nil {
		return err
	}
	err = parts(func(p *Part) error {
		if _, err := w.Write(p.Body); err != nil {
			return err
		}
		_, err := nodes.Write(p.Tail)
		return err
	})
	if err != nil {
		return err
	}
	_, err = nodes.WriteTo(w)
	return err
}

func (s *scene) writeHead(w io.Writer) error {
	used := make([]godot.Prop, len(s.props))
	for i := range s.field.Layers {
		layer := &s.field.Layers[i]
		for _, choice := range layer.Meshes {
			mesh := s.field.MeshIndex(choice.Mesh)
			prop, use := s.props[mesh], &used[mesh]
			use.Resource, use.Tinted = prop.Resource, use.Tinted || isTinted(layer)
			if !godot.IsScene(prop.Resource) {
				use.Colliders = prop.Colliders
			}
			if prop.Resource == "" {
				use.Mesh = prop.Mesh
			} else if layer.Ghosts && godot.IsScene(prop.Resource) {
				use.Mesh = ghostOf(prop.Mesh)
			}
		}
	}
	if err := godot.WriteHead(w, used); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, "\n[sub_resource type=\"StandardMaterial3D\" id=\"Ghost\"]\ntransparency = 1\nalbedo_color = Color(1, 1, 1, %g)\n", ghostOpacity)
	return err
}

// parents returns the root and a node for each layer, which keeps its name as it was.
func (s *scene) parents() []byte {
	out := []byte("\n[node name=\"Scatter\" type=\"Node3D\"]\n")
	for i, id := range s.ids.layers {
		out = fmt.Appendf(out, "\n[node name=\"%s\" type=\"Node3D\" parent=\".\"]\nmetadata/layer = %s\n", id, godot.Quote(s.field.Layers[i].Name))
	}
	return out
}
