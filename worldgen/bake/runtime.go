package bake

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	jsonout "github.com/staffa-sim/staffa/internal/output"
	"github.com/staffa-sim/staffa/worldgen/internal/base/packing"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/land/biome"
	"github.com/staffa-sim/staffa/worldgen/internal/land/terrain"
	"github.com/staffa-sim/staffa/worldgen/internal/level"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
)

// These files make a folder whole: with them package shipped needs nothing outside it.

// writeRuntime comes after the start has been found.
func (b *builder) writeRuntime(d *built.Descriptor) (err error) {
	c, field := b.Config, b.Field
	r := built.Runtime{
		Seed: b.Seed, LoadTimes: b.LoadTimes, Rules: level.SpawnRules(c.Actors), Biome: field.Biome.(*biome.Biome).Recipe(),
		Terrain: built.Terrain{Flat: c.Terrain.Flat, Noise: (*built.Noise)(c.Terrain.Noise), Level: c.Terrain.Level},
		Rooms:   field.Rooms, Layers: field.Layers, Bans: field.Bans,
	}
	r.Solids = built.SolidsOf(field)
	r.TickRate = b.TickRate
	r.Partition.Mode = b.Mode
	r.Streaming = b.Streaming
	r.Disk = b.Disk
	r.Pawn.Start = d.Start
	r.Pawn.Body = b.Body
	for _, mesh := range field.Meshes {
		r.Meshes = append(r.Meshes, built.Mesh(mesh))
	}
	if heightmap, ok := b.Terrain.(*terrain.Heightmap); ok {
		var samples []byte
		samples, r.Terrain.Heightmap = built.EncodeHeights(heightmap)
		array := packing.Array{Length: len(samples), Columns: 1, Size: 2}
		if r.Terrain.Heightmap.Floats {
			array.Size = 4
		}
		d.Heights, err = b.writeTable(built.HeightsName, samples, array)
		if err != nil {
			return err
		}
	}
	if masks := r.EncodeMasks(field.Masks); masks != nil {
		d.Masks, err = b.writeTable(built.MasksName, masks)
		if err != nil {
			return err
		}
	}
	var data bytes.Buffer
	if err := jsonout.WriteJSON(&data, &r); err != nil {
		return err
	}
	// With no line end in it, version control cannot change it.
	d.Runtime, err = b.write(built.RuntimeName, bytes.TrimSpace(data.Bytes()))
	return err
}

func (b *builder) writeCollision(d *built.Descriptor) (err error) {
	d.Collision, err = b.writeTable(built.CollisionName, built.EncodeCollision(func(yield func(components.Owner, geom.Placement) bool) {
		// The order is that of the world's own floors, where the earlier of two wins a tie.
		for i, parts := range slices.Concat(b.Geometry.Cells, [][]components.Part{b.Geometry.Persistent}) {
			if i == len(b.Geometry.Cells) {
				i = components.Persistent
			}
			for actor, collider := range collisionOf(parts) {
				if !yield(components.Owner{Actor: actor, Cell: int32(i)}, collider.Placement) {
					return
				}
			}
		}
	}))
	return err
}

func (b *builder) writeProps(d *built.Descriptor) error {
	for i, mesh := range b.Props {
		var prop built.Product
		store := &productStore{output: b.output, product: &prop}
		var glb bytes.Buffer
		err := gltf.Write(&glb, gltf.Document{
			Nodes: []gltf.Object{{Name: b.Field.Meshes[i].Name, Transform: geom.Translation(geom.Vec3{}), Mesh: mesh}}, Copyright: b.PropsCopyright,
			ImageURI: func(image *geom.Image) string { return "../" + store.Texture(image) },
		})
		if err := cmp.Or(store.failure, err); err != nil {
			return fmt.Errorf("meshes.%s: %w", b.Field.Meshes[i].Name, err)
		}
		file, err := b.writeForms(fmt.Sprintf("props/%d.glb", i), gltf.Binary{Data: glb.Bytes()})
		if err != nil {
			return err
		}
		slices.Sort(prop.Textures)
		prop.Files = []built.File{file}
		d.Props = append(d.Props, prop)
	}
	return nil
}
