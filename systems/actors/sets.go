package actors

import (
	"maps"
	"slices"
)

// order compares two records.
type order = func(a, b int32) int

// sortedSet is a set of records. It sorts only when it is read, so that many changes in a row cost little each.
type sortedSet struct {
	sorted  []int32
	changes map[int32]bool // Whether each has since joined, or left.
	count   int
}

// add is for a record that is not a member, unless the last change added it.
func (s *sortedSet) add(i int32) {
	if s.note(i, true) {
		s.count++
	}
}

// remove is for a member, unless the last change removed it.
func (s *sortedSet) remove(i int32, by order) {
	if !s.note(i, false) {
		return
	}
	s.count--
	if len(s.changes) > 4*s.count+16 {
		s.list(by) // Or a set that is never read would grow for ever.
	}
}

// note reports whether a change is new.
func (s *sortedSet) note(i int32, member bool) bool {
	if last, changed := s.changes[i]; changed && last == member {
		return false
	}
	if s.changes == nil {
		s.changes = map[int32]bool{}
	}
	s.changes[i] = member
	return true
}

// list returns the members, which last until it is called after a change. A nil set has none.
func (s *sortedSet) list(by order) []int32 {
	if s == nil {
		return nil
	}
	if len(s.changes) == 0 {
		return s.sorted
	}
	unchanged := slices.DeleteFunc(s.sorted, func(i int32) bool {
		_, changed := s.changes[i]
		return changed
	})
	maps.DeleteFunc(s.changes, func(_ int32, member bool) bool { return !member })
	merged := make([]int32, 0, s.count)
	for _, i := range slices.SortedFunc(maps.Keys(s.changes), by) {
		at, _ := slices.BinarySearchFunc(unchanged, i, by)
		merged = append(merged, unchanged[:at]...)
		merged = append(merged, i)
		unchanged = unchanged[at:]
	}
	merged = append(merged, unchanged...)
	s.sorted = merged
	s.changes = nil
	return merged
}

// namedSets are sets of records by name, such as the regions. None is empty.
type namedSets map[string]*sortedSet

func (n namedSets) named(name string) *sortedSet {
	if n[name] == nil {
		n[name] = &sortedSet{}
	}
	return n[name]
}

// addLast adds a record that sorts after the others, or that the caller will sort.
func (n namedSets) addLast(names []string, i int32) {
	for _, name := range names {
		set := n.named(name)
		if set.count == 0 || set.sorted[set.count-1] != i {
			set.sorted = append(set.sorted, i)
			set.count++
		}
	}
}

func (n namedSets) add(names []string, i int32) {
	for _, name := range names {
		n.named(name).add(i)
	}
}

func (n namedSets) remove(names []string, i int32, by order) {
	for _, name := range names {
		set := n[name]
		if set == nil {
			continue
		}
		set.remove(i, by)
		if set.count == 0 {
			delete(n, name)
		}
	}
}

// anyHasOneMember reports whether any of some sets would vanish with a member.
func (n namedSets) anyHasOneMember(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return n[name].count == 1 })
}
