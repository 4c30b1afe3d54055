package draco

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func unlimited(int64) error { return nil }

var errOverBudget = errors.New("over budget")

func budget(left int64) func(int64) error {
	return func(bytes int64) error {
		left -= bytes
		if left < 0 {
			return errOverBudget
		}
		return nil
	}
}

type sample struct {
	path string // Without .drc.
	data []byte
}

func streams(t testing.TB, dir string) (all []sample) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(dir, "*.drc"))
	if len(paths) == 0 {
		t.Fatalf("%s has no streams", dir)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		check(t, err)
		all = append(all, sample{strings.TrimSuffix(path, ".drc"), data})
	}
	return all
}

// checkDigests requires every index and every bit of every attribute to be what draco3d decoded.
func checkDigests(t *testing.T, dir string) {
	t.Helper()
	for _, s := range streams(t, dir) {
		mesh, err := Decode(s.data, unlimited)
		if err != nil {
			t.Errorf("%s: %v", filepath.Base(s.path), err)
			continue
		}
		hash := sha256.New()
		check(t, binary.Write(hash, littleEndian, mesh.Indices))
		slices.SortFunc(mesh.Attributes, func(a, b Attribute) int { return a.ID - b.ID })
		for _, a := range mesh.Attributes {
			hash.Write(a.Data)
		}
		want, err := os.ReadFile(s.path + ".sha256")
		check(t, err)
		if fmt.Sprintf("%x", hash.Sum(nil)) != strings.TrimSpace(string(want)) {
			t.Errorf("%s differs from what draco3d decodes", filepath.Base(s.path))
		}
	}
}

func TestKeptStreams(t *testing.T) { checkDigests(t, "testdata") }

const sequentialHeader, edgebreakerHeader = "DRACO\x02\x02\x01\x00\x00\x00", "DRACO\x02\x02\x01\x01\x00\x00"

// The encoder in draco3d has no switch for stepped indices, nor for integers that are not entropy-coded.
func TestSteppedIndicesAndPlainIntegers(t *testing.T) {
	mesh, err := Decode([]byte(sequentialHeader+"\x01\x03\x00"+
		"\x00\x04\x0b\x01\x40\x01\x00\xdc\x00"+ // Every value has three bits: +2, -1, -1.
		"\x01\x01\x04\x01\x01\x00\x07\x01"+ // Attribute 7 is one int8.
		"\xfe\x00\x01\x01\x04\x05"), unlimited)
	check(t, err)
	if a := mesh.Attributes[0]; !slices.Equal(mesh.Indices, []uint32{2, 1, 0}) || a.ID != 7 || string(a.Data) != "\xff\x02\xfd" {
		t.Errorf("got %+v", mesh)
	}
}

func TestErrorsSayWhatIsWrong(t *testing.T) {
	for data, want := range map[string]string{
		"glTF\x02\x00\x00\x00":                                                            "does not start with DRACO",
		"DRACO\x02\x01\x01\x01\x00\x00":                                                   "version 2.1",
		"DRACO\x02\x03\x00\x01\x00\x00":                                                   "point cloud",
		sequentialHeader + "\x01\x03\x01\x00\x01":                                         "at byte 16 of 16: it ends early",
		sequentialHeader + "\x01\x03\x01\x00\x01\x03":                                     "index 3 is out of range",
		sequentialHeader + "\xff\xff\xff\xff\x0f":                                         "over the limit",
		edgebreakerHeader + "\x00\x03\x01\x00\x01\x00\x00\x01\x00\x80\x01\x00":            "triangles do not fit together",
		sequentialHeader + "\x00\x01\x01\x01\x01\x01\x01\x03\x00\x00\x01\x06\x01\x00\x00": "scrambles integer normals",
	} {
		if _, err := Decode([]byte(data), unlimited); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", data, err, want)
		}
	}
}

func TestCountsAreClaimedBeforeTheyAreAllocated(t *testing.T) {
	const many = "\x80\x80\x80\x20"
	for _, data := range []string{
		sequentialHeader + many + "\x03\x00",
		sequentialHeader + "\x00" + many + "\x01\x01\x01\x00\x09\x03\x00\x00\x02\x00\x01\x01",
		edgebreakerHeader + "\x00" + many + many + "\x00" + many + "\x00\x00\x00\x80\x01\x00",
		edgebreakerHeader + "\x00" + many + many + "\x00" + many + "\x00" + many,
		edgebreakerHeader + "\x02" + many + many + "\x00" + many + "\x00\x00\x80\x01\x00" + many,
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Decode([]byte(data), budget(1<<20))
		runtime.ReadMemStats(&after)
		if spent := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, errOverBudget) || spent > 1<<20 {
			t.Errorf("%q: got %v after %d bytes", data, err, spent)
		}
	}
}

func TestAnyClaimMayBeRefused(t *testing.T) {
	for _, s := range streams(t, "testdata") {
		for allowed := 0; ; allowed++ {
			asked := 0
			_, err := Decode(s.data, func(int64) error {
				asked++
				if asked > allowed {
					return errOverBudget
				}
				return nil
			})
			if asked <= allowed {
				break
			}
			if !errors.Is(err, errOverBudget) {
				t.Fatalf("%s, claim %d: got %v", s.path, allowed, err)
			}
		}
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	for _, s := range streams(t, "testdata") {
		for length := range s.data {
			if _, err := Decode(s.data[:length], unlimited); err == nil {
				t.Errorf("%s: no error for the first %d bytes", s.path, length)
			}
		}
	}
}

// checkSound requires an error, or a mesh that is safe to use.
func checkSound(t *testing.T, data []byte) {
	mesh, err := Decode(data, budget(4<<20))
	if err != nil {
		return
	}
	if len(mesh.Indices)%3 != 0 || len(mesh.Indices) > 0 && int(slices.Max(mesh.Indices)) >= mesh.Points {
		t.Fatalf("the indices do not fit %d points", mesh.Points)
	}
	for _, a := range mesh.Attributes {
		if len(a.Data) != mesh.Points*a.Width*a.Type.Size() {
			t.Fatalf("attribute %d has %d bytes for %d points", a.ID, len(a.Data), mesh.Points)
		}
	}
}

func TestAnyByteMayBeWrong(t *testing.T) {
	for _, s := range streams(t, "testdata") {
		for i, right := range s.data {
			for _, wrong := range []byte{0, 0xff, right + 1, right ^ 0x10} {
				s.data[i] = wrong
				checkSound(t, s.data)
			}
			s.data[i] = right
		}
	}
}

func TestWholeRootIsExactWhereFloatsAreNot(t *testing.T) {
	for _, root := range []uint64{1, 2, 1<<26 + 1, 1<<31 + 12345, math.MaxUint32} {
		for n, want := range map[uint64]uint64{root*root - 1: root - 1, root * root: root, root*root + 2*root: root} {
			if got := wholeRoot(n); got != int64(want) {
				t.Errorf("wholeRoot(%d) is %d, want %d", n, got, want)
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, s := range streams(f, "testdata") {
		f.Add(s.data)
	}
	f.Fuzz(checkSound)
}
