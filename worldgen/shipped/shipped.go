// Package shipped opens a built folder as a shipped game does: from the folder alone, and without
// YAML, the glTF codec or the simplifier, so the program stays small. The game reads the packages
// itself. The C library and the npm package stand on it.
package shipped

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/zeebo/xxh3"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
)

// These are in the errors, for [errors.Is]. A file that cannot be read has the file system's own.
var (
	ErrDamaged = errors.New("a file is not as the build left it")
	ErrNewer   = errors.New("the folder is from a later Staffa")
	// ErrOlder is a folder that only worldgen.Open can make a world of.
	ErrOlder = errors.New("the folder is of version 1, which is not whole; run staffa build again")
)

// Files are the paths, from the folder, of some GLB files and of the images and meshes that they name.
type Files struct {
	Files    []string `json:"files"`
	Textures []string `json:"textures"`
	// Meshes are the buffers that the files share with others.
	Meshes []string `json:"meshes,omitempty"`
	// Packed says that each file and mesh has a packed copy, whose path is its own and ".packed".
	Packed bool `json:"packed,omitempty"`
}

// Folder is a built folder whose descriptor has been read.
type Folder struct {
	Persistent Files   // What never streams.
	Cells      []Files // Parallel to Level.Cells.
	Proxies    []Files // Parallel to Level.Cells; a file for each level, finest first.
	Props      []Files // Parallel to Field.Meshes. Version 1 has none.
	Far        []Files // The groups of the far view, each one file that needs no other. Versions 1 and 2 have none.
	PackedOnly bool    // The GLB files and meshes are there only as their packed copies.
	LevelHash  uint64  // The Level.Hash of the world that these belong to.

	folder *built.Folder
	files  map[string]built.File
}

// Open reads the descriptor at the root of fsys, of any version up to this Staffa's.
func Open(fsys fs.FS) (*Folder, error) {
	folder, err := built.Open("", func(path string, _ int64) ([]byte, error) { return fs.ReadFile(fsys, path) })
	if err != nil {
		return nil, classified(err)
	}
	f := &Folder{
		Persistent: filesOf(&folder.Persistent.Package),
		PackedOnly: folder.PackedOnly,
		LevelHash:  uint64(folder.ContentHash),
		folder:     folder,
		files:      map[string]built.File{},
	}
	for _, file := range folder.Files() {
		f.files[file.Path] = file
	}
	for i := range folder.Cells {
		f.Cells = append(f.Cells, filesOf(&folder.Cells[i].Package))
		f.Proxies = append(f.Proxies, filesOf(&folder.Cells[i].Proxy))
	}
	for i := range folder.Props {
		f.Props = append(f.Props, filesOf(&folder.Props[i]))
	}
	for i := range folder.Far {
		f.Far = append(f.Far, filesOf(&folder.Far[i]))
	}
	return f, nil
}

func filesOf(product *built.Product) Files {
	files := Files{Textures: product.Textures, Meshes: product.Meshes}
	for _, file := range product.Files {
		files.Files = append(files.Files, file.Path)
		files.Packed = file.PackedSum != ""
	}
	return files
}

// Options say what [Folder.World] makes.
type Options struct {
	// Floors reads the whole level's collision. A game that moves its own pawn does without.
	Floors bool
	// Sets are KEY=VALUE, for tick_rate, partition.mode and the single keys under streaming, disk and pawn.
	Sets []string
}

// World returns the world that worldgen.Open would make of the folder.
func (f *Folder) World(o Options) (*components.World, error) {
	if f.folder.Runtime.Path == "" {
		return nil, ErrOlder
	}
	w, err := f.folder.RuntimeWorld(o.Floors, o.Sets)
	if err != nil {
		return nil, classified(err)
	}
	w.Source.Sets = o.Sets
	return w, nil
}

// Check takes the bytes of one of the folder's files, in any number of pieces. Its Close says whether they are the build's.
func (f *Folder) Check(path string) (io.WriteCloser, error) {
	file, listed := f.files[path]
	if !listed {
		return nil, fmt.Errorf("the folder has no file %q; use a path that it lists", path)
	}
	return check{xxh3.New(), f.folder, file}, nil
}

type check struct {
	*xxh3.Hasher
	folder *built.Folder
	file   built.File
}

func (c check) Close() error {
	if built.StreamedSum(c.Hasher) != c.file.Sum {
		return classified(c.folder.Changed(c.file.Path))
	}
	return nil
}

type classError struct {
	error
	class error
}

func (e classError) Is(target error) bool { return target == e.class }

func classified(err error) error {
	switch {
	case errors.As(err, new(*built.Damage)):
		return classError{err, ErrDamaged}
	case errors.As(err, new(*built.Newer)):
		return classError{err, ErrNewer}
	}
	return err
}
