package heightmap

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The files in testdata were written by OpenImageIO 2.4 and libtiff's tiffcp, from the heights of slope.

func slope(x, y int) int {
	if y < 9 {
		return 0 // A plain, for the codes of runs.
	}
	return x*x/2 + 9*y + x*y%7
}

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// pictures names the files that hold the slope.
func pictures(t testing.TB) (names []string) {
	t.Helper()
	entries, err := os.ReadDir("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if !entry.IsDir() && entry.Name() != "wide.exr" && entry.Name() != "lossy.exr" {
			names = append(names, entry.Name())
		}
	}
	return names
}

func TestTIFFAndOpenEXRGiveWhatWasWritten(t *testing.T) {
	for _, name := range pictures(t) {
		m, err := Decode(name, fixture(t, name), Layout{})
		if err != nil || m.Width != 37 || m.Height != 45 || m.Coloured {
			t.Errorf("%s: got %v, or the wrong size or colour", name, err)
			continue
		}
		for i := range 37 * 45 {
			var got float32
			want := float32(slope(i%37, i/37))
			switch name {
			case "unsigned.tif":
				got = float32(m.Samples[i])
			case "signed.tif":
				got, want = m.Floats[i], want-300
			default:
				got, want = m.Floats[i], (want-300)/4
			}
			if got != want {
				t.Errorf("%s at (%d, %d): got %g, want %g", name, i%37, i/37, got, want)
				break
			}
		}
	}
}

func TestAnyColourOfAGreyPictureIsItsGrey(t *testing.T) {
	for _, name := range []string{"float-rgb.tif", "float-planar.tif", "unsigned.tif", "float-zip.exr"} {
		red, _ := Decode(name, fixture(t, name), Layout{})
		if blue, err := Decode(name, fixture(t, name), Layout{Channel: 2}); err != nil || !slices.Equal(blue.Floats, red.Floats) || !slices.Equal(blue.Samples, red.Samples) {
			t.Errorf("%s: got %v, or other values", name, err)
		}
		if _, err := Decode(name, fixture(t, name), Layout{Channel: 3}); err == nil {
			t.Errorf("%s has an alpha", name)
		}
	}
}

// PIZ changes its wavelet for a block of more than 16,384 different words.
func TestPIZWithManyValues(t *testing.T) {
	m, err := Decode("wide.exr", fixture(t, "wide.exr"), Layout{})
	if err != nil || len(m.Floats) != 601*32 {
		t.Fatal(err)
	}
	for i, got := range m.Floats {
		if want := math.Float32frombits(0x43000000 + 3*uint32(i)); got != want {
			t.Fatalf("sample %d: got %g, want %g", i, got, want)
		}
	}
}

func TestAPictureCutShortIsRefusedOrWhole(t *testing.T) {
	for _, name := range pictures(t) {
		data := fixture(t, name)
		whole, _ := Decode(name, data, Layout{})
		for length := 0; length < len(data); length += 97 {
			m, err := Decode(name, data[:length], Layout{})
			if err == nil && (!slices.Equal(m.Floats, whole.Floats) || !slices.Equal(m.Samples, whole.Samples)) {
				t.Errorf("%s, cut to %d bytes, gives other heights and no error", name, length)
			} else if err != nil && !strings.Contains(err.Error(), "; ") {
				t.Errorf("%s, cut to %d bytes: %q names no fix", name, length, err)
			}
		}
	}
}

// plainTIFF returns 2 × 2 floats, with more fields of type, count and value.
func plainTIFF(heights [4]float32, more ...[4]uint32) []byte {
	fields := append([][4]uint32{{256, 4, 1, 2}, {257, 4, 1, 2}, {258, 4, 1, 32}, {273, 4, 1, 8}, {279, 4, 1, 16}, {339, 4, 1, 3}}, more...)
	data, _ := binary.Append([]byte("II*\x00\x18\x00\x00\x00"), binary.LittleEndian, heights)
	data = binary.LittleEndian.AppendUint16(data, uint16(len(fields)))
	for _, f := range fields {
		data, _ = binary.Append(data, binary.LittleEndian, []uint32{f[0] | f[1]<<16, f[2], f[3]})
	}
	return data
}

func TestGDALsNoDataIsAVoid(t *testing.T) {
	m, err := Decode("h.tif", plainTIFF([4]float32{1, -99, 3, 4}, [4]uint32{42113, 2, 4, binary.LittleEndian.Uint32([]byte("-99\x00"))}), Layout{})
	if err != nil || m.Floats[0] != 1 || !math.IsNaN(float64(m.Floats[1])) {
		t.Errorf("got %v and %v", m, err)
	}
}

func TestAPictureThatCannotBeReadSaysWhy(t *testing.T) {
	exr := fixture(t, "float-none.exr")
	huge := slices.Clone(exr)
	window := huge[bytes.Index(huge, []byte("dataWindow"))+len("dataWindow\x00box2i\x00size"):]
	binary.LittleEndian.PutUint64(window[8:], 16000|16000<<32)
	for want, data := range map[string][]byte{
		"number 7, is not read":    plainTIFF([4]float32{}, [4]uint32{259, 4, 1, 7}),
		"24-bit samples":           plainTIFF([4]float32{}, [4]uint32{258, 4, 1, 24}),
		"with black lowest":        plainTIFF([4]float32{}, [4]uint32{262, 4, 1, 0}),
		"that the TIFF claims":     plainTIFF([4]float32{}, [4]uint32{256, 4, 1, 16000}, [4]uint32{257, 4, 1, 16000}),
		"the OpenEXR file claims":  huge,
		"deep or has several part": slices.Concat(exr[:5], []byte{0x10}, exr[6:]),
		"none is Y or R or Z":      bytes.Replace(fixture(t, "mixed-piz.exr"), []byte("R\x00\x01"), []byte("U\x00\x01"), 1),
	} {
		if _, err := Decode("h", data, Layout{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
