// Package glob matches the patterns of a world file against actors.
package glob

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Match reports whether a glob matches a name path, such as hut_a/door, or its last name.
// A * stops at a slash, and ** does not; ?, [abc] and {a,b} work as in a shell.
func Match(glob, name string) bool {
	last := name[strings.LastIndexByte(name, '/')+1:]
	if glob == name || glob == last {
		return true
	}
	return doublestar.MatchUnvalidated(glob, last) || last != name && doublestar.MatchUnvalidated(glob, name)
}

// MatchID reports whether any glob matches an actor's id. The suffix that tells
// it from its namesakes, as in Crate~1a2b3c, may be left out.
func MatchID(globs []string, id string) bool {
	name := stem(id)
	return slices.ContainsFunc(globs, func(glob string) bool { return Match(glob, id) || name != id && Match(glob, name) })
}

func stem(id string) string {
	if i := strings.LastIndexByte(id, '~'); i >= 0 && len(id)-i > 6 && strings.Trim(id[i+1:], "0123456789abcdef-") == "" {
		return id[:i]
	}
	return id
}
