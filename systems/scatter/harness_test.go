package scatter

import (
	"encoding/json"
	"slices"
	"testing"

	"go.uber.org/goleak"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// lawn has a tuft, with its own transform, on every tile.
func lawn(radius int) *hexa.Field {
	layer := hexa.NewLayer("grass")
	layer.Radius, layer.Rotate, layer.Scale, layer.Regions = radius, true, hexa.Range{1, 2}, []string{"lawn"}
	layer.Meshes = []hexa.MeshChoice{{Mesh: "tuft", Range: hexa.Range{0, 1}}}
	return &hexa.Field{Seed: 1, Layers: []hexa.Layer{layer}, Meshes: []hexa.Mesh{{Name: "tuft"}}}
}

// run is a system with one pawn, and all its events.
type run struct {
	*Layers
	t      testing.TB
	pawns  []geom.Vec2
	events []components.Event
}

func start(t testing.TB, field *hexa.Field, o Options) *run {
	t.Helper()
	r := &run{t: t, pawns: []geom.Vec2{{}}}
	o.Workers, o.TickRate = max(o.Workers, 1), 60
	var err error
	if r.Layers, err = New(field, ecs.NewWorld(), func(e components.Event) { r.events = append(r.events, e) }, o); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

func (r *run) step() *run {
	r.t.Helper()
	r.Follow(r.pawns)
	if err := r.Check(); err != nil {
		r.t.Fatal(err)
	}
	return r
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
	for entities, tiles := range ecs.NewQuery[components.Tile](r.placer.store).Columns() {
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
