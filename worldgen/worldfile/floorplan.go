package worldfile

import (
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"
)

// floorPlan is Rooms, written as its list or as {generate: ...}.
type floorPlan struct {
	list      *list
	generated *group
}

func (s *floorPlan) listSlot(at slot) slot {
	value, _ := key{name: "list"}.field(at.value)
	return slot{at.key, value, reflect.Zero(value.Type())}
}

func (s *floorPlan) read(r *reader, n *node, at slot) error {
	rooms := at.value.Addr().Interface().(*Rooms)
	if n.kind == mapNode || n.child("generate") != nil {
		rooms.List = nil
		return s.generated.read(r, n, at)
	}
	rooms.Generate = nil
	return s.list.read(r, n, s.listSlot(at))
}

func (s *floorPlan) check(at slot) error {
	if rooms := at.value.Interface().(Rooms); rooms.Generate == nil {
		return s.list.check(s.listSlot(at))
	} else if len(rooms.List) > 0 {
		return problem(at.key, "has both a list and generate; keep one")
	}
	return s.generated.check(at)
}

func (s *floorPlan) write(value reflect.Value, dir string) item {
	if value.Interface().(Rooms).Generate != nil {
		return s.generated.write(value, dir)
	}
	return s.list.write(s.listSlot(slot{value: value}).value, dir)
}

func (s *floorPlan) schema(value reflect.Value) *jsonschema.Schema {
	schema, asList := s.generated.schema(value), s.list.schema(s.listSlot(slot{value: value}).value)
	schema.Types = append(schema.Types, asList.Types...)
	schema.Items, schema.MaxItems = asList.Items, asList.MaxItems
	return schema
}
