package tests

import (
	"bytes"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/staffa-sim/staffa"

var checkout = os.DirFS("..")

// floors is the house: a part may import itself, and the floors below its own. The longest match counts.
var floors = map[string]int{
	"cmd": 13, "examples": 13, "tests": 13,
	"bindings":          12,
	"cmd/internal":      11,
	"props/soak":        10,
	"props/soak/runner": 9,
	"props":             8, "script": 8,
	".":       7,
	"systems": 6, "worldgen": 6,
	"internal/kernel": 5,
	"internal/core":   4,
	"components":      3,
	"hexa":            2,
	"ecs":             1, "geom": 1,
	"internal/base": 0,
}

// groups are worldgen's internals. Each may import those before it.
var groups = []string{"base", "codec", "mesh", "generate", "land", "level", "export"}

// testkit stands beside the house. It may import any floor, and only tests may import it.
const testkit = "internal/testkit"

func within(dir, part string) bool { return dir == part || strings.HasPrefix(dir, part+"/") }

func partOf(dir string) (part string, floor int) {
	floor = -1
	for candidate, number := range floors {
		if within(dir, candidate) && len(candidate) > len(part) {
			part, floor = candidate, number
		}
	}
	return part, floor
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
		case from < 0 || to < 0 || toPart != fromPart && to >= from:
			t.Errorf("%s, on floor %d, imports %s, on floor %d", file, from, imported, to)
		}
	})
}

func TestEachChildOfInternalLiesOnOneFloor(t *testing.T) {
	children, err := fs.Glob(checkout, "internal/*")
	if err != nil || len(children) == 0 {
		t.Fatal(children, err)
	}
	for _, child := range children {
		if _, named := floors[child]; !named && child != testkit {
			t.Errorf("%s is on no floor", child)
		}
	}
}

func TestWorldgensGroupsImportOneWay(t *testing.T) {
	groupOf := func(name string) (group int, inside bool) {
		rest, inside := strings.CutPrefix(name, "worldgen/internal/")
		first, _, _ := strings.Cut(rest, "/")
		if group = slices.Index(groups, first); inside && group < 0 {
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

// Users may import these, so a new one is a decision.
var public = []string{".", "components", "ecs", "geom", "hexa", "props", "props/soak", "systems", "worldgen", "worldgen/bake", "worldgen/noise", "worldgen/scatter", "worldgen/shipped", "worldgen/worldfile"}

func TestThePublicPackagesAreFewAndHaveExamples(t *testing.T) {
	eachImport(t, func(file, _ string) {
		dir := path.Dir(file)
		hidden := slices.ContainsFunc(strings.Split(dir, "/"), func(part string) bool {
			return part == "internal" || part == "cmd" || part == "examples" || part == "bindings" || part == "tests" || part[0] == '_'
		})
		if !hidden && !slices.Contains(public, dir) {
			t.Fatalf("%s is public; move it under internal, or promise it", dir)
		}
	})
	for _, dir := range public {
		if source, err := fs.ReadFile(checkout, path.Join(dir, "example_test.go")); !bytes.Contains(source, []byte("// Output:")) {
			t.Errorf("%s has no runnable Example (%v)", dir, err)
		}
	}
}

func TestTheSimulationHasNoClockNoFilesAndNoSharedRandomness(t *testing.T) {
	eachImport(t, func(file, imported string) {
		if strings.HasSuffix(file, "_test.go") {
			return
		}
		part, _ := partOf(path.Dir(file))
		pure := slices.Contains([]string{"ecs", "geom", "hexa", "internal/core", "internal/kernel", "systems"}, part)
		if pure && slices.Contains([]string{"time", "os", "net", "math/rand", "math/rand/v2", "crypto/rand"}, imported) || imported == "pgregory.net/rapid" {
			t.Errorf("%s imports %s", file, imported)
		}
	})
}

func TestNoTypeOfTheKernelsHasOverFortyMethods(t *testing.T) {
	for _, dir := range []string{".", "systems", "internal/kernel/state", "internal/kernel/hexlayers"} {
		files, _ := fs.Glob(checkout, path.Join(dir, "*.go"))
		methods := map[string]int{}
		for _, file := range files {
			source, _ := fs.ReadFile(checkout, file)
			for _, match := range regexp.MustCompile(`(?m)^func \(\w* ?\*?(\w+)`).FindAllSubmatch(source, -1) {
				methods[string(match[1])]++
			}
		}
		if len(methods) == 0 || slices.Max(slices.Collect(maps.Values(methods))) > 40 {
			t.Errorf("the types of %s have these many methods: %v", dir, methods)
		}
	}
}
