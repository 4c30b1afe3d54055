// Package packages writes and reads the GLB files of a built folder: its cells, proxies, far view and persistent rest.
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
	// Whole is the actor's transform, if the part is a piece of it.
	Whole *geom.Affine
}

// Store keeps what packages share, and gives its path in the folder.
type Store interface {
	Texture(*geom.Image) string
	Mesh(gltf.Binary) string
	Materials() *gltf.Materials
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
	t.Transforms = make([]byte, 0, transformBytes*len(c.Parts))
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
			if origin.Whole != nil {
				notePieces(composer, from, p, origin.Whole)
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
	glb, notKept, err = composer.Finish()
	if err != nil {
		return glb, nil, err
	}
	if len(c.Parts) > 0 {
		glb.Arrays = append(arraysOfText(glb.Data, t.Transforms), glb.Arrays...)
	}
	return glb, notKept, nil
}

func notePieces(composer *gltf.Composer, from *gltf.Original, p *components.Part, whole *geom.Affine) {
	composer.NotePiece(from, p.Placement, whole)
	for _, collider := range p.Colliders {
		composer.NotePiece(from, collider.Placement, whole)
	}
}

// arraysOfText says where a package's JSON has numbers: in its nodes, and in the table's transforms.
func arraysOfText(glb, transforms []byte) []packing.Array {
	const key = `"transforms":"`
	const telling = 12 // Bytes. If some extras start with the same, the file only packs worse.
	at := bytes.Index(glb, base64.StdEncoding.AppendEncode([]byte(key), transforms[:telling])) + len(key)
	length := base64.StdEncoding.EncodedLen(len(transforms))
	return []packing.Array{
		{Offset: textStart, Length: at - textStart, JSON: true},
		{Offset: at, Length: length, Columns: transformBytes / 4, Size: 4, Unordered: true, Base64: true},
	}
}

func newComposer(path, copyright string, store Store) *gltf.Composer {
	up := strings.Repeat("../", strings.Count(path, "/"))
	return gltf.NewComposer(gltf.Document{
		Copyright: copyright,
		Materials: store.Materials(),
		ImageURI:  func(image *geom.Image) string { return up + store.Texture(image) },
		BufferURI: func(mesh gltf.Binary) string { return up + store.Mesh(mesh) },
	})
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
