package tune

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// edit changes the tuned keys in a world file's own text. It fails on a
// spelling that it cannot follow, such as an alias, which reading it back shows.
func edit(file []byte, path string, tuned *worldfile.Config) ([]byte, bool) {
	before, err := worldfile.Parse(file, path)
	if err != nil {
		return nil, false
	}
	want := candidate{
		components.Grid{Height: tuned.Partition.CellHeight, Width: tuned.Partition.CellWidth}, tuned.Streaming,
	}
	changes := differences([]string{"streaming"}, reflect.ValueOf(before.Streaming), reflect.ValueOf(want.streaming))
	if before.Partition.CellHeight != want.grid.Height {
		changes = append(changes, change{[]string{"partition", "cell_height"}, fmt.Sprint(want.grid.Height)})
	}
	if before.Partition.CellWidth != want.grid.Width {
		changes = append(changes, change{[]string{"partition", "cell_width"}, fmt.Sprint(want.grid.Width)})
	}
	const byteOrderMark = "\ufeff"
	source, marked := strings.CutPrefix(strings.ReplaceAll(string(file), "\r\n", "\n"), byteOrderMark)
	// A new key goes first in its section, so this leaves them in order.
	for _, c := range slices.Backward(changes) {
		source = c.apply(source)
	}
	if marked {
		source = byteOrderMark + source
	}
	if strings.Contains(string(file), "\r\n") {
		source = strings.ReplaceAll(source, "\n", "\r\n")
	}
	after, err := worldfile.Parse([]byte(source), path)
	return []byte(source), err == nil && reflect.DeepEqual(after, want.config(before))
}

// change gives the key at the end of a path a value.
type change struct {
	path  []string
	value string
}

func differences(path []string, from, to reflect.Value) (changes []change) {
	switch {
	case from.Equal(to):
		return nil
	case to.Kind() != reflect.Struct:
		return []change{{path, fmt.Sprint(to)}}
	}
	for i := range to.NumField() {
		key, _, _ := strings.Cut(to.Type().Field(i).Tag.Get("json"), ",")
		changes = append(changes, differences(append(slices.Clip(path), key), from.Field(i), to.Field(i))...)
	}
	return changes
}

var (
	separators  = strings.NewReplacer("_", "", "-", "", " ", "")
	keyAndValue = regexp.MustCompile(`^[^:]*:((?:[ \t]*[^\s,}#]+)*)`)
)

// apply returns the source as it is if it finds no place for the change.
func (c change) apply(source string) string {
	file, err := parser.ParseBytes([]byte(source), 0)
	if err != nil || len(file.Docs) == 0 {
		return source
	}
	node := file.Docs[len(file.Docs)-1].Body
	parent := -1 // Parent is where the key above node starts.
	path := c.path
	for ; len(path) > 0; path = path[1:] {
		section, ok := node.(*ast.MappingNode)
		if !ok {
			break
		}
		i := slices.IndexFunc(section.Values, func(pair *ast.MappingValueNode) bool {
			return strings.EqualFold(separators.Replace(pair.Key.GetToken().Value), separators.Replace(path[0]))
		})
		if i < 0 {
			return insert(source, section, parent, path[0], nested(path[1:], c.value))
		}
		node = section.Values[i].Value
		parent = offset(source, section.Values[i].Key.GetToken())
	}
	if parent < 0 {
		return source
	}
	span := keyAndValue.FindStringSubmatchIndex(source[parent:])
	if span == nil {
		return source
	}
	return source[:parent+span[2]] + " " + nested(path, c.value) + source[parent+span[3]:]
}

func insert(source string, section *ast.MappingNode, parent int, key, value string) string {
	pair := key + ": " + value
	if section.IsFlowStyle {
		if len(section.Values) > 0 {
			pair += ", "
		}
		at := min(offset(source, section.Start)+1, len(source))
		return source[:at] + pair + source[at:]
	}
	indent := strings.Repeat(" ", max(section.Values[0].Key.GetToken().Position.Column-1, 0))
	if parent >= 0 {
		line, rest, _ := strings.Cut(source[parent:], "\n")
		return source[:parent] + line + "\n" + indent + pair + "\n" + rest
	}
	// A new section has one key so far, which goes on a line of its own.
	inner := strings.TrimSuffix(strings.TrimPrefix(value, "{"), "}")
	return strings.TrimSuffix(source, "\n") + "\n" + indent + key + ":\n" + indent + "  " + inner + "\n"
}

func nested(path []string, value string) string {
	for _, key := range slices.Backward(path) {
		value = "{" + key + ": " + value + "}"
	}
	return value
}

// offset turns a token's line and column, which count characters from 1, into bytes.
func offset(source string, t *token.Token) int {
	line := 1
	column := 1
	for i, r := range source {
		if line == t.Position.Line && column == t.Position.Column {
			return i
		}
		column++
		if r == '\n' {
			line++
			column = 1
		}
	}
	return len(source)
}
