package scatter

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"go.uber.org/goleak"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/resource"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// lawn has a tuft, with its own transform, on every tile.
func lawn(radius int) *hexa.Field {
	layer := hexa.NewLayer("grass")
	layer.Radius, layer.Rotate, layer.Scale, layer.Regions = radius, true, hexa.Range{1, 2}, []string{"lawn"}
	layer.Meshes = []hexa.MeshChoice{{Mesh: "tuft", Range: hexa.Range{0, 1}}}
	return &hexa.Field{Seed: 1, Layers: []hexa.Layer{layer}, Meshes: []hexa.Mesh{{Name: "tuft"}}}
}

// run is the five systems on a store of their own, with some pawns, and all their events.
type run struct {
	*Layers
	t      testing.TB
	pawns  []geom.Vec2
	events []components.Event

	store        *ecs.World
	pawnIndex    *resource.Pawns
	regeneration *Regeneration
	zoning       *Zoning
	filters      *Filters
	placement    *Placement
	fade         *Fade
}

func start(t testing.TB, field *hexa.Field, o Options) *run {
	t.Helper()
	store := ecs.NewWorld()
	r := &run{t: t, pawns: []geom.Vec2{{}}, store: store}
	o.Workers, o.TickRate = max(o.Workers, 1), 60
	layers, err := New(field, store, func(e components.Event) { r.events = append(r.events, e) }, o)
	if err != nil {
		t.Fatal(err)
	}
	r.Layers = resource.Set(store, layers)
	r.pawnIndex = resource.Set(store, resource.NewPawns(store))
	r.regeneration, r.zoning, r.filters = NewRegeneration(store), NewZoning(store), NewFilters(store)
	r.placement, r.fade = NewPlacement(store), NewFade(store)
	t.Cleanup(r.Close)
	return r
}

// movePawns gives the store the run's pawns.
func (r *run) movePawns() {
	index := r.pawnIndex
	for len(index.ByName) < len(r.pawns) {
		index.Insert(ecs.NewMap[components.Pawn](r.store).New(components.Pawn{Name: fmt.Sprint(len(index.ByName))}))
	}
	for i, at := range r.pawns {
		index.Get(index.ByName[i]).Position = at.WithZ(0)
	}
}

// tick runs the systems as the schedule does.
func (r *run) tick() {
	r.movePawns()
	r.regeneration.Step()
	if r.Passing {
		r.zoning.Step()
		r.filters.Step()
		r.placement.Step()
	}
	if r.Fading {
		r.fade.Step()
	}
}

// step is a tick and a check.
func (r *run) step() *run {
	r.t.Helper()
	r.tick()
	if err := r.Check(); err != nil {
		r.t.Fatal(err)
	}
	return r
}

// chunkAt returns one of the first group's chunks.
func (r *run) chunkAt(q, row int32) chunk {
	r.t.Helper()
	c, found := r.groups[0].find(hexa.Tile{Q: q, R: row})
	if !found {
		r.t.Fatalf("there is no chunk (%d, %d)", q, row)
	}
	return c
}

func (r *run) settle() *run {
	r.t.Helper()
	for r.step(); !r.Settled(r.pawns); {
		r.step()
	}
	return r
}

func (r *run) goTo(q, row int32) *run {
	r.pawns[0] = r.field.Layers[0].Grid().Center(hexa.Tile{Q: q, R: row})
	return r
}

func (r *run) do(commands ...components.Command) *run {
	r.t.Helper()
	for _, command := range commands {
		if err := r.Do(command); err != nil {
			r.t.Fatal(err)
		}
	}
	return r
}

func (r *run) want(passes, instances, ghosts int) {
	r.t.Helper()
	if got := r.Statuses()[0]; got.Passes != passes || got.Instances != instances || got.Ghosts != ghosts {
		r.t.Errorf("got %+v; want %d passes, %d instances and %d ghosts", got, passes, instances, ghosts)
	}
}

// take returns the events of one kind so far, and forgets all.
func (r *run) take(kind components.EventKind) []components.Event {
	events := slices.DeleteFunc(r.events, func(e components.Event) bool { return e.Kind != kind })
	r.events = nil
	return events
}

func (r *run) entities() map[hexa.Tile]ecs.Entity {
	found := map[hexa.Tile]ecs.Entity{}
	for entities, tiles := range ecs.NewQuery[components.Tile](r.store).Columns() {
		for i, tile := range tiles {
			found[tile.Tile] = entities[i]
		}
	}
	return found
}

func (r *run) saved() []byte {
	r.t.Helper()
	data, err := json.Marshal(r.Snapshot())
	if err != nil {
		r.t.Fatal(err)
	}
	return data
}

func (r *run) load(data []byte) (changed bool, unmatched []string) {
	r.t.Helper()
	var sn Snapshot
	if err := json.Unmarshal(data, &sn); err != nil {
		r.t.Fatal(err)
	}
	if err := sn.Validate(); err != nil {
		r.t.Fatal(err)
	}
	return r.Restore(sn)
}

func circle(name string, x, radius float64) components.AddBan {
	return components.AddBan{Ban: hexa.Ban{Name: name, Center: geom.Vec2{X: x}, Radius: radius}}
}

func removal(q, r int32) components.RemoveTile {
	return components.RemoveTile{Layer: "grass", Tile: hexa.Tile{Q: q, R: r}}
}

// watched is level ground that tells a function of every batch of samples.
type watched func(samples int)

func (w watched) Heights(_, _, out []float64) {
	w(len(out))
	clear(out)
}
