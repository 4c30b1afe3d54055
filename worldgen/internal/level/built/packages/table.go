package packages

import (
	"encoding/json"
	"errors"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
)

// table is a package's parts, ready to use, so that a loader need not know any engine's conventions.
// It numbers parts within the package, because actors' indices move when other cells change.
// Like the rest of the file, it has Y up.
type table struct {
	Nodes []int `json:"nodes,omitempty"`
	Looks []int `json:"looks,omitempty"` // Meshes, or -1.
	// Transforms are those of the looks to the bit, which glTF's three properties cannot hold.
	Transforms   []byte          `json:"transforms,omitempty"`
	NotSolid     []int           `json:"not_solid,omitempty"`
	GPUInstances []int           `json:"gpu_instances,omitempty"`
	Colliders    []tableCollider `json:"colliders,omitempty"`
	LODs         []tableMesh     `json:"lods,omitempty"`
}

// namedTable adds what the loader has no use for.
type namedTable struct {
	Actors []string `json:"actors,omitempty"`
	table
	// Play has, by part, what the world file says of an animated actor's loops.
	Play map[int]string `json:"play,omitempty"`
}

type tableMesh struct {
	Part      int          `json:"part"`
	Mesh      int          `json:"mesh"`
	Transform [4]geom.Vec3 `json:"transform"`
}

type tableCollider struct {
	tableMesh
	geom.Shape
}

// These turns negate, and do not subtract from zero, so that each undoes the other to the bit.

func yUp(a *geom.Affine) [4]geom.Vec3 {
	turn := func(v geom.Vec3) geom.Vec3 { return geom.Vec3{X: v.X, Y: v.Z, Z: -v.Y} }
	return [4]geom.Vec3{turn(a.X), turn(a.Z), turn(negated(a.Y)), turn(a.Origin)}
}

func zUp(columns [4]geom.Vec3) geom.Affine {
	turn := func(v geom.Vec3) geom.Vec3 { return geom.Vec3{X: v.X, Y: -v.Z, Z: v.Y} }
	return geom.Affine{X: turn(columns[0]), Y: negated(turn(columns[2])), Z: turn(columns[1]), Origin: turn(columns[3])}
}

func negated(v geom.Vec3) geom.Vec3 { return geom.Vec3{X: -v.X, Y: -v.Y, Z: -v.Z} }

// turned restates a shape's sizes in the other axes, either way.
func turned(s geom.Shape) geom.Shape {
	s.Size.Y, s.Size.Z = s.Size.Z, s.Size.Y
	return s
}

// add fills in all of a part but its node.
func (t *table) add(i int, p *components.Part, index func(*geom.Mesh) int) {
	t.Looks = append(t.Looks, index(p.Mesh))
	for _, v := range yUp(&p.Transform) {
		t.Transforms = built.AppendFloats(t.Transforms, v.X, v.Y, v.Z)
	}
	if !p.Solid {
		t.NotSolid = append(t.NotSolid, i)
	}
	for _, c := range p.Colliders {
		t.Colliders = append(t.Colliders, tableCollider{tableMesh{i, index(c.Mesh), yUp(&c.Transform)}, turned(c.Shape)})
	}
	for _, lod := range p.LODs {
		t.LODs = append(t.LODs, tableMesh{i, index(lod.Mesh), yUp(&lod.Transform)})
	}
}

// decoder returns a package's parts, without their Actor.
type decoder func(name string, data []byte, open func(uri string) ([]byte, error)) ([]components.Part, error)

var errMismatch = errors.New("does not fit the descriptor")

func decodePackage(name string, data []byte, open func(uri string) ([]byte, error)) ([]components.Part, error) {
	file, err := gltf.DecodeIndexed(name, data, open)
	if err != nil {
		return nil, err
	}
	var t table
	if json.Unmarshal(file.Extension(gltf.PackageExtension), &t) != nil || len(t.Looks) != len(t.Nodes) {
		return nil, errMismatch
	}
	r := tableReader{file: file, parts: make([]components.Part, len(t.Nodes))}
	transforms := built.NewCursor(t.Transforms)
	for i := range r.parts {
		p := &r.parts[i]
		p.Solid = true
		p.Mesh = r.mesh(t.Looks[i])
		p.Transform = zUp([4]geom.Vec3{transforms.Vec(), transforms.Vec(), transforms.Vec(), transforms.Vec()})
		var found bool
		p.Name, p.Light, p.Extras, found = file.Label(t.Nodes[i])
		if !found || transforms.Flawed() {
			return nil, errMismatch
		}
	}
	for _, i := range t.NotSolid {
		r.part(i).Solid = false
	}
	for _, i := range t.GPUInstances {
		r.part(i).Light = nil
	}
	for _, c := range t.Colliders {
		p := r.part(c.Part)
		p.Colliders = append(p.Colliders, geom.Collider{Placement: r.placement(c.tableMesh), Shape: turned(c.Shape)})
	}
	for _, lod := range t.LODs {
		p := r.part(lod.Part)
		p.LODs = append(p.LODs, r.placement(lod))
	}
	return r.parts, r.err
}

// tableReader keeps the first flaw that it meets.
type tableReader struct {
	file  gltf.Indexed
	parts []components.Part
	err   error
}

func (r *tableReader) part(i int) *components.Part {
	if i < 0 || i >= len(r.parts) {
		r.err = errMismatch
		return &components.Part{}
	}
	return &r.parts[i]
}

func (r *tableReader) mesh(index int) (mesh *geom.Mesh) {
	if r.err == nil {
		mesh, r.err = r.file.Mesh(index)
	}
	return mesh
}

func (r *tableReader) placement(t tableMesh) geom.Placement {
	mesh := r.mesh(t.Mesh)
	if mesh == nil {
		mesh = &geom.Mesh{} // glTF cannot hold one without triangles.
	}
	return geom.Placement{Mesh: mesh, Transform: zUp(t.Transform)}
}
