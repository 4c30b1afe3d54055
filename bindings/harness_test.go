package bindings

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/internal/wire"
	"github.com/staffa-sim/staffa/script"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func inCheckout(path string) string { return filepath.Join(testenv.Root(), path) }

// run returns what a program printed. Its input is the script.
func run(t testing.TB, dir string, arguments ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), arguments[0], arguments[1:]...)
	var complaints bytes.Buffer
	command.Dir = dir
	command.Stdin = strings.NewReader(sharedScript)
	command.Stderr = &complaints
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s%s", arguments, err, out, &complaints)
	}
	return strings.TrimSpace(string(out))
}

var (
	sharedScript = string(must(os.ReadFile("testdata/script.txt")))
	older        = inCheckout("testdata/frozen/v1/built")
)

// painted is a layer that needs the folder's masks and its collision.
func painted() hexa.Layer {
	l := hexa.NewLayer("painted")
	l.Meshes = []hexa.MeshChoice{{Mesh: "boulder", Range: hexa.Range{0, 1}}}
	l.Surface = hexa.Floors
	l.Headroom = 2
	l.Ghosts = true // The demo bans its tower.
	l.Radius = 12
	l.Jitter = hexa.Range{0, 1}
	l.Spacing = 3
	l.Clump = &hexa.Clump{Size: 9, Strength: 0.5}
	l.Mask = &hexa.Mask{
		File:    inCheckout("worldgen/internal/codec/heightmap/testdata/unsigned.tif"),
		Origin:  &geom.Vec2{X: -50, Y: -50},
		Spacing: 4,
		Invert:  true,
	}
	return l
}

// buildDemo returns a folder that has the demo, with some more layers, in "built", and a descriptor from
// the future in "newer".
func buildDemo(t testing.TB, more ...hexa.Layer) (root string) {
	if testing.Short() {
		t.Skip("-short leaves out the other languages")
	}
	root = t.TempDir()
	config := must(worldfile.Read(""))
	config.Layers = append(config.Layers, more...)
	must(bake.Build(t.Context(), config, filepath.Join(root, "built"), bake.Options{}))
	check(t, os.Mkdir(filepath.Join(root, "newer"), 0o777))
	check(t, os.WriteFile(
		filepath.Join(root, "newer", "descriptor.json"), []byte(`{"format": "staffa-build", "version": 999}`), 0o666,
	))
	return root
}

const frozenPrograms = "testdata/frozen/programs/"

// buildForFrozenPrograms returns the built folder that they take.
func buildForFrozenPrograms(t testing.TB) string {
	dir := filepath.Join(t.TempDir(), "built")
	must(bake.Build(
		t.Context(), must(worldfile.Read(inCheckout(frozenPrograms+"go/levels/world.yaml"))), dir, bake.Options{},
	))
	return dir
}

func hashOf(k *staffa.Kernel) string { return fmt.Sprintf("%016x", k.Hash()) }

// hashInGo runs lines as staffa run does.
func hashInGo(t *testing.T, world *worldgen.World, lines string, afterStep func(*staffa.Kernel)) string {
	k := must(staffa.New(world.World, staffa.Options{}))
	defer k.Close()
	driver := script.New(k)
	driver.AfterStep = func() error {
		afterStep(k)
		return nil
	}
	for line := range strings.SplitSeq(lines, "\n") {
		// The words that only ask, such as expect, are not the driver's, and change no hash.
		if word, _, _ := wire.Read(line, driver.State()); word != "" {
			check(t, driver.Play(t.Context(), line))
		}
	}
	return hashOf(k)
}

func scriptHash(t *testing.T, root string) string {
	mostPainted := 0
	hash := hashInGo(t, must(worldgen.Open(t.Context(), filepath.Join(root, "built"), worldgen.Options{})), sharedScript,
		func(k *staffa.Kernel) {
			layers := k.Layers()
			mostPainted = max(mostPainted, layers[len(layers)-1].Instances+layers[len(layers)-1].Ghosts)
		})
	if mostPainted == 0 {
		t.Error("the last layer never placed anything")
	}
	return hash
}

func replayedHash(t *testing.T, root, path string) string {
	return replay(t, root, path, func(*staffa.Kernel) {})
}

// replayedHashes has one for each tick.
func replayedHashes(t *testing.T, root, path string) (hashes []string) {
	replay(t, root, path, func(k *staffa.Kernel) { hashes = append(hashes, hashOf(k)) })
	return hashes
}

// replay plays a recording on the world that it names, and returns the last hash.
func replay(t *testing.T, root, path string, afterStep func(*staffa.Kernel)) string {
	recording := must(wire.ReadRecording(string(must(os.ReadFile(path)))))
	return hashInGo(
		t, must(worldgen.Open(t.Context(), filepath.Join(root, "built"), worldgen.Options{}, recording.Sets...)),
		recording.Script, afterStep,
	)
}

// install packs the npm archive, and installs it in an empty folder, beside the scripts of testdata.
func install(t testing.TB) (dir string) {
	npm := testenv.Program(t, "npm")
	dir = t.TempDir()
	archive := run(t, inCheckout("bindings/js"), npm, "pack", "--silent", "--pack-destination", dir)
	check(t, os.WriteFile(filepath.Join(dir, "package.json"), []byte(`{"type": "module"}`), 0o666))
	run(t, dir, npm, "install", "--offline", "--no-audit", "--no-fund", "./"+archive)
	check(t, os.CopyFS(dir, os.DirFS("testdata")))
	return dir
}

// installWithPeers adds three, Rapier and Vite.
func installWithPeers(t testing.TB) (dir string) {
	peers := []string{"three", "@dimforge", "vite"}
	from := testenv.NodeModules(t, peers...)
	dir = install(t)
	for _, name := range peers {
		check(t, os.Symlink(filepath.Join(from, name), filepath.Join(dir, "node_modules", name)))
	}
	return dir
}

// buildCommand returns the path of the staffa command.
func buildCommand(t testing.TB) string {
	path := filepath.Join(t.TempDir(), "staffa")
	run(t, testenv.Root(), "go", "build", "-o", path, "./cmd/staffa")
	return path
}

// findings runs a command that must find something, and returns the places of each kind of finding.
func findings(t testing.TB, dir string, arguments ...string) map[string][]string {
	t.Helper()
	command := exec.CommandContext(t.Context(), arguments[0], append(arguments[1:], "--json")...)
	command.Dir = dir
	out, err := command.Output()
	var result struct {
		Findings []struct {
			Kind   string
			Places []struct{ Cell [3]int }
		}
	}
	if command.ProcessState.ExitCode() != 1 || json.Unmarshal(out, &result) != nil {
		t.Fatalf("%v: %v\n%s", arguments, err, out)
	}
	cells := map[string][]string{}
	for _, finding := range result.Findings {
		for _, place := range finding.Places {
			cells[finding.Kind] = append(cells[finding.Kind], fmt.Sprintf("%d,%d,%d",
				place.Cell[0], place.Cell[1], place.Cell[2]))
		}
	}
	return cells
}
