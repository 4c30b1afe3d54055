package text

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Index finds a name that is near a misspelt one, among too many to compare it with each.
// A slip leaves the start or the end of a name alone, so it looks at those that start or end most alike.
type Index struct{ byStart, byEnd []indexed }

type indexed struct{ key, name string }

func compareKeys(a, b indexed) int { return strings.Compare(a.key, b.key) }

// NewIndex indexes some names, which it sorts.
func NewIndex(names []string) *Index {
	slices.Sort(names)
	var x Index
	for _, name := range slices.Compact(names) {
		x.byStart = append(x.byStart, indexed{strings.ToLower(name), name})
		x.byEnd = append(x.byEnd, indexed{backwards(name), name})
	}
	for _, list := range [][]indexed{x.byStart, x.byEnd} {
		slices.SortFunc(list, func(a, b indexed) int { return cmp.Or(compareKeys(a, b), strings.Compare(a.name, b.name)) })
	}
	return &x
}

func backwards(name string) string {
	key := []byte(strings.ToLower(name))
	slices.Reverse(key)
	return string(key)
}

// Nearest returns the nearest name that it finds, or false if there are none.
func (x *Index) Nearest(word string) (string, bool) {
	const neighbours, compared = 32, 96 // Each way; and letters, from the end.
	letters := func(s string) []rune { return []rune(strings.ToLower(s[max(0, len(s)-compared):])) }
	typed := letters(word)
	best := ""
	least := math.MaxInt
	search := func(list []indexed, key string) {
		at, _ := slices.BinarySearchFunc(list, indexed{key: key}, compareKeys)
		for _, candidate := range list[max(0, at-neighbours):min(len(list), at+neighbours)] {
			if d := editDistance(typed, letters(candidate.name)); d < least {
				best = candidate.name
				least = d
			}
		}
	}
	search(x.byStart, strings.ToLower(word))
	search(x.byEnd, backwards(word))
	return best, len(x.byStart) > 0
}
