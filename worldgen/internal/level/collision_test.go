package level_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/components"
	lt "github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/worldgen"
)

const (
	khronosCollider = `"KHR_physics_rigid_bodies":{"collider":{"geometry":{"shape":0}}}`
	staticBody      = `"OMI_physics_body":{"motion":{"type":"static"}}`
)

func shapes(extension, shape string) string {
	return `"extensions":{"` + extension + `":{"shapes":[` + shape + `]}}`
}

func TestAShapeThatCannotBeReadIsAWarningThatSaysWhatIsMissing(t *testing.T) {
	for _, c := range []struct{ root, node, why string }{
		{shapes("OMI_physics_shape", `{"type":"","":{}}`), collider, "as Godot writes for a height map"},
		{shapes("KHR_implicit_shapes", `{"type":"torus","torus":{"size":2}}`), khronosCollider, `"torus"`},
		{shapes("KHR_implicit_shapes", `{"type":"plane"}`), khronosCollider, "plane without end"},
	} {
		ground := with(staticBody, empty("Ground", 0), lt.Box("Hill", 1), with(c.node, empty("Shape", 1)))
		w := lt.Level("", ground, with(c.node, empty("Other", 1))).Amended(c.root).Open(t)
		lt.Equal(t, "the look stands in", forms(t, w), map[string]string{"Ground/Hill": "look mesh"})
		if len(w.Warnings) != 1 || w.Warnings[0].Kind != "unread-shape" {
			t.Fatalf("got %v", w.Warnings)
		}
		for _, want := range []string{"level.gltf", "lacks the collider", `"Shape"`, "and 1 more", "no floor or wall", c.why} {
			if !strings.Contains(w.Warnings[0].Message, want) {
				t.Errorf("%q lacks %q", w.Warnings[0].Message, want)
			}
		}
	}
}

func TestATriggerOfAnUnknownShapeLacksNothing(t *testing.T) {
	area := with(`"OMI_physics_body":{"type":"trigger"}`, empty("Area", 0), with(collider, empty("Shape", 1)))
	w := lt.Level("", lt.Box("Floor", 1), area).Amended(shapes("OMI_physics_shape", `{"type":"torus"}`)).Open(t)
	lt.Equal(t, "warnings", lt.Warnings(w), nil)
}

func TestALookUnderAColliderIsNotSolid(t *testing.T) {
	for node, extension := range map[string]string{khronosCollider: "KHR_implicit_shapes", collider: "OMI_physics_shape"} {
		crown := with("", empty("Crown", 1), lt.Box("Canopy", 3), lt.Box("Nest-col", 4))
		files := lt.Level("", lt.Box("Floor", 1), with(node, empty("Tree", 1), crown))
		lt.Equal(t, extension, forms(t, files.Amended(shapes(extension, `{"type":"box"}`)).Open(t)), map[string]string{
			"Floor": "look mesh", "Tree": "box", "Tree/Crown/Canopy": "look", "Tree/Crown/Nest-col": "look mesh",
		})
	}
}

func TestAnalyzeAdvisesMarkedCollisionWhereMuchIsMarked(t *testing.T) {
	for _, c := range []struct {
		names, set string
		want       bool
	}{
		{"a-col b c d", "seed=1", true},
		{"UCX_a a b", "seed=1", true},
		{"a-col b c d e", "seed=1", false},
		{"a-col b-colonly", "seed=1", false},
		{"a b", "seed=1", false},
		{"a-col b", "level.collision=marked", false},
	} {
		var nodes []lt.Node
		for name := range strings.FieldsSeq(c.names) {
			nodes = append(nodes, lt.Box(name, 1))
		}
		text := lt.Level("", nodes...).Open(t, c.set).Analyze().String()
		lt.Equal(t, c.names, strings.Contains(text, "level.collision: marked"), c.want)
	}
}

func TestGodotsHintsFollowAnyCharacterThatGodotReplaces(t *testing.T) {
	want := map[string]string{
		"A.colonly": "mesh", "B.noimp": "", "C:convcol": "look hull", "D@colonly.001": "mesh", "E-colonly%2": "mesh",
		"F colonly": "look mesh", "G.colour": "look mesh",
	}
	var nodes []lt.Node
	for name := range want {
		nodes = append(nodes, lt.Box(name, 1))
	}
	lt.Equal(t, "forms", forms(t, lt.Level("", nodes...).Open(t)), want)
}

func TestGodotsVehicleIsABodyThatPhysicsMoves(t *testing.T) {
	truck := with("", empty("Truck_vehicle", 1), lt.Box("Front-wheel", 0))
	w := lt.Level("", lt.Box("Car-vehicle", 1), truck, lt.Box("Mill-wheel", 1)).Open(t)
	for name, want := range map[string]components.Kind{
		"Car-vehicle":               components.Physics,
		"Truck_vehicle":             components.Physics,
		"Truck_vehicle/Front-wheel": components.Dynamic,
		"Mill-wheel":                components.Static,
	} {
		lt.Equal(t, name, lt.Actor(t, w, name).Traits.Kind, want)
	}
}

func TestWarningsAboutAFileLeaveOutItsFolder(t *testing.T) {
	files := lt.Level("", lt.Node{Name: "a", Mesh: lt.TexturedCube}, with(collider, empty("Shape", 1))).
		Amended(shapes("OMI_physics_shape", `{"type":"torus"}`) + `,"images":[{"uri":"../art/gone.png"}],"scenes":[{"nodes":[0,1]},{}]`)
	path := files.Write(t)
	w := lt.Open(t, path, worldgen.Options{})
	for _, kind := range []string{"unread-shape", "missing-texture", "unused-scene"} {
		i := slices.IndexFunc(w.Warnings, func(warning components.Warning) bool { return warning.Kind == kind })
		if i < 0 || strings.Contains(w.Warnings[i].Message, filepath.Dir(filepath.Dir(path))) {
			t.Errorf("%s is absent from %v, or has the folder", kind, w.Warnings)
		}
	}
}
