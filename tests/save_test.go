package tests

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa"
	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/savefile"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
)

// busy is in mid-fall, with loads in flight, a failure waiting, and edited records.
func busy(t testing.TB) *run {
	world := fixture.Tower(20, coin, fixture.Managed("gate", 196, c.PolicyCheckpoint, "upper"))
	return startAt(t, world, 195).do(
		c.SetValue{Actor: "gate", Key: "open", Value: "yes"}, c.Checkpoint{}, c.DestroyActor{Actor: "gate"},
		c.SpawnActor{Actor: "crate", At: at(-15), Region: "lower"}, c.MoveActor{Actor: "Coin", To: at(150)},
		c.SetDisk{Disk: c.Disk{Latency: 0.5, Bandwidth: 20e3, Jitter: 0.5, FailureRate: 0.3}},
		c.MovePawn{To: geom.Vec3{X: 9, Z: 195}}, c.Drop{},
	).step(100)
}

func TestARestoredKernelRunsOnInStep(t *testing.T) {
	original := busy(t)
	if original.Stats().InFlight == 0 {
		t.Fatal("no load is in flight, so the test would show less than it claims")
	}
	path := filepath.Join(t.TempDir(), "slot.save")
	equal(t, "saving", original.SaveFile(path), nil)
	restored := start(t, original.World()).step(7)
	report, err := restored.LoadFile(path)
	equal(t, "report", fmt.Sprint(report, err), fmt.Sprint(c.LoadReport{Tick: original.Tick()}, nil))
	for range 600 {
		if original.Hash() != restored.Hash() {
			t.Fatalf("they part at tick %d", original.Tick())
		}
		original.step(1)
		restored.step(1)
	}
	restored.reset("upper", "")
	equal(t, "the checkpoint's value", restored.actor("gate").Values["open"], "yes")
}

func TestTheHashFollowsEachKindOfState(t *testing.T) {
	r := startAt(t, huts(), 5)
	seen := map[uint64]bool{r.Hash(): true}
	for _, command := range []c.Command{
		c.SetPitch{Degrees: 3}, c.SetValue{Actor: "Floor_0", Key: "k"}, c.MoveActor{Actor: "Floor_0", To: at(6)}, c.DestroyActor{Actor: "Floor_0"},
		c.SetContainer{Container: "hut_a", State: c.ContainerUnloaded}, c.ResetRegion{Region: "village"}, c.FailLoads{Count: 1}, c.SetDisk{Disk: slowDisk(9)},
	} {
		if hash := r.do(command).Hash(); seen[hash] {
			t.Errorf("%#v left the hash as it was", command)
		} else {
			seen[hash] = true
		}
	}
}

func TestASaveFromBeforeAnEditLoadsAndLosesNothing(t *testing.T) {
	gem := fixture.Managed("Gem", 7, c.PolicyRestore, "lower")
	before := fixture.Tower(3, coin, gem)
	saved := startAt(t, before, 5).do(c.DestroyActor{Actor: "Coin"}, c.SetValue{Actor: "Gem", Key: "cut", Value: "rose"}).save()

	raised := coin
	raised.At.Z = 16
	edited := start(t, fixture.Tower(4, raised, fixture.Managed("Acorn", 7, c.PolicyRestore, "lower")))
	report := edited.load(saved)
	equal(t, "report", fmt.Sprint(report.WorldChanged, report.Unmatched), "true [Gem]")
	edited.settle().wantActor("Coin", c.Destroyed, false)
	edited.wantActor("Acorn", c.Loaded, false)

	undone := start(t, before)
	equal(t, "unmatched once the edit is undone", len(undone.load(edited.save()).Unmatched), 0)
	equal(t, "the kept value", undone.settle().actor("Gem").Values["cut"], "rose")
}

