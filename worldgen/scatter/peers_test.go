package scatter_test

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/worldgen/scatter"
)

func TestBlenderOpensGLBNodes(t *testing.T) {
	blender := testenv.Program(t, "blender")
	checkImport(t, scatter.GLBNodes, scatter.CSV, blender, "--background", "--python-exit-code", "1", "--python", "testdata/blender.py", "--")
}

func TestThreeOpensTheInstancedGLB(t *testing.T) {
	checkImport(t, scatter.GLB, scatter.GLB, testenv.Program(t, "node"), "testdata/three.mjs", testenv.NodeModules(t, "three"))
}

// checkImport has a program open an export, and looks for each row of the CSV in what it found.
func checkImport(t *testing.T, format, axes scatter.Format, program string, args ...string) {
	w, area := world(t, woods, varied...), rect(-50, -50, 55, 46)
	file := save(t, "woods.glb", export(t, w, scatter.Spec{Area: area, Format: format}, 1).Data)
	printed, err := exec.CommandContext(t.Context(), program, append(args, file)...).CombinedOutput()
	_, list, _ := bytes.Cut(printed, []byte("FOUND"))
	var found []struct{ Matrix, Tint []float64 }
	if err != nil || json.NewDecoder(bytes.NewReader(list)).Decode(&found) != nil {
		t.Fatalf("%v\n%.2000s", err, printed)
	}
	var theirs []placement
	for _, f := range found {
		m := f.Matrix
		theirs = append(theirs, placement{transform: geom.Affine{X: vec(m), Y: vec(m[4:]), Z: vec(m[8:]), Origin: vec(m[12:])}, tint: vec(f.Tint)})
	}
	ours := readCSV(t, export(t, w, scatter.Spec{Area: area, Format: scatter.CSV}, 1).Data)
	if len(theirs) != len(ours) || len(ours) < 500 {
		t.Fatalf("it found %d instances of %d", len(theirs), len(ours))
	}
	for _, our := range ours {
		our.ghost = false
		if !slices.ContainsFunc(theirs, func(their placement) bool { return isImportOf(our, their, axes) }) {
			t.Fatalf("it found nothing at %v", our)
		}
	}
}
