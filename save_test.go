package staffa_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa"
	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/base/savefile"
	"github.com/staffa-sim/staffa/internal/fixture"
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
	newer[8] = 2
	refuse("newer", newer, "format 2, and this Staffa reads up to 1; upgrade")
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

type health struct{ Points float64 }

func withHealth(t testing.TB, world *c.World) (*run, *ecs.Map[health]) {
	r := start(t, world)
	equal(t, "registering", staffa.Register[health](r.Kernel, "health"), nil)
	return r, ecs.NewMap[health](r.Store())
}

func TestAGamesComponentSurvivesStreamingAndSavesButNotAReset(t *testing.T) {
	r, healths := withHealth(t, fixture.Tower(20, coin))
	healths.Add(r.settle().actor("Coin").Entity, health{7})
	healths.New(health{1})
	healths.New(health{2})
	equal(t, "after streaming", *healths.Get(r.goTo(195).goTo(5).actor("Coin").Entity), health{7})

	other, otherHealths := withHealth(t, r.World())
	otherHealths.New(health{99})
	other.load(r.save())
	equal(t, "hash", other.Hash(), r.Hash())
	equal(t, "entities with health", ecs.NewQuery[health](other.Store()).Count(), 3)
	entity := other.actor("Coin").Entity
	otherHealths.Get(entity).Points++
	if other.Hash() == r.Hash() {
		t.Error("the hash ignores the component")
	}
	other.reset("lower", "")
	equal(t, "after a reset", otherHealths.Has(entity), false)
}

func TestComponentsThatAreNotRegisteredPassThroughASave(t *testing.T) {
	r, healths := withHealth(t, fixture.Tower(1, coin))
	healths.Add(r.settle().actor("Coin").Entity, health{7})
	healths.New(health{1})
	tool := start(t, r.World())
	equal(t, "unmatched", fmt.Sprint(tool.load(r.save()).Unmatched), "[component health]")
	equal(t, "hash", tool.Hash(), r.Hash())
}

type (
	armour   struct{ Points float64 }
	clashing struct {
		health
		armour
	}
	// heading inherits a MarshalJSON that knows nothing of Speed.
	heading struct {
		geom.Vec3
		Speed float64
	}
)

func TestRegisterTakesPlainData(t *testing.T) {
	type (
		position struct{ geom.Vec3 }
		pack     struct {
			health
			At    geom.Vec3
			Items map[int]string
			Next  *pack
			Owner ecs.Entity `json:"-"`
		}
	)
	r := start(t, fixture.Tower(1))
	equal(t, "registering", errors.Join(staffa.Register[position](r.Kernel, "position"), staffa.Register[pack](r.Kernel, "pack")), nil)
}

func TestRegisterIsTooLateAfterAnyLoad(t *testing.T) {
	r := start(t, fixture.Tower(1))
	r.load(r.save()) // Of tick 0.
	if err := staffa.Register[health](r.Kernel, "health"); err == nil {
		t.Error("a component was registered after the save that may hold it was loaded")
	}
}

func TestRegisterRefusesWhatASaveWouldLose(t *testing.T) {
	r, healths := withHealth(t, fixture.Tower(1))
	for want, err := range map[string]error{
		"already registered": staffa.Register[int](r.Kernel, "health"),
		"unexported field":   staffa.Register[struct{ Target ecs.Entity }](r.Kernel, "aim"),
		"func()":             staffa.Register[[]func()](r.Kernel, "hooks"),
		"keys of type":       staffa.Register[map[ecs.Entity]int](r.Kernel, "grudges"),
		"two fields":         staffa.Register[clashing](r.Kernel, "clashing"),
		"all but geom.Vec3":  staffa.Register[heading](r.Kernel, "heading"),
		"the kernel's own":   staffa.Register[c.Pawn](r.Kernel, "pawn"),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	healths.New(health{math.NaN()})
	if _, ok := errors.AsType[*json.UnsupportedValueError](r.Save(new(bytes.Buffer))); !ok {
		t.Error("NaN was saved")
	}
}
