package tests

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa"
	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
)

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(err), text) {
		t.Errorf("got the error %v; want one with %q", err, text)
	}
}

type bell struct {
	Name string
	Loud float64
}

const ring staffa.Command[bell] = "ring"

func TestAGamesCommandEmitsItsEvent(t *testing.T) {
	r := start(t, fixture.Tower(1))
	wantError(t, r.Do(ring.With(bell{})), "nothing handles")
	handler := func(b bell) error {
		if b.Name == "" {
			return errors.New("which bell?")
		}
		return r.Do(c.EmitEvent{Kind: "bell.rung", Name: b.Name, Value: b.Loud})
	}
	equal(t, "handling", ring.Handle(r.Kernel, handler), nil)
	r.do(ring.With(bell{"tenor", 0.1})).Resync() // Which keeps a game's events, as it cannot restate them.
	if rung := r.step(1).take("bell.rung"); len(rung) != 1 || rung[0].Name != "tenor" || rung[0].Value != 0.1 {
		t.Errorf("got %+v", rung)
	}
	wantError(t, r.Do(ring.With(bell{})), "which bell?")
	wantError(t, r.Do(ring.With(bell{"tenor", math.NaN()})), "no NaN")
	wantError(t, ring.Handle(r.Kernel, handler), "give it one")
	wantError(t, staffa.Command[ecs.Entity]("poke").Handle(r.Kernel, func(ecs.Entity) error { return nil }), "would lose the unexported field")
	wantError(t, r.Do(c.EmitEvent{Kind: c.CellShown}), "put a dot in it")
	wantError(t, r.Do(c.EmitEvent{Kind: "bell.rung", Value: math.Inf(1)}), "give a finite one")
}

func want(name string, z float64, show c.Presentation) c.AddWant {
	return c.AddWant{Want: c.Want{Name: name, At: at(z), Band: c.Band{Above: 1}, Show: show}}
}

func TestWantsAddToWhatThePawnsWant(t *testing.T) {
	r := start(t, fixture.Tower(20)).settle()
	r.do(want("scope", 185, c.ShowFull), want("vista", 145, c.ShowProxy), want("cutscene", 105, c.ShowNothing), want("near", 5, c.ShowProxy))
	r.settle().wantCells("FFPPp.....rr..pp..FF")
	equal(t, "level of a wanted proxy", r.cell(14).ProxyLevel, 0)

	twin := start(t, r.World())
	twin.load(r.save())
	equal(t, "hash", twin.Hash(), r.Hash())
	// A want that moves leaves cells within the hysteresis as they are.
	twin.do(want("scope", 175, c.ShowFull), c.LiftWant{Name: "vista"}).settle().wantCells("FFPPp.....rr.....FFF")
	twin.do(c.LiftWant{Name: "scope"}, c.LiftWant{Name: "cutscene"}).settle().wantCells("FFPPp...............")
}

func TestBudgetsServePawnsBeforeWants(t *testing.T) {
	world := fixture.Tower(12)
	world.Streaming.MaxFullCells = 3
	r := start(t, world).do(want("scope", 105, c.ShowFull)).settle()
	r.wantCells("FFPPp.....FP")
	equal(t, "demoted by", r.cell(11).DemotedBy, "max_full_cells")
}

func TestAnActorCarriedThroughAWantNeverBlinksOut(t *testing.T) {
	r := start(t, fixture.Tower(1, coin)).do(want("scope", 505, c.ShowFull)).settle()
	equal(t, "streamed out", len(r.do(c.MoveActor{Actor: "Coin", To: at(515)}).settle().take(c.ActorStreamedOut)), 0)
}

func TestABadWantIsRefused(t *testing.T) {
	r := start(t, fixture.Tower(1))
	wantError(t, r.Do(want("", 5, c.ShowFull)), "name is empty")
	wantError(t, r.Do(want("scope", math.NaN(), c.ShowFull)), "outside the world")
	wantError(t, r.Do(want("scope", 5, "blurry")), "cannot show")
	wantError(t, r.Do(c.AddWant{Want: c.Want{Name: "scope", Band: c.Band{Below: -1}}}), "between 0 and")
	wantError(t, r.Do(c.LiftWant{Name: "scope"}), "no want")
	for i := range 1024 {
		r.do(want(fmt.Sprint(i), 5, c.ShowFull))
	}
	wantError(t, r.Do(want("scope", 5, c.ShowFull)), "the limit")
}

