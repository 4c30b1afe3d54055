package journal

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/staffa-sim/staffa/internal/atomicfile"
	"github.com/staffa-sim/staffa/internal/parallel"
)

const (
	// manyFiles is the count from which one flush of the whole disk beats one for each file.
	// It also waits for what other programs have written, so it is not worth it for a few.
	manyFiles = 256
	// flushesAtOnce lets the file system serve several with one write of its log.
	flushesAtOnce = 8
)

// flushStaged makes all that was staged outlast a power cut.
func (f *Folder) flushStaged() error {
	var names, folders []string
	err := fs.WalkDir(f.root.FS(), staging, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir():
			folders = append(folders, name)
		default:
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		return err
	}
	if len(names) >= manyFiles {
		err := flushDisk(f.root)
		if !errors.Is(err, errors.ErrUnsupported) {
			f.noteFlush(append(names, folders...)...)
			return err
		}
	}
	err = parallel.For(context.Background(), flushesAtOnce, len(names), func(_, i int) error { return f.flushFile(names[i]) })
	if err != nil {
		return err
	}
	f.noteFlush(names...)
	return f.flushFolders(folders...)
}

func (f *Folder) flushFile(name string) error {
	file, err := f.root.OpenFile(name, os.O_WRONLY, 0) // Windows flushes only what is open for writing.
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

func (f *Folder) flushFolders(names ...string) error {
	for _, name := range names {
		if err := atomicfile.FlushFolder(f.root.Open, name); unlessMissing(err) != nil {
			return err
		}
		f.noteFlush(name)
	}
	return nil
}

func (f *Folder) noteFlush(names ...string) {
	for i := 0; f.flushed != nil && i < len(names); i++ {
		f.flushed(names[i])
	}
}
