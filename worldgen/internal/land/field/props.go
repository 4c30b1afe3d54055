package field

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/prop"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

func (b *builder) addProps(meshes map[string]worldfile.Mesh) error {
	scenes := map[string]*gltf.Scene{}
	images := map[xxh3.Uint128]*geom.Image{}
	for _, name := range slices.Sorted(maps.Keys(meshes)) {
		rules := meshes[name]
		mesh, colliders, err := b.makeProp(name, &rules, scenes)
		if err != nil {
			return fmt.Errorf("meshes.%s: %w", name, err)
		}
		shareImages(mesh, images)
		b.Props, b.Colliders = append(b.Props, mesh), append(b.Colliders, colliders)
		b.Field.Meshes = append(b.Field.Meshes, placingOf(name, mesh, &rules))
		b.Field.Collision = append(b.Field.Collision, collisionOf(mesh, colliders, &rules))
	}
	b.Field.Layers = withMeshScales(b.Field.Layers, meshes)
	return nil
}

// placingOf returns what placing a prop needs to know of it.
func placingOf(name string, mesh *geom.Mesh, rules *worldfile.Mesh) hexa.Mesh {
	bounds := mesh.Bounds(geom.Translation(geom.Vec3{}))
	placing := hexa.Mesh{Name: name, Bounds: bounds, Ground: rules.Ground, SinkPercent: rules.SinkPercent}
	if rules.MaxDrop != nil {
		placing.MaxDrop, placing.AnyDrop = *rules.MaxDrop, *rules.MaxDrop == 0
	}
	return placing
}

// collisionOf returns what stops a pawn where a prop is solid.
func collisionOf(look *geom.Mesh, marked []geom.Collider, rules *worldfile.Mesh) hexa.Collision {
	switch {
	case rules.Passable:
		return hexa.Collision{}
	case len(marked) > 0:
		return hexa.Collision{Colliders: marked, Marked: true}
	case rules.Box != nil:
		return hexa.Collision{Colliders: prop.ShapeColliders(look.Name, rules.Shape, *rules.Box)}
	}
	return hexa.Collision{Colliders: prop.LookColliders(look)}
}

// shareImages makes equal pictures in different files one, so that an export holds it once.
func shareImages(mesh *geom.Mesh, known map[xxh3.Uint128]*geom.Image) {
	for i := range mesh.Surfaces {
		material := mesh.Surfaces[i].Material
		if material == nil {
			continue
		}
		for j, texture := range material.Textures {
			if texture.Image != nil {
				sum := xxh3.Hash128(texture.Image.Data)
				known[sum] = cmp.Or(known[sum], texture.Image)
				material.Textures[j].Image = known[sum]
			}
		}
	}
}

// withMeshScales puts each mesh's scale in its instances and not in its shape, so that they suit an engine's own import of the file.
func withMeshScales(layers []hexa.Layer, meshes map[string]worldfile.Mesh) []hexa.Layer {
	layers = slices.Clone(layers)
	for i := range layers {
		layers[i].Meshes = slices.Clone(layers[i].Meshes)
		for j, choice := range layers[i].Meshes {
			if factor := meshes[choice.Mesh].Scale; factor != 0 && factor != 1 {
				own := cmp.Or(choice.Scale, &hexa.Range{1, 1})
				layers[i].Meshes[j].Scale = &hexa.Range{own[0] * factor, own[1] * factor}
			}
		}
	}
	return layers
}

func (b *builder) makeProp(name string, rules *worldfile.Mesh, scenes map[string]*gltf.Scene) (*geom.Mesh, []geom.Collider, error) {
	if rules.Box != nil {
		return prop.Shape(name, rules.Shape, *rules.Box), nil, nil
	}
	if rules.File == "" {
		return nil, nil, errors.New("give it a file or a box")
	}
	scene, err := b.readScene(rules.File, scenes)
	if err != nil {
		return nil, nil, err
	}
	mesh, err := prop.Flatten(name, scene, b.conventions)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", rules.File, err)
	}
	colliders, err := prop.Colliders(name, scene, b.conventions)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", rules.File, err)
	}
	for i := range mesh.Surfaces {
		hashNumbers(&b.content, mesh.Surfaces[i].Positions)
		hashNumbers(&b.content, mesh.Surfaces[i].Indices)
	}
	return mesh, colliders, nil
}

// readScene reads a file once, however many props use it.
func (b *builder) readScene(path string, scenes map[string]*gltf.Scene) (*gltf.Scene, error) {
	if scene := scenes[path]; scene != nil {
		return scene, nil
	}
	scene, err := gltf.Read(path, gltf.Options{From: b.from})
	if err != nil {
		return nil, err
	}
	scenes[path] = scene
	b.Copyrights.Add(scene)
	for _, file := range scene.Files {
		if !slices.Contains(b.Files, file) {
			b.Files = append(b.Files, file)
		}
	}
	for _, warning := range scene.Warnings {
		b.warn(warning.Kind, "%s", warning.Message)
	}
	return scene, nil
}
