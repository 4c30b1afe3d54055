package packages

import (
	"cmp"
	"errors"
	"path"
	"runtime"
	"slices"
	"sync"
	"weak"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/digest"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
)

// Library reads and verifies the packages of a folder. A mesh or image that
// several have is in memory once, until nothing uses it. It is safe for concurrent use.
type Library struct {
	folder *built.Folder
	decode decoder
	// decodeProxy is the same before version 3.
	decodeProxy decoder
	packed      bool                        // It reads the packed copies.
	shared      map[string]built.File       // Textures and meshes, by path.
	held        weakMap[string, []byte]     // The fetched files of meshes, by path.
	images      weakMap[string, geom.Image] // By path.
	meshes      weakMap[uint64, geom.Mesh]  // By digest.
}

// NewLibrary returns the library of a folder.
func NewLibrary(folder *built.Folder) *Library {
	l := &Library{
		folder: folder, decode: decodePackage, decodeProxy: decodeProxyLevel,
		packed: folder.PackedOnly, shared: map[string]built.File{},
	}
	if folder.Version == 1 {
		l.decode = decodeVersion1
	}
	if folder.Version < 3 {
		l.decodeProxy = l.decode
	}
	for _, file := range slices.Concat(folder.Textures, folder.Meshes) {
		l.shared[file.Path] = file
	}
	return l
}

// NewPackedLibrary returns a library that reads as few bytes as it can, as a game does.
func NewPackedLibrary(folder *built.Folder) *Library {
	l := NewLibrary(folder)
	l.packed = true
	return l
}

// Held keeps the files of some meshes in memory, still packed, so that no other package fetches them again.
type Held []*[]byte

// Hold fetches the files of a product's shared meshes that are not held already.
func (l *Library) Hold(product *built.Product) (held Held, err error) {
	for _, name := range product.Meshes {
		fetched := l.held.find(name)
		if fetched == nil {
			file, err := l.listed(name)
			if err != nil {
				return nil, err
			}
			data, err := l.folder.Read(file.Fetched())
			if err != nil {
				return nil, err
			}
			fetched = l.held.intern(name, &data)
		}
		held = append(held, fetched)
	}
	return held, nil
}

func (l *Library) fetch(file built.File) ([]byte, error) {
	if !l.packed {
		return l.folder.Read(file)
	}
	data, err := l.folder.Read(file.Fetched())
	if err != nil {
		return nil, err
	}
	return unpack(l.folder, file, data)
}

// Parts reads a cell's package, or the persistent one, whose actors these are.
func (l *Library) Parts(cell *built.Cell, actors []int32) ([]components.Part, error) {
	parts, err := l.read(cell.Package.Files[0], l.decode)
	if err != nil {
		return nil, err
	}
	if len(parts) != len(actors) {
		return nil, l.folder.Mismatch(cell.Package.Files[0].Path)
	}
	for i := range parts {
		parts[i].Actor = actors[i]
	}
	return parts, nil
}

// Proxies reads the parts of each level of a cell's proxy, finest first.
func (l *Library) Proxies(cell *built.Cell) (chain [][]geom.Placement, err error) {
	for _, file := range cell.Proxy.Files {
		parts, err := l.read(file, l.decodeProxy)
		if err != nil {
			return nil, err
		}
		level := make([]geom.Placement, len(parts))
		for i := range parts {
			// glTF cannot hold a mesh that has been simplified to nothing.
			level[i] = geom.Placement{Mesh: cmp.Or(parts[i].Mesh, &geom.Mesh{}), Transform: parts[i].Transform}
		}
		chain = append(chain, level)
	}
	return chain, nil
}

// Far reads the parts of a group of the far view.
func (l *Library) Far(group int) ([][]geom.Placement, error) {
	file := l.folder.Far[group].Files[0]
	data, err := l.fetch(file)
	if err != nil {
		return nil, err
	}
	return DecodeProxy(l.folder.Path(file.Path), data, nil)
}

func (l *Library) read(file built.File, decode decoder) ([]components.Part, error) {
	data, err := l.fetch(file)
	if err != nil {
		return nil, err
	}
	var failure error // To the glTF reader, a missing texture is only a warning.
	parts, err := decode(l.folder.Path(file.Path), data, func(uri string) ([]byte, error) {
		data, err := l.sharedFile(path.Join(path.Dir(file.Path), uri))
		if failure == nil {
			failure = err
		}
		return data, err
	})
	if errors.Is(err, errMismatch) {
		err = l.folder.Mismatch(file.Path)
	}
	err = errors.Join(failure, err)
	if err != nil {
		return nil, err
	}
	l.share(parts)
	return parts, nil
}

func (l *Library) sharedFile(name string) ([]byte, error) {
	if image := l.images.find(name); image != nil {
		return image.Data, nil
	}
	file, err := l.listed(name)
	if err != nil {
		return nil, err
	}
	if fetched := l.held.find(name); fetched != nil {
		return unpack(l.folder, file, *fetched)
	}
	return l.fetch(file)
}

func (l *Library) listed(name string) (built.File, error) {
	file, listed := l.shared[name]
	if !listed {
		return file, &built.Damage{Path: l.folder.Path(name), Problem: "is not in the descriptor"}
	}
	return file, nil
}

// share swaps fresh meshes and images for equal ones that are in memory already.
func (l *Library) share(parts []components.Part) {
	var digests digest.Meshes
	meshes := map[*geom.Mesh]*geom.Mesh{nil: nil}
	images := map[*geom.Image]*geom.Image{}
	materials := map[*geom.Material]bool{nil: true}
	share := func(p *geom.Placement) {
		fresh := p.Mesh
		if _, seen := meshes[fresh]; !seen {
			for k := range fresh.Surfaces {
				if material := fresh.Surfaces[k].Material; !materials[material] {
					materials[material] = true
					l.shareImages(material, images)
				}
			}
			meshes[fresh] = l.meshes.intern(digests.Sum(fresh), fresh)
		}
		p.Mesh = meshes[fresh]
	}
	for i := range parts {
		p := &parts[i]
		share(&p.Placement)
		for k := range p.Colliders {
			share(&p.Colliders[k].Placement)
		}
		for k := range p.LODs {
			share(&p.LODs[k])
		}
	}
}

func (l *Library) shareImages(material *geom.Material, shared map[*geom.Image]*geom.Image) {
	for i, texture := range material.Textures {
		if shared[texture.Image] == nil {
			shared[texture.Image] = l.images.intern(TexturePath(texture.Image), texture.Image)
		}
		material.Textures[i].Image = shared[texture.Image]
	}
}

// weakMap finds values by key without keeping them alive.
type weakMap[K comparable, V any] struct{ entries sync.Map }

func (s *weakMap[K, V]) find(key K) *V {
	if entry, ok := s.entries.Load(key); ok {
		return entry.(weak.Pointer[V]).Value()
	}
	return nil
}

// intern returns the live value of a key, which is fresh if there is none.
func (s *weakMap[K, V]) intern(key K, fresh *V) *V {
	pointer := weak.Make(fresh)
	for {
		entry, loaded := s.entries.LoadOrStore(key, pointer)
		if !loaded {
			runtime.AddCleanup(fresh, func(key K) { s.entries.CompareAndDelete(key, pointer) }, key)
			return fresh
		}
		if live := entry.(weak.Pointer[V]).Value(); live != nil {
			return live
		}
		s.entries.CompareAndDelete(key, entry)
	}
}
