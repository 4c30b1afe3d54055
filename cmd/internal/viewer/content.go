package viewer

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// spawnedMesh stands for a spawned actor, which has no mesh of its own.
var spawnedMesh = geom.BoxMesh("spawned",
	geom.Box{Min: geom.Vec3{X: -0.5, Y: -0.5}, Max: geom.Vec3{X: 0.5, Y: 0.5, Z: 1}},
	&geom.Material{BaseColor: [4]float32{0.9, 0.08, 0.45, 1}})

// content groups parts by mesh, so that each mesh is one draw however often it is placed.
func (s *worldView) content(b *blob, parts []components.Part) content {
	type key struct {
		mesh        *geom.Mesh
		mirrored    bool // Its triangles wind the other way.
		look, solid bool
	}
	type members struct {
		actors     []int32
		transforms [][4][3]float32
	}
	var c content
	var keys []key
	groups := map[key]*members{}
	add := func(actor int32, p *geom.Placement, look, solid bool) {
		t := &p.Transform
		if len(keys) == 0 {
			c.Origin = t.Origin
		}
		k := key{p.Mesh, t.Determinant() < 0, look, solid}
		g := groups[k]
		if g == nil {
			g = &members{}
			groups[k] = g
			keys = append(keys, k)
		}
		g.actors = append(g.actors, actor)
		g.transforms = append(g.transforms, [4][3]float32{
			t.X.Narrow(), t.Y.Narrow(), t.Z.Narrow(), t.Origin.Sub(c.Origin).Narrow(),
		})
	}
	for i := range parts {
		part := &parts[i]
		if part.Mesh != nil {
			add(part.Actor, &part.Placement, true, part.Solid && len(part.Colliders) == 0)
		}
		for _, collider := range part.Colliders {
			collider.Mesh = s.bare(collider.Mesh)
			add(part.Actor, &collider.Placement, false, true)
		}
	}
	for _, k := range keys {
		c.Groups = append(c.Groups, group{
			s.meshes.number(k.mesh), k.mirrored, put(b, groups[k].actors), put(b, groups[k].transforms), k.look,
			k.solid,
		})
	}
	return c
}

// scenery is the content of a proxy or the far view, whose meshes are no actor's.
func (s *worldView) scenery(b *blob, placements []geom.Placement) content {
	parts := make([]components.Part, len(placements))
	for i := range placements {
		parts[i] = components.Part{Actor: components.NoActor, Placement: placements[i]}
	}
	return s.content(b, parts)
}

var colliderMaterial = &geom.Material{BaseColor: [4]float32{1, 1, 1, 1}, DoubleSided: true}

// bare returns a collider's triangles without its materials, which may be clear.
func (s *worldView) bare(mesh *geom.Mesh) *geom.Mesh {
	bare := &geom.Mesh{}
	for i := range mesh.Surfaces {
		from := &mesh.Surfaces[i]
		bare.Surfaces = append(bare.Surfaces, geom.Surface{
			Positions: from.Positions, Indices: from.Indices, Material: colliderMaterial,
		})
	}
	first, _ := s.bareMeshes.LoadOrStore(mesh, bare)
	return first.(*geom.Mesh)
}

func (s *worldView) mesh(b *blob, mesh *geom.Mesh) meshInfo {
	var info meshInfo
	for i := range mesh.Surfaces {
		from := &mesh.Surfaces[i]
		if len(from.Indices) == 0 {
			continue
		}
		surface := surfaceInfo{
			Indices: put(b, from.Indices), Positions: put(b, from.Positions), Normals: put(b, from.Normals),
			Colors: put(b, from.Colors), Material: s.material(from.Material),
		}
		for _, uvs := range from.UVs {
			surface.UVs = append(surface.UVs, put(b, uvs))
		}
		info.Surfaces = append(info.Surfaces, surface)
	}
	return info
}

func (s *worldView) material(m *geom.Material) materialInfo {
	if m == nil {
		return materialInfo{Color: [4]float32{1, 1, 1, 1}}
	}
	info := materialInfo{Color: m.BaseColor, DoubleSided: m.DoubleSided, Definition: m.Definition}
	for _, texture := range m.Textures {
		image := -1
		if texture.Image != nil {
			image = s.images.number(texture.Image)
		}
		info.Textures = append(info.Textures, textureInfo{image, texture.Sampler})
	}
	return info
}

// isLoose reports whether the page draws a live actor apart from its cell. One that only clips move stays with
// its cell, and each frame has its pose.
func (s *worldView) isLoose(k *staffa.Kernel, actor *components.Actor) bool {
	if s.world.Level.FindAnimated(actor.Index) == nil {
		return s.isDisplaced(actor)
	}
	record, err := k.Actor(actor.Name)
	return err == nil && record.Moved
}

// poses lists where the clips have taken the loaded actors, by actor.
func poses(k *staffa.Kernel) (all []actorPose) {
	for actor, pose := range k.Poses() {
		all = append(all, actorPose{actor, pose.Turn, pose.Shift})
	}
	slices.SortFunc(all, func(a, b actorPose) int { return cmp.Compare(a.Actor, b.Actor) })
	return all
}

// isDisplaced reports whether a live actor is anywhere but where the level has it.
func (s *worldView) isDisplaced(actor *components.Actor) bool {
	if actor.Index == components.NoActor {
		return true
	}
	authored := &s.world.Level.Actors[actor.Index]
	return actor.Position != authored.Position || actor.Rotation != authored.Rotation.Widen()
}

// looseParts returns a displaced actor's parts where it now is.
func (s *worldView) looseParts(actor *components.Actor) []components.Part {
	now := pose(actor.Position, actor.Rotation)
	if actor.Index == components.NoActor {
		return []components.Part{{Actor: components.NoActor, Placement: geom.Placement{Mesh: spawnedMesh, Transform: now}}}
	}
	info := &s.world.Level.Actors[actor.Index]
	authored := pose(info.Position, info.Rotation.Widen())
	undo, _ := authored.Inverse() // A pose always has one.
	move := now.Mul(undo)
	parts := slices.Clone(partsOf(actor.Index, s.world.Geometry.Persistent))
	for _, cell := range s.world.Geometry.Cells {
		parts = append(parts, partsOf(actor.Index, cell)...)
	}
	for i := range parts {
		parts[i].Transform = move.Mul(parts[i].Transform)
		parts[i].Colliders = slices.Clone(parts[i].Colliders)
		for k := range parts[i].Colliders {
			collider := &parts[i].Colliders[k]
			collider.Transform = move.Mul(collider.Transform)
		}
	}
	return parts
}

func pose(position geom.Vec3, rotation geom.Quat) geom.Affine {
	return geom.Compose(position, rotation, geom.Vec3{X: 1, Y: 1, Z: 1})
}

// partsOf finds an actor among parts that are in the order of their actors.
func partsOf(actor int32, parts []components.Part) []components.Part {
	byActor := func(part components.Part, actor int32) int { return cmp.Compare(part.Actor, actor) }
	first, _ := slices.BinarySearchFunc(parts, actor, byActor)
	end, _ := slices.BinarySearchFunc(parts, actor+1, byActor)
	return parts[first:end]
}
