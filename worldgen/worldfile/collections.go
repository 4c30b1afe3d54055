package worldfile

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/staffa-sim/staffa/internal/text"
)

// list is a slice. A file replaces it whole; a dotted key reaches one item.
type list struct {
	item      shape
	most      int
	keepEmpty bool // [] differs from leaving the key out.
}

// label is how a dotted key names an item: by its name if it has a simple one, else by its index.
func label(index int, name string) string {
	if isIndex(name) || name == "" || len(name) > 40 || strings.ContainsAny(name, ".[]=") || text.Printable(name) != name {
		return strconv.Itoa(index)
	}
	return name
}

func nameOf(item reflect.Value) string {
	if item.Kind() == reflect.Struct {
		if name := item.FieldByName("Name"); name.IsValid() {
			return name.String()
		}
	}
	return ""
}

func (s *list) read(r *reader, n *node, at slot) error {
	items := n.children
	switch n.kind {
	case stepNode:
		return s.readOne(r, &n.children[0], at)
	case mapNode:
		return mismatch(n, at, `a list, with "- " before each item or [ ] round them`)
	case scalarNode:
		if g, ok := s.item.(*group); ok && g.shorthand == "" || strings.Contains(n.text, ",") {
			return mismatch(n, at, "a list, with [ ] round it")
		}
		items = []node{*n}
	}
	if len(items) > s.most {
		return n.errorf("%w", tooMany(at.key, len(items), s.most))
	}
	if at.value.Len() > 0 {
		maps.DeleteFunc(r.places, func(key string, _ place) bool { return strings.HasPrefix(key, at.key+".") })
	}
	at.value.SetZero()
	if s.keepEmpty || len(items) > 0 {
		at.value.Set(reflect.MakeSlice(at.value.Type(), len(items), len(items)))
	}
	for i := range items {
		if items[i].empty() {
			return items[i].errorf("%s has an empty item; fill it in or remove it", at.key)
		}
		at.value.Index(i).Set(initial(s.item, at.value.Type().Elem()))
		if err := s.readItem(r, &items[i], at, i); err != nil {
			return err
		}
	}
	return nil
}

func (s *list) readItem(r *reader, n *node, at slot, i int) error {
	item := at.value.Index(i)
	name := nameOf(item)
	if written := n.child("name"); written != nil {
		name = cleanName(written.text)
	}
	return r.read(s.item, n, at.below(label(i, name), item, initial(s.item, item.Type())))
}

// readOne changes an item. The index after the last adds one, and null removes one.
func (s *list) readOne(r *reader, n *node, at slot) error {
	length := at.value.Len()
	names := make([]string, length)
	for i := range names {
		names[i] = label(i, nameOf(at.value.Index(i)))
	}
	i, err := strconv.Atoi(n.key)
	if err != nil {
		i = slices.Index(names, cleanName(n.key))
	}
	switch {
	case i < 0 || i > length || i == length && n.empty():
		return n.errorf("%s has no item %s%s", at.key, quote(n.key),
			cmp.Or(text.Suggest(n.key, slices.DeleteFunc(names, isIndex)), "; give a name or an index, where "+strconv.Itoa(length)+" adds an item"))
	case n.kind == nullNode:
		at.value.Set(reflect.AppendSlice(at.value.Slice(0, i), at.value.Slice(i+1, length)))
		if length == 1 && !s.keepEmpty {
			at.value.SetZero()
		}
		return nil
	case i == length:
		at.value.Set(reflect.Append(at.value, initial(s.item, at.value.Type().Elem())))
	}
	return s.readItem(r, n, at, i)
}

func isIndex(label string) bool {
	_, err := strconv.Atoi(label)
	return err == nil
}

func tooMany(key string, count, most int) error {
	return problem(key, "has %d items; the limit is %d, so use fewer", count, most)
}

