package state

import (
	"maps"
	"slices"
)

type recordOrder = func(a, b int32) int

// roster is a sorted set of records. It sorts only when it is read, so that many changes in a row cost little each.
type roster struct {
	sorted  []int32
	changes map[int32]bool // Whether each has since joined, or left.
	count   int
}

// set must change whether i is a member, unless it repeats the last call.
func (r *roster) set(i int32, member bool, order recordOrder) {
	if last, changed := r.changes[i]; changed && last == member {
		return
	}
	if r.changes == nil {
		r.changes = map[int32]bool{}
	}
	if r.changes[i] = member; member {
		r.count++
	} else if r.count--; len(r.changes) > 4*r.count+16 {
		r.list(order)
	}
}

// list returns the members, which last until it is called after a change.
func (r *roster) list(order recordOrder) []int32 {
	if r == nil {
		return nil
	}
	if len(r.changes) == 0 {
		return r.sorted
	}
	kept := slices.DeleteFunc(r.sorted, func(i int32) bool { _, changed := r.changes[i]; return changed })
	maps.DeleteFunc(r.changes, func(_ int32, member bool) bool { return !member })
	joined := slices.SortedFunc(maps.Keys(r.changes), order)
	r.sorted, r.changes = make([]int32, 0, r.count), nil
	for _, i := range joined {
		at, _ := slices.BinarySearchFunc(kept, i, order)
		r.sorted, kept = append(append(r.sorted, kept[:at]...), i), kept[at:]
	}
	r.sorted = append(r.sorted, kept...)
	return r.sorted
}

// groups are rosters by name. None is empty.
type groups map[string]*roster

// seed adds a record that sorts after the others, or that the caller will sort.
func (g groups) seed(names []string, i int32) {
	for _, name := range names {
		if g[name] == nil {
			g[name] = &roster{}
		}
		if r := g[name]; r.count == 0 || r.sorted[r.count-1] != i {
			r.sorted, r.count = append(r.sorted, i), r.count+1
		}
	}
}

func (g groups) insert(names []string, i int32, order recordOrder) {
	for _, name := range names {
		if g[name] == nil {
			g[name] = &roster{}
		}
		g[name].set(i, true, order)
	}
}

func (g groups) remove(names []string, i int32, order recordOrder) {
	for _, name := range names {
		if r := g[name]; r != nil {
			if r.set(i, false, order); r.count == 0 {
				delete(g, name)
			}
		}
	}
}

// restsOn reports whether any of these groups has only one member.
func (g groups) restsOn(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return g[name].count == 1 })
}
