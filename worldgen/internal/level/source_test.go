package level_test

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	lt "github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/worldgen"
)

func village() lt.Files {
	return lt.Level("instances: [{name: hut_a, file: hut.yaml, at: [10, 0, 30], yaw: 90, data_layers: [day]}]\n"+
		"actors: [{match: 'hut_a/loft/*', priority: 2}]", lt.Box("ground", 1)).
		With("hut.yaml", "level: {file: hut.gltf, up: z}\ninstances: [{name: loft, file: loft.gltf, at: [2, 0, 3], data_layers: [attic]}]\n"+
			"actors: [{match: 'loft/*', priority: 1, class: Bed}, {match: ground, class: Wrong}]").
		With("hut.gltf", lt.GLTF(lt.Box("door", 1))).
		With("loft.gltf", lt.GLTF(lt.Node{Name: "bed", Mesh: lt.Cube, At: lt.V(1, 0, 0), Tags: `"data_layers":["cosy"]`}))
}

func TestNestedInstances(t *testing.T) {
	w := village().Open(t)
	lt.Equal(t, "homes", lt.Homes(w), map[string]string{"ground": "0,0,0", "hut_a/door": "0,0,3", "hut_a/loft/bed": "0,0,3"})
	bed := lt.Actor(t, w, "hut_a/loft/bed")
	lt.Equal(t, "position", bed.Position, lt.V(10, 3, 33))
	lt.Equal(t, "rotation", bed.Rotation, geom.Yaw(geom.Radians(90)).Narrow())
	lt.Equal(t, "data layers", bed.Traits.DataLayers, []string{"attic", "cosy", "day"})
	lt.Equal(t, "inner rules apply", bed.Traits.Class, "Bed")
	lt.Equal(t, "outer rules win", bed.Traits.Priority, 2)
	lt.Equal(t, "inner rules stay inside", lt.Actor(t, w, "ground").Traits.Class, "")
	lt.Equal(t, "parent", w.Level.Containers[w.Level.Containers[bed.Container].Parent].Name, "hut_a")
	var files []string
	for _, file := range w.Files {
		files = append(files, filepath.Base(file))
	}
	lt.Equal(t, "files", files, []string{"world.yaml", "level.gltf", "hut.yaml", "hut.gltf", "loft.gltf"})
}

func TestAWorldIsTheSameInAnyFolder(t *testing.T) {
	a, b := village().Open(t), village().Open(t)
	lt.Equal(t, "level", a.Level, b.Level)
	lt.Equal(t, "fingerprint", a.Fingerprint(), b.Fingerprint())
}

func TestAMissingInstanceIsRefused(t *testing.T) {
	path := lt.Level("instances: [{name: hut, file: gone.glb}]", lt.Box("ground", 1)).Write(t)
	_, err := worldgen.Open(t.Context(), path, worldgen.Options{})
	if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), `instance "hut": cannot read`) {
		t.Errorf("got %v, want an error that names the instance", err)
	}
}

// doubling returns world files that each hold the next one several times.
func doubling(depth, copies int, leaf ...lt.Node) lt.Files {
	files := lt.Level("instances: [{name: a, file: 0.yaml}]").With("leaf.gltf", lt.GLTF(leaf...))
	for i := range depth {
		var instances []string
		for k := range copies {
			instances = append(instances, fmt.Sprintf("{name: i%d, file: %d.yaml}", k, i+1))
		}
		files[fmt.Sprint(i, ".yaml")] = "instances: [" + strings.Join(instances, ",") + "]"
	}
	return files.With(fmt.Sprint(depth, ".yaml"), "level: {file: leaf.gltf}")
}

func TestRefusals(t *testing.T) {
	crowd := lt.Node{Mesh: lt.Floor, Instances: make([]geom.Vec3, 1000)}
	for _, c := range []struct {
		name    string
		files   lt.Files
		phrases []string
	}{
		{"holds itself", lt.Level("instances: [{name: me, file: world.yaml}]"), []string{"world.yaml", `"me"`, "would hold itself"}},
		{"holds its holder", lt.Level("instances: [{name: a, file: a.yaml}]").With("a.yaml", "instances: [{name: back, file: world.yaml}]"), []string{"a.yaml", `"back"`, "would hold itself"}},
		{"too deep", doubling(40, 1), []string{"limit of 32"}},
		{"too many containers", doubling(30, 2), []string{"limit of 100000 containers"}},
		{"too many actors", doubling(4, 10, crowd), []string{"limit of 5000000 actors"}},
		{"too far", lt.Level("", lt.Box("Moon", 4e8)), []string{"level.gltf", `"Moon"`, "level.scale"}},
		{"a light too far", lt.Level("", lt.Node{Name: "Sun", Light: true, At: lt.V(0, 0, 1e11)}), []string{`"Sun"`, "limit"}},
		{"broken instance", lt.Level("instances: [{name: a, file: a.glb}]").With("a.glb", "glTF"), []string{"a.glb"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := c.files.Try(t)
			lt.Refused(t, err, c.phrases...)
		})
	}
}
