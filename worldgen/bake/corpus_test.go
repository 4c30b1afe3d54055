package bake_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/gltfcheck"
	"github.com/staffa-sim/staffa/internal/testkit/render"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// survey measures files as any reader of glTF would, by their nodes' own transforms.
func survey(paths ...string) (area float64, bounds geom.Box) {
	bounds = geom.EmptyBox()
	for _, path := range paths {
		for _, n := range must(gltf.Read(path, gltf.Options{})).Nodes {
			if n.Instances == nil {
				n.Instances = []geom.Affine{n.Transform}
			}
			for i := 0; n.Mesh != nil && i < len(n.Instances); i++ {
				bounds = bounds.Union(n.Mesh.Bounds(n.Instances[i]))
				for _, s := range n.Mesh.Surfaces {
					for k := range len(s.Indices) / 3 {
						triangle := n.Instances[i].Triangle(s.Triangle(k))
						area += triangle.Area()
					}
				}
			}
		}
	}
	return area, bounds
}

func TestCorpus(t *testing.T) {
	var files map[string]json.RawMessage
	check(t, json.Unmarshal(must(os.ReadFile(testenv.Corpus(t, "expected.json"))), &files))
	root := t.TempDir()
	var outputs []string
	var copies []gltfcheck.Copy
	for name := range files {
		t.Run(name, func(t *testing.T) {
			level, out := testenv.Corpus(t, name), filepath.Join(root, strings.ReplaceAll(name, "/", " "))
			checkBuild(t, level, out)
			outputs = append(outputs, glbs(t, out, "")...)
			copies = append(copies, gltfcheck.Copy{Source: level, Parts: packages(t, out)})
		})
	}
	t.Run("validator", func(t *testing.T) {
		t.Parallel()
		gltfcheck.Validate(t, outputs...)
	})
	t.Run("glTF-Transform", func(t *testing.T) {
		t.Parallel()
		wantNoLosses(t, copies...)
	})
}

func wantNoLosses(t *testing.T, copies ...gltfcheck.Copy) {
	t.Helper()
	for _, loss := range gltfcheck.Losses(t, copies...) {
		t.Error("the packages lack", loss)
	}
}

// glbs returns the paths of a built folder's GLBs whose names start with a prefix.
func glbs(t testing.TB, out, prefix string) (paths []string) {
	for _, name := range slices.Sorted(maps.Keys(contents(t, out))) {
		if filepath.Ext(name) == ".glb" && strings.HasPrefix(name, prefix) {
			paths = append(paths, filepath.Join(out, name))
		}
	}
	return paths
}

func packages(t testing.TB, out string) []string {
	return append(glbs(t, out, "cells/"), filepath.Join(out, "persistent.glb"))
}

func checkBuild(t *testing.T, level, out string) {
	c := must(worldfile.Read(level))
	report := must(bake.Build(t.Context(), c, out, bake.Options{Workers: 4}))
	if lost := notKept(report); len(lost) > 0 && !strings.Contains(level, "MultipleScenes") {
		t.Errorf("not kept: %q", lost)
	}
	must(bake.Build(t.Context(), c, out+" again", bake.Options{Workers: 1}))
	wantDifferences(t, contents(t, out), contents(t, out+" again"))
	source, baked := must(worldgen.Generate(t.Context(), c, worldgen.Options{})), must(worldgen.Open(t.Context(), out, worldgen.Options{}))
	wantSameWorld(t, source, baked)
	wantSoundEstimates(t, source, baked)
	if problems := must(bake.Validate(t.Context(), out, 0)); len(problems) > 0 {
		t.Errorf("it is not valid: %v", problems)
	}
	wantSameSurvey(t, []string{level}, packages(t, out))
}

func notKept(report *bake.Report) (messages []string) {
	for _, w := range report.Warnings {
		if w.Kind == bake.NotKept {
			messages = append(messages, w.Message)
		}
	}
	return messages
}

func wantSameSurvey(t *testing.T, sources, packages []string) {
	t.Helper()
	wantArea, want := survey(sources...)
	area, got := survey(packages...)
	if math.Abs(area-wantArea) > 1e-4*wantArea {
		t.Errorf("the area is %g, want %g", area, wantArea)
	}
	if got.Empty() != want.Empty() || !want.Empty() && got.Min.Sub(want.Min).Length()+got.Max.Sub(want.Max).Length() > 1e-5*want.Size().Length() {
		t.Errorf("the bounds are %v, want %v", got, want)
	}
}

func TestPackagesGiveTheSourcesPicture(t *testing.T) {
	level, out := testenv.Corpus(t, "levels/truck-town/town_model.gltf"), t.TempDir()
	studio := render.Open(t)
	must(bake.Build(t.Context(), must(worldfile.Read(level)), out, bake.Options{}))
	var names []string
	for _, path := range packages(t, out) {
		names = append(names, must(filepath.Rel(out, path)))
	}
	views := render.Around(geom.Box{Min: geom.Vec3{X: -70, Y: -70}, Max: geom.Vec3{X: 70, Y: 70, Z: 10}}, 2)
	want, got := studio.Draw(filepath.Dir(level), []string{filepath.Base(level)}, views...), studio.Draw(out, names, views...)
	for i := range views {
		render.Keep(t, fmt.Sprint("source", i), want[i])
		render.Keep(t, fmt.Sprint("packages", i), got[i])
		covered, different := render.Compare(want[i], got[i], 8)
		t.Logf("view %d: %d of %d pixels differ, with %d packages", i, different, covered, len(names))
		if covered < views[i].Width*views[i].Height/4 || different > covered/1000 {
			t.Errorf("view %d: %d of %d pixels differ", i, different, covered)
		}
	}
	if covered, different := render.Compare(want[0], studio.Draw(out, names[len(names)-1:], views[0])[0], 8); different < covered/10 {
		t.Errorf("without the cells, only %d of %d pixels differ", different, covered)
	}
}
