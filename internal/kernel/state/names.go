package state

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/text"
)

// The ways to name a record.

func (t *Records) lookUp(name string) (int32, bool) {
	if i, ok := t.level.FindActor(name); ok {
		return int32(i), true
	}
	if i, ok := t.spawnedNamed[name]; ok {
		return i, true
	}
	if now, renamed := t.level.FormerNames[name]; renamed {
		i, ok := t.level.FindActor(now)
		return int32(i), ok
	}
	return 0, false
}

const nilUUID = "00000000-0000-0000-0000-000000000000"

func (t *Records) effectiveID(i int32) components.EffectiveID {
	if t.isSpawned(i) {
		return components.EffectiveID{Container: nilUUID, Local: t.info(i).Name}
	}
	return t.level.EffectiveID(int(i))
}

func (t *Records) lookUpID(id components.EffectiveID) (int32, bool) {
	name := id.Local
	if container := t.containerByUUID[strings.ToLower(id.Container)]; container > 0 {
		name = t.level.Containers[container].Name + "/" + name
	}
	i, ok := t.lookUp(name)
	return i, ok && t.effectiveID(i).Container == id.Container
}

// find takes an actor's whole name, or the end of its path where that is enough.
func (t *Records) find(name string) (int32, error) {
	if i, ok := t.lookUp(name); ok {
		return i, nil
	}
	name = text.Compose(name)
	if i, ok := t.lookUp(name); ok {
		return i, nil
	}
	switch matches := t.endingIn("/" + name); len(matches) {
	case 0:
		return 0, fmt.Errorf("there is no actor %q%s", name, suggest(name, t.someNames()))
	case 1:
		return matches[0], nil
	default:
		return 0, fmt.Errorf("%d actors are called %q; give the whole name, such as %q", len(matches), name, t.info(matches[0]).Name)
	}
}

// leafKey is the hash of a path's last part, above the index of its record.
func leafKey(path string, i int32) uint64 {
	return draw.Name(path[strings.LastIndexByte(path, '/')+1:])<<32 | uint64(i)
}

// leavesOf is paid for only by a game that names actors by the ends of their paths.
func leavesOf(level *components.Level) []uint64 {
	leaves := []uint64{}
	for i := range level.Actors {
		if name := level.Actors[i].Name; strings.Contains(name, "/") {
			leaves = append(leaves, leafKey(name, int32(i)))
		}
	}
	slices.Sort(leaves)
	return leaves
}

func (t *Records) endingIn(suffix string) (matches []int32) {
	if t.leaves == nil {
		t.leaves = leavesOf(t.level)
	}
	least := leafKey(suffix, 0)
	first, _ := slices.BinarySearch(t.leaves, least)
	for _, key := range t.leaves[first:] {
		if key>>32 != least>>32 {
			break
		}
		matches = append(matches, int32(key))
	}
	matches = append(matches, t.spawnedLeaves[leafOf(suffix)[0]].list(t.nameOrder)...)
	return slices.DeleteFunc(matches, func(i int32) bool { return !strings.HasSuffix(t.info(i).Name, suffix) })
}

// maxSuggestions bounds the work that a misspelt name can cause.
const maxSuggestions = 5000

func (t *Records) someNames() (names []string) {
	t.all(func(i int32) bool {
		names = append(names, t.info(i).Name)
		return len(names) < maxSuggestions
	})
	return names
}

func suggest(name string, known []string) string {
	return cmp.Or(text.Suggest(name, known), "; check its spelling")
}
