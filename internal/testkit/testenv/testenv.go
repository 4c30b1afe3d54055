// Package testenv finds what some tests need beyond Go: the corpus, a browser,
// a server. Where it is missing they skip, or fail under STAFFA_TEST_ALL=1.
package testenv

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Missing ends a test that lacks something it needs.
func Missing(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("STAFFA_TEST_ALL") == "1" {
		t.Fatalf("STAFFA_TEST_ALL=1, but %s", reason)
	}
	t.Skip(reason)
}

// packageDir is where go test starts a test, before any test changes directory.
var packageDir, _ = os.Getwd()

// Root returns the folder of the checkout. It goes by the working directory,
// because a build with -trimpath does not know where its source is.
func Root() string {
	for dir := packageDir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".ci", "run")); err == nil {
			return dir
		}
	}
	return packageDir
}

// Corpus returns the path of a file in the corpus of third-party levels, which
// is at $STAFFA_CORPUS, or at shared/corpus beside the checkout.
func Corpus(t testing.TB, name string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out the corpus")
	}
	dir := os.Getenv("STAFFA_CORPUS")
	if dir == "" {
		dir = filepath.Join(Root(), "..", "shared", "corpus")
	}
	path := filepath.Join(dir, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		Missing(t, "the corpus has no "+name+"; set STAFFA_CORPUS to its folder")
	}
	return path
}

// Program returns the path of the first of these programs that is on PATH.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, names[0]+" is not on PATH")
	return ""
}

// NodeModules returns the folder that has these npm packages.
func NodeModules(t testing.TB, packages ...string) string {
	t.Helper()
	dir := filepath.Join(Root(), ".ci", "node", "node_modules")
	for _, name := range packages {
		if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
			Missing(t, name+" is not installed; run `npm ci` in .ci/node")
		}
	}
	return dir
}

// SeedProperties fixes rapid's seed, so that a run can be repeated, or under STAFFA_LONG=1
// draws one and prints it. Call it from TestMain or init; -rapid.seed on the command line still wins.
func SeedProperties() {
	seed, value := flag.Lookup("rapid.seed"), "1"
	if seed == nil || seed.Value.String() != "0" {
		return
	}
	if os.Getenv("STAFFA_LONG") == "1" {
		value = fmt.Sprint(1 + rand.Uint32())
		fmt.Println("properties use -rapid.seed=" + value)
	}
	_ = seed.Value.Set(value) // A number always parses.
}
