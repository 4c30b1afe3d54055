package bindings

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unsafe"

	"github.com/staffa-sim/staffa/bindings/internal/boundary"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

func TestC(t *testing.T) {
	cc := testenv.Program(t, "cc")
	root := buildDemo(t, painted())
	run(t, inCheckout("bindings/c"), "go", "build", "-buildmode=c-shared", "-o", filepath.Join(root, "libstaffa.so"))
	compile := func(t *testing.T, source string, compiler ...string) string {
		program := filepath.Join(t.TempDir(), "program")
		run(t, root, append(
			compiler, "-Wall", "-Wextra", "-Werror", "-pedantic", "-I", inCheckout("bindings/c"), source, "-L.",
			"-lstaffa", "-Wl,-rpath,"+root, "-o", program,
		)...)
		return program
	}
	want := scriptHash(t, root)
	host := inCheckout("bindings/testdata/host.c")
	for language, compiler := range map[string][]string{
		"C99": {cc, "-std=c99"}, "C++": {testenv.Program(t, "c++"), "-x", "c++"},
	} {
		t.Run(language+" gives Go's hash, whatever mistakes come between", func(t *testing.T) {
			if got := run(t, root, compile(t, host, compiler...), "built", "recording.txt", older, "newer"); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
			if got := replayedHash(t, root, filepath.Join(root, "recording.txt")); got != want {
				t.Errorf("its recording replays to %s, want %s", got, want)
			}
		})
	}
	t.Run("gives Go's hash among moving platforms, and their poses", func(t *testing.T) {
		dir, hash := buildPlatforms(t, root)
		program := compile(t, inCheckout("bindings/testdata/poses.c"), cc, "-std=c99")
		if got, want := run(t, root, program, dir, platformsScriptPath), hash+" 17 15"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
	t.Run("runs the frozen program", func(t *testing.T) {
		program := compile(t, inCheckout(frozenPrograms+"c/manual.c"), cc, "-std=c99")
		if got := run(t, t.TempDir(), program, buildForFrozenPrograms(t), "recording.txt"); got != "ok" {
			t.Error(got)
		}
	})
	t.Run("every struct has the size that Go reads", func(t *testing.T) {
		sizes := map[string]uintptr{"event": unsafe.Sizeof(boundary.Event{}), "request": unsafe.Sizeof(boundary.Request{})}
		sizes["actor_pose"] = unsafe.Sizeof(boundary.ActorPose{})
		for _, command := range boundary.Commands {
			sizes[boundary.Snake(command.Type.Name())], _ = boundary.Measure(command.Type)
		}
		for name, record := range boundary.Records {
			sizes[name], _ = boundary.Measure(record)
		}
		source := "#include \"staffa.h\"\nint main(void) { return 0; }\n"
		for name, size := range sizes {
			if size > 0 {
				source += fmt.Sprintf("_Static_assert(sizeof(staffa_%s) == %d, %[1]q);\n", name, size)
			}
		}
		check(t, os.WriteFile(filepath.Join(root, "sizes.c"), []byte(source), 0o666))
		compile(t, "sizes.c", cc, "-std=c11")
	})
	t.Run("the example streams past a damaged package", func(t *testing.T) {
		// The pawn rises beside the tower. Under a floor of the damaged cell, the guard would hold it.
		must(bake.Rebuild(t.Context(), filepath.Join(root, "built"), bake.Options{}, "pawn.start=[-20.8,-6.9,0.1]"))
		check(t, os.WriteFile(filepath.Join(root, "built/cells/z2.glb"), []byte("junk"), 0o666))
		out := run(t, root, compile(t, inCheckout("bindings/c/example/stream.c"), cc, "-std=c99"), "built")
		if !strings.Contains(out, "0,0,2 failed: cells/z2.glb is damaged") || !strings.Contains(out, "show 0,0,6") ||
			strings.Contains(out, "show 0,0,2") {
			t.Error(out)
		}
	})
	t.Run("the example streams a folder of packed files", func(t *testing.T) {
		dir := filepath.Join(t.TempDir(), "built")
		settings := must(worldfile.Read("testdata/tower/world.yaml", "partition.files=packed"))
		must(bake.Build(t.Context(), settings, dir, bake.Options{}))
		out := run(t, root, compile(t, inCheckout("bindings/c/example/stream.c"), cc, "-std=c99"), dir)
		if !strings.Contains(out, "show 0,0,1") || !strings.HasSuffix(out, " 0 failed") {
			t.Error(out)
		}
	})
}
