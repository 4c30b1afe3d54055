package atomicfile

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// On Windows a lock would bar the writer's own handle, and none is needed: an open file cannot be removed.
const locks = runtime.GOOS != "windows"

// grace covers the moments in which a live writer does not hold its file.
const grace = time.Minute

// hold marks a temporary file as being written, until release or the end of the process.
func hold(temp string) (release func()) {
	lock := flock.New(temp, flock.SetFlag(os.O_RDWR))
	if locks {
		_ = lock.Lock() // Where files cannot be locked, none is cleared either.
	}
	return func() { _ = lock.Close() }
}

// clearAbandoned removes the temporary files that killed writers left in a folder, as far as it can.
func clearAbandoned(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); name[0] == '.' && strings.HasSuffix(name, TempSuffix) && entry.Type().IsRegular() {
			if temp := filepath.Join(dir, name); abandoned(temp) {
				_ = os.Remove(temp)
			}
		}
	}
}

func abandoned(temp string) bool {
	info, err := os.Stat(temp)
	if err != nil {
		return false
	}
	old := time.Since(info.ModTime()) > grace
	if !locks {
		return old
	}
	lock := flock.New(temp, flock.SetFlag(os.O_RDONLY))
	defer func() { _ = lock.Close() }()
	free, _ := lock.TryRLock()
	return free && (old || info.Size() > 0) // A writer locks before its first byte.
}
