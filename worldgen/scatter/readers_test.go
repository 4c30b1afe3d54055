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
	tint      geom.Vec3
}

var white = geom.Vec3{X: 1, Y: 1, Z: 1}

func vec(v []float64) geom.Vec3 { return geom.Vec3{X: v[0], Y: v[1], Z: v[2]} }

func compose(position, rotation []float64, scale geom.Vec3) geom.Affine {
	return geom.Compose(vec(position), geom.Quat{X: rotation[0], Y: rotation[1], Z: rotation[2], W: rotation[3]}, scale)
}

func read(t *testing.T, format scatter.Format, data []byte) []placement {
	t.Helper()
	switch format {
	case scatter.GLB, scatter.GLBNodes:
		return readGLB(t, data)
	case scatter.Godot:
		return readScene(t, string(data))
	case scatter.Unreal:
		return readDataTable(t, data)
	case scatter.Unity:
		return readTable(t, data, geom.Vec3{Y: 1})
	default:
		return readCSV(t, data)
	}
}

func readCSV(t *testing.T, data []byte) []placement { return readTable(t, data, geom.Vec3{Z: 1}) }

func readTable(t *testing.T, data []byte, up geom.Vec3) (all []placement) {
	header, _, _ := strings.Cut(string(data), "\n")
	columns := strings.Split(header, ",")[4:]
	for _, row := range rows(t, data) {
		v := numbers(t, row[4:])
		optional := func(name string) float64 {
			if i := slices.Index(columns, name); i >= 0 {
				return v[i]
			}
			return 1
		}
		tint := geom.Vec3{X: optional("tint_r"), Y: optional("tint_g"), Z: optional("tint_b")}
		scale := white.Add(up.Scale(optional("stretch") - 1)).Scale(v[7])
		all = append(all, placement{compose(v, v[3:], scale), v[8] == 1, tint})
	}
	return all
}

var transformText = regexp.MustCompile(strings.ReplaceAll(`^\(Rotation=\(X=#,Y=#,Z=#,W=#\),Translation=\(X=#,Y=#,Z=#\),Scale3D=\(X=#,Y=#,Z=#\)\)$`, "#", `([-.\d]+)`))

var colourText = regexp.MustCompile(`^\(R=([.\d]+),G=([.\d]+),B=([.\d]+),A=1\)$`)

func readDataTable(t *testing.T, data []byte) (all []placement) {
	keys := map[string]bool{}
	for _, row := range rows(t, data) {
		match, key := transformText.FindStringSubmatch(row[5]), strings.ToLower(row[0])
		if match == nil || keys[key] {
			t.Fatalf("the row %q is malformed, or its name is taken", row)
		}
		keys[key] = true
		v := numbers(t, match[1:])
		tint := white
		if len(row) > 7 {
			tint = vec(numbers(t, colourText.FindStringSubmatch(row[7])[1:]))
		}
		all = append(all, placement{compose(v[4:], v, vec(v[7:])), row[6] == "True", tint})
	}
	return all
}

