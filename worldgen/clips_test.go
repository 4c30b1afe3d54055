package worldgen_test

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/geom/clip"
	"github.com/staffa-sim/staffa/internal/draw"
	lt "github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/internal/level/partition"
	"github.com/staffa-sim/staffa/worldgen/shipped"
)

const platforms = "../testdata/platforms/level.gltf"

var clipsOnly = worldgen.Options{SkipProxies: true, SkipFloors: true}

func TestADamagedClipIsAWarningAndItsActorStandsStill(t *testing.T) {
	nan := float32(math.NaN())
	turn := track{"rotation", "LINEAR", []float32{0, 1}, [][4]float32{{3: 1}, {1: 1}}}
	for name, c := range map[string]struct {
		track
		says string
	}{
		"no length":      {track{"translation", "LINEAR", []float32{0, 0}, [][4]float32{{}, {0, 8, 0}}}, "no length"},
		"one key":        {track{"translation", "STEP", []float32{0}, [][4]float32{{0, 8, 0}}}, "no length"},
		"too few values": {track{"translation", "CUBICSPLINE", []float32{0, 1}, [][4]float32{{}, {0, 8, 0}}}, "damaged"},
		"NaN in a value": {track{"translation", "LINEAR", []float32{0, 1}, [][4]float32{{}, {0, nan, 0}}}, "damaged"},
		"NaN in a time":  {track{"rotation", "LINEAR", []float32{nan, 1}, turn.values}, "damaged"},
		"out of reach":   {track{"translation", "LINEAR", []float32{0, 1}, [][4]float32{{}, {0, 1e30, 0}}}, "beyond"},
	} {
		w := animatedLevel(plainLevel, []joint{{tracks: []track{c.track}}}, nil).Open(t)
		if len(w.Level.Animated) > 0 || len(w.Warnings) == 0 {
			t.Fatalf("%s: %d actors move, with the warnings %v", name, len(w.Level.Animated), w.Warnings)
		}
		said := w.Warnings[0].String()
		if w.Warnings[0].Kind != "unplayed-clip" || !strings.Contains(said, "Cube") || !strings.Contains(said, c.says) {
			t.Errorf("%s: the warnings are %v", name, w.Warnings)
		}
	}
}

// The kernel keeps an actor's size where a clip would scale or shear it, and the proof and the guard go by its travel.
func TestAnActorThatKeepsItsSizeStaysInItsTravel(t *testing.T) {
	for seed := range uint64(100) {
		random := draw.Stream(draw.Key(seed))
		files := animatedLevel(plainLevel, drawChain(&random, 1+int(seed%4)), nil)
		w := lt.Open(t, files.Write(t), clipsOnly, "actors=[{match: '*', play: loop}]")
		a, authored := &w.Level.Animated[0], &w.Level.Actors[0]
		cube := partition.Of(w).Source().Actors[0].Transform
		q := authored.Rotation.Widen()
		back := geom.Quat{X: -q.X, Y: -q.Y, Z: -q.Z, W: q.W}
		for tick := range int64(80) {
			position, rotation := w.Level.PoseAt(a, clip.Time{Tick: tick, Rate: 7}, nil)
			for i := range 8 {
				corner := cube.Direction(lt.V(float64(i&1*2-1), float64(i&2-1), float64(i&4/2-1)))
				if at := position.Add(rotation.Mul(back).Rotate(corner)); a.Bounds.Distance(at) > 1e-4 {
					t.Fatalf("seed %d: at tick %d it is at %v, outside %v", seed, tick, at, a.Bounds)
				}
			}
		}
	}
}

