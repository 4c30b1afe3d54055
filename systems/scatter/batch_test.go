package scatter

import (
	"math"
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

func TestRemovalKeepsEachTransformWithItsTile(t *testing.T) {
	field := lawn(9)
	field.Layers[0].Pattern = hexa.Square
	r := start(t, field, Options{}).settle()
	b := r.placer.batch(r.chunkAt(0, 0).patches[0].batches[0])
	spots, instances := slices.Clone(b.Spots), slices.Clone(b.Instances)
	remove := func(spot hexa.Spot) {
		r.do(components.RemoveTile{Layer: "grass", Tile: hexa.Tile{}.Plus(spot)}).step()
	}
	for i := 0; i < len(spots); i += 2 {
		remove(spots[i])
	}
	remove(b.Spots[len(b.Spots)-1])
	remove(spots[10])
	if len(spots) != 100 || len(b.Spots) != 49 || r.Statuses()[0].Removed != 51 {
		t.Fatalf("of %d instances %d are left: %+v", len(spots), len(b.Spots), r.Statuses())
	}
	for slot, spot := range b.Spots {
		if was := slices.Index(spots, spot); was%2 == 0 || b.Instances[slot] != instances[was] {
			t.Errorf("slot %d holds spot %d with %v", slot, spot, b.Instances[slot])
		}
	}
	if first := r.take(components.InstanceMoved)[0]; first.Index != 0 || first.From != 99 {
		t.Errorf("the first removal moved %d to %d, want 99 to 0", first.From, first.Index)
	}
}

func TestTheInstancesOfAnEventOutlastLaterChanges(t *testing.T) {
	r := start(t, lawn(1), Options{}).step().step()
	hold := func() func() {
		events := r.take(components.InstancesAdded)
		var copies [][]hexa.Instance
		for _, event := range events {
			copies = append(copies, slices.Clone(event.Instances))
		}
		return func() {
			t.Helper()
			if len(events) == 0 || !slices.EqualFunc(events, copies, func(e components.Event, was []hexa.Instance) bool { return slices.Equal(e.Instances, was) }) {
				t.Error("the instances changed while the events were current")
			}
		}
	}
	// Two batches go, and come back in each other's storage unless it is still on loan.
	unchanged := hold()
	r.do(removal(0, 0), removal(1, 0), removal(0, 1), removal(-1, 0), removal(-1, 1)).ResetRegion("lawn")
	unchanged()

	// A command's events come with the next step, so they outlast that one too.
	unchanged = hold()
	r.step().do(removal(0, 0))
	unchanged()
}

func TestAResetCountsWhatIsInRangeAndWhatIsNot(t *testing.T) {
	field := lawn(4)
	field.Bans = []hexa.Ban{circle("camp", 0, 1).Ban}
	field.Layers[0].Altitude, field.Ground = &hexa.Range{-1, 200}, ramp{}
	r := start(t, field, Options{}).settle()
	// A banned tile would come back with its ban lifted; one that is too high never has anything to remove.
	r.do(removal(0, 0), removal(1, 0), components.RemoveTilesAt{At: geom.Vec2{X: 90}}, removal(1000, 0))
	if respawned, pending := r.ResetRegion("cellar"); respawned+pending != 0 {
		t.Error("another region's reset matched")
	}
	if respawned, pending := r.ResetRegion("lawn"); respawned != 2 || pending != 1 || r.entities()[hexa.Tile{Q: 1}].IsZero() {
		t.Errorf("got %d respawned and %d pending, want 2 at once and 1", respawned, pending)
	}
}

type ramp struct{}

func (ramp) Heights(xs, _, out []float64) { copy(out, xs) }

func TestABadCommandChangesNothing(t *testing.T) {
	r := start(t, lawn(4), Options{}).do(circle("camp", 0, 3)).settle()
	before, events := string(r.saved()), len(r.events)
	for _, command := range []components.Command{
		circle("camp", 0, -1), circle("", 0, 1), circle("\xff", 0, 1), components.LiftBan{Name: "cmap"},
		components.RemoveTile{Layer: "gras"}, removal(math.MinInt32, 0), components.RemoveTilesAt{At: geom.Vec2{Y: math.NaN()}},
	} {
		if r.Do(command) == nil || string(r.saved()) != before || len(r.events) != events {
			t.Errorf("%+v was taken, or changed something", command)
		}
	}
}

func TestABanIsCopied(t *testing.T) {
	r, points := start(t, lawn(4), Options{}), []geom.Vec2{{}, {X: 1}}
	r.do(components.AddBan{Ban: hexa.Ban{Name: "road", Path: points, Width: 1}})
	points[1].X, r.Bans()[0].Path[1].X = 5, 5
	if got := r.Bans()[0].Path[1].X; got != 1 {
		t.Errorf("the ban followed its caller's slice to %v", got)
	}
}

func TestCheckFindsDamage(t *testing.T) {
	for name, damage := range map[string]func(*run, *patch){
		"a tile's entity removed":  func(r *run, p *patch) { r.store.Remove(p.entities[3]) },
		"a batch's entity removed": func(r *run, p *patch) { r.store.Remove(p.batches[0]) },
		"a wrong slot":             func(r *run, p *patch) { r.placer.tiles.Get(p.entities[3]).Place++ },
		"a stray entity":           func(r *run, _ *patch) { r.placer.tiles.New(components.Tile{}) },
		"a wrong opacity":          func(_ *run, p *patch) { p.opacity = 0.5 },
		"a wrong count":            func(r *run, _ *patch) { r.layers[0].ghosts++ },
		"swapped spots":            func(r *run, p *patch) { slices.Reverse(r.placer.batch(p.batches[0]).Spots) },
	} {
		r := start(t, lawn(4), Options{}).settle()
		c := r.chunkAt(0, 0)
		damage(r, c.patches[0])
		if r.Check() == nil {
			t.Errorf("%s went unnoticed", name)
		}
		c.patches = nil // Close cannot remove what is damaged.
	}
}

func TestStorageIsRecycled(t *testing.T) {
	r := start(t, lawn(20), Options{}).settle()
	seen, fresh := map[*hexa.Instance]bool{}, 0
	for trip := range int32(8) {
		fresh = 0
		for _, p := range r.goTo(trip*320, 0).settle().layers[0].patches {
			first := &r.placer.batch(p.batches[0]).Instances[0]
			if !seen[first] {
				seen[first] = true
				fresh++
			}
		}
	}
	if fresh > 0 {
		t.Errorf("after 8 like trips, %d batches still took new storage", fresh)
	}
}
