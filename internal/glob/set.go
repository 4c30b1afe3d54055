package glob

import (
	"slices"
	"strings"
)

// Set finds the few of many globs that may match a name, by the plain text at their starts or ends.
type Set struct {
	byStart, byEnd affixes
	always         []int32
}

type affixes struct {
	globs   map[string][]int32
	lengths []int
}

func (a *affixes) add(affix string, glob int32) {
	if a.globs == nil {
		a.globs = map[string][]int32{}
	}
	a.globs[affix] = append(a.globs[affix], glob)
	if !slices.Contains(a.lengths, len(affix)) {
		a.lengths = append(a.lengths, len(affix))
	}
}

// Add puts a glob in the set, under a number of the caller's.
func (s *Set) Add(glob string, number int32) {
	const special = `*?[]{}\`
	start, end := glob, glob
	if first := strings.IndexAny(glob, special); first >= 0 {
		// A slash beside ** may match nothing.
		start, end = strings.TrimRight(glob[:first], "/"), strings.TrimLeft(glob[strings.LastIndexAny(glob, special)+1:], "/")
	}
	switch {
	case len(end) > len(start):
		s.byEnd.add(end, number)
	case start != "":
		s.byStart.add(start, number)
	default:
		s.always = append(s.always, number)
	}
}

// Candidates returns, sorted and in the room of into, the number of every glob that [Match] takes for one of the names, and perhaps some more.
func (s *Set) Candidates(into []int32, names ...string) []int32 {
	into = append(into[:0], s.always...)
	for _, name := range names {
		last := name[strings.LastIndexByte(name, '/')+1:]
		for _, length := range s.byStart.lengths {
			into = append(into, s.byStart.globs[last[:min(length, len(last))]]...)
			if last != name {
				into = append(into, s.byStart.globs[name[:min(length, len(name))]]...)
			}
		}
		for _, length := range s.byEnd.lengths {
			into = append(into, s.byEnd.globs[name[max(len(name)-length, 0):]]...)
		}
	}
	slices.Sort(into)
	return slices.Compact(into)
}
