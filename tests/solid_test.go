package tests

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/props/soak/proof"
	"github.com/staffa-sim/staffa/props/soak/replay"
	"github.com/staffa-sim/staffa/props/soak/trial"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/shipped"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// village has a house on every tile. The one at the origin has its west wall at x = -2.64.
const village = `
terrain: {flat: 0}
meshes: {house: {box: [6, 6, 5], shape: house}}
layers: [{name: houses, meshes: [house], tile_size: 12, radius: 3, regions: [village], solid: true}]
`

const atTheWall = -2.64 - 0.35

func solidWorld(t tester, yaml string, sets ...string) *worldgen.World {
	t.Helper()
	config, err := worldfile.Parse([]byte(yaml), "world.yaml", sets...)
	if err != nil {
		t.Fatal(err)
	}
	world, err := worldgen.Generate(context.Background(), config, worldgen.Options{SkipProxies: true})
	if err != nil {
		t.Fatal(err)
	}
	return world
}

func (r *run) feet() geom.Vec3 {
	pawn, _ := r.Pawn(c.Player)
	return pawn.Position
}

// runEast runs the body for 2.5 s from the west of the origin, and returns how far east it ends.
func (r *run) runEast() float64 {
	r.t.Helper()
	return r.do(c.Teleport{To: geom.Vec3{X: -6}}, c.Run{Velocity: geom.Vec2{X: 4}}).step(150).feet().X
}

func wantStop(t *testing.T, what string, x, want float64) {
	t.Helper()
	if math.Abs(x-want) > 0.01 {
		t.Errorf("%s: the body ends at x = %.3f, want %.3f", what, x, want)
	}
}

func wantThrough(t *testing.T, what string, x float64) {
	t.Helper()
	if x < 3 {
		t.Errorf("%s: the body is stopped at x = %.3f", what, x)
	}
}

func TestOnlyASolidLayerStopsTheBody(t *testing.T) {
	runIn := func(yaml string, sets ...string) float64 {
		return start(t, solidWorld(t, yaml, sets...).World).runEast()
	}
	wantStop(t, "true", runIn(village), atTheWall)
	wantStop(t, "with no terrain", runIn(strings.Replace(village, "terrain: {flat: 0}", "", 1)), atTheWall)
	wantStop(t, "a box", runIn(village, "meshes.house.shape=box"), -3-0.35)
	wantStop(t, "a trunk", runIn(village, "meshes.house.shape=conifer"), -0.3-0.35)
	wantStop(t, "scaled", runIn(village, "layers.houses.scale=0.8"), -0.8*2.64-0.35)
	for _, set := range []string{
		"layers.houses.solid=auto", "layers.houses.solid=false", "layers.houses.enabled=false", "meshes.house.passable=true",
	} {
		wantThrough(t, set, runIn(village, set))
	}
}

// markedProp is a box 4 m wide and high, with a collider of half the width.
const markedProp = `{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 1]}],
"nodes": [{"name": "Hut", "mesh": 0, "scale": [2, 4, 2]}, {"name": "Core-convcolonly", "mesh": 0, "scale": [1, 4, 1]}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
"accessors": [
  {"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3", "min": [-1, 0, -1], "max": [1, 1, 1]},
  {"bufferView": 1, "componentType": 5121, "count": 36, "type": "SCALAR"}],
"bufferViews": [{"buffer": 0, "byteLength": 96}, {"buffer": 0, "byteOffset": 96, "byteLength": 36}],
"buffers": [{"byteLength": 132, "uri": "data:application/octet-stream;base64,` +
	"AACAvwAAAAAAAIC/AACAvwAAAAAAAIA/AACAvwAAgD8AAIC/AACAvwAAgD8AAIA/AACAPwAAAAAAAIC/AACAPwAA" +
	"AAAAAIA/AACAPwAAgD8AAIC/AACAPwAAgD8AAIA/AAEDAAMCBAYHBAcFAAQFAAUBAgMHAgcGAAIGAAYEAQUHAQcD" + `"}]}`

