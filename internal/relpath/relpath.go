// Package relpath keeps absolute paths, which name a user and a machine, out of the files that people pass on.
package relpath

import (
	"os"
	"path/filepath"
	"strings"
)

// From returns a path as seen from a folder, with slashes. Where no such path exists, as between
// two drives, it returns the last element alone.
func From(dir, path string) string {
	dir, errDir := filepath.Abs(dir)
	whole, errPath := filepath.Abs(path)
	relative, err := filepath.Rel(dir, whole)
	if err != nil || errDir != nil || errPath != nil {
		return filepath.Base(path)
	}
	return filepath.ToSlash(relative)
}

// Tail returns a result of [From] without its leading steps upwards.
func Tail(relative string) string {
	for strings.HasPrefix(relative, "../") {
		relative = relative[len("../"):]
	}
	return relative
}

// InSets returns a copy of some KEY=VALUE overrides, in which each file that is named by an absolute
// path is named from the working folder instead. The overrides mean the same.
func InSets(sets []string) []string {
	rewritten := make([]string, len(sets))
	for i, set := range sets {
		for _, path := range filesIn(set) {
			set = strings.Replace(set, path, From(".", path), 1)
		}
		rewritten[i] = set
	}
	return rewritten
}

// filesIn finds absolute paths in a value, which is one path or YAML such as {file: /a/b.glb}.
// Only a path that exists counts, since an actor's id may start with a slash too.
func filesIn(set string) []string {
	_, value, _ := strings.Cut(set, "=")
	value = strings.TrimSpace(value)
	if isFile(value) {
		return []string{value}
	}
	var paths []string
	for _, piece := range strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(`"',[]{}`, r) }) {
		if _, after, isPair := strings.Cut(piece, ": "); isPair {
			piece = after
		}
		piece = strings.TrimSpace(piece)
		if isFile(piece) {
			paths = append(paths, piece)
		}
	}
	return paths
}

func isFile(path string) bool {
	if !filepath.IsAbs(path) {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
