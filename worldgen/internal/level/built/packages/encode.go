// Package packages writes and reads the GLB files of a built folder: its cells, proxies, far view and persistent rest.
package packages

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"iter"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/packing"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
)

// TexturePath names an image by its content, so that it is stored once.
func TexturePath(image *geom.Image) string {
	return "textures/" + built.Sum(image.Data) + gltf.Suffix(image)
}

// Content is what goes into a package.
type Content struct {
	Copyright string
	Parts     []components.Part
	Actors    []components.ActorInfo // The level's.
	Excerpts  []gltf.Excerpt
	// Origins are parallel to Parts, or nil if no part comes from a file.
	Origins []Origin
	// Shared are the meshes that go in files of their own, as other packages have them too.
	Shared map[*geom.Mesh]bool
}

// Origin is the node that a part comes from.
type Origin struct {
	Excerpt     int // Index into Excerpts, or -1 for a part that was generated.
	Place       int
	GPUInstance bool
	Play        string // For the table, or "".
}

// Store keeps what packages share, and gives its path in the folder.
type Store interface {
	Texture(*geom.Image) string
	Mesh(gltf.Binary) string
}

// Encode returns the GLB to store at path, and names what it lacks.
func (c *Content) Encode(path string, store Store) (glb gltf.Binary, notKept []string, err error) {
	composer := newComposer(path, c.Copyright, store)
	c.share(composer)
	numbers := make([]func(place int) int, len(c.Excerpts))
	for i, excerpt := range c.Excerpts {
		numbers[i] = composer.Carry(excerpt)
	}
	t := namedTable{Play: map[int]string{}}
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
			if origin.Play != "" {
				t.Play[i] = origin.Play
			}
		}
		t.add(i, p, func(m *geom.Mesh) int { return composer.Mesh(from, m) })
		t.Actors = append(t.Actors, c.Actors[p.Actor].Name)
	}
	if t.Actors != nil {
		composer.NameActors(t.Nodes, t.Actors)
	}
	encoded, err := json.Marshal(&t)
	if err != nil {
		return glb, nil, err
	}
	composer.Extend(gltf.PackageExtension, encoded)
	glb, notKept, err = finish(composer)
	if err != nil {
		return glb, nil, err
	}
	text := base64.StdEncoding.AppendEncode(nil, t.Transforms)
	transforms := packing.Array{Offset: bytes.Index(glb.Data, text), Length: len(text), Columns: 24, Size: 4, Base64: true}
	nodes := packing.Array{Offset: textStart, Length: transforms.Offset - textStart, JSON: true}
	glb.Arrays = append([]packing.Array{transforms}, glb.Arrays...)
	if len(text) > 0 {
		glb.Arrays = slices.Insert(glb.Arrays, 0, nodes)
	}
	return glb, notKept, nil
}

func newComposer(path, copyright string, store Store) *gltf.Composer {
	up := strings.Repeat("../", strings.Count(path, "/"))
	return gltf.NewComposer(gltf.Document{
		Copyright: copyright,
		ImageURI:  func(image *geom.Image) string { return up + store.Texture(image) },
		BufferURI: func(mesh gltf.Binary) string { return up + store.Mesh(mesh) },
	})
}

func finish(composer *gltf.Composer) (glb gltf.Binary, notKept []string, err error) {
	var out bytes.Buffer
	notKept, err = composer.Finish(&out)
	return gltf.Binary{Data: out.Bytes(), Arrays: composer.Arrays(out.Len())}, notKept, err
}

// share picks the meshes that go in files of their own.
func (c *Content) share(composer *gltf.Composer) {
	for i := range c.Parts {
		var from *gltf.Original
		if c.Origins != nil && c.Origins[i].Excerpt >= 0 {
			from = c.Excerpts[c.Origins[i].Excerpt].From
		}
		for mesh := range MeshesOf(&c.Parts[i]) {
			if c.Shared[mesh] {
				composer.Share(from, mesh)
			}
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
