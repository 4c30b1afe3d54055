package worldfile

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// tuple is a fixed list of numbers: an array, or a vector's fields.
type tuple struct {
	parts  []string
	number *number
	single bool // One number may stand for all its parts.
}

func numbers(parts string, each *number) *tuple {
	return &tuple{parts: strings.Fields(parts), number: each}
}

func (s *tuple) orOne() *tuple {
	s.single = true
	return s
}

func part(of reflect.Value, i int) reflect.Value {
	if of.Kind() == reflect.Struct {
		return of.Field(i)
	}
	return of.Index(i)
}

func (s *tuple) wanted() string { return "[" + strings.Join(s.parts, ", ") + "]" }

func (s *tuple) read(r *reader, n *node, at slot) error {
	switch {
	case n.kind == stepNode:
		child := &n.children[0]
		i, err := strconv.Atoi(child.key)
		if err != nil {
			i = slices.Index(s.parts, fold(child.key))
		}
		if i < 0 || i >= len(s.parts) {
			return n.errorf("%s has no part %s; it is %s", at.key, quote(child.key), s.wanted())
		}
		return s.number.read(r, child, slot{key: at.key, value: part(at.value, i)})
	case n.kind == scalarNode && s.single:
		n = &node{children: slices.Repeat([]node{*n}, len(s.parts))}
	case n.kind == listNode && len(n.children) > len(s.parts):
		return mismatch(n, at, s.wanted()+", with decimal points and not commas")
	case n.kind != listNode || len(n.children) < len(s.parts):
		return mismatch(n, at, s.wanted())
	}
	for i := range n.children {
		if err := s.number.read(r, &n.children[i], slot{key: at.key, value: part(at.value, i)}); err != nil {
			return err
		}
	}
	return nil
}

func (s *tuple) check(at slot) error {
	for i, name := range s.parts {
		if err := s.number.check(at.below(name, part(at.value, i), reflect.Value{})); err != nil {
			return err
		}
	}
	return nil
}

func (s *tuple) write(value reflect.Value, dir string) item {
	written := item{brackets: "[]"}
	for i := range s.parts {
		written.children = append(written.children, s.number.write(part(value, i), dir))
	}
	return written
}

func (s *tuple) schema(value reflect.Value) *jsonschema.Schema {
	types := []string{"array"}
	if s.single {
		types = append(types, "number")
	}
	return &jsonschema.Schema{
		Types: types, Items: s.number.schema(part(value, 0)),
		MinItems: new(len(s.parts)), MaxItems: new(len(s.parts)),
	}
}
