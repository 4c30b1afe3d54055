// Package atomicfile replaces a file in one step, so that a reader, or a crash,
// sees the old content or the new and never a part.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// TempSuffix ends the name of a file that is still being written.
const TempSuffix = ".staffa-tmp"

// WriteBytes replaces the file at path with data.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Write replaces the file at path with what fill writes, making its folder if
// need be. If fill fails, the file stays as it was and its error is returned.
// A link is followed, and a device or pipe is written in place.
// Otherwise fill's writer is a [*Draft].
// It clears the folder of the temporary files of writers that were killed.
func Write(path string, fill func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	switch {
	case err != nil:
		old = nil
	case old.IsDir():
		return fmt.Errorf("%s is a folder; name a file", path)
	case !old.Mode().IsRegular():
		return writeInPlace(path, fill)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return cannotWrite(path, err)
	}
	clearAbandoned(filepath.Dir(path))
	temp := filepath.Join(filepath.Dir(path), fmt.Sprintf(".%012x%s", rand.Uint64()>>16, TempSuffix))
	file, err := os.OpenFile(temp, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer hold(temp)()
	defer func() {
		// Both fail harmlessly once the file is closed and renamed.
		_ = file.Close()
		_ = os.Remove(temp)
	}()
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // Some file systems have no modes.
	}
	if err := fillDraft(path, file, fill); err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return cannotWrite(path, err)
	}
	if err := os.Rename(temp, path); err != nil {
		return cannotWrite(path, err)
	}
	return cannotWrite(path, FlushFolder(os.Open, filepath.Dir(path)))
}

func writeInPlace(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return cannotWrite(path, err)
	}
	return errors.Join(fillFile(path, file, fill), file.Close())
}

func fillFile(path string, file *os.File, fill func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(namedWriter{path, file}, 1<<16)
	if err := fill(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

// namedWriter words the errors that reach fill.
type namedWriter struct {
	path string
	file *os.File
}

func (w namedWriter) Write(data []byte) (int, error) {
	n, err := w.file.Write(data)
	return n, cannotWrite(w.path, err)
}

// cannotWrite names the file that the user asked for, not the temporary one.
func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	} else if inner, ok := errors.AsType[*os.LinkError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w; choose another place or make room", path, err)
}
