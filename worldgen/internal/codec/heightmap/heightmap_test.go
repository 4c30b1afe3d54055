package heightmap

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/internal/text"
)

func ramp(width, height int) (*image.Gray16, []uint16) {
	picture := image.NewGray16(image.Rect(0, 0, width, height))
	var samples []uint16
	for y := range height {
		for x := range width {
			samples = append(samples, uint16(200*x+7*y))
			picture.SetGray16(x, y, color.Gray16{Y: samples[len(samples)-1]})
		}
	}
	return picture, samples
}

func encodePNG(t testing.TB, picture image.Image) []byte {
	t.Helper()
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func encodeRaw(order binary.AppendByteOrder, samples []uint16) (data []byte) {
	for _, sample := range samples {
		data = order.AppendUint16(data, sample)
	}
	return data
}

func TestOneRampInEveryFormat(t *testing.T) {
	picture, samples := ramp(257, 129)
	colour := image.NewRGBA64(picture.Rect)
	draw.Draw(colour, colour.Rect, picture, image.Point{}, draw.Src)
	size := [2]int{257, 129}
	for _, c := range []struct {
		name   string
		data   []byte
		layout Layout
	}{
		{"grey.png", encodePNG(t, picture), Layout{}},
		{"RGB.PNG", encodePNG(t, colour), Layout{}},
		{"default.r16", encodeRaw(binary.LittleEndian, samples), Layout{Size: size}},
		{"little.RAW", encodeRaw(binary.LittleEndian, samples), Layout{Size: size, ByteOrder: "little"}},
		{"big.raw", encodeRaw(binary.BigEndian, samples), Layout{Size: size, ByteOrder: "big"}},
	} {
		m, err := Decode(c.name, c.data, c.layout)
		if err != nil {
			t.Fatal(err)
		}
		if [2]int{m.Width, m.Height} != size || m.Top != math.MaxUint16 || m.Coloured || LooksSwapped(m) || !slices.Equal(m.Samples, samples) {
			t.Errorf("%s does not hold the ramp", c.name)
		}
	}
	if m, _ := Decode("big.raw", encodeRaw(binary.BigEndian, samples), Layout{Size: size}); !LooksSwapped(m) {
		t.Error("the wrong byte order went unnoticed")
	}
}

func TestEightBitPicturesGiveTheirRed(t *testing.T) {
	bounds := image.Rect(0, 0, 2, 2)
	seeThrough := color.NRGBA{R: 200, G: 10, B: 10, A: 3}
	for _, picture := range []draw.Image{image.NewNRGBA(bounds), image.NewPaletted(bounds, color.Palette{color.Black, seeThrough})} {
		picture.Set(1, 0, seeThrough)
		m, err := Decode("h.png", encodePNG(t, picture), Layout{})
		if err != nil || !slices.Equal(m.Samples, []uint16{0, 200, 0, 0}) || m.Top != 255 || m.Bits != 8 || !m.Coloured {
			t.Errorf("%T: got %+v, %v", picture, m, err)
		}
	}
}

// claiming returns a small PNG whose header gives another size.
func claiming(t testing.TB, width, height uint32) []byte {
	picture, _ := ramp(4, 4)
	data := encodePNG(t, picture)
	binary.BigEndian.PutUint32(data[16:], width)
	binary.BigEndian.PutUint32(data[20:], height)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return data
}

func TestRefusalsSayWhyAndAllocateLittle(t *testing.T) {
	for _, c := range []struct {
		name string
		data []byte
		size [2]int
		want string
	}{
		{"short.r16", make([]byte, 66000), [2]int{257, 129}, "expected 66306 bytes for 257 × 129 16-bit samples, but the file has 66000"},
		{"oblong.r16", make([]byte, 66306), [2]int{}, "set terrain.heightmap.size"},
		{"narrow.raw", make([]byte, 16), [2]int{4, 4}, "looks 8-bit"},
		{"empty.hgt", nil, [2]int{}, "at least 2 × 2"},
		{"huge.r16", make([]byte, 8), [2]int{math.MaxInt32, math.MaxInt32}, "past the limit"},
		{"huge.png", claiming(t, math.MaxUint32, math.MaxUint32), [2]int{}, "past the limit"},
		{"liar.png", claiming(t, 16000, 16000), [2]int{}, "cannot hold"},
		{"other.png", claiming(t, 4, 4), [2]int{5, 5}, "is 4 × 4, not 5 × 5"},
		{"cut.png", claiming(t, 4, 4)[:50], [2]int{}, "damaged"},
		{"stub.png", []byte(pngSignature), [2]int{}, "no header"},
		{"h.jpg", []byte("\xff\xd8\xff"), [2]int{}, "not a PNG"},
		{"stub.tif", []byte("II*\x00"), [2]int{}, "damaged"},
		{"lossy.exr", fixture(t, "lossy.exr"), [2]int{}, "export it with ZIP or PIZ"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Decode(c.name, c.data, Layout{Size: c.size})
		runtime.ReadMemStats(&after)
		if err == nil || !strings.HasPrefix(err.Error(), c.name) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
		if spent := after.TotalAlloc - before.TotalAlloc; spent > 1<<20 {
			t.Errorf("%s: allocated %d bytes", c.name, spent)
		}
	}
}

type summary struct {
	Width, Height, Bits, Voids int
	Min, Max, Sum              int64
}

func TestCorpus(t *testing.T) {
	data, err := os.ReadFile(testenv.Corpus(t, "expected-heightmaps.json"))
	if err != nil {
		t.Fatal(err)
	}
	var expected map[string]struct {
		summary
		Pixels []struct{ X, Y, Value int }
	}
	if err := json.Unmarshal(data, &expected); err != nil || len(expected) == 0 {
		t.Fatalf("no expected values: %v", err)
	}
	for name, want := range expected {
		m, err := Read(text.Disk, testenv.Corpus(t, name), Layout{})
		if err != nil {
			t.Fatal(err)
		}
		if got := summarize(m); got != want.summary || m.Coloured || m.Raw && (LooksSwapped(m) || LooksSigned(m)) {
			t.Errorf("%s: got %+v, want %+v, in grey and the right byte order", name, got, want.summary)
		}
		for _, p := range want.Pixels {
			if got := stored(m, m.Samples[p.Y*m.Width+p.X]); got != int64(p.Value) {
				t.Errorf("%s at (%d, %d): got %d, want %d", name, p.X, p.Y, got, p.Value)
			}
		}
	}
}

func stored(m *Map, sample uint16) int64 {
	if m.SRTM {
		return int64(sample) - SeaLevel
	}
	return int64(sample)
}

func summarize(m *Map) summary {
	s := summary{Width: m.Width, Height: m.Height, Bits: m.Bits, Min: math.MaxInt64}
	for _, sample := range m.Samples {
		if m.SRTM && sample == 0 {
			s.Voids++
			continue
		}
		value := stored(m, sample)
		s.Min, s.Max, s.Sum = min(s.Min, value), max(s.Max, value), s.Sum+value
	}
	return s
}

func FuzzDecode(f *testing.F) {
	picture, samples := ramp(4, 4)
	f.Add(encodePNG(f, picture), "h.png", 0, 0)
	f.Add(encodePNG(f, image.NewPaletted(picture.Rect, color.Palette{color.Black})), "h.png", 4, 4)
	f.Add(encodePNG(f, image.NewNRGBA(picture.Rect)), "h.png", 0, 0)
	f.Add(encodeRaw(binary.BigEndian, samples), "h.hgt", 0, 0)
	f.Add(encodeRaw(binary.LittleEndian, samples), "h.r16", 8, 2)
	f.Add(encodeRaw(binary.LittleEndian, samples), "h.r32", 4, 2)
	for _, name := range pictures(f) {
		f.Add(fixture(f, name), name, 0, 0)
	}
	f.Fuzz(func(t *testing.T, data []byte, name string, width, height int) {
		m, err := Decode(name, data, Layout{Size: [2]int{width, height}})
		if err == nil && (min(m.Width, m.Height) < 2 || len(m.Samples)+len(m.Floats) != m.Width*m.Height || m.Floats == nil && slices.Max(m.Samples) > m.Top) {
			t.Errorf("%d samples of up to %d for %d × %d", len(m.Samples), m.Top, m.Width, m.Height)
		}
	})
}
