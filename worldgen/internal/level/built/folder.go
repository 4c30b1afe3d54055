// Package built is the format of a built folder, which docs/baking.md describes.
//
// [Open] is the one way to open a folder, for games and tools alike, and every version opens through it.
// The wasm module holds this package, so it needs neither YAML nor a codec. Those who can afford them
// read and write the GLB files with package packages, and reach the machine's files with package disk.
package built

import (
	"bytes"
	"path/filepath"
	"slices"

	"github.com/staffa-sim/staffa/worldgen/internal/base/packing"
)

// Folder is a built folder whose descriptor has been read and checked. It is safe for concurrent use.
type Folder struct {
	Descriptor
	dir      string
	readFile ReadFunc
}

// ReadFunc returns a file by its path from the folder. It may refuse one of more than limit bytes.
type ReadFunc func(path string, limit int64) ([]byte, error)

// MaxDescriptorBytes is the limit on descriptor.json.
const MaxDescriptorBytes = 2 << 30

// Open reads the descriptor of a folder of any version up to [Version]. Errors put dir before the names of files.
func Open(dir string, readFile ReadFunc) (*Folder, error) {
	data, err := readFile(DescriptorName, MaxDescriptorBytes)
	if err != nil {
		return nil, err
	}
	f := &Folder{dir: dir, readFile: readFile}
	if err := f.decode(f.Path(DescriptorName), data); err != nil {
		return nil, err
	}
	return f, nil
}

// Path returns how an error names one of the folder's files.
func (f *Folder) Path(file string) string { return filepath.Join(f.dir, filepath.FromSlash(file)) }

// MaxTableBytes is the limit on a table, such as actors.bin, once it is unpacked.
const MaxTableBytes = 1<<32 - 1

// Read returns one of the folder's files, if it is as the build left it. A table comes unpacked.
func (f *Folder) Read(file File) ([]byte, error) {
	data, err := f.readStored(file)
	if err != nil || f.Version < 3 || !isTable(file.Path) {
		return data, err
	}
	data, err = packing.Unpack(data, MaxTableBytes)
	if err != nil {
		return nil, f.Mismatch(file.Path)
	}
	return data, nil
}

func (f *Folder) readStored(file File) ([]byte, error) {
	data, err := f.readFile(file.Path, max(2*file.Bytes, 1<<20))
	if err != nil {
		return nil, err
	}
	if file.Path == WorldName || file.Path == ManifestName {
		data = withoutCarriageReturns(data)
	}
	if Sum(data) != file.Sum {
		return nil, f.Changed(file.Path)
	}
	return data, nil
}

// withoutCarriageReturns undoes what version control may have done to the line ends of a text.
func withoutCarriageReturns(data []byte) []byte { return bytes.ReplaceAll(data, []byte("\r"), nil) }

// CheckRuntime verifies the files that only [Folder.RuntimeWorld] and a game read.
func (f *Folder) CheckRuntime() error {
	files := []File{f.Runtime, f.Collision, f.Heights, f.Masks}
	for i := range f.Props {
		files = append(files, f.Props[i].Files...)
	}
	for i := range f.Far {
		files = append(files, f.Far[i].Files...)
	}
	if f.PackedOnly {
		files = slices.DeleteFunc(files, func(file File) bool { return file.PackedSum != "" })
	}
	for _, file := range f.listed() {
		if file.PackedSum != "" {
			files = append(files, file.Fetched())
		}
	}
	for _, file := range files {
		if file.Path == "" {
			continue
		}
		if _, err := f.readStored(file); err != nil {
			return err
		}
	}
	return nil
}
