package field

import (
	"encoding/binary"
	"math"
	"strings"
	"testing"
)

// grid returns a raw file of 16 × 16 samples.
func grid[T int16 | uint16 | float32](order binary.ByteOrder, sample func(column, row int) T) string {
	var data []byte
	for i := range 16 * 16 {
		data, _ = binary.Append(data, order, sample(i%16, i/16))
	}
	return string(data)
}

func shore(column, row int) int16    { return int16(30*column - 7*row - 200) }
func hill(column, row int) float32   { return float32(shore(column, row)) + 0.3 }
func share(column, _ int) float32    { return float32(column) / 16 }
func terraces(column, _ int) uint16  { return uint16(257 * 17 * column) }
func heightmapOf(keys string) string { return "terrain: {heightmap: {file: " + keys + "}}" }
func fileOf(keys string) string      { return strings.Split(keys, ",")[0] }

func TestRawFormatsGiveTheirHeightsWithNoWarning(t *testing.T) {
	little, big := binary.LittleEndian, binary.BigEndian
	// The point (2.5, 1) is in row 14, or in row 1 of a flipped file.
	for _, c := range []struct {
		keys, content string
		want          float64
	}{
		{"h.raw, format: s16", grid(little, shore), -223},
		{"h.raw, format: s16, byte_order: big, flip: true", grid(big, shore), -132},
		{"h.raw, format: s16, range: [-3276.8, 3276.7]", grid(little, shore), -22.3},
		{"h.r32", grid(little, hill), -222.7},
		{"h.bin, format: f32, byte_order: big, flip: true", grid(big, hill), -131.7},
		{"h.r32, range: [10, 170]", grid(little, share), 35},
	} {
		result := mustBuild(t, heightmapOf(c.keys), fileOf(c.keys), c.content)
		if got := at(result.Terrain.Heights, 2.5, 1); !(math.Abs(got-c.want) < 1e-4) || len(result.Warnings) > 0 {
			t.Errorf("%s: got %g and %v, want %g", c.keys, got, result.Warnings, c.want)
		}
	}
}

func TestAFloatThatIsNoHeightIsAVoid(t *testing.T) {
	for _, void := range []float32{float32(math.NaN()), float32(math.Inf(1)), -math.MaxFloat32} {
		ground := mustBuild(t, heightmapOf("h.r32"), "h.r32", grid(binary.LittleEndian, func(column, _ int) float32 {
			if column == 3 {
				return void
			}
			return 5
		})).Terrain
		if beside, away := at(ground.Heights, 2.5, 1), at(ground.Heights, 2, 1); !math.IsNaN(beside) || away != 5 {
			t.Errorf("%g: got %g beside it and %g clear of it", void, beside, away)
		}
	}
}

func TestARawFileThatSeemsMisreadIsRefusedUntilAKeySettlesIt(t *testing.T) {
	little, big := binary.LittleEndian, binary.BigEndian
	overshoot := func(column, _ int) float32 { return 1.005 * float32(column) / 15 }
	noise := func(column, _ int) float32 { return float32(column)/8 - 1 }
	metres := func(column, row int) uint16 { return uint16(1000 + 3*column + row) }
	for _, c := range []struct {
		file, content, key, value string
		want                      float64 // At (2, 1), which is in row 14.
	}{
		{"h.raw", grid(little, shore), "format", "s16", -238},
		{"h.raw", grid(little, func(_, row int) int16 { return int16(row - 8) }), "format", "s16", 6},
		{"h.r32", grid(big, hill), "byte_order", "big", -237.7},
		{"h.r16", grid(big, func(column, _ int) uint16 { return uint16(13105 + column) }), "byte_order", "big", 20},
		{"h.r32", grid(little, share), "range", "[0, 80]", 10},
		{"h.r32", grid(little, overshoot), "range", "[0, 1500]", 201},
		{"h.r32", grid(little, noise), "range", "[0, 1]", -0.75},
		{"h.r16", grid(little, metres), "range", "[0, 65535]", 1020},
		{"h.hgt", grid(big, shore), "spacing", "1", -238},
	} {
		_, err := build(t, heightmapOf(c.file), c.file, c.content)
		if err == nil || !strings.Contains(err.Error(), "terrain.heightmap."+c.key) || !strings.Contains(err.Error(), c.file) {
			t.Errorf("%s: got %v, want it to name %s", c.file, err, c.key)
		}
		settled := mustBuild(t, heightmapOf(c.file+", "+c.key+": "+c.value), c.file, c.content)
		if got := at(settled.Terrain.Heights, 2, 1); !(math.Abs(got-c.want) < 1e-4) || len(settled.Warnings) > 0 {
			t.Errorf("%s with %s: got %g and %v, want %g", c.file, c.key, got, settled.Warnings, c.want)
		}
	}
	mustBuild(t, heightmapOf("h.raw, format: u16"), "h.raw", grid(little, shore))
	mustBuild(t, heightmapOf("h.r32, byte_order: little, range: [0, 1]"), "h.r32", grid(big, hill))
}

func TestAWrongFormatIsNamed(t *testing.T) {
	for _, c := range []struct{ keys, content, want string }{
		{"h.raw", grid(binary.LittleEndian, hill), "format to f32"},
		{"h.r32, size: [16, 16]", grid(binary.LittleEndian, shore), "format to u16 or s16"},
		{"h.png, format: s16", "\x89PNG\r\n\x1a\n", "remove terrain.heightmap.format"},
	} {
		if _, err := build(t, heightmapOf(c.keys), fileOf(c.keys), c.content); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.keys, err, c.want)
		}
	}
}

func TestHashFollowsFloats(t *testing.T) {
	hash := func(sample func(column, row int) float32) uint64 {
		return mustBuild(t, heightmapOf("h.r32, range: [0, 1]"), "h.r32", grid(binary.LittleEndian, sample)).Hash
	}
	if hash(hill) == hash(share) {
		t.Error("the hash does not follow the samples")
	}
}
