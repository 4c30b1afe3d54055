// Package palette gives things a colour from their name alone.
package palette

import (
	"image/color"
	"strings"

	"github.com/staffa-sim/staffa/internal/draw"
)

// natural is searched in order, so "pine_tree" is a pine.
var natural = []struct {
	words string
	rgb   uint32
}{
	{"pine fir spruce conifer cedar", 0x1f5c45},
	{"birch aspen palm willow", 0x86b04a},
	{"tree oak forest maple", 0x3a7d3c},
	{"bush shrub hedge fern cactus", 0x6a9a3f},
	{"grass reed meadow", 0xa9c25d},
	{"flower mushroom", 0xdb6f9c},
	{"rock stone boulder pebble cliff", 0x7b808c},
	{"house hut cabin cottage building village tent", 0xc4553b},
	{"wall pillar column tower ruin", 0xb5a78c},
	{"crate barrel log stump fence chest table", 0x99683a},
	{"coin gold lamp torch", 0xe8b730},
	{"water crystal ice", 0x4f9fd1},
	{"snow", 0xeef2f5},
}

// Distinct are colours that are easy to tell apart.
var Distinct = []color.RGBA{
	fromHex(0x4477aa), fromHex(0xe07b39), fromHex(0x8e5ea2), fromHex(0x2a9d8f), fromHex(0xcc4f6a), fromHex(0xd9b036),
	fromHex(0x5bb5d9), fromHex(0x7a4f3a), fromHex(0x3d4a8a), fromHex(0xe39aa8), fromHex(0x8a9a2b), fromHex(0x8c2f4f),
}

func fromHex(rgb uint32) color.RGBA {
	return color.RGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255}
}

// Natural returns the colour of what a name speaks of, such as green for "tall_trees".
func Natural(name string) (color.RGBA, bool) {
	parts := words(name)
	for _, kind := range natural {
		for word := range strings.FieldsSeq(kind.words) {
			for _, part := range parts {
				if part == word || part == word+"s" || part == word+"es" {
					return fromHex(kind.rgb), true
				}
			}
		}
	}
	return color.RGBA{}, false
}

// words splits snake_case, camelCase and the like into lower-case words.
func words(name string) []string {
	var spaced []byte
	for i, c := range []byte(name) {
		switch {
		case isLower(c):
			spaced = append(spaced, c)
		case c < 'A' || c > 'Z':
			spaced = append(spaced, ' ')
		case i > 0 && isLower(name[i-1]):
			spaced = append(spaced, ' ', c-'A'+'a')
		default:
			spaced = append(spaced, c-'A'+'a')
		}
	}
	return strings.Fields(string(spaced))
}

func isLower(c byte) bool { return c >= 'a' && c <= 'z' }

// For returns a name's natural colour, or else a distinct one, in a shade of the name's own.
func For(name string) color.RGBA {
	key := draw.Name(name)
	c, ok := Natural(name)
	if !ok {
		c = Distinct[key%uint64(len(Distinct))]
	}
	percent := 88 + int(draw.Mix(key)%25)
	shade := func(channel uint8) uint8 { return uint8(min(int(channel)*percent/100, 255)) }
	return color.RGBA{R: shade(c.R), G: shade(c.G), B: shade(c.B), A: 255}
}

// Linear converts to linear RGBA, by a cubic that is the same on every platform and within 0.002 of sRGB's curve.
func Linear(c color.RGBA) [4]float32 {
	decode := func(channel uint8) float32 {
		v := float64(channel) / 255
		return float32(v * (float64(v*(float64(v*0.3053)+0.6822)) + 0.0125))
	}
	return [4]float32{decode(c.R), decode(c.G), decode(c.B), 1}
}
