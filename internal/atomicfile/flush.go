package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"syscall"
)

// FlushFolder makes the names in a folder outlast a power cut, as File.Sync does for a file's content.
// Open is os.Open, or the Open of an os.Root. Where the system cannot do this, it does nothing.
func FlushFolder(open func(name string) (*os.File, error), name string) error {
	if runtime.GOOS == "windows" {
		return nil // A folder cannot be opened for flushing, and NTFS logs renames in order.
	}
	folder, err := open(name)
	if errors.Is(err, fs.ErrPermission) {
		return nil // It may be written but not listed.
	}
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }()
	err = folder.Sync()
	if errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		return nil
	}
	return err
}
