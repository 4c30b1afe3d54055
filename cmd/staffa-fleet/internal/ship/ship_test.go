package ship

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/store"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/testbed"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func pack(t *testing.T, path string, sets ...string) (*worldgen.World, World, *store.Store) {
	t.Helper()
	s, err := store.Open(t.Context(), t.TempDir(), "")
	must(t, err)
	world, err := worldgen.Open(t.Context(), path, worldgen.Options{}, sets...)
	must(t, err)
	packed, err := Pack(t.Context(), s, world)
	must(t, err)
	return world, packed, s
}

func assertEmpty(t *testing.T, dir string) {
	t.Helper()
	if entries, err := os.ReadDir(dir); err != nil || len(entries) > 0 {
		t.Errorf("%s holds %v (%v)", dir, entries, err)
	}
}

func TestAWorldOpensWhereItsFilesAreNot(t *testing.T) {
	for name, source := range map[string]func(world string) string{
		"world file": func(world string) string { return world },
		"level":      func(world string) string { return filepath.Join(world, "../../art/slab.gltf") },
		"built folder": func(world string) string {
			config, err := worldfile.Read(world)
			must(t, err)
			folder := filepath.Join(world, "../built")
			_, err = bake.Build(t.Context(), config, folder, bake.Options{})
			must(t, err)
			return folder
		},
		"no file": func(string) string { return "" },
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			scratch := t.TempDir()
			sent, packed, s := pack(t, source(testbed.WriteWorld(t, dir)), "seed=9")
			must(t, os.RemoveAll(dir))
			got, err := packed.Open(t.Context(), s, scratch, worldgen.Options{})
			must(t, err)
			if got.Seed != 9 || got.Triangles != sent.Triangles || len(got.Warnings) != len(sent.Warnings) {
				t.Errorf("seed %d, %d triangles, warnings %v; want 9, %d, %v",
					got.Seed, got.Triangles, got.Warnings, sent.Triangles, sent.Warnings)
			}
			assertEmpty(t, scratch)
		})
	}
}

func TestIdentityFollowsContentAndNotPlace(t *testing.T) {
	identity := func(edit string) string {
		path := testbed.WriteWorld(t, t.TempDir())
		texture := filepath.Join(path, "../../maps/moss green.png")
		data, err := os.ReadFile(texture)
		must(t, errors.Join(err, os.WriteFile(texture, append(data, edit...), 0o600)))
		_, packed, _ := pack(t, path)
		return packed.Identity()
	}
	if first := identity(""); first != identity("") || first == identity("edited") {
		t.Error("want the same identity for a copy, and another after an edit of a texture")
	}
}

func TestAWorldThatComesOutDifferentIsRefused(t *testing.T) {
	_, packed, s := pack(t, testbed.WriteWorld(t, t.TempDir()))
	packed.Settings = strings.Replace(packed.Settings, "tick_rate: 60", "tick_rate: 30", 1)
	if _, err := packed.Open(t.Context(), s, t.TempDir(), worldgen.Options{}); !errors.Is(err, ErrUnusable) {
		t.Errorf("got %v", err)
	}
}

func TestNoNameLeavesTheScratchFolder(t *testing.T) {
	_, packed, s := pack(t, filepath.Join(testbed.WriteWorld(t, t.TempDir()), "../../art/slab.gltf"))
	outside := t.TempDir()
	scratch := filepath.Join(outside, "scratch")
	for _, name := range []string{
		"../x", "../../x", "a/../../../x", filepath.ToSlash(filepath.Join(outside, "x")), "", ".", "a//x", "x\x00",
	} {
		must(t, os.Mkdir(scratch, 0o700))
		packed.Files[0].Name = name
		if _, err := packed.Open(t.Context(), s, scratch, worldgen.Options{}); !errors.Is(err, ErrUnusable) ||
			!strings.Contains(err.Error(), "rename it") {
			t.Errorf("%q gave %v", name, err)
		}
		must(t, os.Remove(scratch)) // It fails unless the folder is empty.
		assertEmpty(t, outside)
	}
}