func TestABuiltFolderHasTheClips(t *testing.T) {
	w, dir := lt.Open(t, platforms, worldgen.Options{}), filepath.Join(t.TempDir(), "built")
	if _, err := bake.Build(t.Context(), w.Config, dir, bake.Options{}); err != nil {
		t.Fatal(err)
	}
	folder, err := shipped.Open(os.DirFS(dir))
	if err != nil {
		t.Fatal(err)
	}
	game, err := folder.World(shipped.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if len(w.Level.Animated) != 10 || !reflect.DeepEqual(game.Level.Animated, w.Level.Animated) {
		t.Errorf("got %+v, want %+v", game.Level.Animated, w.Level.Animated)
	}
	for i, cell := range w.Level.Cells {
		lt.Equal(t, "span", game.Level.Cells[i].Span, cell.Span)
	}
}

// mixerQuestion asks testdata/mixer.mjs where a node is.
type mixerQuestion struct {
	Node    int     `json:"node"`
	Clip    string  `json:"clip"`
	Seconds float64 `json:"seconds"`
	Loops   bool    `json:"loops"`
}

// apartFromThree returns the most metres by which any pose, or a point 1 m from it, differs from three's.
func apartFromThree(t *testing.T, w *worldgen.World, path string, loops bool) (most float64) {
	const rate, samples, mostActors = 1000, 7, 40
	var questions []mixerQuestion
	var ours []geom.Affine
	var rigid []bool
	for i := 0; i < len(w.Level.Animated); i += 1 + len(w.Level.Animated)/mostActors {
		a := &w.Level.Animated[i]
		source := &partition.Of(w).Source().Actors[a.Actor]
		if source.GPUInstance() >= 0 || source.Node().Animation == nil {
			continue // Three has no node for the one, and does not tie the other to its look.
		}
		for _, c := range a.Joint.Clips()[:1+min(len(a.Joint.Clips())-1, 3)] {
			for sample := range samples {
				now := clip.Time{Tick: int64(c.Seconds*rate*(0.013+0.19*float64(sample))) + 1, Rate: rate}
				plays := []clip.Play{{Clip: c.Name}}
				if loops {
					plays = nil
				}
				position, rotation := w.Level.PoseAt(a, now, plays)
				q := w.Level.Actors[a.Actor].Rotation.Widen()
				turn := rotation.Mul(geom.Quat{X: -q.X, Y: -q.Y, Z: -q.Z, W: q.W})
				ours = append(ours, geom.Compose(position, turn, lt.V(1, 1, 1)))
				rigid = append(rigid, a.Joint.Rigid())
				questions = append(questions, mixerQuestion{source.Node().Index, c.Name, float64(now.Tick) / rate, loops})
			}
			if loops {
				break // The first has the say.
			}
		}
	}
	for i, matrices := range askThree(t, path, questions) {
		rest, now := zUp(matrices[0]), zUp(matrices[1])
		most = max(most, ours[i].Origin.Sub(now.Origin).Length())
		if back, ok := rest.Inverse(); ok && rigid[i] {
			turn := now.Mul(back)
			most = max(most, turn.X.Sub(ours[i].X).Length(), turn.Y.Sub(ours[i].Y).Length(), turn.Z.Sub(ours[i].Z).Length())
		}
	}
	t.Logf("%s: %d poses, at most %.2g m apart", filepath.Base(path), len(questions), most)
	return most
}

func askThree(t *testing.T, path string, questions []mixerQuestion) (matrices [][2][16]float64) {
	if len(questions) == 0 {
		return nil
	}
	input, _ := json.Marshal(questions)
	command := exec.CommandContext(t.Context(), testenv.Program(t, "node"), "testdata/mixer.mjs", testenv.NodeModules(t, "three"), path)
	var complaints bytes.Buffer
	command.Stdin, command.Stderr = bytes.NewReader(input), &complaints
	out, err := command.Output()
	if err != nil || json.Unmarshal(out, &matrices) != nil || len(matrices) != len(questions) {
		t.Fatalf("%s: %v\n%.800s", path, err, &complaints)
	}
	return matrices
}

// zUp takes one of three's matrices to a world with our axes.
func zUp(m [16]float64) geom.Affine {
	column := func(i int) geom.Vec3 { return lt.V(m[4*i], -m[4*i+2], m[4*i+1]) }
	return geom.Affine{X: column(0), Y: column(1), Z: column(2), Origin: column(3)}
}

func TestPosesAgreeWithThree(t *testing.T) {
	if testing.Short() {
		t.Skip("-short leaves out the other languages")
	}
	open := func(path, play string) (*worldgen.World, error) {
		return worldgen.Open(t.Context(), path, clipsOnly, "actors=[{match: '*', play: "+play+"}]")
	}
	agrees := func(w *worldgen.World, path string, loops bool) {
		if metres := apartFromThree(t, w, path, loops); !(metres <= 1e-3) {
			t.Errorf("%s differs by %v m", path, metres)
		}
	}
	for _, play := range []string{"loop", "false"} {
		w, err := open(platforms, play)
		if err != nil {
			t.Fatal(err)
		}
		agrees(w, platforms, play == "loop")
	}
	animated := 0
	err := filepath.WalkDir(testenv.Corpus(t, "."), func(path string, _ fs.DirEntry, err error) error {
		if kind := filepath.Ext(path); err != nil || kind != ".glb" && kind != ".gltf" {
			return err
		}
		if data, err := os.ReadFile(path); err != nil || !bytes.Contains(data, []byte(`"channels"`)) {
			return err
		}
		// Other tests say which files must open.
		if w, err := open(path, "false"); err == nil && len(w.Level.Animated) > 0 {
			animated++
			agrees(w, path, false)
		}
		return nil
	})
	if err != nil || animated == 0 {
		t.Errorf("%d files are animated (%v)", animated, err)
	}
}
