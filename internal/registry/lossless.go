package registry

import (
	"bytes"
	"cmp"
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
)

// LostInJSON names a part of a type that would not come back from JSON. It is empty if all would.
func LostInJSON(typ reflect.Type) string { return visited{}.lostInJSON(typ) }

// visited ends the walk over a type that refers to itself.
type visited map[reflect.Type]bool

func (seen visited) lostInJSON(typ reflect.Type) string {
	if seen[typ] {
		return ""
	}
	seen[typ] = true
	if encodesItself(typ) {
		return lostByInheriting(typ)
	}
	switch typ.Kind() {
	case reflect.Map:
		if !canBeKey(typ.Key()) {
			return "keys of type " + typ.Key().String()
		}
		return seen.lostInJSON(typ.Elem())
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return seen.lostInJSON(typ.Elem())
	case reflect.Chan, reflect.Func, reflect.Interface, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
		return "a value of type " + typ.String()
	case reflect.Struct:
		return seen.lostFields(typ, map[string]bool{})
	default:
		return ""
	}
}

// lostFields flattens embedded structs, as JSON does. Taken holds the names so far.
func (seen visited) lostFields(typ reflect.Type, taken map[string]bool) (lost string) {
	for _, field := range storedFields(typ) {
		tag, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		name := cmp.Or(tag, field.Name)
		embedsStruct := field.Anonymous && pointedTo(field.Type).Kind() == reflect.Struct
		switch {
		case !field.IsExported() && (!embedsStruct || field.Type.Kind() == reflect.Pointer):
			return "the unexported field " + typ.String() + "." + field.Name
		case embedsStruct && tag == "":
			// No JSON name has a comma. Noting the struct ends the walk if it embeds itself.
			name = "," + field.Type.String()
			if taken[name] {
				return "one of two fields of type " + field.Type.String()
			}
			taken[name] = true
			lost = seen.lostFields(pointedTo(field.Type), taken)
		case taken[name]:
			return "one of two fields called " + name
		default:
			taken[name] = true
			lost = seen.lostInJSON(field.Type)
		}
		if lost != "" {
			return lost
		}
	}
	return ""
}

// lostByInheriting catches a struct whose JSON methods are those of one embedded
// field, such as a geom.Vec3, and so leave out the others.
func lostByInheriting(typ reflect.Type) string {
	if typ.Kind() != reflect.Struct {
		return ""
	}
	fields := storedFields(typ)
	for _, field := range fields {
		switch {
		case !field.Anonymous || !encodesItself(pointedTo(field.Type)):
		case field.Type.Kind() == reflect.Pointer:
			return "the embedded pointer " + field.Type.String()
		case len(fields) > 1 && bytes.Equal(zeroJSON(typ), zeroJSON(field.Type)):
			return "all but " + field.Type.String() + ", which " + typ.String() + " embeds without a field name,"
		}
	}
	return ""
}

func zeroJSON(typ reflect.Type) []byte {
	data, _ := json.Marshal(reflect.New(typ).Interface()) // An inherited method fails alike for both types.
	return data
}

func storedFields(typ reflect.Type) []reflect.StructField {
	leftOut := func(field reflect.StructField) bool { return field.Tag.Get("json") == "-" }
	return slices.DeleteFunc(slices.Collect(typ.Fields()), leftOut)
}

func pointedTo(typ reflect.Type) reflect.Type {
	if typ.Kind() == reflect.Pointer {
		return typ.Elem()
	}
	return typ
}

func canBeKey(typ reflect.Type) bool {
	zero := reflect.Zero(typ)
	return typ.Kind() == reflect.String || zero.CanInt() || zero.CanUint() || implements[encoding.TextUnmarshaler](typ)
}

func encodesItself(typ reflect.Type) bool {
	return implements[json.Unmarshaler](typ) || implements[encoding.TextUnmarshaler](typ)
}

func implements[I any](typ reflect.Type) bool {
	return reflect.PointerTo(typ).Implements(reflect.TypeFor[I]())
}
