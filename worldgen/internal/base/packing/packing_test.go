package packing

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/geom"
)

// walk returns points that wander over a grid, as floats. Each comes so many times.
func walk(points, times int) (data []byte) {
	random := rand.New(rand.NewPCG(1, 2))
	var at [3]int
	for range points {
		for axis := range at {
			at[axis] += random.IntN(5) - 2
		}
		for range times {
			for _, step := range at {
				data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(step)/7.3))
			}
		}
	}
	return data
}

func TestAFileComesBackToTheByte(t *testing.T) {
	for _, numbers := range [][]byte{nil, walk(3, 1), walk(900, 1), walk(300, 4)} {
		text := base64.StdEncoding.AppendEncode(nil, numbers)
		file := bytes.Join([][]byte{[]byte("head"), numbers, numbers, text, []byte("tail")}, nil)
		for _, size := range []int{1, 2, 4} {
			for _, columns := range []int{1, 3, 7, 6} {
				packed := Pack(file,
					Array{Offset: 4, Length: len(numbers), Columns: columns, Size: size},
					Array{Offset: 4 + len(numbers), Length: len(numbers), Columns: columns, Size: size},
					Array{Offset: 4 + 2*len(numbers), Length: len(text), Columns: columns, Size: size, Base64: true})
				if got, err := Unpack(packed, int64(len(file))); err != nil || !bytes.Equal(got, file) {
					t.Errorf("%d bytes in %d columns of %d do not come back: %v", len(numbers), columns, size, err)
				}
				if _, err := Unpack(packed, int64(len(file))-1); err == nil {
					t.Error("a file past the limit was unpacked")
				}
			}
		}
	}
}

func TestNumbersThatWereQuantizedPackSmallerThanByGzipAlone(t *testing.T) {
	data := walk(20_000, 1)
	arranged, plain := len(Pack(data, Array{Length: len(data), Columns: 3, Size: 4})), len(Pack(data))
	if 2*arranged > plain {
		t.Errorf("they take %d bytes, and %d with gzip alone", arranged, plain)
	}
}

func TestPointsThatWereOnlyMovedCostAlmostNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	transform := geom.Compose(geom.Vec3{X: 7, Y: -3}, geom.Yaw(1), geom.Vec3{X: 2, Y: 1, Z: 1})
	var own, placed []byte
	for range 1000 {
		point := geom.Vec3{X: random.Float64(), Y: random.Float64(), Z: random.Float64()}.Narrow()
		own, _ = binary.Append(own, binary.LittleEndian, point)
		placed, _ = binary.Append(placed, binary.LittleEndian, transform.Point(geom.Widen(point)).Narrow())
	}
	placed[12*5]++ // As a point that a cut made would be.
	first := Array{Length: len(own), Columns: 3, Size: 4}
	second := Array{Offset: len(own), Length: len(placed), Columns: 3, Size: 4, MovedBy: &transform}
	file := slices.Concat(own, placed)
	packed := Pack(file, first, second)
	if got, err := Unpack(packed, int64(len(file))); err != nil || !bytes.Equal(got, file) {
		t.Errorf("it does not come back: %v", err)
	}
	if once := len(Pack(own, first)); len(packed) > once+once/20 {
		t.Errorf("they take %d bytes once, and %d twice", once, len(packed))
	}
}

// FuzzUnpack compresses what it mutates, so as to reach the segments.
func FuzzUnpack(f *testing.F) {
	data := walk(300, 4)
	stream, err := gzip.NewReader(bytes.NewReader(Pack(data, Array{Length: len(data), Columns: 3, Size: 4})))
	if err != nil {
		f.Fatal(err)
	}
	segments, _ := io.ReadAll(stream)
	for end := len(segments); end > 0; end -= 97 {
		f.Add(segments[:end])
	}
	f.Fuzz(func(t *testing.T, segments []byte) {
		const limit = 1 << 16
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, _ = w.Write(segments)
		_ = w.Close()
		if file, _ := Unpack(packed.Bytes(), limit); len(file) > limit {
			t.Errorf("it gave %d bytes", len(file))
		}
	})
}

func TestJSONComesBackToTheByte(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	file := []byte(`["é", 0.10000000000000000, 1.2345678901234567e-9, -0.0000000000000000, 12345678901234567890123, "1.2.3.4.5.6.7.8.9"`)
	for range 300 {
		number := random.NormFloat64()
		file = fmt.Appendf(file, ",%v,%[1]v,%v", number, float64(float32(number)))
	}
	packed := Pack(file, Array{Length: len(file), JSON: true})
	if got, err := Unpack(packed, int64(len(file))); err != nil || !bytes.Equal(got, file) {
		t.Errorf("it does not come back: %v", err)
	}
	if plain := Pack(file); len(packed) >= len(plain) {
		t.Errorf("it packs to %d bytes, and to %d as mere text", len(packed), len(plain))
	}
}
