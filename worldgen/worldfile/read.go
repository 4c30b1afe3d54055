package worldfile

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/worldgen/internal/base/journal"
)

const (
	version = 1
	// builtName is where a built folder keeps its settings.
	builtName = "world.yaml"
)

// Default returns the settings of a world file that names none.
func Default() *Config {
	return &Config{
		Version: version, Seed: 1, TickRate: 60,
		Level: Level{Scale: 1, Up: "y"},
		Partition: Partition{
			Mode: components.Packages, AssignBy: "bounds", LargeActors: "split", StreamInstances: true,
			Proxy: Proxy{Method: "simplified", Ratios: []float64{0.25, 0.05}, PixelError: 16, TextureSize: 1024},
		},
		Streaming: components.DefaultStreaming(),
		Disk:      components.DefaultDisk(),
		Pawn:      Pawn{Body: components.DefaultBody()},
		Soak:      Soak{Patience: 2},
		Biome:     Biome{Frequency: 0.005, Octaves: 3},
	}
}

//go:embed demo.yaml
var demo []byte

// Demo returns the built-in world: a spiral tower with pickups and checkpoints, on
// noise terrain with three biome layers, a few rooms and a ban.
func Demo() *Config {
	c, err := Read("")
	if err != nil {
		panic(err) // A test reads the same bytes.
	}
	return c
}

// Read returns the checked settings of a world file, a level (.glb or .gltf) or a
// built folder; of "" it returns the demo's. Each of sets is KEY=VALUE, as for [Config.With].
func Read(path string, sets ...string) (*Config, error) { return ReadFS(nil, path, sets...) }

// ReadFS is [Read] in a file system, which becomes the settings' FS. It needs only Open of it.
func ReadFS(fsys fs.FS, path string, sets ...string) (*Config, error) {
	c := Default()
	c.FS = fsys
	l := newLoader(c, path)
	_, err := l.files.Stat(path)
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case path == "":
		err = l.data(demo, "")
	case l.files.IsFolder(path, builtName):
		err = l.builtFolder(path)
	case err != nil:
		err = l.files.CannotRead(path, err)
	case extension == ".glb", extension == ".gltf":
		l.config.Level.File, err = l.files.Abs(path)
	case extension == ".yaml", extension == ".yml", extension == ".json", extension == "":
		err = l.file(path)
	case slices.Contains([]string{".png", ".tif", ".tiff", ".exr", ".r16", ".r32", ".raw", ".hgt"}, extension):
		err = fmt.Errorf("%s looks like a heightmap, which a world file names under terrain; %s writes one",
			path, text.Command("staffa", "init", path))
	case extension == ".replay":
		err = fmt.Errorf("%s is a replay, not a world; give it to staffa replay or staffa view", path)
	default:
		err = fmt.Errorf("%s is not a world file (.yaml, .yml, .json), a level (.glb, .gltf) or a built folder; export a level in another format as glTF", path)
	}
	if err != nil {
		return nil, err
	}
	return l.finish(sets)
}

// Parse is [Read] for a world file in memory. Its path is for messages and relative files.
func Parse(data []byte, path string, sets ...string) (*Config, error) {
	l := newLoader(Default(), path)
	if err := l.data(data, path); err != nil {
		return nil, err
	}
	return l.finish(sets)
}

// loader makes one Config.
type loader struct {
	reader
	config *Config
	preset string // The pawn's, before anything was read.
}

func newLoader(c *Config, source string) *loader {
	c.Source = source
	return &loader{reader{files: text.Files{FS: c.FS}, places: map[string]place{}}, c, c.Pawn.Preset}
}

func (l *loader) builtFolder(dir string) error {
	data, err := journal.ReadFile(l.files, dir, builtName, maxFileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is a folder with no %s; name a world file, a level, or a folder that staffa build wrote", dir, builtName)
	}
	if err != nil {
		return err
	}
	return l.data(data, filepath.Join(dir, builtName))
}

func (l *loader) file(path string) error {
	data, err := l.files.ReadBytes(path, maxFileBytes)
	if err != nil {
		return err
	}
	return l.data(data, path)
}

func (l *loader) data(data []byte, path string) error {
	root, err := parseFile(data, place{source: cmp.Or(path, "the world")})
	if err != nil {
		return err
	}
	dir, err := l.files.Abs(filepath.Dir(path))
	if err != nil {
		return err
	}
	if path != "" {
		l.config.Files = append(l.config.Files, filepath.Join(dir, filepath.Base(path)))
	}
	if err := l.extend(&root, filepath.Dir(path)); err != nil {
		return err
	}
	return l.apply(&root, dir)
}

