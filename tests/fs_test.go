package tests

import (
	"embed"
	"encoding/base64"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/staffa-sim/staffa"
	c "github.com/staffa-sim/staffa/components"
	lt "github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

//go:embed testdata/embedded
var embedded embed.FS

// fetched is a file system as HTTP gives one: it has only Open, and no folders.
type fetched struct{ files fs.FS }

func (f fetched) Open(name string) (fs.File, error) {
	if info, err := fs.Stat(f.files, name); err == nil && info.IsDir() {
		return nil, fs.ErrNotExist
	}
	return f.files.Open(name)
}

// project has every kind of file that a world can name.
func project() fstest.MapFS {
	files := fstest.MapFS{}
	put := func(name, content string) { files[name] = &fstest.MapFile{Data: []byte(content)} }
	external := func(gltf, kind, name string) string {
		match := regexp.MustCompile(`data:` + kind + `;base64,([^"]*)`).FindStringSubmatch(gltf)
		data, _ := base64.StdEncoding.DecodeString(match[1])
		put("game/art/"+name, string(data))
		return strings.Replace(gltf, match[0], name, 1)
	}
	level := lt.GLTF(lt.Node{Name: "Floor", Mesh: lt.TexturedFloor, Size: lt.V(9, 9, 1)}, lt.Box("Coin", 13).Tagged(`"preset":"pickup"`))
	put("game/art/level.gltf", external(external(level, "application/octet-stream", "level.bin"), "image/png", "maps/stone.png"))
	put("game/art/hut.gltf", lt.GLTF(lt.Box("Wall", 1)))
	put("game/art/rock.gltf", lt.GLTF(lt.Box("Rock", 0)))
	put("game/art/hills.r16", "\x00\x00\x00\x01\x00\x02\x00\x03")
	put("game/village.yaml", "level: {file: art/hut.gltf, up: z}")
	put("shared/base.yaml", "partition: {cell_height: 10}\nmeshes: {rock: {file: ../game/art/rock.gltf}}")
	put("game/world.yaml", `extends: ../shared/base.yaml
level: {file: art/level.gltf, up: z}
instances: [{name: hut, file: art/hut.gltf, at: [0, 0, 20]}, {name: village, file: village.yaml, at: [0, 0, 30]}]
terrain: {heightmap: {file: art/hills.r16, byte_order: little, spacing: 50, range: [-9, -1]}}
layers: [{name: rocks, radius: 5, meshes: [{mesh: rock}]}]`)
	return files
}

type worldHashes struct {
	fingerprint, level, kernel uint64
	files, warnings            int
}

// hashesOf streams a built folder's packages, and opens the world again with other settings.
func hashesOf(t *testing.T, fsys fs.FS, path string) worldHashes {
	t.Helper()
	built := filepath.Base(path) == "built"
	world, err := worldgen.OpenFS(t.Context(), fsys, path, worldgen.Options{NoGeometry: built})
	if err != nil {
		t.Fatal(err)
	}
	config, err := world.Config.With("seed=7")
	if err == nil {
		world, err = world.Regenerate(t.Context(), config, worldgen.Options{})
	}
	if err != nil {
		t.Fatal(err)
	}
	var options staffa.Options
	if built {
		loader, err := bake.NewLoader(world, 2)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(loader.Close)
		options.Loader = loader
		defer func() {
			equal(t, "parts of the first cell", len(loader.Parts(c.CellID{})), len(world.Level.Cells[0].Actors))
		}()
	}
	r := startWith(t, world.World, options).goTo(5)
	equal(t, "failures", r.Stats().Failures, 0)
	return worldHashes{world.Fingerprint(), world.Level.Hash, r.Hash(), len(world.Files), len(world.Warnings)}
}

func TestAWorldFromAnFSIsTheOneOnDisk(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, project()); err != nil {
		t.Fatal(err)
	}
	config, err := worldfile.Read(filepath.Join(dir, "game/world.yaml"))
	if err == nil {
		_, err = bake.Build(t.Context(), config, filepath.Join(dir, "built"), bake.Options{})
	}
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]worldHashes{}
	for _, path := range []string{"game/world.yaml", "./game/art/level.gltf", "built"} {
		want[path] = hashesOf(t, nil, filepath.Join(dir, path))
	}
	equal(t, "files read", want["game/world.yaml"].files, 9)

	// Every file moves into memory, and leaves rubbish at its path from the working folder.
	memory := fstest.MapFS{}
	t.Chdir(dir)
	err = filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		memory[filepath.ToSlash(path)] = &fstest.MapFile{Data: data}
		return errors.Join(err, os.WriteFile(path, []byte("rubbish"), 0o666))
	})
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range want {
		equal(t, path, hashesOf(t, memory, path), want)
		equal(t, path+", fetched", hashesOf(t, fetched{memory}, path), want)
	}

	recut, err := worldgen.OpenFS(t.Context(), fetched{memory}, "built", worldgen.Options{}, "partition.cell_height=100")
	if err != nil || len(recut.Level.Cells) != 1 {
		t.Errorf("a folder with other settings must be cut again from its level: %v", err)
	}
}

func TestEmbeddedAndFrozenWorldsOpenFromAnFS(t *testing.T) {
	const path = "testdata/embedded/tower.yaml"
	equal(t, path, hashesOf(t, embedded, path), hashesOf(t, nil, path))
	for _, name := range []string{"built", "world.yaml"} {
		equal(t, name, hashesOf(t, fetched{os.DirFS(frozen)}, name), hashesOf(t, nil, frozen+name))
	}
}

func TestWhatAnFSCannotGiveIsRefused(t *testing.T) {
	files := project()
	files["loop.yaml"] = &fstest.MapFile{Data: []byte("extends: ./loop.yaml")}
	files["nest.yaml"] = &fstest.MapFile{Data: []byte("instances: [{name: me, file: nest.yaml}]")}
	files["huge.yaml"] = &fstest.MapFile{Data: make([]byte, 65<<20)}
	onDisk := lt.Level("", lt.Box("Rock", 1)).Write(t)
	const outside = "outside the file system"
	for _, refusal := range [][3]string{
		{"../world.yaml", "seed=1", outside},
		{onDisk, "seed=1", outside},
		{"game/world.yaml", "level.file=../level.gltf", outside},
		{"game/world.yaml", "instances.hut.file=" + onDisk, outside},
		{"game/World.yaml", "seed=1", `write "world.yaml"`},
		{"game/art", "seed=1", "a folder with no world.yaml"},
		{"loop.yaml", "seed=1", "a cycle"},
		{"nest.yaml", "seed=1", "would hold itself"},
		{"huge.yaml", "seed=1", "larger than the limit"},
	} {
		_, err := worldgen.OpenFS(t.Context(), files, refusal[0], worldgen.Options{}, refusal[1])
		lt.Refused(t, err, refusal[2])
	}
	config, err := worldfile.ReadFS(files, "game/world.yaml")
	if err == nil {
		_, err = bake.Build(t.Context(), config, t.TempDir(), bake.Options{})
	}
	lt.Refused(t, err, "from the disk")
}
