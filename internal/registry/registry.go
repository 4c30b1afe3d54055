// Package registry keeps a game's own components through streaming, resets and saves, by storing them as JSON.
package registry

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/check"
)

// Registry is the resource that knows the component types that a game has registered.
type Registry struct {
	store *ecs.World
	types []componentType // Sorted by name.
	// unknown are entities from a save that have a component whose type is not registered. They go into the next save.
	unknown []Set
}

// New returns a registry with no types.
func New(store *ecs.World) Registry { return Registry{store: store} }

type componentType struct {
	name   string
	typ    reflect.Type
	has    func(ecs.Entity) bool
	encode func(ecs.Entity) Stored
	check  func(Stored) error
	attach func(ecs.Entity, Stored) // It must have passed check.
	detach func(ecs.Entity)
	// owners lists the entities that have it and are not the kernel's.
	owners func() []ecs.Entity
}

var kernelComponents = []reflect.Type{
	reflect.TypeFor[components.Pawn](), reflect.TypeFor[components.Cell](), reflect.TypeFor[components.Proxy](),
	reflect.TypeFor[components.Actor](), reflect.TypeFor[components.Tile](), reflect.TypeFor[components.Batch](),
	reflect.TypeFor[components.Want](), reflect.TypeFor[components.OnFloor](),
}

// notTheKernels leaves out the kernel's entities. Pawns and actors are saved under their names, and the others not at all.
func notTheKernels() []ecs.Filter {
	return []ecs.Filter{
		ecs.Without[components.Pawn](), ecs.Without[components.Actor](), ecs.Without[components.Cell](),
		ecs.Without[components.Proxy](), ecs.Without[components.Tile](), ecs.Without[components.Batch](),
		ecs.Without[components.Want](),
	}
}

// Add makes components of type T part of the state, stored under a name.
func Add[T any](r *Registry, name string) error {
	typ := reflect.TypeFor[T]()
	if err := r.checkType(name, typ); err != nil {
		return err
	}
	values := ecs.NewMap[T](r.store)
	owned := ecs.NewQuery[T](r.store, notTheKernels()...)
	r.types = append(r.types, componentType{
		name: name, typ: typ, has: values.Has, detach: values.Remove,
		encode: func(e ecs.Entity) Stored { return store(values.Get(e)) },
		check:  func(s Stored) error { return json.Unmarshal(s.RawMessage, new(T)) },
		attach: func(e ecs.Entity, s Stored) { values.Add(e, load[T](s)) },
		owners: func() (entities []ecs.Entity) {
			for column := range owned.Columns() {
				entities = append(entities, column...)
			}
			return entities
		},
	})
	slices.SortFunc(r.types, func(a, b componentType) int { return strings.Compare(a.name, b.name) })
	return nil
}

// checkType refuses now what would otherwise be lost quietly, in some later save.
func (r *Registry) checkType(name string, typ reflect.Type) error {
	if err := check.Name(name); err != nil {
		return err
	}
	if slices.Contains(kernelComponents, typ) {
		return fmt.Errorf("%v is the kernel's own component, and is saved already; register only your own types", typ)
	}
	for _, known := range r.types {
		if known.name == name || known.typ == typ {
			return fmt.Errorf("%v is already registered as %q; register each name and type once", known.typ, known.name)
		}
	}
	if lost := LostInJSON(typ); lost != "" {
		return fmt.Errorf("component %q would lose %s in a save; store plain exported data, or tag the field `json:\"-\"`", name, lost)
	}
	return nil
}

// Encode returns the registered components that an entity has.
func (r *Registry) Encode(e ecs.Entity) (set Set) {
	for i := range r.types {
		if t := &r.types[i]; t.has(e) {
			set = Merge(set, Set{t.name: t.encode(e)})
		}
	}
	return set
}

// Check refuses a set from a save that does not fit the registered types.
func (r *Registry) Check(set Set) error {
	for _, t := range r.types {
		stored, ok := set[t.name]
		if !ok {
			continue
		}
		if err := t.check(stored); err != nil {
			return fmt.Errorf("component %q does not fit %v: %w", t.name, t.typ, err)
		}
	}
	return nil
}

// Attach gives an entity the components of a set. It returns those whose types are not registered.
func (r *Registry) Attach(e ecs.Entity, set Set) (unknown Set) {
	unknown = maps.Clone(set)
	for _, t := range r.types {
		if stored, ok := unknown[t.name]; ok {
			t.attach(e, stored)
			delete(unknown, t.name)
		}
	}
	return unknown
}

// Detach takes every registered component off an entity.
func (r *Registry) Detach(e ecs.Entity) {
	for _, t := range r.types {
		if t.has(e) {
			t.detach(e)
		}
	}
}