func (s *list) check(at slot) error {
	if at.value.Len() > s.most {
		return tooMany(at.key, at.value.Len(), s.most)
	}
	named := map[string]bool{}
	for i := range at.value.Len() {
		item := at.value.Index(i)
		name := nameOf(item)
		one := at.below(label(i, name), item, reflect.Value{})
		if err := check(s.item, one); err != nil {
			return err
		}
		if name != "" && named[name] {
			return problem(one.key, "is the second named %s; give each its own name", quote(name))
		}
		named[name] = true
	}
	return nil
}

func (s *list) write(value reflect.Value, dir string) item {
	written := item{brackets: "[]"}
	for i := range value.Len() {
		written.children = append(written.children, write(s.item, value.Index(i), dir))
	}
	return written
}

func (s *list) schema(value reflect.Value) *jsonschema.Schema {
	item := func() *jsonschema.Schema { return s.item.schema(initial(s.item, value.Type().Elem())) }
	schema := &jsonschema.Schema{Types: []string{"array"}, MaxItems: &s.most, Items: item()}
	// A lone scalar is a list of one.
	lone := slices.DeleteFunc(item().Types, func(kind string) bool { return kind == "object" || kind == "array" || kind == "null" })
	if len(lone) > 0 {
		schema.Types, schema.Pattern = append(schema.Types, lone...), "^[^,]*$"
		schema.If, schema.Else = &jsonschema.Schema{Types: []string{"array", "null"}}, item()
	}
	return schema
}

// table is a map from a user's names to groups. It merges, and null removes an entry.
type table struct {
	entry *group
	most  int
}

func (s *table) read(r *reader, n *node, at slot) error {
	if !n.keyed() {
		return mismatch(n, at, "a map, with each name as a key")
	}
	if at.value.IsNil() {
		at.value.Set(reflect.MakeMap(at.value.Type()))
	}
	seen := map[string]*node{}
	for i := range n.children {
		child := &n.children[i]
		name := cleanName(child.key)
		if first := seen[name]; first != nil {
			return givenTwice(first, child, at.key+"."+text.Printable(name))
		}
		seen[name] = child
		if err := s.readEntry(r, child, at, name); err != nil {
			return err
		}
	}
	if at.value.Len() == 0 {
		at.value.SetZero()
	}
	return nil
}

func (s *table) readEntry(r *reader, n *node, at slot, name string) error {
	key, of := reflect.ValueOf(name), at.value.Type().Elem()
	if n.kind == nullNode {
		at.value.SetMapIndex(key, reflect.Value{})
		return nil
	}
	entry := initial(s.entry, of)
	if old := at.value.MapIndex(key); old.IsValid() {
		entry.Set(old)
	}
	err := r.read(s.entry, n, at.below(text.Printable(name), entry, initial(s.entry, of)))
	at.value.SetMapIndex(key, entry)
	return err
}

func sortedKeys(table reflect.Value) []reflect.Value {
	return slices.SortedFunc(table.Seq(), func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
}

func (s *table) check(at slot) error {
	if at.value.Len() > s.most {
		return tooMany(at.key, at.value.Len(), s.most)
	}
	for _, key := range sortedKeys(at.value) {
		err := cmp.Or(
			check(name{}, slot{key: at.key + " has a name that", value: key}),
			check(s.entry, at.below(key.String(), at.value.MapIndex(key), reflect.Value{})),
		)
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *table) write(value reflect.Value, dir string) item {
	written := item{brackets: "{}"}
	for _, key := range sortedKeys(value) {
		child := write(s.entry, value.MapIndex(key), dir)
		child.key = spell(key.String())
		written.children = append(written.children, child)
	}
	return written
}

func (s *table) schema(value reflect.Value) *jsonschema.Schema {
	entry := s.entry.schema(initial(s.entry, value.Type().Elem()))
	entry.Types = append(entry.Types, "null")
	return &jsonschema.Schema{Types: []string{"object"}, AdditionalProperties: entry}
}
