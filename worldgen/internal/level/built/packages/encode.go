// Package packages writes and reads the GLB files of a built folder: its cells, proxies and persistent rest.
package packages

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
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
}

// Origin is the node that a part comes from.
type Origin struct {
	Excerpt     int // Index into Excerpts, or -1 for a part that was generated.
	Place       int
	GPUInstance bool
}

// Encode returns the GLB to store at path, and names what it lacks. Texture gives an image's path in the folder.
func (c *Content) Encode(path string, texture func(*geom.Image) string) (glb []byte, notKept []string, err error) {
	up := strings.Repeat("../", strings.Count(path, "/"))
	imageURI := func(image *geom.Image) string { return up + texture(image) }
	composer := gltf.NewComposer(gltf.Document{Copyright: c.Copyright, ImageURI: imageURI})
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
		return nil, nil, err
	}
	var out bytes.Buffer
	composer.Extend(gltf.PackageExtension, encoded)
	notKept, err = composer.Finish(&out)
	return out.Bytes(), notKept, err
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
