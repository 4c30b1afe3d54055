package gltf

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/packing"
)

// Document is what a GLB is written from, in our axes.
type Document struct {
	Nodes     []Object
	Copyright string
	Extras    json.RawMessage // Of the scene.
	// ImageURI, if set, returns the relative path of an image that the caller
	// stores outside the GLB, or "" for one to embed.
	ImageURI func(*geom.Image) string
	// BufferURI returns the relative path at which the caller stores a mesh of [Composer.Share].
	BufferURI func(Binary) string
	// Materials, if set, is shared with other documents.
	Materials *Materials
}

// Object is a node to write. Its fields mean what Node's do.
//
// glTF has no shear, so a sheared object is written inside a nameless parent
// that completes its transform. A mesh without triangles is left out.
type Object struct {
	Name      string
	Transform geom.Affine
	Mesh      *geom.Mesh
	Instances []geom.Affine
	// Tolerance, unless it is 0, lets its mesh be placed so many metres off, for the sake of shorter numbers.
	Tolerance float64
	// Batch is GPU instances within Transform, as they are stored. Use it or Instances.
	Batch []Instance
	// Packed stands for a Batch that is already in the file's form.
	Packed Packed
	Light  json.RawMessage
	// Collider is a mesh or a hull in the object's own space. It is written as OMI_physics_body's.
	Collider *geom.Collider
	Extras   json.RawMessage
}

// Instance places a mesh relative to its object.
type Instance struct {
	Position [3]float32
	Rotation [4]float32 // A unit quaternion: x, y, z, w.
	Scale    [3]float32
}

// Write writes a GLB. The same document always gives the same bytes.
func Write(w io.Writer, doc Document) error {
	var binary bytes.Buffer
	e := newEncoder(&doc, &binary)
	if err := e.addAll(); err != nil {
		return err
	}
	return e.finish(w, &binary)
}

// encoder writes binary data as it comes, and keeps the JSON for the end.
type encoder struct {
	doc     *Document
	binary  io.Writer
	size    int64
	err     error
	scratch []byte
	text    jsonObject // The whole document, once it is written.

	roots, nodes, meshes, accessors, views        jsonList
	materials, textures, samplers, images, lights jsonList
	shapes                                        jsonList

	extensions  map[string]bool // Those used, and whether they are required.
	meshIndex   map[*geom.Mesh]int
	shapeIndex  map[*geom.Collider]int
	imageIndex  map[*geom.Image]storedImage
	materialsOf map[materialUse]storedMaterial
	lightIndex  map[string]int        // By their JSON as it was given.
	extrasOf    map[string]jsonObject // The same.
	compactor   compactor

	// What only a Composer uses.
	stored  map[accessorKey]int // If not nil, equal accessors are stored once.
	more    struct{ asset, scene, root, extensions jsonObject }
	arrays  []packing.Array // In the binary chunk.
	shared  map[*geom.Mesh]bool
	normals map[int][]storedNormals    // By their count.
	pieces  map[*geom.Mesh]geom.Affine // See [Composer.NotePiece].
	apart   *Binary                    // The buffer of the shared mesh that is being written.
	buffers jsonList                   // Those of shared meshes.
}

func newEncoder(doc *Document, binary io.Writer) *encoder {
	return &encoder{
		doc: doc, binary: binary, extensions: map[string]bool{}, meshIndex: map[*geom.Mesh]int{},
		shapeIndex: map[*geom.Collider]int{}, imageIndex: map[*geom.Image]storedImage{}, materialsOf: map[materialUse]storedMaterial{},
		lightIndex: map[string]int{}, extrasOf: map[string]jsonObject{},
	}
}

func (e *encoder) addAll() error {
	for i := range e.doc.Nodes {
		if err := e.add(&e.doc.Nodes[i]); err != nil {
			return err
		}
	}
	return nil
}

func (e *encoder) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

func (e *encoder) use(extension string, required bool) {
	e.extensions[extension] = e.extensions[extension] || required
}

var errTooLarge = errors.New("a GLB holds at most 4 GiB; write a smaller part")

// view appends data to the binary chunk.
func (e *encoder) view(data []byte, target, stride int) int {
	index := e.addView(0, int(e.size), len(data), target, stride)
	e.appendBinary(data)
	return index
}

func (e *encoder) addView(buffer, offset, length, target, stride int) int {
	o := e.views.open().whole("buffer", buffer).whole("byteOffset", offset).whole("byteLength", length)
	if target != 0 {
		o = o.whole("target", target)
	}
	if stride != 0 {
		o = o.whole("byteStride", stride)
	}
	return e.views.add(o)
}

func (e *encoder) appendBinary(data []byte) {
	for _, part := range [][]byte{data, make([]byte, -len(data)&3)} {
		e.size += int64(len(part))
		if e.size > MaxFileBytes {
			e.fail(errTooLarge)
		}
		if e.err == nil {
			_, e.err = e.binary.Write(part)
		}
	}
}

func (e *encoder) json() []byte {
	asset := newObject().text("version", "2.0").text("generator", "Staffa").text("copyright", e.doc.Copyright).join(e.more.asset)
	root := newObjectIn(e.text).raw("asset", asset.close())
	var used, required jsonList
	for _, name := range slices.Sorted(maps.Keys(e.extensions)) {
		used.addRaw(appendText(nil, name))
		if e.extensions[name] {
			required.addRaw(appendText(nil, name))
		}
	}
	scene := newObject().list("nodes", &e.roots).extras(e.doc.Extras).join(e.more.scene)
	root = root.list("extensionsUsed", &used).list("extensionsRequired", &required).
		whole("scene", 0).raw("scenes", fmt.Appendf(nil, "[%s]", scene.close())).
		list("nodes", &e.nodes).list("meshes", &e.meshes).list("materials", &e.materials).
		list("textures", &e.textures).list("samplers", &e.samplers).list("images", &e.images).
		list("accessors", &e.accessors).list("bufferViews", &e.views)
	if e.size > 0 {
		root = root.raw("buffers", e.bufferList())
	}
	extensions := newObject().raw(lightsExtension, newObject().list("lights", &e.lights).close()).
		raw(omiShapes, newObject().list("shapes", &e.shapes).close()).join(e.more.extensions)
	e.text = root.join(e.more.root).raw("extensions", extensions.close()).close()
	return e.text
}

func (e *encoder) finish(w io.Writer, binary io.WriterTo) error {
	return writeGLB(w, e.document(), chunk{[]io.WriterTo{binary}, e.size})
}

// chunk is content that need not be in memory.
type chunk struct {
	parts []io.WriterTo
	size  int64
}

// writeGLB frames a document, and binary data whose size is a multiple of four.
func writeGLB(w io.Writer, document, binary chunk) error {
	padding := "   "[:-document.size&3]
	documentSize := document.size + int64(len(padding))
	between := []byte(padding)
	if binary.size > 0 {
		between = append(littleEndian.AppendUint32(between, uint32(binary.size)), binaryChunk...)
	}
	total := glbHeader + chunkHeader + document.size + int64(len(between)) + binary.size
	if total > MaxFileBytes {
		return errTooLarge
	}
	header := littleEndian.AppendUint32(littleEndian.AppendUint32([]byte(glbMagic), 2), uint32(total))
	header = append(littleEndian.AppendUint32(header, uint32(documentSize)), jsonChunk...)
	for _, part := range slices.Concat([]io.WriterTo{bytes.NewReader(header)}, document.parts, []io.WriterTo{bytes.NewReader(between)}, binary.parts) {
		if _, err := part.WriteTo(w); err != nil {
			return err
		}
	}
	return nil
}
