package tune

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strconv"

	"github.com/staffa-sim/staffa/internal/atomicfile"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// Written says what became of the file that was there.
type Written struct {
	// Edited means that it is the input, in which only the tuned keys changed.
	Edited bool `json:"edited,omitempty"`
	// Backup is where it is kept, if it was replaced.
	Backup string `json:"backup,omitempty"`
}

// Write stores tuned settings at path, and loses nothing that a person wrote there.
func Write(tuned *worldfile.Config, path string) (w Written, err error) {
	var old []byte
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		old, err = os.ReadFile(path)
		if err != nil {
			return w, fmt.Errorf("%w, so it cannot be kept; give -o another name", err)
		}
	}
	if text.Disk.Same(path, tuned.Source) && !isSigned(old) {
		if edited, ok := edit(old, path, tuned); ok {
			return Written{Edited: true}, atomicfile.WriteBytes(path, edited)
		}
	}
	content, err := tuned.Marshal(filepath.Dir(path))
	if err != nil {
		return w, err
	}
	if len(old) > 0 && !isSigned(old) {
		w.Backup, err = keep(old, path)
		if err != nil {
			return Written{}, err
		}
	}
	return w, atomicfile.WriteBytes(path, signed(content))
}

// signed adds a first line that fits only until somebody changes the file.
func signed(content []byte) []byte {
	return fmt.Appendf(nil, "# Written by staffa tune (%08x).\n%s", crc32.ChecksumIEEE(content), content)
}

func isSigned(file []byte) bool {
	file = bytes.ReplaceAll(file, []byte("\r\n"), []byte("\n"))
	_, content, _ := bytes.Cut(file, []byte("\n"))
	return bytes.Equal(file, signed(content))
}

// keep never replaces an earlier backup.
func keep(content []byte, path string) (string, error) {
	backup := path + ".bak"
	for n := 2; ; n++ {
		if _, err := os.Lstat(backup); errors.Is(err, os.ErrNotExist) {
			return backup, atomicfile.WriteBytes(backup, content)
		} else if err != nil {
			return "", err
		}
		backup = path + ".bak" + strconv.Itoa(n)
	}
}
