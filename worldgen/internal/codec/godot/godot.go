// Package godot writes meshes, materials and textures as the built-in resources of a Godot 4 text scene.
package godot

import (
	"bufio"
	"encoding/base64"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/internal/base/decimal"
)

// The versions of the text format. The later one, from Godot 4.3, adds the base64 that pictures need.
const (
	plainVersion   = 3
	compactVersion = 4
)

// writer leaves any error in its buffer until the end.
type writer struct {
	*bufio.Writer
	version   int
	materials map[materialUse]string
	textures  map[picture]string
}

// Prop is something that a scene places. The zero Prop is not placed.
type Prop struct {
	Mesh     *geom.Mesh // To embed, as the sub-resource [MeshID].
	Resource string     // To refer to, as the external resource [ResourceID].
	Tinted   bool       // Its instances have colours.
	// Colliders are meshes and hulls of one surface each, to embed as the sub-resources [ShapeID].
	Colliders []geom.Collider
}

// IsScene reports whether Godot loads a path as a scene, rather than as a mesh.
func IsScene(resource string) bool {
	return resource != "" && !slices.Contains([]string{".res", ".tres", ".mesh", ".obj"}, strings.ToLower(path.Ext(resource)))
}

// WriteHead starts a scene with the resources of its props.
func WriteHead(out io.Writer, props []Prop) error {
	w := &writer{bufio.NewWriter(out), plainVersion, map[materialUse]string{}, map[picture]string{}}
	if slices.ContainsFunc(props, Prop.isTextured) {
		w.version = compactVersion
	}
	w.printf("[gd_scene format=%d]\n", w.version)
	for i, prop := range props {
		class := "Mesh"
		if IsScene(prop.Resource) {
			class = "PackedScene"
		}
		if prop.Resource != "" {
			w.printf("\n[ext_resource type=%q path=%s id=%q]\n", class, Quote(prop.Resource), ResourceID(i))
		}
	}
	for i, prop := range props {
		for k := range prop.Colliders {
			w.shape(ShapeID(i, k), &prop.Colliders[k])
		}
		if prop.Mesh == nil {
			continue
		}
		if err := w.mesh(MeshID(i), prop.Mesh, prop.Tinted); err != nil {
			return err
		}
	}
	return w.Flush()
}

func (p Prop) isTextured() bool {
	return p.Mesh != nil && slices.ContainsFunc(p.Mesh.Surfaces, func(s geom.Surface) bool { return s.Material != nil && len(s.Material.Textures) > 0 })
}

// MeshID names the embedded mesh of a prop.
func MeshID(index int) string { return "ArrayMesh_" + strconv.Itoa(index) }

// ResourceID names the file that a prop refers to.
func ResourceID(index int) string { return "Prop_" + strconv.Itoa(index) }

// Quote returns a string literal of one line.
func Quote(s string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text.Printable(s)) + `"`
}

// Numbers returns the arguments of a constructor.
func Numbers(values ...float64) string {
	var out []byte
	for i, value := range values {
		if i > 0 {
			out = append(out, ", "...)
		}
		out = decimal.Append6(out, value)
	}
	return string(out)
}

func (w *writer) printf(format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) }

func (w *writer) open(class, id string) { w.printf("\n[sub_resource type=%q id=%q]\n", class, id) }

func (w *writer) bytes(data []byte) string {
	if w.version == compactVersion {
		return `PackedByteArray("` + base64.StdEncoding.EncodeToString(data) + `")`
	}
	out := []byte("PackedByteArray(")
	for i, b := range data {
		if i > 0 {
			out = append(out, ", "...)
		}
		out = decimal.AppendInt(out, int32(b))
	}
	return string(append(out, ')'))
}