func TestAPropsOwnCollidersAreSolidInItsSourceAndInABuiltFolder(t *testing.T) {
	folder := t.TempDir()
	path, built := filepath.Join(folder, "world.yaml"), filepath.Join(folder, "built")
	for name, content := range map[string]string{
		"hut.gltf":   markedProp,
		"plain.gltf": strings.Replace(markedProp, `"nodes": [0, 1]`, `"nodes": [0]`, 1),
		"world.yaml": "{terrain: {flat: 0}, meshes: {hut: {file: hut.gltf}}, layers: [{name: huts, meshes: [hut], tile_size: 12}]}",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for wall, sets := range map[float64][]string{
		-1: nil,
		-2: {"layers.huts.solid=true", "meshes.hut.file=" + filepath.Join(folder, "plain.gltf")},
	} {
		source, err := worldgen.Open(t.Context(), path, worldgen.Options{}, sets...)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := bake.Build(t.Context(), source.Config, built, bake.Options{}); err != nil {
			t.Fatal(err)
		}
		files, err := shipped.Open(os.DirFS(built))
		if err != nil {
			t.Fatal(err)
		}
		game, err := files.World(shipped.Options{})
		if err != nil {
			t.Fatal(err)
		}
		fromSource, fromFolder := start(t, source.World), start(t, game)
		wantStop(t, "the source", fromSource.runEast(), wall-0.35)
		wantStop(t, "the folder", fromFolder.runEast(), wall-0.35)
		equal(t, "the hash", fromFolder.Hash(), fromSource.Hash())
	}
}

func TestBansAndRemovedTilesTakeCollidersAwayAtOnce(t *testing.T) {
	r := start(t, solidWorld(t, village, "layers.houses.ghosts=true").World)
	ban := c.AddBan{Ban: hexa.Ban{Name: "square", Radius: 2}}
	for _, change := range [][2]c.Command{
		{ban, c.LiftBan{Name: "square"}},
		{c.RemoveTile{Layer: "houses"}, c.ResetRegion{Region: "village"}},
	} {
		what := fmt.Sprintf("%T", change[0])
		r.do(c.Teleport{To: geom.Vec3{Z: 7}}, c.Drop{}).step(120)
		if r.feet().Z < 4 {
			t.Fatalf("%s: the body is at %v, and not on the roof", what, r.feet())
		}
		r.log = nil
		r.do(change[0]).step(90)
		equal(t, what+": the body has fallen", r.feet().Z, 0)
		told := slices.ContainsFunc(r.log, func(e c.Event) bool { return e.Kind == c.SolidsChanged })
		equal(t, what+": a game is told", told, true)

		if feet := r.do(change[1]).feet(); max(math.Abs(feet.X), math.Abs(feet.Y)) < 2.5 && feet.Z < 2 {
			t.Errorf("%s: the house came back round the body, at %v", what, feet)
		}
		wantStop(t, what+" undone", r.runEast(), atTheWall)
	}
}

func TestNoBodyIsLeftInsideAProp(t *testing.T) {
	isInside := func(feet geom.Vec3) bool { return max(math.Abs(feet.X), math.Abs(feet.Y)) < 2.5 && feet.Z < 2 }
	world := solidWorld(t, village)
	equal(t, "the start is in a house", isInside(world.Start), false)
	r := start(t, world.World).do(c.Teleport{To: geom.Vec3{X: 1}}, c.Run{}).step(5)
	equal(t, "a teleported body is in a house", isInside(r.feet()), false)

	var save bytes.Buffer
	before := start(t, solidWorld(t, village, "layers.houses.solid=false").World).do(c.Teleport{}, c.Run{}).step(30)
	if err := before.Save(&save); err != nil {
		t.Fatal(err)
	}
	report, err := r.Load(&save)
	if err != nil || report.WorldChanged || isInside(r.feet()) {
		t.Errorf("a save from before the houses were solid gives %+v and %v, and the body at %v", report, err, r.feet())
	}
}

func TestASaveKeepsWhichPropsAreSolid(t *testing.T) {
	world := solidWorld(t, village)
	original, restored := start(t, world.World), start(t, world.World)
	wantStop(t, "at first", restored.runEast(), atTheWall)
	original.do(c.RemoveTile{Layer: "houses"}, c.Teleport{}, c.Run{Velocity: geom.Vec2{X: 1}}).step(20)
	var save bytes.Buffer
	if err := original.Save(&save); err != nil {
		t.Fatal(err)
	}
	if _, err := restored.Load(&save); err != nil {
		t.Fatal(err)
	}
	equal(t, "the hash", restored.step(60).Hash(), original.step(60).Hash())
	wantThrough(t, "after the load", restored.runEast())
}

func TestARecordingThatDoesNotSayThatPropsAreSolidPlaysWithoutThem(t *testing.T) {
	world := solidWorld(t, village)
	var recording strings.Builder
	r := start(t, world.World)
	recorder := r.Record(&recording)
	r.runEast()
	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}
	runIn := func(content string) float64 {
		path := filepath.Join(t.TempDir(), "run.recording")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		opened, err := replay.OpenIn(world, path, trial.Game{})
		if err != nil {
			t.Fatal(err)
		}
		return start(t, opened.World.World).runEast()
	}
	wantStop(t, "as recorded", runIn(recording.String()), atTheWall)
	wantThrough(t, "without the key", runIn(strings.Replace(recording.String(), `"solid_props":true,`, "", 1)))
}

func TestTheProofAllowsForAFallFromTheTallestProp(t *testing.T) {
	top := proof.NewLevel(solidWorld(t, village, "meshes.house.box=[6,6,80]", "layers.houses.stretch=[1,2]")).Envelope.Top
	if top < 160 {
		t.Errorf("the highest place is %v m up, and a roof may be 160 m up", top)
	}
}

func TestPropsOnFloorsAreSolid(t *testing.T) {
	world := solidWorld(t, `
level: {spiral: {height: 30, actors: 20}}
meshes: {crate: {box: [0.6, 0.6, 1]}}
layers: [{name: crates, meshes: [crate], surface: floors, tile_size: 2, radius: 20, solid: true}]`)
	r := start(t, world.World).settle()
	crates, err := r.Tiles("crates")
	if err != nil || len(crates) == 0 {
		t.Fatalf("there are %d crates: %v", len(crates), err)
	}
	crate := crates[len(crates)/2]
	r.do(c.Teleport{To: crate.Position.Add(at(1.2))}, c.Drop{}).settle()
	if above := r.feet().Z - crate.Position.Z; math.Abs(above-1) > 0.01 {
		t.Errorf("the body rests %v m above a crate's floor", above)
	}
	r.do(c.RemoveFloorTile{Layer: "crates", Tile: crate.Tile, Floor: *crate.Floor}).step(60)
	if above := r.feet().Z - crate.Position.Z; above > 0.2 {
		t.Errorf("the body rests %v m above the floor of a crate that has gone", above)
	}
}
