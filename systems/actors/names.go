package actors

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

// lookUp takes a whole name, or one that an actor used to have.
func (r *Records) lookUp(name string) (int32, bool) {
	if i, ok := r.level.FindActor(name); ok {
		return int32(i), true
	}
	if i, ok := r.spawnedByName[name]; ok {
		return i, true
	}
	if now, renamed := r.level.FormerNames[name]; renamed {
		i, ok := r.level.FindActor(now)
		return int32(i), ok
	}
	return 0, false
}

const nilUUID = "00000000-0000-0000-0000-000000000000"

func (r *Records) effectiveID(i int32) components.EffectiveID {
	if r.isSpawned(i) {
		return components.EffectiveID{Container: nilUUID, Local: r.info(i).Name}
	}
	return r.level.EffectiveID(int(i))
}

func (r *Records) lookUpID(id components.EffectiveID) (int32, bool) {
	name := id.Local
	if container := r.containerByUUID[strings.ToLower(id.Container)]; container > 0 {
		name = r.level.Containers[container].Name + "/" + name
	}
	i, ok := r.lookUp(name)
	return i, ok && r.effectiveID(i).Container == id.Container
}

// find takes an actor's whole name, or the end of its path where that is enough.
func (r *Records) find(name string) (int32, error) {
	if i, ok := r.lookUp(name); ok {
		return i, nil
	}
	name = text.Compose(name)
	if i, ok := r.lookUp(name); ok {
		return i, nil
	}
	matches := r.endingIn("/" + name)
	switch len(matches) {
	case 0:
		return 0, fmt.Errorf("there is no actor %q%s", name, suggest(name, r.someNames()))
	case 1:
		return matches[0], nil
	}
	return 0, fmt.Errorf("%d actors are called %q; give the whole name, such as %q", len(matches), name, r.info(matches[0]).Name)
}

// leafKey is the hash of a path's last part, above the index of its record.
func leafKey(path string, i int32) uint64 {
	leaf := path[strings.LastIndexByte(path, '/')+1:]
	return draw.Name(leaf)<<32 | uint64(i)
}

// leafKeysOf is paid for only by a game that names actors by the ends of their paths.
func leafKeysOf(level *components.Level) []uint64 {
	keys := []uint64{}
	for i := range level.Actors {
		if name := level.Actors[i].Name; strings.Contains(name, "/") {
			keys = append(keys, leafKey(name, int32(i)))
		}
	}
	slices.Sort(keys)
	return keys
}

func (r *Records) endingIn(suffix string) (matches []int32) {
	if r.byLeaf == nil {
		r.byLeaf = leafKeysOf(r.level)
	}
	least := leafKey(suffix, 0)
	first, _ := slices.BinarySearch(r.byLeaf, least)
	for _, key := range r.byLeaf[first:] {
		if key>>32 != least>>32 {
			break
		}
		matches = append(matches, int32(key))
	}
	matches = append(matches, r.spawnedByLeaf[leafOf(suffix)[0]].list(r.byName)...)
	return slices.DeleteFunc(matches, func(i int32) bool { return !strings.HasSuffix(r.info(i).Name, suffix) })
}

// maxSuggestions bounds the work that a misspelt name can cause.
const maxSuggestions = 5000

func (r *Records) someNames() (names []string) {
	for i := range r.all {
		names = append(names, r.info(i).Name)
		if len(names) == maxSuggestions {
			break
		}
	}
	return names
}

func suggest(name string, known []string) string {
	return cmp.Or(text.Suggest(name, known), "; check its spelling")
}
