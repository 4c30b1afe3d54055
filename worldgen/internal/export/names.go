package export

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/internal/base/decimal"
)

// names is a field's layer and mesh names in some spelling.
type names struct{ layers, meshes []string }

// spell applies a spelling to the layers, and a fresh one to the meshes.
func spell(f *hexa.Field, newSpelling func() func(string) string) (n names) {
	spelling := newSpelling()
	for i := range f.Layers {
		n.layers = append(n.layers, spelling(f.Layers[i].Name))
	}
	spelling = newSpelling()
	for i := range f.Meshes {
		n.meshes = append(n.meshes, spelling(f.Meshes[i].Name))
	}
	return n
}

func cells(f *hexa.Field) names { return spell(f, func() func(string) string { return cell }) }

// cell spells a name so that a CSV reader sees one field on one line, and a spreadsheet no formula.
func cell(name string) string {
	name = text.Plain(name)
	if strings.IndexAny(strings.TrimSpace(name), "=+-@＝＋－＠") == 0 {
		name = "'" + name
	}
	if strings.ContainsAny(name, ",;\"\u2028\u2029") || name != strings.TrimSpace(name) {
		return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	}
	return name
}

// identifiers spells names with letters, digits and _ alone, and apart even where letter case is ignored.
func identifiers(f *hexa.Field) names {
	return spell(f, func() func(string) string {
		taken := map[string]bool{}
		return func(name string) string {
			plain := strings.Map(identifierRune, name)
			name = plain
			for n := 2; taken[strings.ToLower(name)]; n++ {
				name = plain + "_" + strconv.Itoa(n)
			}
			taken[strings.ToLower(name)] = true
			return name
		}
	})
}

func identifierRune(r rune) rune {
	if unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) {
		return r
	}
	return '_'
}

// appendPlace ends a name with a tile or a chunk, such as _q3_r-2.
func appendPlace(name []byte, t hexa.Tile) []byte {
	return decimal.AppendInt(append(decimal.AppendInt(append(name, "_q"...), t.Q), "_r"...), t.R)
}

// appendInstance adds a name that no other instance has, such as moss_q3_r-2 or, on a floor 12 m up, moss_q3_r-2_f1200.
func (n *names) appendInstance(name []byte, b *Batch, i int) []byte {
	name = appendPlace(append(name, n.layers[b.Layer]...), b.Tiles[i])
	if len(b.Floors) > 0 {
		name = decimal.AppendInt(append(name, "_f"...), b.Floors[i])
	}
	return name
}

// nodeName tells a batch from the others of its layer.
func (n *names) nodeName(b *Batch) string {
	name := appendPlace([]byte(n.meshes[b.Mesh]), b.Chunk)
	if b.Ghost {
		name = append(name, "_ghost"...)
	}
	return string(name)
}
