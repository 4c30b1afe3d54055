package bake

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"weak"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/atomicfile"
	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/internal/base/journal"
	"github.com/staffa-sim/staffa/worldgen/internal/base/packing"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/disk"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/packages"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// makeFolder makes dir and its parents, for good. It returns those that were missing, innermost first.
func makeFolder(dir string) (made []string, err error) {
	for folder := filepath.Clean(dir); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Lstat(folder); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		made = append(made, folder)
	}
	err = os.MkdirAll(dir, 0o777)
	for _, folder := range made {
		if err == nil {
			err = atomicfile.FlushFolder(os.Open, filepath.Dir(folder))
		}
	}
	if err != nil {
		return made, fmt.Errorf("cannot make the folder %s: %w; choose another", dir, err)
	}
	return made, nil
}

// output is the folder as a build sees it: what is there, and what may be written. It is safe for concurrent use.
type output struct {
	dir       string
	folder    *journal.Folder
	old       *built.Folder // Empty if there is none that can be read.
	oldFiles  map[string]built.File
	overwrite bool // Also files that old does not list.
	sources   []sourceFile
	forms     worldfile.Files

	intact    parallel.Memo[string, bool]
	textures  parallel.Memo[weak.Pointer[geom.Image], string] // Their paths. It must not keep atlases alive.
	shared    parallel.Memo[string, error]                    // How the writing of each texture and mesh went.
	materials gltf.Materials

	mutex   sync.Mutex
	written map[string]built.File // The textures and meshes.
}

func newOutput(dir string, folder *journal.Folder, sources []sourceFile, force bool) *output {
	o := &output{dir: dir, folder: folder, old: &built.Folder{}, overwrite: force, sources: sources,
		oldFiles: map[string]built.File{}, written: map[string]built.File{}}
	old, err := disk.Open(text.Disk, dir)
	if err != nil {
		o.overwrite = force || disk.WasBuilt(dir)
		return o
	}
	o.old, o.oldFiles[built.DescriptorName] = old, built.File{}
	for _, file := range old.Files() {
		o.oldFiles[file.Path] = file
	}
	return o
}

// isIntact reports whether a file is as the last build left it.
func (o *output) isIntact(path string) bool {
	return o.intact.Get(path, func(string) bool {
		file, listed := o.oldFiles[path]
		return listed && disk.Check(o.old, o.dir, file) == nil
	})
}

func (o *output) canKeep(old built.Product, input built.Hash) bool {
	isDamaged := func(path string) bool { return !o.isIntact(path) }
	eitherIsDamaged := func(path string) bool {
		return o.forms != worldfile.PackedFiles && isDamaged(path) ||
			o.forms != worldfile.PlainFiles && isDamaged(path+built.PackedSuffix)
	}
	return old.Input == input &&
		!slices.ContainsFunc(old.Files, func(file built.File) bool { return eitherIsDamaged(file.Path) }) &&
		!slices.ContainsFunc(old.Meshes, eitherIsDamaged) &&
		!slices.ContainsFunc(old.Textures, isDamaged)
}

// refusal says why a build must not write a file.
type refusal string

func (r refusal) Error() string { return string(r) }

// write leaves a file alone that has this content already, so that its time stays too.
func (o *output) write(path string, data []byte) (built.File, error) {
	file := built.FileOf(path, data)
	old, listed := o.oldFiles[path]
	if err := o.checkNotSource(path); err != nil {
		return file, err
	}
	switch {
	case old == file && o.isIntact(path):
		return file, nil
	case !listed && !o.overwrite && o.folder.Exists(path):
		return file, refusal(filepath.Join(o.dir, path) + " was not written by a build; move it, choose another folder, or pass --force")
	}
	return file, o.folder.Stage(path, data)
}

func (o *output) checkNotSource(path string) error {
	path = filepath.Join(o.dir, filepath.FromSlash(path))
	if target, _ := os.Stat(path); target != nil && slices.ContainsFunc(o.sources, func(s sourceFile) bool { return os.SameFile(s.info, target) }) {
		return refusal(path + " is a source of this build, which would replace it; choose another folder")
	}
	return nil
}

// writeTable stores a file that only Staffa reads.
func (o *output) writeTable(path string, data []byte, arrays ...packing.Array) (built.File, error) {
	if len(data) > built.MaxTableBytes {
		return built.File{}, fmt.Errorf("%s would have more than 4 GiB; build a smaller level", path)
	}
	return o.write(path, packing.Pack(data, arrays...))
}

// writeForms stores a file as it is, for importers, and packed, for games, or in the one form that was asked for.
func (o *output) writeForms(path string, content gltf.Binary) (file built.File, err error) {
	if o.forms == worldfile.PackedFiles {
		file = built.FileOf(path, content.Data)
	} else {
		file, err = o.write(path, content.Data)
	}
	if err != nil || o.forms == worldfile.PlainFiles {
		return file, err
	}
	packed, err := o.write(path+built.PackedSuffix, packages.Pack(content))
	file.PackedBytes, file.PackedSum = packed.Bytes, packed.Sum
	return file, err
}

// readBack returns a file of this build, be it new or kept.
func (o *output) readBack(file built.File) ([]byte, error) {
	if o.forms != worldfile.PackedFiles {
		return o.folder.ReadFile(file.Path)
	}
	packed, err := o.folder.ReadFile(file.Fetched().Path)
	if err != nil {
		return nil, err
	}
	return packages.Unpack(packed, file.Bytes)
}

// commit lists the textures and meshes in use, and makes the descriptor and its files the folder's content.
func (o *output) commit(ctx context.Context, d *built.Descriptor) error {
	o.listShared(d)
	data, err := d.Encode()
	if err != nil {
		return err
	}
	if _, err := o.write(built.DescriptorName, data); err != nil {
		return err
	}
	obsolete := maps.Clone(o.oldFiles)
	for _, file := range append(d.Files(), built.File{Path: built.DescriptorName}) {
		delete(obsolete, file.Path)
	}
	for path := range obsolete {
		if err := o.checkNotSource(path); err != nil {
			return err
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return o.folder.Commit(slices.Sorted(maps.Keys(obsolete)))
}