func TestABadSaveLeavesTheWorldAsItWas(t *testing.T) {
	r := busy(t)
	good, before := r.save(), r.Hash()
	refuse := func(what string, data []byte, want string) {
		t.Helper()
		if _, err := r.Load(bytes.NewReader(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("%s: got %v, want %q", what, err, want)
		}
	}
	refuse("empty", nil, "not a Staffa save")
	refuse("another kind", []byte("version: 1\n"), "not a Staffa save")
	for i := 1; i < len(good); i++ {
		refuse(fmt.Sprint("cut to ", i), good[:i], "cut short")
		flipped := bytes.Clone(good)
		flipped[i] ^= 0x10
		refuse(fmt.Sprint("flipped at ", i), flipped, "save")
	}
	newer := bytes.Clone(good)
	newer[8] = 4
	refuse("newer", newer, "format 4, and this Staffa reads up to 3; upgrade")
	equal(t, "hash", r.Hash(), before)
}

// FuzzLoad mutates the state inside the envelope, where the checksum cannot help.
func FuzzLoad(f *testing.F) {
	seed := busy(f)
	state, err := savefile.Read(bytes.NewReader(seed.save()))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(state)
	f.Add([]byte(`{"layers":{}}`))
	f.Fuzz(func(t *testing.T, state []byte) {
		k, err := staffa.New(seed.World(), staffa.Options{Workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		defer k.Close()
		before := k.Hash()
		_, _ = savefile.Read(bytes.NewReader(state))
		var wrapped bytes.Buffer
		equal(t, "wrapping", savefile.Write(&wrapped, state), nil)
		if _, err := k.Load(&wrapped); err != nil {
			equal(t, "hash after a refusal", k.Hash(), before)
			return
		}
		for range 60 {
			k.Step()
		}
		_ = k.Do(c.ResetRegion{Region: "upper"})
		wrapped.Reset()
		equal(t, "saving again", k.Save(&wrapped), nil)
	})
}

func TestLiftingAForceJustBeforeASaveChangesNoHash(t *testing.T) {
	r := startAt(t, fixture.Tower(20), 5).do(c.ForceCells{Cells: c.Slice(15), To: c.ShowFull}, c.ShowOnly{Cells: c.Slice(0)})
	r.do(c.ForceCells{Cells: c.Slice(16), To: c.ShowFull}).settle()
	r.do(c.ForceCells{Cells: c.Slice(17), To: c.ShowFull}, c.UnforceAll{})
	before := r.Hash()
	r.load(r.save())
	equal(t, "hash", r.Hash(), before)
}

func TestFarDependenciesLoadInTheSameOrderAfterALoad(t *testing.T) {
	world := fixture.Tower(30)
	world.Level.Cells[10].Dependencies = []int32{20, 25}
	r, restored := startAt(t, world, 5), start(t, world)
	r.do(c.ForceCells{Cells: c.Slice(25), To: c.ShowNothing}, c.Teleport{To: at(105)})
	restored.load(r.save())
	equal(t, "hash", restored.step(1).Hash(), r.step(1).Hash())
}

func TestASaveLoadsHoweverLongAPlacedActorsPathIs(t *testing.T) {
	name := strings.Repeat("deep_", 20_000)
	r := start(t, fixture.Tower(1, fixture.Actor{Name: name})).do(c.DestroyActor{Actor: name})
	r.load(r.save())
	equal(t, "presence", r.actor(name).Presence, c.Destroyed)
}

// A restored kernel runs updates that the original skips, so a skipped one must be one that would do nothing.
func TestALoadThatEndsOnAnyTickLeavesARestoredKernelInStep(t *testing.T) {
	for ticks := 12; ticks <= 24; ticks++ {
		original := startAt(t, fixture.Tower(16), 5).do(c.ForceCells{Cells: c.Slice(15), To: c.ShowFull}).settle()
		original.do(c.SetDisk{Disk: slowDisk(ticks)}, c.ForceCells{Cells: c.Slice(15), To: c.ShowProxy}).step(ticks)
		restored := start(t, original.World())
		restored.load(original.save())
		equal(t, fmt.Sprint("hash after a load of ", ticks, " ticks"), restored.step(1).Hash(), original.step(1).Hash())
	}
}
