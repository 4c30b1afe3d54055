package worldfile

import (
	"encoding/hex"
	"reflect"
	"sort"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/staffa-sim/staffa/hexa"
)

// tint is two colours. Each is a colour picker's sRGB digits, or linear channels as glTF has them.
type tint struct{}

var channels = numbers("r g b", between(0, 1, fraction))

func (tint) read(r *reader, n *node, at slot) error {
	if n.kind != listNode || len(n.children) != 2 {
		return mismatch(n, at, `two colours, as in ["#88aa55", "#ccdd77"] with the quotes, or [[0.2, 0.4, 0.1], [0.6, 0.7, 0.2]]`)
	}
	for i := range n.children {
		if err := readColor(r, &n.children[i], slot{key: at.key, value: at.value.Index(i)}); err != nil {
			return err
		}
	}
	return nil
}

func readColor(r *reader, n *node, at slot) error {
	if n.kind == listNode {
		return channels.read(r, n, at)
	}
	digits := strings.TrimPrefix(strings.TrimSpace(n.text), "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	rgb, err := hex.DecodeString(digits)
	if err != nil || len(rgb) != 3 {
		return mismatch(n, at, `a colour as "#rrggbb", in quotes as a bare # starts a comment, or as [r, g, b]`)
	}
	at.value.Set(reflect.ValueOf(hexa.Color{linear(rgb[0]), linear(rgb[1]), linear(rgb[2])}))
	return nil
}

// linear undoes sRGB's curve. Its power of 2.4 is a square times that square's fifth root, as math.Pow differs between platforms.
func linear(channel byte) float64 {
	v := float64(channel) / 255
	if v <= 0.04045 {
		return v / 12.92
	}
	v = (v + 0.055) / 1.055
	square, root := float64(v*v), 1.0
	for range 16 {
		root = (float64(4*root) + square/float64(root*root*root*root)) / 5
	}
	return min(float64(square*root), 1)
}

func (tint) check(at slot) error {
	for i := range 2 {
		if err := channels.check(at.below(label(i, ""), at.value.Index(i), reflect.Value{})); err != nil {
			return err
		}
	}
	return nil
}

func (tint) write(value reflect.Value, dir string) item {
	return item{brackets: "[]", children: []item{writeColor(value.Index(0), dir), writeColor(value.Index(1), dir)}}
}

// writeColor spells "#rrggbb" if that reads back as exactly the same colour, and otherwise the linear channels.
func writeColor(color reflect.Value, dir string) item {
	var rgb [3]byte
	for i := range rgb {
		channel := color.Index(i).Float()
		rgb[i] = byte(sort.Search(255, func(digits int) bool { return linear(byte(digits)) >= channel }))
		if linear(rgb[i]) != channel {
			return channels.write(color, dir)
		}
	}
	return item{scalar: `"#` + hex.EncodeToString(rgb[:]) + `"`}
}

func (tint) schema(value reflect.Value) *jsonschema.Schema {
	one := channels.schema(value.Index(0))
	one.Types, one.Pattern = append(one.Types, "string"), "^#?([0-9a-fA-F]{3}){1,2}$"
	return &jsonschema.Schema{Types: []string{"array"}, Items: one, MinItems: new(2), MaxItems: new(2)}
}
