package viewer

import (
	"math"
	"testing"

	"github.com/staffa-sim/staffa/geom"
)

func (p *peer) pickFromAbove(at geom.Vec3) heardReply {
	p.t.Helper()
	return p.ask(request{Kind: "pick", From: at, Direction: geom.Vec3{Z: -1}})
}

func TestPickFindsWhatIsDrawn(t *testing.T) {
	world := openWorld(t, tower)
	p := dial(t, serve(t, world, Options{Paused: true}))
	index, _ := world.Level.FindActor("Crate_0001")
	home := world.Level.Actors[index].Position.Add(geom.Vec3{Z: 2})
	away := geom.Vec3{X: 100, Z: 9}
	for _, c := range []struct {
		line           string
		atHome, atAway bool
	}{
		{"sim.Hash", false, false},
		{"sim.Settle", true, false},
		{"actor.Move Crate_0001 100 0 5", false, true},
		{"actor.Destroy Crate_0001", false, false},
	} {
		p.run(c.line)
		atHome := p.pickFromAbove(home)
		atAway := p.pickFromAbove(away)
		if (atHome.Title == "Crate_0001") != c.atHome || (atAway.Title == "Crate_0001") != c.atAway {
			t.Errorf("after %s: picked %q at home and %q away", c.line, atHome.Title, atAway.Title)
		}
		if c.atHome {
			contains(t, "record", string(atHome.Fields), `"presence":"loaded"`)
		}
	}
}

func TestPickExplainsTheGroundAsItNowIs(t *testing.T) {
	p := dial(t, serve(t, openWorld(t, meadow), Options{Paused: true}))
	for _, c := range []struct{ line, want string }{
		{"sim.Settle", `"live":"yes"`},
		{"hex.Ban pond 6 0 3", "a ghost of post, inside pond"},
		{"hex.Remove 6 0", `"live":"no`},
	} {
		p.run(c.line, "sim.Settle")
		got := p.ask(request{Kind: "pick", From: geom.Vec3{X: -24, Z: 40}, Direction: geom.Vec3{X: 3, Z: -4}})
		if got.Title != "Ground" || got.At.Sub(geom.Vec3{X: 6}).Length() > 1e-3 {
			t.Errorf("picked %q at %v", got.Title, got.At)
		}
		contains(t, c.line, string(got.Fields), c.want)
	}
	for _, direction := range []geom.Vec3{{Z: 1}, {}, {X: math.MaxFloat64, Y: math.MaxFloat64}} {
		if got := p.ask(request{
			Kind: "pick", From: geom.Vec3{Z: 40}, Direction: direction,
		}); got.Kind != "report" || got.Title != "" {
			t.Errorf("towards %v: got %+v", direction, got)
		}
	}
}

func TestTheInspectorShowsWhatALineDid(t *testing.T) {
	p := dial(t, serve(t, openWorld(t, "{}"), Options{Paused: true}))
	p.run("actor.Spawn imp Imp 0 0 0", "sim.Settle")
	contains(t, "picked", string(p.pickFromAbove(geom.Vec3{Z: 9}).Fields), `"presence":"loaded"`)
	contains(t, "destroyed", string(p.ask(request{Kind: "line", Line: "actor.Destroy imp"}).Fields),
		`"presence":"destroyed"`)
	p.ask(request{Kind: "dismiss"})
	if got := p.ask(request{Kind: "line", Line: "sim.Step"}); got.Kind != "" {
		t.Errorf("a closed inspector got %+v", got)
	}
}
