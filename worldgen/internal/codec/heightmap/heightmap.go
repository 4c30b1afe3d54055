// Package heightmap reads grids of heights: PNG, TIFF and OpenEXR pictures, raw files and SRTM tiles.
package heightmap

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/internal/base/samples"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/exr"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/tiff"
)

// The limits on what is read. A file past one is refused before it is decoded.
const (
	MaxSamples   = samples.Max
	MaxFileBytes = 2 << 30
)

// Map is what a file holds.
type Map = samples.Map

// SeaLevel is the sample of a signed file that stands for 0.
const SeaLevel = 1 << 15

// Layout is what a file without a header cannot say.
type Layout struct {
	Size      [2]int // Width and height; zero if it is square.
	ByteOrder string // little or big; empty is the format's own.
	Format    string // u16, s16 or f32; empty goes by the file's name.
	Flip      bool   // The first row is the southernmost.
	Mirror    bool   // The first column is the easternmost.
	Channel   int    // Of a picture: 0 to 3 for red, green, blue and alpha. Grey is each of the first three.
}

// Read reads the file at path.
func Read(from text.Files, path string, layout Layout) (*Map, error) {
	limit := int64(MaxFileBytes)
	if isRaw(path) {
		limit = int64(sampleBytes(layout.format(path))) * MaxSamples
	}
	data, err := from.ReadBytes(path, limit)
	if err != nil {
		return nil, err
	}
	return Decode(path, data, layout)
}

// ReadPicture is [Read] for a file that may not be raw.
func ReadPicture(from text.Files, path string, layout Layout) (*Map, error) {
	data, err := from.ReadBytes(path, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(data, []byte(pngSignature)) && (isRaw(path) || !tiff.Is(data) && !exr.Is(data)) {
		return nil, fmt.Errorf("%s is not a PNG, TIFF or OpenEXR picture; save it as one of those", path)
	}
	return Decode(path, data, layout)
}

// Decode reads a file's content. The ending of its name gives the format, unless the layout does.
func Decode(name string, data []byte, layout Layout) (*Map, error) {
	m, err := decode(name, data, layout)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	orient(m.Samples, m.Width, layout)
	orient(m.Floats, m.Width, layout)
	return m, nil
}

func decode(name string, data []byte, layout Layout) (*Map, error) {
	var picture func(data []byte, channel int) (*Map, error)
	switch {
	case bytes.HasPrefix(data, []byte(pngSignature)):
		picture = decodePNG
	case isRaw(name): // Its first samples may spell a short signature by chance.
	case tiff.Is(data):
		picture = tiff.Decode
	case exr.Is(data):
		picture = exr.Decode
	}
	switch {
	case picture == nil && layout.format(name) == "":
		return nil, errors.New("not a PNG, TIFF or OpenEXR picture, and not named .r16, .r32, .raw or .hgt; export the heightmap as one of those, or set terrain.heightmap.format if it is raw")
	case picture == nil:
		return decodeRaw(name, data, layout)
	case layout.Format != "":
		return nil, errors.New("a picture has a format of its own; remove terrain.heightmap.format")
	}
	m, err := picture(data, layout.Channel)
	if size := layout.Size; err == nil && size != [2]int{} && size != [2]int{m.Width, m.Height} {
		return nil, fmt.Errorf("the picture is %d × %d, not %d × %d; remove terrain.heightmap.size", m.Width, m.Height, size[0], size[1])
	}
	return m, err
}

// orient puts the north-west sample first.
func orient[T uint16 | float32](grid []T, width int, layout Layout) {
	if layout.Flip {
		slices.Reverse(grid)
	}
	if layout.Flip != layout.Mirror {
		for row := range slices.Chunk(grid, width) {
			slices.Reverse(row)
		}
	}
}

func suffix(name string) string { return strings.ToLower(filepath.Ext(name)) }
