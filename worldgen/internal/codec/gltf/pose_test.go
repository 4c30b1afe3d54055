package gltf

import (
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/geom"
)

// withFloats returns a sketch whose accessor 1 holds some floats.
func withFloats(kind string, count int, floats []float32, changes string) []byte {
	return sketch(`"accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":3},{"bufferView":1,"componentType":5126,"type":%q,"count":%d}],
		"bufferViews":[{"buffer":0,"byteLength":36},{"buffer":0,"byteOffset":36,"byteLength":%d}],"buffers":[{"uri":%q}],%s`,
		kind, count, 4*len(floats), dataURI(floorCorners, floats), changes)
}

func TestKeysThatNeverChangeMoveNothing(t *testing.T) {
	for _, c := range []struct {
		name, path, interpolation string
		keys                      []float32
		moves                     bool
	}{
		{"still", "translation", "LINEAR", []float32{0, 4.1, 0, 0, 4.1, 0}, false},
		{"changing", "translation", "LINEAR", []float32{0, 4.1, 0, 0, 4.2, 0}, true},
		{"held elsewhere", "translation", "STEP", []float32{0, 9, 0, 0, 9, 0}, true},
		{"flat spline", "translation", "CUBICSPLINE", []float32{0, 0, 0, 0, 4.1, 0, 0, 0, 0}, false},
		{"bulging spline", "translation", "CUBICSPLINE", []float32{0, 0, 0, 0, 4.1, 0, 0, 1, 0}, true},
		{"its own scale", "scale", "LINEAR", []float32{2, 2, 2}, false},
		{"its own turn", "rotation", "LINEAR", []float32{0, -1, 0, 0}, false},
		{"another turn", "rotation", "LINEAR", []float32{0, 0, 0, 1}, true},
	} {
		kind, width := "VEC3", 3
		if c.path == "rotation" {
			kind, width = "VEC4", 4
		}
		scene := mustDecode(t, withFloats(kind, len(c.keys)/width, c.keys, `"nodes":[{"translation":[0,4.1,0],"rotation":[0,1,0,0],"scale":[2,2,2],"children":[1]},{"mesh":0}],
			"animations":[{"channels":[{"sampler":0,"target":{"node":0,"path":"`+c.path+`"}}],"samplers":[{"output":1,"interpolation":"`+c.interpolation+`"}]}]`), nil)
		// The keys have no times, so a clip that would move the node is one that cannot be played.
		if got := len(scene.Warnings) == 1 && scene.Warnings[0].Kind == UnplayedClip; got != c.moves || scene.Nodes[1].Moves {
			t.Errorf("%s: moves is %v", c.name, got)
		}
	}
}

func TestASkinnedMeshFollowsItsJointAndNotItsNode(t *testing.T) {
	inverse := []float32{0: 1, 5: 1, 10: 1, 13: -2, 15: 1}
	scene := mustDecode(t, withFloats("MAT4", 1, inverse, `"scenes":[{"nodes":[0,1]}],"skins":[{"joints":[1],"inverseBindMatrices":1}],
		"nodes":[{"mesh":0,"skin":0,"translation":[100,0,0]},{"translation":[0,5,0]}]`), nil)
	if got := scene.Nodes[0].Look().Transform; apart(got, geom.Translation(geom.Vec3{Z: 3})) > 0 {
		t.Errorf("got %v", got)
	}
}

func TestANodesWeightsOverruleItsMeshes(t *testing.T) {
	scene := mustDecode(t, withFloats("VEC3", 3, []float32{0, 4, 0, 0, 4, 0, 0, 4, 0}, `"scenes":[{"nodes":[0,1]}],"nodes":[{"mesh":0},{"mesh":0,"weights":[0.25]}],
		"meshes":[{"weights":[0.5],"primitives":[{"attributes":{"POSITION":0},"targets":[{"POSITION":1}]}]}]`), nil)
	for i, want := range []float64{2, 1} {
		if got := scene.Nodes[i].Look().Mesh.Bounds(identity).Min.Z; got != want {
			t.Errorf("node %d is at %g, want %g", i, got, want)
		}
	}
}

func TestALightsRangeFollowsTheScale(t *testing.T) {
	scene, err := Decode("a", sketch(`"nodes":[{"extensions":{"KHR_lights_punctual":{"light":0}}}],
		"extensions":{"KHR_lights_punctual":{"lights":[{"type":"point","range":500}]}}`), nil, Options{Scale: 0.01})
	if err != nil || string(scene.Nodes[0].Light) != `{"range":5,"type":"point"}` {
		t.Errorf("got %v and %+v", err, scene)
	}
}

func TestMinVersionIsChecked(t *testing.T) {
	mustDecode(t, sketch(`"asset":{"version":"2.1","minVersion":"2.0"}`), nil)
	if _, err := Decode("a", sketch(`"asset":{"version":"2.1","minVersion":"2.1"}`), nil, Options{}); err == nil || !strings.Contains(err.Error(), "minVersion") {
		t.Errorf("got %v", err)
	}
}

func TestOtherScenesAreWarnedOf(t *testing.T) {
	if got := mustDecode(t, sketch(`"scenes":[{"nodes":[0]},{"nodes":[]}]`), nil).Warnings; len(got) != 1 || got[0].Kind != UnusedScene {
		t.Errorf("got %v", got)
	}
}
