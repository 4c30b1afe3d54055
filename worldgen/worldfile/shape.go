package worldfile

import (
	"fmt"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
)

// shape describes what a key takes. Reading, checking, writing and the JSON Schema all follow the
// shapes in keys.go, so they cannot disagree. A shape never sees a pointer or a null: the
// functions of this file deal with those.
type shape interface {
	// read lays a written value over what the slot holds.
	read(r *reader, n *node, at slot) error
	check(at slot) error
	// write spells a value with paths relative to dir.
	write(value reflect.Value, dir string) item
	// schema is given the default value.
	schema(value reflect.Value) *jsonschema.Schema
}

// slot is a part of a Config.
type slot struct {
	key      string // Dotted, as --set takes it.
	value    reflect.Value
	fallback reflect.Value // Its default, while reading.
}

func (s slot) below(key string, value, fallback reflect.Value) slot {
	if s.key != "" {
		key = s.key + "." + key
	}
	return slot{key, value, fallback}
}

func problem(key, format string, args ...any) error {
	return &components.SettingError{Key: key, Problem: fmt.Sprintf(format, args...)}
}

// reader lays files and overrides over a Config, and remembers where each key was set.
type reader struct {
	files  text.Files
	dir    string // What paths are relative to.
	places map[string]place
}

func (r *reader) read(s shape, n *node, at slot) error {
	r.places[at.key] = n.place
	if n.empty() {
		return reset(s, n, at)
	}
	if isAutoFlag(s) && fold(n.text) == "auto" {
		at.value.SetZero()
		return nil
	}
	if at.value.Kind() == reflect.Pointer {
		of := at.value.Type().Elem()
		if at.value.IsNil() {
			at.value.Set(initial(s, of).Addr())
		}
		at.value, at.fallback = at.value.Elem(), initial(s, of)
	}
	return s.read(r, n, at)
}

// reset gives a null key its default. A section whose keys are all commented out changes nothing.
func reset(s shape, n *node, at slot) error {
	if n.kind == blankNode {
		switch s.(type) {
		case *group, *table:
			return nil
		case *number, flag, negatedFlag, words, firstIsZero, guardMode:
			if at.value.Kind() != reflect.Pointer {
				return n.errorf("%s has no value; give it one, or remove the key", at.key)
			}
		}
	}
	if mode, ok := s.(guardMode); ok {
		mode.reset(at)
		return nil
	}
	at.value.Set(at.fallback)
	return nil
}

// initial returns an addressable new value with a shape's defaults.
func initial(s shape, of reflect.Type) reflect.Value {
	value := reflect.New(of).Elem()
	if g, ok := s.(*group); ok && g.defaults != nil {
		value.Set(reflect.ValueOf(g.defaults))
	}
	return value
}

func check(s shape, at slot) error {
	at.value = reflect.Indirect(at.value)
	if !at.value.IsValid() {
		return nil
	}
	return s.check(at)
}

func write(s shape, value reflect.Value, dir string) item {
	value = reflect.Indirect(value)
	if !value.IsValid() && isAutoFlag(s) {
		return item{scalar: "auto"}
	}
	if !value.IsValid() {
		return item{scalar: "null"}
	}
	return s.write(value, dir)
}

// mismatch words a value of the wrong form.
func mismatch(n *node, at slot, wanted string) error {
	return n.errorf("%s is %s; give %s", at.key, n.describe(), wanted)
}
