package bake_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
)

func TestOnlyManagedActorsDateTheManifest(t *testing.T) {
	const floor, coin = 0, towerCells + 1
	move := func(node int) func(*project) {
		return func(p *project) { p.nodes[node].Transform.Origin.X++; p.save() }
	}
	edit := func(from, to string) func(*project) {
		return func(p *project) { p.write("staffa.yaml", strings.Replace(p.read("staffa.yaml"), from, to, 1)) }
	}
	for name, c := range map[string]struct {
		change  func(*project)
		current bool
	}{
		"nothing":            {func(*project) {}, true},
		"a floor moves":      {move(floor), true},
		"a rule on dressing": {edit("exclude: true", "solid: false"), true},
		"a damaged package":  {func(p *project) { p.flipByte("out/cells/z0.glb") }, true},
		"a commit":           {func(p *project) { must(bake.Commit(p.t.Context(), p.out)) }, true},
		"a build with --set": {func(p *project) { p.build("actors.0.priority=3"); move(floor)(p) }, true},
		"the coin moves":     {move(coin), false},
		"its region":         {edit("lower", "upper"), false},
		"a damaged manifest": {func(p *project) { p.flipByte("out/manifest.json") }, false},
		"the level is gone":  {func(p *project) { check(p.t, os.Remove(p.level)) }, false},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			p.build()
			c.change(p)
			if err := bake.CheckManifest(t.Context(), p.out, 0); (err == nil) != c.current {
				t.Errorf("got %v, want current to be %v", err, c.current)
			}
		})
	}
}

func TestPackagesKeepTheCopyright(t *testing.T) {
	p := newProject(t)
	for _, notice := range []string{"© A. Mason, CC BY 4.0", "Changed alone"} {
		p.copyright = notice
		p.save()
		p.build()
		for _, name := range []string{"persistent.glb", "cells/z0.glb", "proxies/z0.glb"} {
			if got := must(gltf.Read(filepath.Join(p.out, name), gltf.Options{})).Copyright; got != notice {
				t.Errorf("%s has the copyright %q, want %q", name, got, notice)
			}
		}
		if got := p.open(p.out, worldgen.Options{NoGeometry: true}).LevelCopyright; got != notice {
			t.Errorf("the folder's world has the copyright %q, want %q", got, notice)
		}
	}
}
