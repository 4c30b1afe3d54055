// Package packages writes and reads the GLB files of a built folder: its cells, proxies and persistent rest.
package packages

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"iter"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/packing"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/proxy"
)

// TexturePath names an image by its content, so that it is stored once.
func TexturePath(image *geom.Image) string {
	return "textures/" + built.Sum(image.Data) + gltf.Suffix(image)
}

// Content is what goes into a package.
type Content struct {
	Copyright string
	Parts     []components.Part
	Actors    []components.ActorInfo // The level's; nil for a proxy.
	Excerpts  []gltf.Excerpt
	// Origins are parallel to Parts, or nil if no part comes from a file.
	Origins []Origin
	Proxy   []geom.Placement // In place of Parts.
	// Shared are the meshes that other packages have too.
	Shared map[*geom.Mesh]bool
}

// Origin is the node that a part comes from.
type Origin struct {
	Excerpt     int // Index into Excerpts, or -1 for a part that was generated.
	Place       int
	GPUInstance bool
}

// Store keeps what packages share, and gives its path in the folder.
type Store interface {
	Texture(*geom.Image) string
	Mesh(gltf.Binary) string
}

// Encode returns the GLB to store at path, and names what it lacks.
func (c *Content) Encode(path string, store Store) (glb gltf.Binary, notKept []string, err error) {
	up := strings.Repeat("../", strings.Count(path, "/"))
	composer := gltf.NewComposer(gltf.Document{
		Copyright: c.Copyright,
		ImageURI:  func(image *geom.Image) string { return up + store.Texture(image) },
		BufferURI: func(mesh gltf.Binary) string { return up + store.Mesh(mesh) },
	})
	c.share(composer)
	numbers := make([]func(place int) int, len(c.Excerpts))
	for i, excerpt := range c.Excerpts {
		numbers[i] = composer.Carry(excerpt)
	}
	var t namedTable
	for i := range c.Parts {
		p := &c.Parts[i]
		var from *gltf.Original
		if c.Origins == nil || c.Origins[i].Excerpt < 0 {
			object := &gltf.Object{Name: p.Name, Transform: p.Transform, Mesh: p.Mesh, Light: p.Light, Extras: p.Extras}
			t.Nodes = append(t.Nodes, composer.Add(object))
		} else {
			origin := c.Origins[i]
			from = c.Excerpts[origin.Excerpt].From
			t.Nodes = append(t.Nodes, numbers[origin.Excerpt](origin.Place))
			if origin.GPUInstance {
				t.GPUInstances = append(t.GPUInstances, i)
			}
		}
		t.add(i, p, func(m *geom.Mesh) int { return composer.Mesh(from, m) })
		if c.Actors != nil {
			t.Actors = append(t.Actors, c.Actors[p.Actor].Name)
		}
	}
	for batch := range proxy.Batches(c.Proxy) {
		node := composer.Add(objectOf(batch))
		for _, p := range batch {
			if len(batch) > 1 {
				t.GPUInstances = append(t.GPUInstances, len(t.Nodes))
			}
			t.add(len(t.Nodes), &components.Part{Placement: p}, func(m *geom.Mesh) int { return composer.Mesh(nil, m) })
			t.Nodes = append(t.Nodes, node)
		}
	}
	if t.Actors != nil {
		composer.NameActors(t.Nodes, t.Actors)
	}
	encoded, err := json.Marshal(&t)
	if err != nil {
		return glb, nil, err
	}
	var out bytes.Buffer
	composer.Extend(gltf.PackageExtension, encoded)
	notKept, err = composer.Finish(&out)
	if err != nil {
		return glb, nil, err
	}
	glb = gltf.Binary{Data: out.Bytes(), Arrays: composer.Arrays(out.Len())}
	text := base64.StdEncoding.AppendEncode(nil, t.Transforms)
	transforms := packing.Array{Offset: bytes.Index(glb.Data, text), Length: len(text), Columns: 24, Size: 4, Base64: true}
	glb.Arrays = append([]packing.Array{transforms}, glb.Arrays...)
	return glb, notKept, nil
}

// smallestShared is the bytes below which a mesh costs less in each package than a request for it does.
const smallestShared = 2 << 10

// share picks the meshes that go in files of their own.
// A proxy's instances are of meshes that were simplified once for the level, so other proxies have them too.
func (c *Content) share(composer *gltf.Composer) {
	for i := range c.Parts {
		var from *gltf.Original
		if c.Origins != nil && c.Origins[i].Excerpt >= 0 {
			from = c.Excerpts[c.Origins[i].Excerpt].From
		}
		for mesh := range MeshesOf(&c.Parts[i]) {
			if c.Shared[mesh] && mesh.Bytes() >= smallestShared {
				composer.Share(from, mesh)
			}
		}
	}
	for batch := range proxy.Batches(c.Proxy) {
		if len(batch) > 1 && batch[0].Mesh.Bytes() >= smallestShared {
			composer.Share(nil, batch[0].Mesh)
		}
	}
}

// MeshesOf yields a part's look, and the meshes of its colliders and coarser looks.
func MeshesOf(p *components.Part) iter.Seq[*geom.Mesh] {
	return func(yield func(*geom.Mesh) bool) {
		more := p.Mesh == nil || yield(p.Mesh)
		for i := 0; more && i < len(p.Colliders); i++ {
			more = yield(p.Colliders[i].Mesh)
		}
		for i := 0; more && i < len(p.LODs); i++ {
			more = yield(p.LODs[i].Mesh)
		}
	}
}

// objectOf makes copies of a mesh into GPU instances.
// Their node has any mirror, since engines cannot turn single instances inside out.
func objectOf(copies []geom.Placement) *gltf.Object {
	o := &gltf.Object{Mesh: copies[0].Mesh, Transform: copies[0].Transform}
	if len(copies) == 1 {
		return o
	}
	o.Transform = geom.Translation(o.Transform.Origin)
	if copies[0].Transform.Determinant() < 0 {
		o.Transform.X.X = -1
	}
	for i := range copies {
		o.Instances = append(o.Instances, copies[i].Transform)
	}
	return o
}
