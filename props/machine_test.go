package props_test

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa"
	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/props"
)

const towerCells = 14

var (
	regions    = []string{"lower", "upper"}
	containers = []string{"hut_a", "hut_a/loft", "hut_b"}
	spawnNames = []string{"spawn_1", "spawn_2"}
)

// playground has one of everything that a reset treats differently.
func playground(mode c.Mode) *c.World {
	boss := fixture.Managed("boss", 66, c.PolicyRestore, "lower", "upper")
	boss.Traits.Respawnable = false
	lantern := fixture.Managed("lantern", 16, c.PolicyRestore, "lower")
	lantern.Traits.DataLayers = []string{"night"}
	sun := fixture.Managed("sun", 90, c.PolicyRestore, "upper")
	sun.Persistent = true
	world := fixture.Tower(towerCells, boss, lantern, sun,
		fixture.Managed("coin", 6, c.PolicyRestore, "lower"), fixture.Managed("gem", 126, c.PolicyRestore, "upper"),
		fixture.Managed("gate", 36, c.PolicyCheckpoint, "lower"), fixture.Managed("statue", 96, c.PolicyKeep, "upper"),
		fixture.Managed("rubble", 46, c.PolicyRemove, "lower"), fixture.Managed("hut_a/door", 26, c.PolicyRestore, "lower"),
		fixture.Managed("hut_a/loft/hatch", 36, c.PolicyCheckpoint, "lower"), fixture.Managed("hut_b/door", 106, c.PolicyRestore, "lower"),
		fixture.Actor{Name: "core", At: geom.Vec3{Z: 1}, AlsoIn: []c.CellID{{Z: 7}}})
	world.Mode = mode
	cells := world.Level.Cells
	cells[2].Dependencies, cells[12].Dependencies = []int32{12}, []int32{2, 13}
	// A spawned actor's class is its policy.
	world.Classify = func(_, class string) c.Traits { return c.Traits{Policy: c.Policy(class), Respawnable: true} }
	world.Field = fixture.Meadow(regions[0])
	return world
}

// machine runs a kernel beside the model, and beside a twin that has more
// workers and is now and then restored from a save.
type machine struct {
	kernels  [2]*staffa.Kernel
	checkers [2]*props.Checker
	model    model
	saved    []byte
	atSave   model
}

func TestWhateverIsLoadedAgreesWithAWorldThatNeverStreams(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		world := playground(rapid.SampledFrom([]c.Mode{c.Packages, c.Packages, c.Packages, c.Visibility}).Draw(t, "mode"))
		m := &machine{model: newModel(world.Level)}
		for i := range m.kernels {
			k, err := staffa.New(world, staffa.Options{Workers: 1 + 2*i})
			if err != nil {
				t.Fatal(err)
			}
			defer k.Close()
			m.kernels[i], m.checkers[i] = k, props.NewChecker(k)
			m.checkers[i].SweepEvery = 7
		}
		actions := map[string]func(*rapid.T){"": m.check, "save": m.save, "load": m.load, "restore the twin": m.restoreTwin, "reset": m.reset, "carry": m.carry, "rest": m.rest}
		for name, generator := range commands(m) {
			actions[name] = func(t *rapid.T) { m.do(t, generator.Draw(t, name)); m.step(t, rapid.IntRange(0, 25).Draw(t, "ticks")) }
		}
		t.Repeat(actions)
		m.rest(t)
		m.check(t)
		m.visitEveryActor(t)
	})
}

func (m *machine) do(t *rapid.T, command c.Command) {
	var err error
	for _, k := range m.kernels {
		err = k.Do(command)
	}
	if accepted, judged := m.model.do(command); judged && accepted != (err == nil) {
		t.Fatalf("%#v: got %v, and the model's answer is %v", command, err, accepted)
	}
}

