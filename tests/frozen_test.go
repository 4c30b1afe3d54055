package tests

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/staffa-sim/staffa"
	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/props/soak/baseline"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/replay"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
)

// What users stored must open in every later release, so these files are never written again.
const frozen = "../testdata/frozen/v1/"

func openFrozen(t *testing.T, name string, options worldgen.Options) *worldgen.World {
	t.Helper()
	world, err := worldgen.Open(t.Context(), frozen+name, options)
	if err != nil {
		t.Fatal(err)
	}
	return world
}

func TestABuiltFolderOfFormat1Streams(t *testing.T) {
	world := openFrozen(t, "built", worldgen.Options{NoGeometry: true})
	loader, err := bake.NewLoader(world, 1)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(loader.Close)
	r := startWith(t, world.World, staffa.Options{Loader: loader}).goTo(5)
	r.wantCells("FFPPp.")
	equal(t, "failures", r.Stats().Failures, 0)
	equal(t, "parts of the first cell", len(loader.Parts(c.CellID{})), len(world.Level.Cells[0].Actors))
	manifest, err := openFrozen(t, "built", worldgen.Options{}).Manifest()
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "managed actors", len(manifest.Entries), r.Inspect().Managed)
}

// The save was taken by save.txt, in mid-fall, with loads in flight.
func TestASaveOfFormat1OpensWhole(t *testing.T) {
	for _, name := range []string{"built", "world.yaml"} {
		r := start(t, openFrozen(t, name, worldgen.Options{}).World)
		report, err := r.LoadFile(frozen + "slot.save")
		if err != nil || len(report.Unmatched) > 0 {
			t.Fatalf("%s: got %+v, %v", name, report, err)
		}
		equal(t, "motion", r.player().Motion, c.Falling)
		equal(t, "pawns", len(r.Pawns()), 2)
		equal(t, "coin", r.actor("Coin_0001").Presence, c.Destroyed)
		equal(t, "value", r.actor("Checkpoint_0001").Values["lit"], "twice")
		equal(t, "moved crate", r.actor("Crate_0001").Position, geom.Vec3{X: 1, Y: 2, Z: 33})
		equal(t, "spawned actor", fmt.Sprint(r.actor("barrel").Class, r.actor("barrel").Regions), "Barrel[lower]")
		equal(t, "ban", r.Bans()[0].Name, "camp")
		tiles, _ := r.settle().Tiles("grass")
		equal(t, "removed tile", slices.ContainsFunc(tiles, func(tile c.TileStatus) bool { return tile.Tile == hexa.Tile{Q: 1} }), false)
		equal(t, "removed tiles", r.Layers()[0].Removed, 1)
		if name == "built" {
			// The level is as it was, so streaming carries on.
			equal(t, "world changed", report.WorldChanged, false)
		}
		for _, region := range r.actor("Checkpoint_0001").Regions {
			r.reset(region, "")
		}
		equal(t, "value at the checkpoint", r.actor("Checkpoint_0001").Values["lit"], "once")
	}
}

// The save is of the built folder of format 1, a tick after the want "scope" asked for the top cell.
func TestASaveOfFormat2OpensWhole(t *testing.T) {
	r := start(t, openFrozen(t, "built", worldgen.Options{}).World)
	_, err := r.LoadFile(frozen + "../v2/slot.save")
	equal(t, "loading", err, nil)
	r.settle().wantCells("FFPPpF")
}

// The save is of the same folder, half a second after a Drop from 70 m, beside the tower.
func TestASaveOfFormat3OpensWhole(t *testing.T) {
	r := start(t, openFrozen(t, "built", worldgen.Options{}).World)
	_, err := r.LoadFile(frozen + "../v3/slot.save")
	equal(t, "loading", err, nil)
	equal(t, "motion", r.player().Motion, c.Falling)
	equal(t, "landings", len(r.settle().take(c.PawnLanded)), 1)
	equal(t, "where it stops", r.player().Position.X > 20 && r.player().Velocity == geom.Vec3{}, true)
}

func TestAReplayAndABaselineOfFormat1Open(t *testing.T) {
	opened, err := replay.Open(t.Context(), frozen+"fall-through.replay", replay.Options{})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "world changed", opened.WorldChanged, false)
	result, err := opened.Run(t.Context())
	if err != nil || len(result.Findings) == 0 || result.Findings[0].Kind != finding.FallThrough {
		t.Errorf("got %+v, %v; want a fall-through", result, err)
	}
	_, err = baseline.Read(frozen + "baseline.json")
	equal(t, "reading the baseline", err, nil)
}

func TestABaselineOfFormat2Opens(t *testing.T) {
	_, err := baseline.Read(frozen + "../v2/baseline.json")
	equal(t, "reading the baseline", err, nil)
}

// The recording is of the built folder of format 1. Loads took 180 ticks, and the game dropped its pawn down the tower.
func TestARecordingOfFormat1Opens(t *testing.T) {
	recording, err := os.ReadFile(frozen + "fall.recording")
	equal(t, "reading", err, nil)
	hashes := replayedHashes(t, openFrozen(t, "built", worldgen.Options{}).World, string(recording))
	equal(t, "ticks and the last hash", fmt.Sprintf("%d %016x", len(hashes), hashes[len(hashes)-1]), "1012 47187a311a930ebe")
}
