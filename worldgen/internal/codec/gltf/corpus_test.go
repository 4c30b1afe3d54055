package gltf

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/atomicfile"
	"github.com/staffa-sim/staffa/internal/testkit/gltfcheck"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

type expectation struct {
	Instances, Triangles int
	Min, Max             *geom.Vec3 // Y up.
}

func expectations(t *testing.T) map[string]expectation {
	t.Helper()
	data, err := os.ReadFile(testenv.Corpus(t, "expected.json"))
	if err != nil {
		t.Fatal(err)
	}
	var all map[string]expectation
	if err := json.Unmarshal(data, &all); err != nil {
		t.Fatal(err)
	}
	return all
}

func placements(scene *Scene) (all []geom.Placement) {
	for _, n := range scene.Nodes {
		for _, instance := range n.Instances {
			all = append(all, geom.Placement{Mesh: n.Mesh, Transform: instance})
		}
		if n.Mesh != nil && n.Instances == nil {
			all = append(all, geom.Placement{Mesh: n.Mesh, Transform: n.Transform})
		}
	}
	return all
}

func measure(scene *Scene) (triangles int, bounds geom.Box) {
	bounds = geom.EmptyBox()
	for _, p := range placements(scene) {
		triangles, bounds = triangles+p.Mesh.Triangles(), bounds.Union(p.Mesh.Bounds(p.Transform))
	}
	return triangles, bounds
}

func (want expectation) checkGeometry(t *testing.T, scene *Scene) {
	t.Helper()
	triangles, bounds := measure(scene)
	if triangles != want.Triangles {
		t.Errorf("got %d triangles, want %d", triangles, want.Triangles)
	}
	if want.Min == nil {
		return
	}
	box := geom.EmptyBox().Extend(toZUp(*want.Min)).Extend(toZUp(*want.Max))
	if off := bounds.Min.Sub(box.Min).Length() + bounds.Max.Sub(box.Max).Length(); off > 1e-6*box.Size().Length() {
		t.Errorf("got bounds %v, want %v", bounds, box)
	}
}

func TestCorpus(t *testing.T) {
	for name, want := range expectations(t) {
		t.Run(name, func(t *testing.T) {
			scene, err := Read(testenv.Corpus(t, name), Options{})
			if err != nil {
				t.Fatal(err)
			}
			if got := len(placements(scene)); got != want.Instances {
				t.Errorf("got %d instances, want %d", got, want.Instances)
			}
			want.checkGeometry(t, scene)
		})
	}
}

func documentOf(scene *Scene) Document {
	doc := Document{Copyright: scene.Copyright}
	for _, n := range scene.Nodes {
		doc.Nodes = append(doc.Nodes, Object{Name: n.Name, Transform: n.Transform, Mesh: n.Mesh, Instances: n.Instances, Light: n.Light, Extras: n.Extras})
	}
	return doc
}

func TestCorpusIsWrittenBackValid(t *testing.T) {
	var paths []string
	for name, want := range expectations(t) {
		scene, err := Read(testenv.Corpus(t, name), Options{})
		if err != nil {
			t.Fatal(err)
		}
		path, back := writeAndRead(t, documentOf(scene))
		want.checkGeometry(t, back)
		paths = append(paths, path)
	}
	gltfcheck.Validate(t, paths...)
}

func writeAndRead(t *testing.T, doc Document) (string, *Scene) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "out.glb")
	if err := atomicfile.Write(path, func(w io.Writer) error { return Write(w, doc) }); err != nil {
		t.Fatal(err)
	}
	scene, err := Read(path, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return path, scene
}
