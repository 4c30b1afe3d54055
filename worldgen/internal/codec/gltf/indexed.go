package gltf

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/staffa-sim/staffa/geom"
)

// PackageExtension is the table in the root of a package. It is about that file alone, so no excerpt has it.
const PackageExtension = "STAFFA_package"

// Indexed is a file whose meshes and nodes are asked for by index, and not through its scene.
type Indexed struct{ r *reader }

// DecodeIndexed takes what [Decode] does.
func DecodeIndexed(name string, data []byte, open func(uri string) ([]byte, error)) (Indexed, error) {
	r, err := newReader(name, data, open, Options{skipNodes: true})
	if err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return Indexed{r}, err
}

// Extension returns one of the root's, or nil.
func (f Indexed) Extension(name string) []byte { return fieldsOf(f.r.fields["extensions"])[name] }

// AnimatesNodes reports whether any animation sets a translation, rotation or scale.
func (f Indexed) AnimatesNodes() bool { return len(f.r.tracks) > 0 }

// Mesh returns the same mesh each time, and nil for the index -1.
func (f Indexed) Mesh(index int) (*geom.Mesh, error) {
	if index == none {
		return nil, nil
	}
	_, err := f.r.weighMesh(index)
	if err == nil {
		err = f.r.budget.check()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.r.name, err)
	}
	return f.r.mesh(index)
}

// Label returns a node's name, light and extras, or false if there is no such node.
func (f Indexed) Label(index int) (name string, light, extras json.RawMessage, ok bool) {
	if index < 0 || index >= len(f.r.nodeTexts) {
		return "", nil, nil, false
	}
	n := readNodeFields(f.r.nodeTexts[index])
	if i := wholeOf(fieldsOf(fieldsOf(n.extensions)[lightsExtension])["light"]); i != none && i < len(f.r.lights) {
		light = f.r.lights[i]
	}
	return textOf(n.name), light, bytes.Clone(n.extras), true
}
