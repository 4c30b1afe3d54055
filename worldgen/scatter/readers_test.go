package scatter_test

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/scatter"
)

// These read each format as its engine would, and share no code with the writers.

// placement is an instance in the axes of the file that it came from.
type placement struct {
	transform geom.Affine
	ghost     bool
}

func vec(v []float64) geom.Vec3 { return geom.Vec3{X: v[0], Y: v[1], Z: v[2]} }

func compose(position, rotation []float64, scale geom.Vec3) geom.Affine {
	return geom.Compose(vec(position), geom.Quat{X: rotation[0], Y: rotation[1], Z: rotation[2], W: rotation[3]}, scale)
}

func read(t *testing.T, format scatter.Format, data []byte) []placement {
	t.Helper()
	switch format {
	case scatter.GLB:
		return readGLB(t, data)
	case scatter.Godot:
		return readScene(t, string(data))
	case scatter.Unreal:
		return readDataTable(t, data)
	default:
		return readCSV(t, data)
	}
}

func readCSV(t *testing.T, data []byte) (all []placement) {
	for _, row := range rows(t, data) {
		v := numbers(t, row[4:])
		all = append(all, placement{compose(v, v[3:], geom.Vec3{X: v[7], Y: v[7], Z: v[7]}), v[8] == 1})
	}
	return all
}

var transformText = regexp.MustCompile(strings.ReplaceAll(`^\(Rotation=\(X=#,Y=#,Z=#,W=#\),Translation=\(X=#,Y=#,Z=#\),Scale3D=\(X=#,Y=#,Z=#\)\)$`, "#", `([-.\d]+)`))

func readDataTable(t *testing.T, data []byte) (all []placement) {
	keys := map[string]bool{}
	for _, row := range rows(t, data) {
		match, key := transformText.FindStringSubmatch(row[5]), strings.ToLower(row[0])
		if match == nil || keys[key] {
			t.Fatalf("the row %q is malformed, or its name is taken", row)
		}
		keys[key] = true
		v := numbers(t, match[1:])
		all = append(all, placement{compose(v[4:], v, vec(v[7:])), row[6] == "True"})
	}
	return all
}

type glbDocument struct {
	Nodes []struct {
		Translation [3]float32 // As narrow as an engine's.
		Extras      struct{ Ghost bool }
		Extensions  struct {
			Instancing struct{ Attributes map[string]int } `json:"EXT_mesh_gpu_instancing"`
		}
	}
	Accessors   []struct{ BufferView int }
	BufferViews []struct{ ByteOffset, ByteLength int }
}

func readGLB(t *testing.T, data []byte) (all []placement) {
	end := 20 + binary.LittleEndian.Uint32(data[12:])
	var doc glbDocument
	if err := json.Unmarshal(data[20:end], &doc); err != nil {
		t.Fatal(err)
	}
	for _, node := range doc.Nodes {
		column := func(name string) []float64 {
			view := doc.BufferViews[doc.Accessors[node.Extensions.Instancing.Attributes[name]].BufferView]
			return floats(data[end+8:][view.ByteOffset:][:view.ByteLength])
		}
		parent := geom.Translation(geom.Widen(node.Translation))
		positions, rotations, scales := column("TRANSLATION"), column("ROTATION"), column("SCALE")
		for i := range len(positions) / 3 {
			all = append(all, placement{parent.Mul(compose(positions[3*i:], rotations[4*i:], vec(scales[3*i:]))), node.Extras.Ghost})
		}
	}
	return all
}

func floats(data []byte) (values []float64) {
	for word := range slices.Chunk(data, 4) {
		values = append(values, float64(math.Float32frombits(binary.LittleEndian.Uint32(word))))
	}
	return values
}

// find returns what the one group of a pattern matches.
func find(t *testing.T, text, pattern string) string {
	t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if match == nil {
		t.Fatalf("no %s in %.300s", pattern, text)
	}
	return match[1]
}

// arguments returns the numbers in the constructor that follows a key.
func arguments(t *testing.T, text, key string) []float64 {
	t.Helper()
	_, rest, found := strings.Cut(text, key+"(")
	if !found {
		t.Fatalf("no %s in %.300s", key, text)
	}
	return numbers(t, strings.Split(rest[:strings.IndexByte(rest, ')')], ", "))
}

// readScene also holds the file to Godot's rules: resources come before their users, and all before the nodes.
func readScene(t *testing.T, scene string) (all []placement) {
	resources, nodes := map[string]string{}, map[string]bool{}
	reference := regexp.MustCompile(`SubResource\("(\w+)"\)`)
	for _, section := range strings.Split(scene, "\n\n[")[1:] {
		for _, match := range reference.FindAllStringSubmatch(section, -1) {
			if resources[match[1]] == "" {
				t.Fatalf("%s is used before it is defined", match[1])
			}
		}
		if strings.HasPrefix(section, "sub_resource") {
			id := find(t, section, `^sub_resource type="\w+" id="(\w+)"\]`)
			if len(nodes) > 0 || resources[id] != "" {
				t.Fatalf("%s follows a node, or is defined twice", id)
			}
			resources[id] = section
			continue
		}
		path := find(t, section, `^node name="([^.:@/"%]+)"`)
		if len(nodes) == 0 {
			path = "."
		} else if parent := find(t, section, ` parent="([^"]+)"`); parent != "." {
			path = parent + "/" + path
			all = append(all, readMultiMesh(t, section, resources)...)
		}
		if parent, _, nested := strings.Cut(path, "/"); nodes[path] || nested && !nodes[parent] {
			t.Fatalf("%s is taken, or comes before its parent", path)
		}
		nodes[path] = true
	}
	return all
}

func readMultiMesh(t *testing.T, node string, resources map[string]string) (all []placement) {
	multimesh := resources[find(t, node, `multimesh = SubResource\("(\w+)"\)`)]
	buffer := arguments(t, multimesh, "PackedFloat32Array")
	if count := numbers(t, []string{find(t, multimesh, `instance_count = (\d+)`)})[0]; len(buffer) != 12*int(count) {
		t.Fatalf("%d numbers for %g instances", len(buffer), count)
	}
	parent := geom.Translation(geom.Widen(vec(arguments(t, node, "Transform3D")[9:]).Narrow()))
	for m := range slices.Chunk(buffer, 12) {
		column := func(i int) geom.Vec3 { return geom.Vec3{X: m[i], Y: m[4+i], Z: m[8+i]} }
		local := geom.Affine{X: column(0), Y: column(1), Z: column(2), Origin: column(3)}
		all = append(all, placement{parent.Mul(local), strings.Contains(node, `groups=["ghosts"]`)})
	}
	return all
}