func (m *machine) step(t *rapid.T, ticks int) {
	for i, k := range m.kernels {
		for range ticks {
			k.Step()
			if err := m.checkers[i].Tick(); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// rest stops the faults, and requires that the world converges on what the bands ask.
func (m *machine) rest(t *rapid.T) {
	m.do(t, c.SetDisk{Disk: c.DefaultDisk()})
	m.do(t, c.UnforceAll{})
	m.settle(t)
	checkBands(t, m.kernels[0])
	m.do(t, c.ForceDraw{}) // So that the passes are centred on the pawns.
	m.settle(t)
	m.checkTiles(t)
}

func (m *machine) settle(t *rapid.T) {
	for i, k := range m.kernels {
		if err := k.SettleWith(m.checkers[i].Tick); err != nil {
			t.Fatal(err)
		}
	}
}

func (m *machine) checkTiles(t *rapid.T) {
	k := m.kernels[0]
	field := k.World().Field
	var centers []hexa.Tile
	for _, pawn := range k.Pawns() {
		centers = append(centers, field.Layers[0].Grid().TileAt(pawn.Position.XY()))
	}
	reference := tileReference{Field: field, Bans: slices.Collect(maps.Values(m.model.bans))}
	got, _ := k.Tiles("grass")
	want := reference.Live(&field.Layers[0], centers, m.model.removed)
	if !slices.EqualFunc(got, want, func(a, b c.TileStatus) bool { return a.Tile == b.Tile && a.Ghost == b.Ghost }) {
		t.Fatalf("the kernel's %d tiles are not the reference's %d", len(got), len(want))
	}
}

func (m *machine) snapshot(t *rapid.T) []byte {
	var saved bytes.Buffer
	if err := m.kernels[0].Save(&saved); err != nil {
		t.Fatal(err)
	}
	return saved.Bytes()
}

func restore(t *rapid.T, k *staffa.Kernel, saved []byte) {
	if report, err := k.Load(bytes.NewReader(saved)); err != nil || report.WorldChanged || len(report.Unmatched) > 0 {
		t.Fatalf("loading gave %+v, %v", report, err)
	}
}

func (m *machine) save(t *rapid.T) { m.saved, m.atSave = m.snapshot(t), m.model.clone() }

func (m *machine) restoreTwin(t *rapid.T) { restore(t, m.kernels[1], m.snapshot(t)) }

func (m *machine) load(t *rapid.T) {
	if m.saved == nil {
		t.Skip("nothing is saved")
	}
	for _, k := range m.kernels {
		restore(t, k, m.saved)
	}
	m.model = m.atSave.clone()
}

func (m *machine) reset(t *rapid.T) {
	k := m.kernels[0]
	reset := c.ResetRegion{
		Region:    rapid.SampledFrom(regions).Draw(t, "region"),
		Container: rapid.SampledFrom(append([]string{"", "", ""}, containers...)).Draw(t, "container"),
	}
	loads := k.Stats().Loads
	m.do(t, reset)
	got, want := k.LastReset(), m.model.reset(reset.Region, reset.Container)
	if got.Restored+got.Respawned+got.PendingRestore != want.Restored || got.Removed != want.Removed || got.Skipped != want.Skipped || got.Failed != want.Failed {
		t.Fatalf("got %+v, and the model %+v", got, want)
	}
	if k.Stats().Loads != loads {
		t.Fatal("a reset loaded something")
	}
	for name := range m.model.rewritten {
		if actor, _ := k.Actor(name); actor.PendingRestore == (actor.Presence == c.Loaded) {
			t.Fatalf("a reset left %+v", actor)
		}
	}
}

// carry takes an actor along with the player, a little at a time.
func (m *machine) carry(t *rapid.T) {
	name, rise := m.actorName().Draw(t, "actor"), rapid.Float64Range(-6, 6).Draw(t, "rise")
	for range 6 {
		pawn, _ := m.kernels[0].Pawn("")
		to := pawn.Position.Add(geom.Vec3{Z: rise})
		m.do(t, c.MovePawn{To: to})
		m.do(t, c.MoveActor{Actor: name, To: to})
		m.step(t, 4)
	}
}

func (m *machine) check(t *rapid.T) {
	k := m.kernels[0]
	if k.Hash() != m.kernels[1].Hash() {
		t.Fatal("the twin has parted from the kernel")
	}
	if err := m.checkers[0].Sweep(); err != nil {
		t.Fatal(err)
	}
	for _, name := range slices.Sorted(maps.Keys(m.model.actors)) {
		got, err := k.Actor(name)
		want := m.model.actors[name].now
		switch {
		case err != nil, (got.Presence == c.Destroyed) != want.destroyed, got.Copies > 0 && !m.model.present(name),
			!want.destroyed && (got.Position != want.position || got.Values["key"] != want.value):
			t.Fatalf("got %+v, %v; the model has %+v", got, err, want)
		}
	}
}

// visitEveryActor shows that none was lost: each is there, once, when a pawn comes to look.
func (m *machine) visitEveryActor(t *rapid.T) {
	k := m.kernels[0]
	_ = k.Do(c.AddPawn{Pawn: "visitor"})
	for _, name := range slices.Sorted(maps.Keys(m.model.actors)) {
		if actor, _ := k.Actor(name); actor.Copies == 0 && m.model.present(name) {
			if err := errors.Join(k.Do(c.Teleport{Pawn: "visitor", To: actor.Position}), k.Settle()); err != nil {
				t.Fatal(err)
			}
			actor, _ = k.Actor(name)
			if actor.Copies != 1 || actor.PendingRestore {
				t.Fatalf("never came back: %+v", actor)
			}
		}
	}
}

func init() { testenv.SeedProperties() }
