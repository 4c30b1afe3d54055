package worldfile

import (
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/google/jsonschema-go/jsonschema"
	"golang.org/x/text/unicode/norm"

	"github.com/staffa-sim/staffa/internal/text"
)

// flag is true or false.
type flag struct{}

func (flag) read(_ *reader, n *node, at slot) error {
	switch strings.ToLower(strings.TrimSpace(n.text)) {
	case "true", "yes", "on", "1":
		at.value.SetBool(true)
	case "false", "no", "off", "0":
		at.value.SetBool(false)
	default:
		return mismatch(n, at, "true or false")
	}
	return nil
}

func (flag) check(slot) error { return nil }

func (flag) write(value reflect.Value, _ string) item {
	return item{scalar: strconv.FormatBool(value.Bool())}
}

func (flag) schema(reflect.Value) *jsonschema.Schema {
	return &jsonschema.Schema{Types: []string{"boolean"}}
}

// words is one of a few words.
type words []string

func (s words) read(_ *reader, n *node, at slot) error {
	for _, word := range s {
		if fold(word) == fold(n.text) {
			at.value.SetString(word)
			return nil
		}
	}
	return mismatch(n, at, s.wanted(n.text))
}

func (s words) wanted(written string) string {
	return "one of " + strings.Join(s, ", ") + text.Suggest(written, s)
}

func (s words) check(at slot) error {
	if word := at.value.String(); !slices.Contains(s, word) {
		return problem(at.key, "is %s; give %s", quote(word), s.wanted(word))
	}
	return nil
}

func (words) write(value reflect.Value, _ string) item { return item{scalar: value.String()} }

func (s words) schema(reflect.Value) *jsonschema.Schema {
	schema := &jsonschema.Schema{Types: []string{"string"}}
	for _, word := range s {
		schema.Enum = append(schema.Enum, word)
	}
	return schema
}

// name is a user's own text.
type name struct{}

const maxNameBytes = 4096

func (name) read(_ *reader, n *node, at slot) error {
	if n.kind != scalarNode {
		return mismatch(n, at, "a name, in quotes if it has brackets or a colon")
	}
	at.value.SetString(cleanName(n.text))
	return nil
}

func cleanName(written string) string { return text.Compose(strings.TrimSpace(written)) }

func (name) check(at slot) error {
	switch value := at.value.String(); {
	case value == "":
		return problem(at.key, "is missing or empty; give it a value")
	case len(value) > maxNameBytes:
		return problem(at.key, "is %d bytes long; shorten it to %d", len(value), maxNameBytes)
	case !utf8.ValidString(value):
		return problem(at.key, "is %s, which is not UTF-8; rename it", quote(value))
	case strings.ContainsFunc(value, unicode.IsControl):
		return problem(at.key, "is %s, with a control character; a backslash in double quotes starts an escape, so write / or use single quotes", quote(value))
	}
	return nil
}

func (name) write(value reflect.Value, _ string) item { return item{scalar: spell(value.String())} }

func (name) schema(reflect.Value) *jsonschema.Schema {
	return &jsonschema.Schema{Types: []string{"string"}}
}

// glob is a pattern for [Match].
type glob struct{ name }

func (s glob) check(at slot) error {
	if pattern := at.value.String(); !doublestar.ValidatePattern(pattern) {
		return problem(at.key, `is %s, which is not a glob; close its [ or {, or write \[ for the character itself`, quote(pattern))
	}
	return s.name.check(at)
}

// filePath is absolute in a Config, and relative to its file when written.
type filePath struct{ name }

func (filePath) read(r *reader, n *node, at slot) error {
	if n.kind != scalarNode {
		return mismatch(n, at, "the path of a file")
	}
	at.value.SetString(r.resolve(r.dir, n.text))
	return nil
}

func (r *reader) resolve(dir, written string) string {
	path := filepath.FromSlash(strings.ReplaceAll(strings.Trim(written, " \u00a0"), `\`, "/"))
	if path == "" {
		return ""
	}
	if filepath.IsAbs(path) {
		dir = ""
	}
	// Reading text composes its accents, but a file that came from macOS may be named with them apart.
	if apart := filepath.Join(dir, norm.NFD.String(path)); !norm.NFD.IsNormalString(path) && !r.files.Exists(filepath.Join(dir, path)) && r.files.Exists(apart) {
		return apart
	}
	return filepath.Join(dir, path)
}

func (filePath) write(value reflect.Value, dir string) item {
	path := value.String()
	if relative, err := filepath.Rel(dir, path); err == nil {
		path = relative
	}
	return item{scalar: spell(filepath.ToSlash(path))}
}
