package systems

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
)

// keptComponent is a game's own component type that survives streaming and saves.
type keptComponent struct {
	name   string
	typ    reflect.Type
	encode func(ecs.Entity) (json.RawMessage, error) // Nil if the entity lacks it.
	check  func(json.RawMessage) error
	attach func(ecs.Entity, json.RawMessage) // It must have passed check.
	detach func(ecs.Entity)
	// own lists the entities that have it and are not the kernel's.
	own func() []ecs.Entity
}

// Keep makes components of type T part of the simulation's state, stored as JSON under name.
func Keep[T any](s *Sim, name string) error {
	typ := reflect.TypeFor[T]()
	if err := s.checkKeepable(name, typ); err != nil {
		return err
	}
	values := ecs.NewMap[T](s.store)
	own := ecs.NewQuery[T](s.store, ecs.Without[components.Pawn](), ecs.Without[components.Actor]())
	kept := keptComponent{
		name: name,
		typ:  typ,
		encode: func(e ecs.Entity) (json.RawMessage, error) {
			if !values.Has(e) {
				return nil, nil
			}
			return json.Marshal(values.Get(e))
		},
		check: func(data json.RawMessage) error { return json.Unmarshal(data, new(T)) },
		attach: func(e ecs.Entity, data json.RawMessage) {
			var value T
			_ = json.Unmarshal(data, &value)
			values.Add(e, value)
		},
		detach: func(e ecs.Entity) {
			if values.Has(e) {
				values.Remove(e)
			}
		},
		own: func() (entities []ecs.Entity) {
			for column := range own.Columns() {
				entities = append(entities, column...)
			}
			return slices.DeleteFunc(entities, s.isScenery)
		},
	}
	s.kept = append(s.kept, kept)
	slices.SortFunc(s.kept, func(a, b keptComponent) int { return strings.Compare(a.name, b.name) })
	return nil
}

// isScenery is true of the kernel's entities that have no identity to save components under.
func (s *Sim) isScenery(e ecs.Entity) bool {
	m := &s.maps
	return m.cells.Has(e) || m.proxies.Has(e) || m.tiles.Has(e) || m.batches.Has(e)
}

func (s *Sim) encodeKept(e ecs.Entity) (componentSet, error) {
	var set componentSet
	for _, kept := range s.kept {
		data, err := kept.encode(e)
		if err != nil {
			return nil, fmt.Errorf("component %q cannot be stored: %w; keep NaN and infinities out of it", kept.name, err)
		}
		if data != nil {
			set = mergedSets(set, componentSet{kept.name: data})
		}
	}
	return set, nil
}

// mustEncodeKept is for streaming, which has no caller to tell, and must not lose state quietly.
func (s *Sim) mustEncodeKept(e ecs.Entity) componentSet {
	set, err := s.encodeKept(e)
	if err != nil {
		panic("staffa: " + err.Error())
	}
	return set
}

func mergedSets(a, b componentSet) componentSet {
	if len(b) == 0 {
		return a
	}
	merged := maps.Clone(b)
	maps.Copy(merged, a)
	return merged
}

// attachSet returns the components that no registered type takes, which are kept for the next save.
func (s *Sim) attachSet(e ecs.Entity, set componentSet) componentSet {
	rest := maps.Clone(set)
	for _, kept := range s.kept {
		if data, ok := rest[kept.name]; ok {
			kept.attach(e, data)
			delete(rest, kept.name)
		}
	}
	return rest
}

// attachKept moves a record's stored components onto its entity.
func (s *Sim) attachKept(i int32) {
	if edits := s.actors.edits[i]; edits != nil {
		edits.Components = s.attachSet(s.actors.records[i].entity, edits.Components)
	}
}

func (s *Sim) detachKept(e ecs.Entity) {
	for _, kept := range s.kept {
		kept.detach(e)
	}
}

// currentEdits returns a copy of a record's edits, with what its entity holds.
func (s *Sim) currentEdits(i int32) (*edits, error) {
	r, stored := &s.actors.records[i], s.actors.edits[i]
	if r.presence != loaded || len(s.kept) == 0 {
		return stored.clone(), nil
	}
	var current edits
	if stored != nil {
		current = *stored
	}
	live, err := s.encodeKept(r.entity)
	current.Components = mergedSets(current.Components, live)
	return current.clone(), err
}

// ownEntities lists, once each, the game's entities that have a kept component.
func (s *Sim) ownEntities() []ecs.Entity {
	var entities []ecs.Entity
	seen := map[ecs.Entity]bool{}
	for _, kept := range s.kept {
		for _, e := range kept.own() {
			if !seen[e] {
				seen[e], entities = true, append(entities, e)
			}
		}
	}
	return entities
}
