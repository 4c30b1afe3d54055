package tests

import (
	"bytes"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/staffa-sim/staffa"

var checkout = os.DirFS("..")

// layers go from the bottom up. A part may import itself, and the layers below its own. The longest match counts.
// All of internal is below systems, worldgen, props and the root.
var layers = [][]string{
	{"ecs", "geom", "internal", "hexa", "components"},
	{"systems/streaming"},
	{"systems/actors", "systems/scatter"},
	{"systems/pawns"},
	{"systems", "worldgen"},
	{"."},
	{"props", "script"},
	{"props/soak/bot", "props/soak/proof", "props/soak/route", "props/soak/sweep"},
	{"props/soak/finding"},
	{"props/soak/baseline", "props/soak/report", "props/soak/trial"},
	{"props/soak/goal"},
	{"props/soak/cure", "props/soak/replay"},
	{"props/soak/runner"},
	{"props/soak/job"},
	{"props/soak"},
	{"bindings", "cmd", "examples", "tests"},
}

// groups are worldgen's internals. Each may import those before it.
var groups = []string{"base", "codec", "mesh", "generate", "land", "level", "export"}

// testkit may import anything, and only tests may import it.
const testkit = "internal/testkit"

func within(dir, part string) bool { return dir == part || strings.HasPrefix(dir, part+"/") }

// partOf returns the layer -1 for a folder that is in none.
func partOf(dir string) (part string, layer int) {
	layer = -1
	for i, parts := range layers {
		for _, candidate := range parts {
			if within(dir, candidate) && len(candidate) > len(part) {
				part, layer = candidate, i
			}
		}
	}
	return part, layer
}

// eachImport visits the imports of all but external test packages.
func eachImport(t *testing.T, visit func(file, imported string)) {
	err := fs.WalkDir(checkout, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && name != "." && (entry.Name()[0] == '.' || entry.Name() == "testdata") {
			return filepath.SkipDir
		}
		if filepath.Ext(name) != ".go" {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join("..", name), nil, parser.ImportsOnly)
		if err != nil || strings.HasSuffix(file.Name.Name, "_test") {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			visit(name, imported)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// eachOwnImport visits the imports of the project's own packages, by their folders.
func eachOwnImport(t *testing.T, visit func(file, imported string)) {
	visited := 0
	eachImport(t, func(file, imported string) {
		if rest, ours := strings.CutPrefix(imported, module); ours {
			visited++
			visit(file, path.Clean("."+rest))
		}
	})
	if visited == 0 {
		t.Error("found no import to check")
	}
}

func TestImportsPointDown(t *testing.T) {
	eachOwnImport(t, func(file, imported string) {
		fromPart, from := partOf(path.Dir(file))
		toPart, to := partOf(imported)
		switch {
		case within(file, testkit):
		case within(imported, testkit):
			if !strings.HasSuffix(file, "_test.go") && !strings.Contains(file, "/testbed/") {
				t.Errorf("%s is no test, and imports %s", file, imported)
			}
		case from == 0 && to == 0: // The compiler keeps these from forming a cycle.
		case from < 0 || to < 0 || toPart != fromPart && to >= from:
			t.Errorf("%s, in layer %d, imports %s, in layer %d", file, from, imported, to)
		}
	})
}

func TestWorldgensGroupsImportOneWay(t *testing.T) {
	groupOf := func(name string) (group int, inside bool) {
		rest, inside := strings.CutPrefix(name, "worldgen/internal/")
		first, _, _ := strings.Cut(rest, "/")
		group = slices.Index(groups, first)
		if inside && group < 0 {
			t.Fatalf("%s is in none of the groups %v", name, groups)
		}
		return group, inside
	}
	eachOwnImport(t, func(file, imported string) {
		to, toInside := groupOf(imported)
		if from, fromInside := groupOf(file); fromInside && toInside && to > from {
			t.Errorf("%s imports %s, of a later group", file, imported)
		}
	})
}

// The manual shows these to users.
var documented = []string{
	".", "components", "ecs", "geom", "hexa", "props", "props/soak", "systems",
	"worldgen", "worldgen/bake", "worldgen/noise", "worldgen/scatter", "worldgen/shipped", "worldgen/worldfile",
}

func TestTheDocumentedPackagesHaveExamples(t *testing.T) {
	for _, dir := range documented {
		source, err := fs.ReadFile(checkout, path.Join(dir, "example_test.go"))
		if !bytes.Contains(source, []byte("// Output:")) {
			t.Errorf("%s has no runnable Example (%v)", dir, err)
		}
	}
}

// simulation is the code that decides what a tick does.
var simulation = []string{
	"ecs", "geom", "hexa", "systems", "internal/band", "internal/check", "internal/floor",
	"internal/mover", "internal/registry", "internal/resource", "internal/setting", "internal/walk", "internal/wire",
}

func TestTheSimulationHasNoClockNoFilesAndNoSharedRandomness(t *testing.T) {
	eachImport(t, func(file, imported string) {
		if strings.HasSuffix(file, "_test.go") {
			return
		}
		simulates := slices.ContainsFunc(simulation, func(part string) bool { return within(file, part) })
		impure := slices.Contains([]string{"time", "os", "net", "math/rand", "math/rand/v2", "crypto/rand"}, imported)
		if simulates && impure || imported == "pgregory.net/rapid" {
			t.Errorf("%s imports %s", file, imported)
		}
	})
}