func TestAComponentThatJSONRefusesIsReportedAndKept(t *testing.T) {
	r, healths := withHealth(t, fixture.Tower(20, coin))
	healths.Add(r.settle().actor("Coin").Entity, health{math.Inf(1)})
	const says = `component "health" of Coin cannot be stored`
	wantError(t, r.Save(io.Discard), says)
	equal(t, "hash", r.Hash(), r.Hash())
	unsaved := r.goTo(195).take(c.ComponentUnsaved)
	if len(unsaved) != 1 || unsaved[0].Name != "Coin" {
		t.Fatalf("got %+v", unsaved)
	}
	wantError(t, unsaved[0].Err, says)
	wantError(t, r.Save(io.Discard), says)
	wantError(t, r.Do(c.ReplaceWorld{World: fixture.Tower(1)}), says)
	r.Hash()

	back := healths.Get(r.goTo(5).actor("Coin").Entity)
	equal(t, "what came back", *back, health{math.Inf(1)})
	back.Points = 1
	r.save()
}

type bottomless struct{}

func (bottomless) Heights(_, _, out []float64) {
	for i := range out {
		out[i] = math.Inf(1)
	}
}

func TestNoDataOfAGamesMakesStepOrHashPanic(t *testing.T) {
	for name, spoil := range map[string]func(*run, *ecs.Map[health], ecs.Entity){
		"on an entity of its own": func(_ *run, healths *ecs.Map[health], _ ecs.Entity) { healths.New(health{math.NaN()}) },
		"on a pawn":               func(_ *run, healths *ecs.Map[health], pawn ecs.Entity) { healths.Add(pawn, health{math.NaN()}) },
		"in the kernel's pawn": func(r *run, _ *ecs.Map[health], pawn ecs.Entity) {
			ecs.NewMap[c.Pawn](r.Store()).Get(pawn).Position = geom.Vec3{X: math.NaN(), Z: math.Inf(1)}
		},
	} {
		world := fixture.Tower(3)
		world.Field = fixture.Meadow()
		r, healths := withHealth(t, world)
		spoil(r, healths, r.settle().take(c.PawnAdded)[0].Entity)
		r.step(20).Hash()
		if r.Save(io.Discard) == nil {
			t.Errorf("NaN %s was saved", name)
		}
	}

	world := fixture.Tower(1)
	world.Terrain = bottomless{}
	r := start(t, world).goTo(8).do(c.Drop{}).settle()
	equal(t, "height over a terrain with no end", math.Round(r.player().Position.Z), 5)
}

type marked struct{}

// meddler moves every cell to another table whenever it is called, as a Loader that hangs meshes on them would.
type meddler struct{ store *ecs.World }

func (m *meddler) Load(c.Package)    { m.meddle() }
func (m *meddler) Release(c.Package) { m.meddle() }

func (m *meddler) Poll(c.Package, bool) (bool, error) {
	m.meddle()
	return true, nil
}

func (m *meddler) meddle() {
	marks, changes := ecs.NewMap[marked](m.store), ecs.NewBuffer(m.store)
	for cells := range ecs.NewQuery[c.Cell](m.store).Columns() {
		for _, cell := range cells {
			if marks.Has(cell) {
				marks.DeferRemove(changes, cell)
			} else {
				marks.DeferAdd(changes, cell, marked{})
			}
		}
	}
	changes.Apply()
}

func TestALoaderMayGiveCellsComponents(t *testing.T) {
	world, loader := fixture.Tower(20, coin), &meddler{}
	world.Disk.FailureRate, world.Streaming.MaxResidentBytes = 0.2, fixture.SharedBytes+5*fixture.CellBytes
	meddled, plain := startWith(t, world, staffa.Options{Loader: loader}), start(t, world)
	loader.store = meddled.Store()
	for i := range 60 {
		for _, r := range []*run{meddled, plain} {
			r.do(c.MovePawn{To: at(float64(i * 17 % 200))}, c.MoveActor{Actor: "Coin", To: at(float64(i * 19 % 230))}).step(i % 13)
			if i%7 == 0 {
				r.load(r.save())
			}
		}
		equal(t, "hash", meddled.Hash(), plain.Hash())
	}
}
