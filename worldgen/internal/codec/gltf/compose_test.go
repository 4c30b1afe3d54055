package gltf

import (
	"os"
	"regexp"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/text"
)

func readKeep(t testing.TB) []byte {
	data, err := os.ReadFile("../../../../testdata/frozen/v2/level/keep.gltf")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// wantCopyable checks that whatever can be read can be copied, into a file whose meshes can be read.
func wantCopyable(t *testing.T, data []byte) {
	scene, err := Read("level.gltf", Options{From: text.Files{FS: fstest.MapFS{"level.gltf": {Data: data}}}})
	if err != nil {
		return
	}
	original, err := Reopen(scene)
	if err != nil {
		return // It claims more data than it may.
	}
	all := Excerpt{From: original, Rest: true}
	for place := range scene.Nodes {
		all.Picks = append(all.Picks, Pick{place, none, Whole, func(m *geom.Mesh) *geom.Mesh { return new(*m) }})
		for i := range scene.Nodes[place].Instances {
			all.Picks = append(all.Picks, Pick{place, i, Whole, nil})
		}
	}
	composer := NewComposer(Document{})
	composer.Carry(all)
	glb, _, err := composer.Finish()
	if err != nil {
		t.Fatal(err)
	}
	copied, err := DecodeIndexed("copy.glb", glb.Data, nil)
	for i := 0; err == nil && i < len(copied.r.meshes); i++ {
		_, err = copied.Mesh(i)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAWrongValueAnywhereDoesNotStopACopy(t *testing.T) {
	data := readKeep(t)
	for _, value := range []string{`\d+`, `"[^"]*"`, `\[[^\[\]{}]*\]`, `\{[^{}]*\}`} {
		for _, at := range regexp.MustCompile(`":(`+value+`)`).FindAllSubmatchIndex(data, -1) {
			for _, wrong := range []string{"1", "99", "-1", "null", `"x"`, "[]", "{}"} {
				wantCopyable(t, slices.Concat(data[:at[2]], []byte(wrong), data[at[3]:]))
			}
		}
	}
}

func FuzzCompose(f *testing.F) {
	f.Add(readKeep(f))
	f.Fuzz(wantCopyable)
}
