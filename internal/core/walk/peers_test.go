package walk_test

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/base/draw"
	"github.com/staffa-sim/staffa/internal/core/floor"
	"github.com/staffa-sim/staffa/internal/core/walk"
	"github.com/staffa-sim/staffa/internal/soak/sweep"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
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
func ask[Job, Answer any](t *testing.T, script, peer string, world *components.World, job Job) (answer Answer) {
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

// tally counts over all levels, as some have too few cases to be judged alone.
type tally struct{ good, all int }

func (c *tally) add(t *testing.T, what string, good, all int) {
	t.Logf("%s: %d of %d (%.1f%%)", what, good, all, 100*float64(good)/float64(all))
	c.good, c.all = c.good+good, c.all+all
}

func (c *tally) atLeast(t *testing.T, what string, percent float64) {
	got := 100 * float64(c.good) / float64(c.all)
	if t.Logf("%s: %d of %d (%.1f%%)", what, c.good, c.all, got); c.all > 0 && got < percent {
		t.Errorf("want %v%%", percent)
	}
}

func TestRapierFallsAsTheBodyDoes(t *testing.T) {
	type job struct {
		Body    components.Body `json:"body"`
		Void    float64         `json:"void"`
		Flights []walk.Flight   `json:"flights"`
		Starts  []geom.Vec3     `json:"starts"`
	}
	var alike, swept tally
	eachRealLevel(t, func(t *testing.T, world *components.World, graph *walk.Graph) {
		const most = 200
		j, falls, random := job{Body: world.Body, Void: world.Level.Bounds.Min.Z - 10}, sweep.New(world, graph, func(components.CellID) bool { return true }).Falls, draw.Stream(1)
		for i := range min(len(falls), most) {
			j.Flights = append(j.Flights, falls[i*len(falls)/min(len(falls), most)])
		}
		for rounds := graph.Rounds(); len(j.Starts) < most; {
			j.Starts = append(j.Starts, graph.Places[rounds[random.Below(len(rounds))]].Feet)
		}
		theirs := ask[job, struct{ Flown, Found []walk.Flight }](t, "rapier.js", "@dimforge/rapier3d-compat", world, j)
		same := 0
		for i, ours := range j.Flights {
			if f := theirs.Flown[i]; f.Lands == ours.Lands && (!f.Lands || math.Abs(f.To.Z-ours.To.Z) <= 1) {
				same++
			}
		}
		alike.add(t, "falls that land alike", same, len(j.Flights))
		deep := slices.DeleteFunc(theirs.Found, func(f walk.Flight) bool { return f.From.Z-f.To.Z < 4 })
		matched := 0
		for _, f := range deep {
			if slices.ContainsFunc(graph.Flights, func(ours walk.Flight) bool {
				return ours.Lands && ours.From.Sub(f.From).Length() <= 3 && math.Abs(ours.From.Z-f.From.Z) <= 1 && math.Abs(ours.To.Z-f.To.Z) <= 1
			}) {
				matched++
			}
		}
		swept.add(t, "its own falls that the sweep has", matched, len(deep))
	})
	alike.atLeast(t, "falls that land alike", 97)
	swept.atLeast(t, "its own falls that the sweep has", 97)
}

// The points are drawn by area from all faces that are level enough, whether or not there is room on them, in the middle 120 m of the level.
func TestRecastFindsTheSameFloor(t *testing.T) {
	type job struct {
		Body   components.Body `json:"body"`
		Window geom.Box        `json:"window"`
		Points []geom.Vec3     `json:"points"`
	}
	var agreed tally
	eachRealLevel(t, func(t *testing.T, world *components.World, graph *walk.Graph) {
		bounds, rounds := world.Level.Bounds.Grow(3), graph.Rounds()
		middle := graph.Places[rounds[len(rounds)/2]].Feet
		j := job{Body: world.Body, Window: bounds}
		j.Window.Min.X, j.Window.Max.X = max(bounds.Min.X, middle.X-60), min(bounds.Max.X, middle.X+60)
		j.Window.Min.Y, j.Window.Max.Y = max(bounds.Min.Y, middle.Y-60), min(bounds.Max.Y, middle.Y+60)
		var faces []geom.Triangle
		sums, inner, random := []float64{0}, j.Window.Grow(-2), draw.Stream(1)
		for _, f := range trianglesOf(world) {
			box := geom.EmptyBox().Extend(f[0]).Extend(f[1]).Extend(f[2])
			if floor.SlopeOf(&world.Body).Holds(f.Normal().Z) && box.Overlaps(inner) {
				faces, sums = append(faces, f), append(sums, sums[len(faces)]+f[1].Sub(f[0]).Cross(f[2].Sub(f[0])).Z)
			}
		}
		for len(j.Points) < 2000 {
			next, _ := slices.BinarySearch(sums, random.Between(1e-9, sums[len(faces)]))
			f := faces[next-1]
			if p := f[0].Lerp(f[1].Lerp(f[2], random.Unit()), math.Sqrt(random.Unit())); inner.Contains(p) {
				j.Points = append(j.Points, p)
			}
		}
		var same, onlyOurs int
		for i, theirs := range ask[job, []bool](t, "recast.js", "recast-navigation", world, j) {
			if _, ours := graph.Locate(j.Points[i]); ours == theirs {
				same++
			} else if ours {
				onlyOurs++
			}
		}
		t.Logf("%d points are walkable only to us, and %d only to Recast", onlyOurs, len(j.Points)-same-onlyOurs)
		agreed.add(t, "points that agree", same, len(j.Points))
	})
	agreed.atLeast(t, "points that agree", 95)
}
