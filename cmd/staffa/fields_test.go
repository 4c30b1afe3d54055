package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const (
	fieldsWorld = `level: {file: tower.glb}
actors: [{match: Ledge_1, preset: prop, regions: [lower]}]
meshes: {crate: {box: [1, 1, 1]}}
layers: [{name: crates, meshes: [crate], radius: 1}]
bans: [{name: camp, center: [9, 9], radius: 3}]`
	verdictFields = `verdict:string hash:string simulated_seconds:number simd:string peak_resident_bytes:number tightest_margin:number
		coverage.falls:number coverage.void_falls:number coverage.teleports:number coverage.loads:number coverage.unloads:number
		coverage.scatter_passes:number coverage.resets:number
		findings.kind:string findings.actor:string findings.cell:list findings.position:list findings.tick:number findings.seed:number
		findings.count:number findings.message:string findings.replay:string warnings:list`
)

// TestJSONKeepsItsFields pins the names and types that scripts rely on. A path goes into a list's first item.
func TestJSONKeepsItsFields(t *testing.T) {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "tower.glb"), towerGLB(t), 0o666))
	check(t, os.WriteFile(filepath.Join(dir, "w.yaml"), []byte(fieldsWorld), 0o666))
	for _, c := range []struct{ command, input, fields string }{
		{"analyze w.yaml", "", `instances:number triangles:number bounds.min:list bounds.max:list cell_height:number cells.id:list
			cells.actors:number cells.triangles:number cells.bytes:number warnings.kind:string warnings.actor:string warnings.message:string`},
		{"analyze w.yaml --set level=null", "", "bounds:null cells:list warnings:list"},
		{
			"soak w.yaml --seeds 0 --set disk.latency=2", "",
			verdictFields + " proof.open.cell:list proof.open.shortfall:number",
		},
		{"replay staffa-out/fall-through-fall.replay", "", verdictFields},
		{"soak w.yaml --seeds 0", "", `findings:list proof.holds:bool proof.margin:number proof.open:list
			proof.slowest_latency:number proof.slowest_bandwidth:number proof.estimated_sizes:bool proof.assumes:list`},
		{"tune w.yaml --seeds 1 --duration 1s", "", `before.peak_resident_bytes:number before.findings:number
			after.peak_resident_bytes:number after.findings:number slowest_disk.latency:number`},
		{
			"build w.yaml -o built", "",
			"cells:number rebuilt:number triangles:number proxy_triangles:number proxy_draws:number " +
				"proxy_levels.triangles:number proxy_levels.error:number",
		},
		{"scatter w.yaml --area 0,0,20,20 -o a.csv", "", `layers.name:string layers.tiles:number layers.placed:number layers.ghosts:number
			layers.rejected.banned:number`},
		{
			"diff w.yaml w.yaml --area 0,0,20,20", "",
			"layers.name:string layers.same:number layers.added:number layers.removed:number layers.changed:number",
		},
		{
			"explain w.yaml --at 9,9", "",
			"biome:number layers.name:string layers.q:number layers.r:number layers.placed:bool layers.rejected_by:string",
		},
		{"run w.yaml", "sim.Hash", "tick:number hash:string"},
		{
			"run w.yaml", "vp.DumpCells",
			"cells.id:list cells.state:string cells.resident:bool cells.visible:bool cells.proxy_visible:bool",
		},
		{
			"run w.yaml", "vp.DumpState",
			"pawn_cell:list loads:number unloads:number in_flight:number resident_bytes:number held:bool",
		},
		{
			"run w.yaml", "hex.DumpState",
			"layers.name:string layers.passes:number layers.instances:number layers.ghosts:number",
		},
		{
			"run w.yaml", "sim.Settle\nhex.DumpTiles crates",
			"tiles.q:number tiles.r:number tiles.mesh:string tiles.position:list tiles.ghost:bool",
		},
		{"run w.yaml", "actor.Dump Ground", `presence:string pending_restore:bool copies:number position:list cell:list values:object
			regions:list data_layers:list`},
		{"run w.yaml", "world.Reset lower", `matched:number restored:number respawned:number removed:number pending_restore:number
			skipped:number failed:number`},
	} {
		command := exec.CommandContext(t.Context(), "staffa", append(strings.Fields(c.command), "--json")...)
		command.Dir = dir
		command.Stdin = strings.NewReader(c.input)
		printed, exit := command.Output()
		var answer any
		if err := json.Unmarshal(printed, &answer); err != nil {
			t.Fatalf("%s %s: standard output is not one object (%v, %v):\n%s", c.command, c.input, err, exit, printed)
		}
		for field := range strings.FieldsSeq(c.fields) {
			if path, want, _ := strings.Cut(field, ":"); typeAt(answer, path) != want {
				t.Errorf("%s %s: %s is %s, want %s", c.command, c.input, path, typeAt(answer, path), want)
			}
		}
	}
}

func typeAt(value any, path string) string {
	for key := range strings.SplitSeq(path, ".") {
		if list, _ := value.([]any); len(list) > 0 {
			value = list[0]
		}
		object, _ := value.(map[string]any)
		var present bool
		value, present = object[key]
		if !present {
			return "absent"
		}
	}
	return map[string]string{
		"<nil>":                   "null",
		"bool":                    "bool",
		"float64":                 "number",
		"string":                  "string",
		"[]interface {}":          "list",
		"map[string]interface {}": "object",
	}[fmt.Sprintf("%T", value)]
}
