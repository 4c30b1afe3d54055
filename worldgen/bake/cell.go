package bake

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"syscall"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/worldgen/internal/base/digest"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/packages"
	"github.com/staffa-sim/staffa/worldgen/internal/level/partition"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/proxy"
)

// revision goes up whenever the same input would bake to other bytes, so that no older product is kept.
const revision = 7

// roundingPixels is how far the instances of a proxy may be rounded, as seen from where it first shows.
const roundingPixels = 1

func inputHash(name string, content uint64) built.Hash {
	var h digest.Hasher
	h.String(name)
	h.Uint(revision, content)
	return built.Hash(h.Sum())
}

// packageHash covers all that goes into the package at path.
func (b *builder) packageHash(path string, content uint64) built.Hash {
	return inputHash(path+b.LevelCopyright+string(b.forms), content)
}

// bakeCell keeps or makes a cell's package and its proxy.
func (b *builder) bakeCell(i int, cell *built.Cell) (p partition.Proxy, err error) {
	id := b.Level.Cells[i].ID
	old := cmp.Or(b.before[id], &built.Cell{})
	var made bool
	cell.Package, made, err = b.bakePackage(built.CellPath(b.Level.Grid, id), int32(i), b.cut.Hashes[i].Full, old.Package)
	if err != nil {
		return p, err
	}
	input := b.packageHash(built.ProxyPath(b.Level.Grid, id, 0), b.cut.Hashes[i].Proxy)
	if !b.options.Force && !b.options.OnlyProxies && b.canKeep(old.Proxy, input) {
		cell.Proxy, p = old.Proxy, partition.Proxy{Triangles: old.ProxyTriangles, Bytes: old.ProxyBytes, SharesImages: old.Proxy.SharesImages, Failure: old.Proxy.Failure}
	} else {
		made, p = true, b.cut.BuildProxy(b.proxies, i)
		cell.Proxy = built.Product{Input: input, Failure: p.Failure, Draws: p.Draws, Errors: p.Errors, SharesImages: p.SharesImages}
		for level := 0; level < len(p.Chain) && err == nil; level++ {
			content := &packages.Proxy{
				Copyright: b.LevelCopyright, Parts: p.Chain[level : level+1], Shared: p.Shared,
				Tolerance: roundingPixels * proxy.PixelAngle * partition.ProxyDistance(b.Level.Grid),
			}
			err = b.addCellFile(&cell.Proxy, built.ProxyPath(b.Level.Grid, id, level), content)
		}
		p.Chain, p.Shared = nil, nil // It is on disk, and a large level's would fill memory.
	}
	if made {
		b.rebuilt.Add(1)
	}
	return p, err
}

// bakePackage keeps a package whose input is as it was. The input errs towards change, as it has
// all of a file's meshes for one, so a package counts as made only if its bytes differ.
func (b *builder) bakePackage(path string, cell int32, parts uint64, old built.Product) (_ built.Product, made bool, err error) {
	content, carried := b.plan.Content(cell)
	content.Copyright = b.LevelCopyright
	product, force := built.Product{Input: b.packageHash(path, parts^carried)}, b.options.Force && !b.options.OnlyProxies
	if !force && b.canKeep(old, product.Input) {
		return old, false, nil
	}
	add := b.addCellFile
	if cell == components.Persistent {
		add = b.addFile
	}
	if err := add(&product, path, content); err != nil {
		return product, false, err
	}
	made = force || !slices.Equal(product.Files, old.Files) || !b.canKeep(old, old.Input)
	if made && b.options.OnlyProxies {
		err = fmt.Errorf("%s: %s is missing or out of date, and new proxies alone would not match it; build everything", b.dir, path)
	}
	return product, made, err
}

// encoder is the content of a GLB.
type encoder interface {
	Encode(path string, store packages.Store) (glb gltf.Binary, notKept []string, err error)
}

func (b *builder) addFile(product *built.Product, path string, content encoder) error {
	store := &productStore{output: b.output, product: product}
	glb, notKept, err := content.Encode(path, store)
	file := built.File{Path: path}
	err = cmp.Or(store.failure, err)
	if err == nil {
		file, err = b.writeForms(path, glb)
	}
	product.Files, product.NotKept = append(product.Files, file), notKept
	if err != nil {
		return fmt.Errorf("%s: %s: %w", PackageSaveFailed, path, err)
	}
	return nil
}

// addCellFile lets the build go on to find every file that cannot be written, unless it must not replace what is there or has no room for the rest either.
func (b *builder) addCellFile(product *built.Product, path string, content encoder) error {
	err := b.addFile(product, path, content)
	if _, refused := errors.AsType[refusal](err); err == nil || refused || errors.Is(err, syscall.ENOSPC) {
		return err
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.unsaved = append(b.unsaved, path+": "+errors.Unwrap(err).Error())
	return nil
}