type glbDocument struct {
	Nodes []struct {
		Translation     [3]float64
		Rotation, Scale []float64
		Extras          struct {
			Ghost bool
			Tint  []float64
		}
		Extensions struct {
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
		attributes := node.Extensions.Instancing.Attributes
		if attributes == nil {
			transform := compose(node.Translation[:], append(node.Rotation, 0, 0, 0, 1), vec(append(node.Scale, 1, 1, 1)))
			all = append(all, placement{transform, node.Extras.Ghost, vec(append(node.Extras.Tint, 1, 1, 1))})
			continue
		}
		parent := geom.Translation(geom.Widen(vec(node.Translation[:]).Narrow())) // As narrow as an engine's.
		positions, rotations, scales := column("TRANSLATION"), column("ROTATION"), column("SCALE")
		tints := slices.Repeat([]float64{1}, len(positions))
		if _, tinted := attributes["_COLOR_0"]; tinted {
			tints = column("_COLOR_0")
		}
		for i := range len(positions) / 3 {
			all = append(all, placement{parent.Mul(compose(positions[3*i:], rotations[4*i:], vec(scales[3*i:]))), node.Extras.Ghost, vec(tints[3*i:])})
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
	resources, nodes := map[string]string{}, map[string]geom.Affine{}
	reference := regexp.MustCompile(`(?:Sub|Ext)Resource\("(\w+)"\)`)
	for _, section := range strings.Split(scene, "\n\n[")[1:] {
		for _, match := range reference.FindAllStringSubmatch(section, -1) {
			if resources[match[1]] == "" {
				t.Fatalf("%s is used before it is defined", match[1])
			}
		}
		if !strings.HasPrefix(section, "node") {
			id := find(t, section, `^(?:sub|ext)_resource type="\w+"(?: path="res://.+")? id="(\w+)"\]`)
			if len(nodes) > 0 || resources[id] != "" {
				t.Fatalf("%s follows a node, or is defined twice", id)
			}
			resources[id] = section
			continue
		}
		if len(nodes) == 0 {
			nodes["."] = geom.Translation(geom.Vec3{})
			continue
		}
		parent := find(t, section, ` parent="([^"]+)"`)
		path := strings.TrimPrefix(parent+"/"+find(t, section, `^node name="([^.:@/"%]+)"`), "./")
		transform, known := nodes[parent]
		if _, taken := nodes[path]; taken || !known {
			t.Fatalf("%s is taken, or comes before its parent", path)
		}
		if strings.Contains(section, "Transform3D(") {
			transform = transform.Mul(readTransform(arguments(t, section, "Transform3D")))
		}
		nodes[path] = transform
		all = append(all, readNode(t, section, transform, resources)...)
	}
	return all
}

// readTransform takes the basis row by row, and then the origin.
func readTransform(m []float64) geom.Affine {
	column := func(i int) geom.Vec3 { return geom.Vec3{X: m[i], Y: m[3+i], Z: m[6+i]} }
	return geom.Affine{X: column(0), Y: column(1), Z: column(2), Origin: geom.Widen(vec(m[9:]).Narrow())}
}

func readNode(t *testing.T, node string, transform geom.Affine, resources map[string]string) (all []placement) {
	if strings.Contains(node, " instance=") {
		find(t, resources[find(t, node, `instance=ExtResource\("(\w+)"\)`)], `type="(PackedScene)"`)
		if strings.Contains(node, "metadata/tint") {
			return []placement{{transform, false, vec(arguments(t, node, "Color"))}}
		}
		return []placement{{transform, false, white}}
	}
	if !strings.Contains(node, `type="MultiMeshInstance3D"`) {
		return nil
	}
	multimesh, stride := resources[find(t, node, `multimesh = SubResource\("(\w+)"\)`)], 12
	find(t, resources[find(t, multimesh, `mesh = \w+\("(\w+)"\)`)], `type="(\w*Mesh)"`)
	if strings.Contains(multimesh, "use_colors = true") {
		stride = 16
	}
	buffer := arguments(t, multimesh, "PackedFloat32Array")
	if count := numbers(t, []string{find(t, multimesh, `instance_count = (\d+)`)})[0]; len(buffer) != stride*int(count) {
		t.Fatalf("%d numbers for %g instances", len(buffer), count)
	}
	for m := range slices.Chunk(buffer, stride) {
		column := func(i int) geom.Vec3 { return geom.Vec3{X: m[i], Y: m[4+i], Z: m[8+i]} }
		local := geom.Affine{X: column(0), Y: column(1), Z: column(2), Origin: column(3)}
		all = append(all, placement{transform.Mul(local), strings.Contains(node, `groups=["ghosts"]`), vec(append(m[12:], 1, 1, 1))})
	}
	return all
}
