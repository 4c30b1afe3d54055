package staffa_test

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

// floors gives each part of the tree its floor. The first match counts.
var floors = []struct {
	part  string
	floor int
}{
	{"internal/base", 0}, {"ecs", 1}, {"geom", 1}, {"hexa", 2}, {"components", 3}, {"internal/tiling", 3}, {"internal/systems", 4}, {"worldgen", 4},
	{".", 5}, {"props", 6}, {"internal", 7}, {"cmd", 8}, {"examples", 8},
}

func partOf(dir string) (part string, floor int) {
	for _, f := range floors {
		if dir == f.part || strings.HasPrefix(dir, f.part+"/") {
			return f.part, f.floor
		}
	}
	return "", -1
}

// eachImport visits the imports of all but external test packages.
func eachImport(t *testing.T, visit func(file, imported string)) {
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && name != "." && (entry.Name()[0] == '.' || entry.Name() == "testdata") {
			return filepath.SkipDir
		}
		if filepath.Ext(name) != ".go" {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil || strings.HasSuffix(file.Name.Name, "_test") {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			visit(filepath.ToSlash(name), imported)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestImportsPointDown(t *testing.T) {
	checked := 0
	eachImport(t, func(file, imported string) {
		rest, ours := strings.CutPrefix(imported, module)
		if !ours {
			return
		}
		checked++
		fromPart, from := partOf(path.Dir(file))
		toPart, to := partOf(path.Clean("." + rest))
		if from < 0 || to < 0 || toPart != fromPart && to >= from {
			t.Errorf("%s, on floor %d, imports %s, on floor %d", file, from, imported, to)
		}
	})
	if checked == 0 {
		t.Error("found no import to check")
	}
}

// What these export is promised for good, so a new one is a decision.
var public = []string{".", "components", "ecs", "geom", "hexa", "props", "worldgen", "worldgen/bake", "worldgen/noise", "worldgen/scatter", "worldgen/worldfile"}

func TestThePublicPackagesAreFewAndHaveExamples(t *testing.T) {
	eachImport(t, func(file, _ string) {
		dir := path.Dir(file)
		hidden := slices.ContainsFunc(strings.Split(dir, "/"), func(part string) bool {
			return part == "internal" || part == "cmd" || part == "examples" || part[0] == '_'
		})
		if !hidden && !slices.Contains(public, dir) {
			t.Fatalf("%s is public; move it under internal, or promise it", dir)
		}
	})
	for _, dir := range public {
		if source, err := os.ReadFile(filepath.Join(dir, "example_test.go")); !bytes.Contains(source, []byte("// Output:")) {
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
		pure := slices.Contains([]string{"ecs", "geom", "hexa", "internal/tiling", "internal/systems"}, part)
		if pure && slices.Contains([]string{"time", "os", "net", "math/rand", "math/rand/v2", "crypto/rand"}, imported) || imported == "pgregory.net/rapid" {
			t.Errorf("%s imports %s", file, imported)
		}
	})
}
