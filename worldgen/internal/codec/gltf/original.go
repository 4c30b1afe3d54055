package gltf

import (
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/internal/text"
)

// Original is the file of a Scene, opened again so that a [Composer] can copy from it. It is safe for concurrent use.
type Original struct {
	Scene *Scene
	// Files are those that it read, some of which the Scene may have had no use for.
	Files []string
	// Hash covers the first file and how it was read, but for the nodes that [Original.NodeText] returns.
	Hash uint64

	mutex    sync.Mutex // For the reader, which decodes on demand.
	reader   *reader
	places   []int32 // For each node of the file: where it is in Scene.Nodes, or none.
	lists    map[string][][]byte
	scene    map[string][]byte
	root     tree // The root's extensions, without their lists.
	channels map[item][]channel
	blobs    map[string][]byte // Sounds and the like, by URI.
	notKept  []string          // What no package can hold.

	meshes parallel.Memo[int, *sourceMesh]
}

// item is an element of one of a file's lists. The list is named by its JSON pointer.
type item struct {
	list  string
	index int
}

// Reopen reads the file that a scene was read from.
func Reopen(scene *Scene) (*Original, error) {
	path, options := scene.Files[0], scene.trace.options
	data, err := options.From.ReadBytes(path, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	o := &Original{Scene: scene, lists: map[string][][]byte{}, root: tree{}, channels: map[item][]channel{}, blobs: map[string][]byte{}}
	o.reader, err = newReader(path, data, filesBeside(path, options.From), Options{skipNodes: true})
	if err == nil {
		err = o.prepare()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return o, nil
}

// prepare opens every file that an excerpt could need, so that Files does not depend on which are taken.
func (o *Original) prepare() error {
	r := o.reader
	o.places = slices.Repeat([]int32{none}, len(r.nodeTexts))
	for place := range o.Scene.Nodes {
		index := o.Scene.Nodes[place].Index
		if index >= len(o.places) {
			return flaw{"it changed while it was being read", "try again once it is saved"}
		}
		o.places[index] = int32(place)
	}
	for _, name := range []string{"scenes", "meshes", "cameras", "skins", "animations"} {
		o.lists["/"+name] = elementsOf(r.fields[name])
	}
	if index := max(r.scene, 0); index < len(o.lists["/scenes"]) {
		o.scene = fieldsOf(o.lists["/scenes"][index])
	}
	o.listExtensions()
	o.listChannels()
	o.loadMaterials()
	for i := range r.views {
		_, _ = r.weighView(i) // Whatever needs a view that is damaged will say so.
	}
	for i := range r.accessors {
		if a := &r.accessors[i]; a.draco == nil && a.view == none || a.sparse != nil {
			r.budget.claimed += int64(a.count) * int64(a.size())
		}
	}
	o.Files, o.Hash = r.out.Files, o.hash()
	o.reviewWhole()
	return r.budget.check()
}

func (o *Original) loadMaterials() {
	r := o.reader
	copy(r.decodedMaterials, o.Scene.trace.materials)
	for i := range r.materials {
		if _, err := r.material(i); err != nil {
			r.decodedMaterials[i] = nil
		}
	}
}

func (o *Original) hash() uint64 {
	r, h := o.reader, xxh3.New()
	// Where one node can bring another into a package, any of them may matter.
	entangled := len(o.lists["/skins"]) > 0
	for _, word := range []string{"joint", "MSFT_lod", `"node"`, `"nodes"`} {
		entangled = entangled || bytes.Contains(r.fields["nodes"], []byte(word))
	}
	for _, name := range slices.Sorted(maps.Keys(r.fields)) {
		if name != "nodes" || entangled {
			_, _ = h.WriteString(name) // A hash takes anything.
			_, _ = h.Write(r.fields[name])
		}
	}
	_, _ = h.Write(r.chunk)
	_, _ = fmt.Fprint(h, o.Scene.trace.options.Scale, o.Scene.trace.options.ZUp)
	return h.Sum64()
}

// NodeText returns the JSON of an element of Scene.Nodes.
func (o *Original) NodeText(place int) []byte { return o.reader.nodeTexts[o.Scene.Nodes[place].Index] }

// Place returns where a node is in Scene.Nodes.
func (o *Original) Place(node *Node) int { return int(o.places[node.Index]) }

// NotKept names what the file holds and no excerpt of it will.
func (o *Original) NotKept() []string { return o.notKept }

func (o *Original) loss(what, why string) string {
	return text.Printable(fmt.Sprintf("%s: the packages go without %s: %s", filepath.Base(o.reader.name), what, why))
}

func (o *Original) reviewWhole() {
	r := o.reader
	if len(r.scenes) > 1 {
		o.notKept = append(o.notKept, o.loss("its other scenes", "only the default one is a level; export each as a file of its own"))
	}
	for _, list := range []string{"accessors", "bufferViews", "buffers", "textures", "samplers", "images"} {
		if bytes.Contains(r.fields[list], []byte(`"extras"`)) && slices.ContainsFunc(elementsOf(r.fields[list]), hasExtras) {
			o.notKept = append(o.notKept, o.loss("the extras of its "+list, "those are stored anew; move the extras to a node, mesh or material"))
		}
	}
	for _, list := range []string{"textures", "samplers", "images", "materials"} {
		for _, element := range elementsOf(r.fields[list]) {
			for name := range fieldsOf(fieldsOf(element)["extensions"]) {
				isImage := slices.ContainsFunc(imageFormats, func(f imageFormat) bool { return f.extension == name })
				if !isImage && (list != "materials" || !keepsOnMaterial(name)) {
					o.notKept = append(o.notKept, o.loss(name+" on its "+list, "Staffa does not know what it refers to"))
				}
			}
		}
	}
	slices.Sort(o.notKept)
	o.notKept = slices.Compact(o.notKept)
}

func keepsOnMaterial(name string) bool {
	return extensionName.MatchString(name) && (!strings.HasPrefix(name, "KHR_") || strings.HasPrefix(name, "KHR_materials_"))
}

func hasExtras(object []byte) bool {
	return len(bytes.Trim(fieldsOf(object)["extras"], "{} \t\r\n")) > 0
}
