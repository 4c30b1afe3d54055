package registry

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/staffa-sim/staffa/ecs"
)

// ownEntities lists, once each, the game's own entities that have a registered component.
func (r *Registry) ownEntities() (entities []ecs.Entity) {
	for i, t := range r.types {
		listed := func(e ecs.Entity) bool {
			return slices.ContainsFunc(r.types[:i], func(earlier componentType) bool { return earlier.has(e) })
		}
		entities = append(entities, slices.DeleteFunc(t.owners(), listed)...)
	}
	return entities
}

// SaveEntities returns the game's own entities. It sorts them by content, as they have no other identity.
// With an error it still returns them all, for a hash.
func (r *Registry) SaveEntities() (sets []Set, err error) {
	all := slices.Clone(r.unknown)
	for _, e := range r.ownEntities() {
		all = append(all, r.Encode(e))
	}
	type keyed struct {
		key []byte
		set Set
	}
	sorted := make([]keyed, len(all))
	for i, set := range all {
		key, _ := json.Marshal(set) // It is JSON already.
		sorted[i] = keyed{key, set}
		err = cmp.Or(err, set.Err("an entity"))
	}
	slices.SortFunc(sorted, func(a, b keyed) int { return bytes.Compare(a.key, b.key) })
	for _, entity := range sorted {
		sets = append(sets, entity.set)
	}
	return sets, err
}

// RestoreEntities replaces the game's own entities, and names the types that are not registered.
// An entity that has one of those stays stored, whole.
func (r *Registry) RestoreEntities(sets []Set) (unknownTypes []string) {
	r.store.RemoveBatch(r.ownEntities())
	r.unknown = nil
	names := Set{}
	for _, set := range sets {
		e := r.store.New()
		unknown := r.Attach(e, set)
		if len(unknown) > 0 || len(set) == 0 {
			r.store.Remove(e)
			r.unknown = append(r.unknown, set)
			maps.Copy(names, unknown)
		}
	}
	return slices.Sorted(maps.Keys(names))
}
