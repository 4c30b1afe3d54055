package walk_test

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/internal/walk"
	"github.com/staffa-sim/staffa/props/soak/sweep"
)

var long = os.Getenv("STAFFA_LONG") != ""

// eachRealLevel tries one level, or all under STAFFA_LONG=1.
func eachRealLevel(t *testing.T, try func(t *testing.T, world *components.World, graph *walk.Graph)) {
	levels := soaktest.RealLevels[:1]
	if long {
		levels = soaktest.RealLevels
	}
	for _, name := range levels {
		t.Run(filepath.Base(name), func(t *testing.T) {
			world := soaktest.OpenReal(t, name).World
			try(t, world, graphOf(t, walk.Site{World: world}))
		})
	}
}

func trianglesOf(world *components.World) (triangles []geom.Triangle) {
	for _, p := range world.Floors.Scene.Placements() {
		for _, surface := range p.Mesh.Surfaces {
			for i := range len(surface.Indices) / 3 {
				triangles = append(triangles, p.Transform.Triangle(surface.Triangle(i)))
			}
		}
	}
	return triangles
}

// ask runs a script of testdata on a level's collision.
func ask[Job, Answer any](t testing.TB, script, peer string, world *components.World, job Job) (answer Answer) {
	node, modules, dir := testenv.Program(t, "node"), testenv.NodeModules(t, peer), t.TempDir()
	var corners [][3]float32
	for _, triangle := range trianglesOf(world) {
		for _, p := range triangle {
			corners = append(corners, geom.Vec3{X: p.X, Y: p.Z, Z: -p.Y}.Narrow())
		}
	}
	write := func(name string, data []byte, err error) string {
		if path := filepath.Join(dir, name); err == nil && os.WriteFile(path, data, 0o666) == nil {
			return path
		}
		t.Fatal("cannot write ", name, err)
		return ""
	}
	packed, packErr := binary.Append(nil, binary.LittleEndian, corners)
	spelt, spellErr := json.Marshal(job)
	command := exec.CommandContext(t.Context(), node, filepath.Join("testdata", script), modules, write("triangles", packed, packErr), write("job", spelt, spellErr))
	var complaints strings.Builder
	command.Stderr = &complaints
	out, err := command.Output()
	if err != nil || json.Unmarshal(out, &answer) != nil {
		t.Fatalf("%v: %.300s %.1500s", err, out, complaints.String())
	}
	return answer
}

// Two controllers part ways where a fall grazes an edge, so some falls end differently on any level.
func TestRapierFallsAsTheBodyDoes(t *testing.T) {
	const mostFalls, leastAlike = 200, 0.85
	type job struct {
		Body    components.Body `json:"body"`
		Void    float64         `json:"void"`
		Flights []walk.Flight   `json:"flights"`
	}
	eachRealLevel(t, func(t *testing.T, world *components.World, graph *walk.Graph) {
		falls := sweep.New(world, graph, func(components.CellID) bool { return true }).Falls
		j, count := job{Body: world.Body, Void: world.Level.Bounds.Min.Z - 10}, min(len(falls), mostFalls)
		for i := range count {
			j.Flights = append(j.Flights, falls[i*len(falls)/count])
		}
		alike := 0
		for i, theirs := range ask[job, []walk.Flight](t, "rapier.js", "@dimforge/rapier3d-compat", world, j) {
			ours := j.Flights[i]
			if theirs.Lands == ours.Lands && (!ours.Lands || math.Abs(theirs.To.Z-ours.To.Z) <= 1) {
				alike++
			}
		}
		atLeast(t, leastAlike, alike, count)
	})
}

// atLeast fails unless a share of the cases are good, and there are some.
func atLeast(t *testing.T, share float64, good, all int) {
	t.Helper()
	t.Logf("%d of %d", good, all)
	if all == 0 || float64(good) < share*float64(all) {
		t.Errorf("want %.0f%% of at least one", 100*share)
	}
}
