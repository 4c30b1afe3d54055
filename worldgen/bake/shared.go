package bake

import (
	"cmp"
	"slices"
	"weak"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/packages"
)

// productStore writes the textures and meshes that a product names, each once for the whole folder.
type productStore struct {
	output  *output
	product *built.Product
	failure error // The first.
}

// Texture returns an image's path.
func (s *productStore) Texture(image *geom.Image) string {
	path := s.output.textures.Get(weak.Make(image), func(weak.Pointer[geom.Image]) string {
		return packages.TexturePath(image)
	})
	s.store(path, &s.product.Textures, func() (built.File, error) { return s.output.write(path, image.Data) })
	return path
}

// Mesh returns the path of a mesh's vertices and indices.
func (s *productStore) Mesh(mesh gltf.Binary) string {
	path := built.MeshPath(mesh.Data)
	s.store(path, &s.product.Meshes, func() (built.File, error) { return s.output.writeForms(path, mesh) })
	return path
}

// Materials returns those of the whole build.
func (s *productStore) Materials() *gltf.Materials { return &s.output.materials }

func (s *productStore) store(path string, named *[]string, write func() (built.File, error)) {
	o := s.output
	err := o.shared.Get(path, func(string) error {
		file, err := write()
		o.mutex.Lock()
		defer o.mutex.Unlock()
		o.written[path] = file
		return err
	})
	s.failure = cmp.Or(s.failure, err)
	if !slices.Contains(*named, path) {
		*named = append(*named, path)
	}
}

// listShared gives a descriptor the textures and meshes that its products name.
func (o *output) listShared(d *built.Descriptor) {
	var textures, meshes []string
	for product := range d.Products {
		textures = append(textures, product.Textures...)
		meshes = append(meshes, product.Meshes...)
	}
	d.Textures = o.filesAt(textures, o.old.Textures)
	d.Meshes = o.filesAt(meshes, o.old.Meshes)
}

// filesAt describes each path once, as this build wrote it or else as the last one did.
func (o *output) filesAt(paths []string, old []built.File) (files []built.File) {
	kept := map[string]built.File{}
	for _, file := range old {
		kept[file.Path] = file
	}
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		files = append(files, cmp.Or(o.written[path], kept[path]))
	}
	return files
}
