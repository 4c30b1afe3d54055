package atomicfile

import "os"

// Stamp changes when a file is saved. It is zero for one that is missing.
type Stamp struct{ size, modified int64 }

// StampOf returns a file's stamp as it is now.
func StampOf(path string) Stamp {
	info, err := os.Stat(path)
	if err != nil {
		return Stamp{}
	}
	return Stamp{info.Size(), info.ModTime().UnixNano()}
}
