package bindings

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

// TestTheLoopCloses holds tune and the soak to what a Rapier character meets in testdata/falls.js.
func TestTheLoopCloses(t *testing.T) {
	if testing.Short() {
		t.Skip("-short leaves out the other languages")
	}
	levels := []string{"blocks-climb.glb"}
	falls := "25"
	effort := []string{"--seeds", "2", "--duration", "20s"}
	if os.Getenv("STAFFA_LONG") == "1" {
		levels = append(levels, "trolltower.glb", "ecctrl-testmap.draco.glb")
		falls = "500"
		effort = nil
	}
	node := testenv.Program(t, "node")
	dir := installWithPeers(t)
	staffa := buildCommand(t)
	slow := []string{"disk.latency=1.5", "disk.bandwidth=33333333"}
	for _, level := range levels {
		t.Run(level, func(t *testing.T) {
			root := t.TempDir()
			run(t, root, append(
				[]string{
					staffa, "tune", testenv.Corpus(t, "levels/"+level), "--set", "disk.latency=0.5", "-o",
					"tuned.yaml",
				},
				effort...,
			)...)
			run(t, root, staffa, "build", "tuned.yaml", "-o", "built")
			type outcome struct {
				Through, Walls, Holds int
				Cells                 map[string]int
			}
			play := func(t *testing.T, sets ...string) (o outcome) {
				out := run(t, dir, append([]string{node, "falls.js", filepath.Join(root, "built"), falls}, sets...)...)
				t.Log(out)
				check(t, json.Unmarshal([]byte(out), &o))
				return o
			}
			t.Run("none goes through a floor or a wall on the disk that was tuned for", func(t *testing.T) {
				t.Parallel()
				if o := play(t); o.Through+o.Walls > 0 {
					t.Errorf("%d went through a floor, and %d through a wall", o.Through, o.Walls)
				}
			})
			t.Run("some do on a slower one, where the soak says", func(t *testing.T) {
				t.Parallel()
				named := findings(t, root, append(
					[]string{staffa, "soak", "built", "--set", slow[0], "--set", slow[1]}, effort...,
				)...)["fall-through"]
				t.Log("the soak names", named)
				o := play(t, slow...)
				if o.Through == 0 {
					t.Error("none did")
				}
				for cell, count := range o.Cells {
					if !slices.Contains(named, cell) {
						t.Errorf("%d did in %s, which the soak does not name", count, cell)
					}
				}
			})
			t.Run("none does with the guard", func(t *testing.T) {
				t.Parallel()
				if o := play(t, append(slices.Clone(slow),
					"streaming.hold_for_floor=true")...); o.Through+o.Walls > 0 || o.Holds == 0 {
					t.Errorf("%d went through a floor and %d through a wall, and it held %d times",
						o.Through, o.Walls, o.Holds)
				}
			})
		})
	}
}
