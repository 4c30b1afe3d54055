package heightmap

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/samples"
)

// rawFormats gives the format that each ending stands for.
var rawFormats = map[string]string{".r16": "u16", ".raw": "u16", ".r32": "f32", ".hgt": "s16"}

func isRaw(name string) bool { return rawFormats[suffix(name)] != "" }

func (l Layout) format(name string) string { return cmp.Or(l.Format, rawFormats[suffix(name)]) }

func sampleBytes(format string) int {
	if format == "f32" {
		return 4
	}
	return 2
}

func decodeRaw(name string, data []byte, layout Layout) (*Map, error) {
	format, hgt := layout.format(name), suffix(name) == ".hgt"
	width, height, err := rawSize(len(data), sampleBytes(format), layout.Size)
	if err != nil {
		return nil, err
	}
	m := &Map{Width: width, Height: height, Bits: 8 * sampleBytes(format), Raw: true, Signed: format == "s16"}
	m.SRTM = hgt && m.Signed
	if m.SRTM {
		m.Georeference = &samples.Georeference{Scale: 1, Spacing: new(tileSpacing(name, width, height))}
	}
	var order binary.ByteOrder = binary.LittleEndian
	if layout.ByteOrder == "big" || layout.ByteOrder == "" && hgt {
		order = binary.BigEndian
	}
	if format == "f32" {
		m.Floats, m.Top = make([]float32, width*height), 1
		_, err = binary.Decode(data, order, m.Floats)
		return m, err
	}
	m.Samples, m.Top = make([]uint16, width*height), math.MaxUint16
	_, err = binary.Decode(data, order, m.Samples)
	if m.Signed {
		for i := range m.Samples {
			m.Samples[i] += SeaLevel
		}
	}
	return m, err
}

// tileName finds the latitude of an SRTM tile's southern edge, as in N44E033.
var tileName = regexp.MustCompile(`(?i)([NS])([0-8]\d)[EW]\d{3}`)

// tileSpacing returns the metres between the samples of an SRTM tile, which is one degree each way.
// It is zero if the name does not say where the tile is.
func tileSpacing(name string, width, height int) geom.Vec2 {
	parts := tileName.FindStringSubmatch(filepath.Base(name))
	if parts == nil {
		return geom.Vec2{}
	}
	south, _ := strconv.Atoi(parts[2]) // It has matched a pattern.
	if strings.EqualFold(parts[1], "S") {
		south = -south
	}
	step := geom.Vec2{X: 1 / float64(width-1), Y: 1 / float64(height-1)}
	return samples.DegreesToMetres(step, float64(south)+0.5)
}

func nearestSide(length, each int) int { return int(math.Round(math.Sqrt(float64(length / each)))) }

// rawSize returns the sides of a file of that length, with each bytes to a sample.
func rawSize(length, each int, size [2]int) (width, height int, err error) {
	other, otherFix := 4, "it looks 32-bit, so set terrain.heightmap.format to f32"
	if each == 4 {
		other, otherFix = 2, "it looks 16-bit, so set terrain.heightmap.format to u16 or s16"
	}
	if size == [2]int{} {
		side := nearestSide(length, each)
		if want := each * side * side; want != length {
			fix := "set terrain.heightmap.size to [width, height]"
			if fit := nearestSide(length, other); other*fit*fit == length {
				fix = otherFix + ", or else " + fix
			}
			return 0, 0, fmt.Errorf("the file has %d bytes, but the nearest square, %d × %d %d-bit samples, has %d; %s", length, side, side, 8*each, want, fix)
		}
		size = [2]int{side, side}
	}
	width, height = size[0], size[1]
	if err := samples.CheckSize(int64(width), int64(height)); err != nil {
		return 0, 0, err
	}
	if want := each * width * height; length != want {
		fix := "check terrain.heightmap.size"
		switch length {
		case width * height:
			fix = "it looks 8-bit, so export it again at 16 bits"
		case other * width * height:
			fix = otherFix
		}
		return 0, 0, fmt.Errorf("expected %d bytes for %d × %d %d-bit samples, but the file has %d; %s", want, width, height, 8*each, length, fix)
	}
	return width, height, nil
}
