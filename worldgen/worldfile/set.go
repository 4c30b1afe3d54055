package worldfile

import (
	"reflect"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/internal/text"
)

// With returns a checked deep copy with some keys changed. Each of sets is KEY=VALUE, with a
// YAML value and a dotted key that reaches list items by name or index: layers.trees.radius=10.
// Paths in values are relative to the working directory, or to the root of c.FS.
func (c *Config) With(sets ...string) (*Config, error) {
	changed := c
	unshare(reflect.ValueOf(&changed).Elem())
	return newLoader(changed, c.Source).finish(sets)
}

// unshare replaces all that v points to by copies.
func unshare(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			unshare(field)
		}
	case v.IsZero():
	case kind == reflect.Pointer:
		v.Set(unsharedCopy(v.Elem()).Addr())
	case kind == reflect.Slice:
		items := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		for i := range v.Len() {
			items.Index(i).Set(unsharedCopy(v.Index(i)))
		}
		v.Set(items)
	case kind == reflect.Map:
		entries := reflect.MakeMap(v.Type())
		for key, value := range v.Seq2() {
			entries.SetMapIndex(key, unsharedCopy(value))
		}
		v.Set(entries)
	}
}

func unsharedCopy(v reflect.Value) reflect.Value {
	fresh := reflect.New(v.Type()).Elem()
	fresh.Set(v)
	unshare(fresh)
	return fresh
}

var indexBrackets = strings.NewReplacer("[", ".", "]", "")

func (l *loader) set(set string) error {
	dotted, written, ok := strings.Cut(set, "=")
	dotted = strings.TrimSpace(dotted)
	at := place{source: "--set " + text.Printable(dotted)}
	steps := strings.Split(indexBrackets.Replace(dotted), ".")
	switch {
	case !ok || slices.Contains(steps, "") || len(steps) > maxDepth:
		return at.errorf("write KEY=VALUE, such as disk.latency=50ms")
	case fold(dotted) == extendsKey:
		return at.errorf("only a file can extend another; write a world file with this key")
	}
	value, err := parseValue(strings.TrimSpace(written), at)
	if err != nil {
		return err
	}
	for _, step := range slices.Backward(steps) {
		value.key = step
		value = node{place: at, kind: stepNode, children: []node{value}}
	}
	dir, err := l.files.Abs(".")
	if err != nil {
		return at.errorf("%w", err)
	}
	return l.apply(&value, dir)
}

// parseValue takes bare text as it stands, so that a glob or a path needs no second pair of quotes.
func parseValue(written string, at place) (node, error) {
	switch {
	case written == "":
		return node{}, at.errorf("there is no value after the =; give one, or null for the default")
	case written == "~" || strings.EqualFold(written, "null"):
		return node{place: at, kind: nullNode}, nil
	case strings.ContainsAny(written[:1], `[{"'`):
		return parse(written, at)
	}
	return node{place: at, kind: scalarNode, text: written}, nil
}
