package scatter

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/hexa"
)

// midPass has a history, a pass in flight, and a ban that the pass knows nothing of.
func midPass(t testing.TB, radius int) *run {
	field := lawn(radius)
	field.Layers[0].Ghosts, field.Layers[0].Cull = true, &hexa.Range{10, 100}
	r := start(t, field, Options{}).do(circle("camp", 0, 9)).settle().do(removal(3, -2), removal(5000, 0))
	r.goTo(int32(radius/2), 0).step().step()
	return r.do(circle("camp", 20, 9))
}

func TestARestoredPassRunsOnWithTheSameHashes(t *testing.T) {
	r := midPass(t, 120)
	for !r.Settled(r.pawns) {
		twin := start(t, r.field, Options{Workers: 3})
		twin.pawns = r.pawns
		if changed, unmatched := twin.load(r.saved()); changed || unmatched != nil || twin.events != nil || twin.Hash() != r.Hash() {
			t.Fatalf("restoring gave %v, %v, %d events and another hash", changed, unmatched, len(twin.events))
		}
		if twin.step().Hash() != r.step().Hash() {
			t.Fatal("the twin has parted")
		}
	}
}

func TestASnapshotOfAFinishedPassIsSmall(t *testing.T) {
	if size := len(start(t, lawn(120), Options{}).settle().saved()); size > 200 {
		t.Errorf("it takes %d bytes", size)
	}
}

func TestEditsToTheFieldLoseNothingThatPlayersDid(t *testing.T) {
	field := lawn(4)
	field.Bans = []hexa.Ban{circle("lifted", 50, 1).Ban, circle("authored", 60, 1).Ban}
	saved := start(t, field, Options{}).do(removal(1, 0), circle("own", 70, 1), components.LiftBan{Name: "lifted"}).settle().saved()

	renamed := lawn(5)
	renamed.Layers[0].Name, renamed.Bans = "moss", []hexa.Ban{field.Bans[0], circle("authored", 60, 2).Ban, circle("new", 80, 1).Ban}
	r := start(t, renamed, Options{})
	if changed, unmatched := r.load(saved); !changed || !slices.Equal(unmatched, []string{"grass"}) {
		t.Errorf("restoring gave %v and %v", changed, unmatched)
	}
	r.settle().want(1, 91, 0)
	if bans := r.Bans(); len(bans) != 3 || bans[0].Radius != 2 || bans[1].Name != "new" || bans[2].Name != "own" {
		t.Errorf("the bans are %+v", bans)
	}

	back := start(t, field, Options{})
	back.load(r.saved())
	back.settle().want(1, 60, 0)
}

func TestOtherGroundIsNoticedAndFollowed(t *testing.T) {
	field := lawn(4)
	field.Ground = ramp{}
	r := start(t, field, Options{})
	changed, _ := r.load(start(t, lawn(4), Options{}).settle().saved())
	if tiles, _ := r.settle().Tiles("grass"); !changed || len(tiles) != 61 || tiles[0].Position.Z != -9 {
		t.Errorf("changed is %v, and the tiles are %v", changed, tiles)
	}
}

func FuzzRestore(f *testing.F) {
	seed := midPass(f, 6)
	f.Add(seed.saved())
	f.Add(seed.goTo(9, 0).step().saved())
	damaged := seed.Snapshot()
	for i := range damaged.Groups[0].Chunks {
		c := &damaged.Groups[0].Chunks[i]
		c.Stale, c.Patches = slices.Repeat(spotBytes{255}, 200), []PatchState{
			{Layer: "grass", Placed: slices.Repeat(spotBytes{85}, 128), Ghosts: spotBytes{255}, Orders: []BatchOrder{{0, [][2]uint16{{65535, 2}}}, {9, nil}}},
		}
	}
	data, _ := json.Marshal(damaged)
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		var sn Snapshot
		if json.Unmarshal(data, &sn) != nil || sn.Validate() != nil {
			return
		}
		r := start(t, seed.field, Options{})
		r.Restore(sn)
		r.step().do(components.ForceDraw{}).goTo(-4000, 0).settle()
		if layer := r.Statuses()[0]; layer.Instances+layer.Ghosts > 127 {
			t.Errorf("a range of 127 tiles has %+v", layer)
		}
	})
}

func TestValidateRefusesWhatCannotBe(t *testing.T) {
	for name, spoil := range map[string]func(*Snapshot){
		"a bad ban":           func(sn *Snapshot) { sn.Bans[0].Radius = -1 },
		"a layer twice":       func(sn *Snapshot) { sn.Removed = append(sn.Removed, sn.Removed...) },
		"a tile too far":      func(sn *Snapshot) { sn.Removed[0].Tiles[0].Q = hexa.MaxTile + 1 },
		"a centre too far":    func(sn *Snapshot) { sn.Groups[0].Centers[0].R = -hexa.MaxTile - 1 },
		"too many centres":    func(sn *Snapshot) { sn.Groups[0].Centers = make([]hexa.Tile, maxCenters+1) },
		"chunks out of order": func(sn *Snapshot) { slices.Reverse(sn.Groups[0].Chunks) },
		"work with no pass":   func(sn *Snapshot) { sn.Groups[0].InFlight = false },
	} {
		sn := midPass(t, 70).Snapshot()
		spoil(&sn)
		if sn.Validate() == nil {
			t.Errorf("%s was taken", name)
		}
	}
}
