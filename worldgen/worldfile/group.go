package worldfile

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/staffa-sim/staffa/internal/text"
)

// key is a field of a struct, by its JSON name.
type key struct {
	name  string
	shape shape
	doc   string
}

// group is a struct: a map with known keys, which merges.
type group struct {
	keys      []key
	defaults  any      // The struct that a new one starts as, where that is not zero. It must share no memory.
	exclusive []string // Naming one of these keys clears the others.
	shorthand string   // The key that a lone scalar sets.
}

// fieldsByKey holds a map[string]structField for each struct type.
var fieldsByKey sync.Map

type structField struct {
	index    []int
	optional bool
}

func fieldsOf(of reflect.Type) map[string]structField {
	if known, ok := fieldsByKey.Load(of); ok {
		return known.(map[string]structField)
	}
	fields := map[string]structField{}
	for _, field := range reflect.VisibleFields(of) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		fields[name] = structField{field.Index, options != ""}
	}
	fieldsByKey.Store(of, fields)
	return fields
}

// field returns a key's value, and whether the key is left out when zero.
func (k key) field(of reflect.Value) (value reflect.Value, optional bool) {
	if k.shape == (guardMode{}) {
		return of, false
	}
	if negated, ok := k.shape.(negatedFlag); ok {
		return of.FieldByIndex(fieldsOf(of.Type())[negated.field].index), false
	}
	field := fieldsOf(of.Type())[k.name]
	return of.FieldByIndex(field.index), field.optional
}

func (k key) slot(in slot) slot {
	value, _ := k.field(in.value)
	fallback, _ := k.field(in.fallback)
	return in.below(k.name, value, fallback)
}

func (s *group) find(written string) (key, bool) {
	i := slices.IndexFunc(s.keys, func(k key) bool { return k.name == written })
	if i < 0 {
		folded := fold(written)
		i = slices.IndexFunc(s.keys, func(k key) bool { return fold(k.name) == folded })
	}
	if i < 0 {
		return key{}, false
	}
	return s.keys[i], true
}

func (s *group) names() []string {
	names := make([]string, len(s.keys))
	for i, k := range s.keys {
		names[i] = k.name
	}
	return names
}

func (s *group) read(r *reader, n *node, at slot) error {
	if s.shorthand != "" && n.kind == scalarNode {
		k, _ := s.find(s.shorthand)
		return s.readKey(r, k, n, at, map[string]*node{})
	}
	if !n.keyed() {
		return mismatch(n, at, "keys, each as KEY: VALUE with a space after the colon ("+strings.Join(s.names(), ", ")+")")
	}
	seen := map[string]*node{}
	for i := range n.children {
		child := &n.children[i]
		k, ok := s.find(child.key)
		if !ok {
			return child.errorf("unknown key %s%s", quote(child.key)+within(at.key), s.advise(child))
		}
		if err := s.readKey(r, k, child, at, seen); err != nil {
			return err
		}
	}
	return nil
}

func (s *group) readKey(r *reader, k key, n *node, in slot, seen map[string]*node) error {
	at := k.slot(in)
	if first := seen[k.name]; first != nil {
		return givenTwice(first, n, at.key)
	}
	seen[k.name] = n
	if err := r.read(k.shape, n, at); err != nil || at.value.IsZero() || !slices.Contains(s.exclusive, k.name) {
		return err
	}
	for _, other := range s.exclusive {
		if seen[other] == nil {
			key{name: other}.slot(in).value.SetZero()
		}
	}
	return nil
}

func givenTwice(first, second *node, key string) error {
	return second.errorf("%s is given twice, first at %s; keep one", key, first.place)
}

func within(key string) string {
	if key == "" {
		return ""
	}
	return " in " + key
}

// advise follows the news of an unknown key.
func (s *group) advise(n *node) string {
	if _, err := strconv.Atoi(n.key); err == nil && n.empty() {
		return "; inside { } a comma ends a value, so write decimals with a point"
	}
	if first, _, dotted := strings.Cut(n.key, "."); dotted && slices.Contains(s.names(), first) {
		return "; only --set takes dotted keys, so indent the rest under " + first + ":"
	}
	if strings.Contains(n.key, ":") {
		return "; put a space after the colon"
	}
	home := ""
	if homes := worldKeys.homesOf(n.key, ""); len(homes) > 0 {
		home = "; it belongs under " + strings.Join(homes, " or ")
	}
	nearest := text.Suggest(n.key, s.names())
	if s == worldKeys {
		nearest = text.Suggest(n.key, append(s.names(), extendsKey))
	}
	return cmp.Or(home+nearest, "; the keys here are "+strings.Join(s.names(), ", "))
}

// homesOf lists the sections that have a key.
func (s *group) homesOf(written, path string) (homes []string) {
	if _, ok := s.find(written); ok {
		homes = append(homes, cmp.Or(strings.TrimSuffix(path, "."), "no section"))
	}
	for _, k := range s.keys {
		if inner, ok := k.shape.(*group); ok {
			homes = append(homes, inner.homesOf(written, path+k.name+".")...)
		}
	}
	return homes
}

func (s *group) check(at slot) error {
	var named []string
	for _, k := range s.keys {
		value, optional := k.field(at.value)
		if optional && value.IsZero() {
			continue
		}
		if slices.Contains(s.exclusive, k.name) {
			named = append(named, k.name)
		}
		if err := check(k.shape, at.below(k.name, value, reflect.Value{})); err != nil {
			return err
		}
	}
	if len(named) > 1 {
		return problem(at.key, "has both %s and %s; keep one", named[0], named[1])
	}
	return nil
}

func (s *group) write(of reflect.Value, dir string) item {
	written := item{brackets: "{}"}
	for _, k := range s.keys {
		if value, optional := k.field(of); !optional || !value.IsZero() || spellsZero(k.shape) {
			child := write(k.shape, value, dir)
			child.key, child.doc = k.name, k.doc
			written.children = append(written.children, child)
		}
	}
	return written
}

func (s *group) schema(defaults reflect.Value) *jsonschema.Schema {
	schema := &jsonschema.Schema{
		Types:                []string{"object"},
		Properties:           map[string]*jsonschema.Schema{},
		PropertyOrder:        s.names(),
		AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}
	if s.shorthand != "" {
		schema.Types = append(schema.Types, "string")
	}
	for _, k := range s.keys {
		schema.Properties[k.name] = k.schema(defaults)
	}
	return schema
}
