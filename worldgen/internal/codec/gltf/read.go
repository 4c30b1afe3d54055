package gltf

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/text"
)

// Read reads a .glb or .gltf, which it tells apart by content, and the files that it names.
func Read(path string, o Options) (*Scene, error) {
	data, err := o.From.ReadBytes(path, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	return Decode(path, data, filesBeside(path, o.From), o)
}

func filesBeside(path string, from text.Files) func(uri string) ([]byte, error) {
	return func(uri string) ([]byte, error) {
		named := beside(path, uri)
		if info, err := from.Stat(named); err == nil && !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s is not a plain file; correct the URI", named)
		}
		return from.ReadBytes(named, MaxFileBytes)
	}
}

func beside(path, uri string) string {
	return filepath.Join(filepath.Dir(path), filepath.FromSlash(uri))
}

// Decode reads a file's content; name is for messages. It asks open, which may be nil, for other
// files, by clean relative paths with forward slashes. The scene keeps no part of data.
func Decode(name string, data []byte, open func(uri string) ([]byte, error), o Options) (*Scene, error) {
	r, err := newReader(name, data, open, o)
	if err == nil {
		err = r.read()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return r.out, nil
}

// reader decodes what the default scene uses, each thing once.
type reader struct {
	*file
	name     string
	options  Options
	open     func(uri string) ([]byte, error)
	chunk    []byte
	out      *Scene
	budget   budget
	opened   map[string][]byte
	counting []uint32 // 0, 1, 2 and so on: the indices of primitives that have none.

	compactor        compactor
	decodedMaterials []*geom.Material
	imagesByContent  map[[sha256.Size]byte]*geom.Image
}

func newReader(name string, data []byte, open func(string) ([]byte, error), o Options) (*reader, error) {
	document, chunk, err := unpack(data)
	if err != nil {
		return nil, err
	}
	f, err := parse(document, o.skipNodes)
	switch {
	case f.version != "" && !strings.HasPrefix(f.version, "2"):
		return nil, wrongVersion(f.version)
	case err != nil:
		return nil, err
	case !slices.Contains([]string{"", "2", "2.0"}, f.minVersion) && f.minVersion > "2":
		return nil, flaw{fmt.Sprintf("asset.minVersion asks for a reader of glTF %.20s, and Staffa reads 2.0", f.minVersion), "export the level as glTF 2.0"}
	case f.version == "":
		return nil, flaw{"this JSON is not glTF: it has no asset.version", "export the level as glTF 2.0 (.glb or .gltf)"}
	}
	if open == nil {
		open = func(string) ([]byte, error) { return nil, errors.New("other files cannot be read here; use a GLB") }
	}
	f.bindDraco()
	o.Scale = cmp.Or(o.Scale, 1)
	return &reader{
		file: f, name: name, options: o, open: open, chunk: chunk,
		out:              &Scene{Files: []string{name}, Copyright: f.copyright},
		budget:           budget{read: int64(len(data))},
		opened:           map[string][]byte{},
		decodedMaterials: make([]*geom.Material, len(f.materials)),
		imagesByContent:  map[[sha256.Size]byte]*geom.Image{},
	}, nil
}

func (r *reader) read() error {
	for _, step := range []func() error{r.checkExtensions, r.flatten, r.weigh, r.fill, r.pose, r.mark, r.findMovers} {
		if err := step(); err != nil {
			return err
		}
	}
	if len(r.scenes) > 1 {
		r.warn(UnusedScene, "it has %d scenes, and only scenes[%d] is read; export each that you need as a file of its own",
			len(r.scenes), max(r.scene, 0))
	}
	r.out.trace = r.trace()
	return nil
}

// warn leaves out the user's folders, as warnings are stored in built folders and verdicts.
func (r *reader) warn(kind, format string, args ...any) {
	message := filepath.Base(r.name) + ": " + fmt.Sprintf(format, args...)
	r.out.Warnings = append(r.out.Warnings, Warning{kind, text.Printable(message)})
}

// readable starts the name of each extension that we decode, or that leaves triangles alone.
var readable = []string{
	"KHR_mesh_quantization", "KHR_meshopt_compression", "EXT_meshopt_compression", dracoExtension, instancingExtension,
	"KHR_materials_", "EXT_materials_", "ADOBE_materials_", "KHR_technique", "MSFT_packing_", "MSFT_lod",
	"KHR_texture_", "EXT_texture_", "MSFT_texture_", "KHR_lights_", "EXT_lights_",
	"KHR_animation_", "KHR_audio", "KHR_interactivity", "KHR_node_", "KHR_xmp", "KHR_physics_", "KHR_implicit_shapes",
	"EXT_mesh_features", "EXT_instance_features", "EXT_structural_metadata", "OMI_", "GODOT_", "MOZ_", "VRM",
}

func (r *reader) checkExtensions() error {
	for i, name := range r.required {
		if !slices.ContainsFunc(readable, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			return flaw{fmt.Sprintf("extensionsRequired[%d]: %.80q is unknown, and may change the geometry", i, name), "export the file without it"}
		}
	}
	return nil
}
