package bindings

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

func gzipped(path string) int {
	var packed bytes.Buffer
	w := must(gzip.NewWriterLevel(&packed, gzip.BestCompression))
	must(w.Write(must(os.ReadFile(path))))
	must(0, w.Close())
	return packed.Len()
}

// buildSplitPillar returns a folder whose packed copies give a piece's look as its node's points, moved.
func buildSplitPillar(t *testing.T) (dir string) {
	dir = t.TempDir()
	pillar := leveltest.Node{Name: "Pillar", Mesh: leveltest.Cube, Size: leveltest.V(3, 2, 25), Turn: geom.Yaw(1)}
	settings := must(worldfile.Read(leveltest.Level("", pillar).Write(t)))
	must(bake.Build(t.Context(), settings, dir, bake.Options{}))
	packed := must(os.ReadFile(filepath.Join(dir, "cells/z0.glb.packed")))
	segments := must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(packed)))))
	moved := regexp.MustCompile(`(?s)\x07\x00{3}.\x00{15}\x60\x00{11}`) // Its header, and that of its transform.
	if !moved.Match(segments) {
		t.Error("the packed copy has the piece's positions twice")
	}
	return dir
}

func TestTheModuleLinksNothingThatOnlyToolsNeed(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "./internal/wasm")
	list.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	linked := strings.Fields(string(must(list.Output())))
	if !slices.Contains(linked, "github.com/staffa-sim/staffa") {
		t.Fatalf("the kernel is not among %v", linked)
	}
	forTools := regexp.MustCompile(`yaml|jsonschema|cobra|^net/http|^image|template|/codec/|/worldfile|/bake|/soak|/cmd/`)
	for _, name := range linked {
		if forTools.MatchString(name) {
			t.Errorf("every player would download %s", name)
		}
	}
}

func TestTheNpmArchive(t *testing.T) {
	node := testenv.Program(t, "node")
	root := buildDemo(t, painted())
	dir := installWithPeers(t)
	want := scriptHash(t, root)
	server := httptest.NewServer(http.FileServer(http.Dir(root)))
	defer server.Close()

	t.Run("gives Go's hash under Node, and goes on after faults", func(t *testing.T) {
		out := run(
			t, dir, node, "node.js", filepath.Join(root, "built"), server.URL+"/built", "script.txt", older,
			filepath.Join(root, "newer"),
		)
		got, recorded, _ := strings.Cut(out, " ")
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if got := replayedHash(t, root, filepath.Join(dir, "recording.txt")); got != recorded {
			t.Errorf("its real-time recording replays to %s, want %s", got, recorded)
		}
	})
	t.Run("gives hosts plain GLBs, and fetches each file once", func(t *testing.T) {
		frozen := inCheckout("testdata/frozen")
		got := run(t, dir, node, "packed.js", filepath.Join(root, "built"), buildSplitPillar(t),
			filepath.Join(frozen, "v2/built"), filepath.Join(frozen, "v3/built"), filepath.Join(frozen, "v3/kit/built"))
		if got != "ok" {
			t.Error(got)
		}
	})
	t.Run("carries Rapier's character on moving platforms, with Go's hash", func(t *testing.T) {
		folder, want := buildPlatforms(t, root)
		character := must(os.ReadFile(inCheckout("examples/web/src/character.js")))
		check(t, os.WriteFile(filepath.Join(dir, "character.js"), character, 0o666))
		if got := run(t, dir, node, "ride.js", folder, platformsScriptPath); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
	t.Run("stops Rapier's character at solid props that do not show yet", func(t *testing.T) {
		if got := run(t, dir, node, "solids.js", filepath.Join(root, "built")); got != "ok" {
			t.Error(got)
		}
	})
	t.Run("plays the tutorial's page", func(t *testing.T) { playTheTutorial(t, dir) })
	t.Run("runs the frozen program", func(t *testing.T) {
		check(t, os.CopyFS(filepath.Join(dir, "frozen"), os.DirFS(inCheckout(frozenPrograms+"js"))))
		if got := run(t, dir, node, "frozen/manual.js", buildForFrozenPrograms(t)); got != "ok" {
			t.Error(got)
		}
	})
	t.Run("builds with Vite, and in Chromium", func(t *testing.T) { inChromium(t, dir, root, want) })
}

// BenchmarkBesideAPlainWrapper starts each in a fresh Node, by turns. The work of a tick is the same in every
// run, so its time is the least that any run took: that leaves out what other programs did meanwhile.
func BenchmarkBesideAPlainWrapper(b *testing.B) {
	node := testenv.Program(b, "node")
	root := buildDemo(b)
	dir := install(b)
	run(b, ".", "env", "GOOS=wasip1", "GOARCH=wasm", "go", "build", "-buildmode=c-shared", "-ldflags=-s -w", "-o",
		filepath.Join(dir, "plain.wasm"),
		"./testdata/plain")
	type times struct {
		Start float64
		Steps []float64
	}
	least := map[string]*times{}
	for b.Loop() {
		for _, which := range []string{"plain", "ours"} {
			var took times
			check(b, json.Unmarshal([]byte(run(b, dir, node, "walk.js", which, root)), &took))
			if least[which] == nil {
				least[which] = &took
			}
			least[which].Start = min(least[which].Start, took.Start)
			for i, step := range took.Steps {
				least[which].Steps[i] = min(least[which].Steps[i], step)
			}
		}
	}
	for which, module := range map[string]string{"plain": "plain.wasm", "ours": "node_modules/staffa/staffa.wasm"} {
		b.ReportMetric(float64(gzipped(filepath.Join(dir, module)))/1e6, which+"-MB")
		b.ReportMetric(least[which].Start, which+"-start-ms")
		b.ReportMetric(slices.Max(least[which].Steps), which+"-slowest-ms")
	}
}