func parseFile(data []byte, file place) (node, error) {
	if len(data) > maxFileBytes {
		return node{}, file.errorf("it is larger than the limit of %d bytes; check that it is the right file, or split it", maxFileBytes)
	}
	source, err := text.Decode(data)
	if err != nil {
		return node{}, file.errorf("%w", err)
	}
	root, err := parse(strings.ToValidUTF8(source, string(utf8.RuneError)), place{file.source, 1})
	if err == nil && !utf8.ValidString(source) {
		err = checkText(&root)
	}
	switch {
	case err != nil:
		return root, err
	case root.empty():
		return root, file.errorf("the file is empty; staffa init writes one to start from, and {} takes every default")
	case root.kind != mapNode:
		return root, root.errorf("the file holds %s; a world file holds keys, each as KEY: VALUE, such as seed: 1", root.describe())
	case root.child("asset") != nil:
		return root, file.errorf("this looks like glTF, not a world file; give it the extension .gltf")
	}
	return root, checkVersion(root.child("version"))
}

// checkText finds a key or value that holds a file's stray bytes. They may also be in a comment, where they do no harm.
func checkText(n *node) error {
	for _, written := range []string{n.key, n.text} {
		if strings.ContainsRune(written, utf8.RuneError) {
			return n.errorf("%s %s", quote(written), text.NotUTF8)
		}
	}
	for i := range n.children {
		if err := checkText(&n.children[i]); err != nil {
			return err
		}
	}
	return nil
}

// checkVersion comes first, since a newer file's unknown keys are no misspellings.
func checkVersion(n *node) error {
	var found int
	if n != nil && of(unitless).store(n.text, reflect.ValueOf(&found).Elem()) == nil && found > version {
		return n.errorf("version is %d, and this Staffa reads version %d; update Staffa", found, version)
	}
	return nil
}

// extend reads the file that root extends, and takes the steering keys out of root.
func (l *loader) extend(root *node, dir string) error {
	var base *node
	for i := range root.children {
		if child := root.children[i]; fold(child.key) == extendsKey {
			if base != nil {
				return givenTwice(base, &child, extendsKey)
			}
			base = &child
		}
	}
	root.children = slices.DeleteFunc(root.children, func(n node) bool { return fold(n.key) == extendsKey || n.key == schemaKey })
	if base == nil || base.empty() {
		return nil
	}
	if base.kind != scalarNode || strings.TrimSpace(base.text) == "" {
		return mismatch(base, slot{key: extendsKey}, "the path of one world file")
	}
	path := l.resolve(dir, base.text)
	if err := l.checkExtends(path); err != nil {
		return base.errorf("extends: %w", err)
	}
	return l.file(path)
}

func (l *loader) checkExtends(path string) error {
	if _, err := l.files.Stat(path); err != nil {
		return l.files.CannotRead(path, err)
	}
	for _, open := range l.config.Files {
		if l.files.Same(path, open) {
			return fmt.Errorf("%s leads back to this file, a cycle; remove one extends", path)
		}
	}
	if len(l.config.Files) > maxExtends {
		return fmt.Errorf("more than %d files extend each other; merge some", maxExtends)
	}
	return nil
}

func (l *loader) apply(root *node, dir string) error {
	l.dir = dir
	whole := slot{value: reflect.ValueOf(l.config).Elem(), fallback: reflect.ValueOf(Default()).Elem()}
	if err := worldKeys.read(&l.reader, root, whole); err != nil {
		return err
	}
	l.heedDiskSpeed(root)
	return nil
}

func (l *loader) finish(sets []string) (*Config, error) {
	mayBeDemo := l.config.Source == "" && l.config.hasCourse()
	for _, set := range sets {
		if err := l.set(set); err != nil {
			return nil, err
		}
	}
	if mayBeDemo && !l.config.hasCourse() {
		l.config.forgetCourse()
	}
	l.applyPreset()
	err := l.config.Validate()
	if setting, ok := errors.AsType[*components.SettingError](err); ok {
		return nil, l.placeOf(setting.Key).errorf("%w", err)
	}
	return l.config, err
}

// placeOf returns where a key was last set, or failing that the section that holds it.
func (l *loader) placeOf(key string) place {
	for {
		if at, ok := l.places[key]; ok {
			return at
		}
		cut := strings.LastIndexAny(key, ". ")
		if cut < 0 {
			return place{source: l.config.Source}
		}
		key = key[:cut]
	}
}
