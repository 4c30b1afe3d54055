package viewer

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

func sameMirror(t *testing.T, a, b *peer) {
	t.Helper()
	if diff := cmp.Diff(a.mirror, b.mirror, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("the pages differ:\n%s", diff)
	}
}

// playSlowly lets commands reach the page as events: while paused, they come as a restatement.
func (p *peer) playSlowly() {
	p.t.Helper()
	p.ask(request{Kind: "bot"})
	p.ask(request{Kind: "step"})
	p.ask(request{Kind: "speed", Speed: minSpeed})
	p.ask(request{Kind: "play", On: true})
}

func TestFollowingEqualsJoiningLate(t *testing.T) {
	s := serve(t, openWorld(t, tower+meadow), Options{Paused: true})
	early := dial(t, s)
	early.playSlowly()
	restated := early.restated
	early.run("sim.Settle", "actor.Move Coin_0001 1 2 3", "actor.Destroy Crate_0001", "actor.Spawn imp Imp 4 4 4",
		"hex.Ban pond 20 0 6",
		"sim.Settle", "pawn.WalkTo 30 9 25", "sim.Settle", "hex.Remove 30 9", "actor.Move imp 0 0 25", "sim.Settle")
	early.ask(request{Kind: "play"})
	if early.restated != restated || len(early.Present) == 0 || len(early.Batches) == 0 ||
		early.Loose["imp"] != (geom.Vec3{Z: 25}) {
		t.Errorf("restated %d times, with %d actors, %d batches and %v loose",
			early.restated, len(early.Present), len(early.Batches), early.Loose)
	}
	sameMirror(t, early, dial(t, s))
}

func TestActorsShowAsTheyAre(t *testing.T) {
	world := openWorld(t, tower)
	p := dial(t, serve(t, world, Options{Paused: true}))
	index, _ := world.Level.FindActor("Coin_0001")
	for _, c := range []struct {
		line    string
		present bool
		loose   map[string]geom.Vec3
	}{
		{"sim.Settle", true, nil},
		{"actor.Set Coin_0001 seen yes", true, nil},
		{"actor.Move Coin_0001 1 2 3", false, map[string]geom.Vec3{"Coin_0001": {X: 1, Y: 2, Z: 3}}},
		{"world.Reset lower", true, nil},
		{"actor.Destroy Coin_0001", false, nil},
		{"actor.Spawn imp Imp 4 5 6 lower", false, map[string]geom.Vec3{"imp": {X: 4, Y: 5, Z: 6}}},
		{"world.Reset lower", true, nil},
	} {
		p.run(c.line)
		if diff := cmp.Diff(
			c.loose, p.Loose, cmpopts.EquateEmpty(), cmpopts.EquateApprox(0, 1e-9),
		); diff != "" || p.Present[int32(index)] != c.present {
			t.Errorf("after %s: present is %v; loose:\n%s", c.line, p.Present[int32(index)], diff)
		}
	}
}

func TestAStalledPageCostsABoundedBacklog(t *testing.T) {
	s := serve(t, openWorld(t, tower+strings.Replace(meadow, "radius: 10", "radius: 60", 1)), Options{Paused: true})
	driver := dial(t, s)
	driver.playSlowly()
	stalled := dial(t, s)
	restated := driver.restated
	var held []int
	for i := range 60 { // Each jump sends 350 kB of instances.
		driver.run(fmt.Sprintf("pawn.Teleport %d 0 %d", 1000*i, 100*(i%2)), "sim.Settle")
		held = append(held, onHost(t, s, func(h *host) (bytes int) {
			for c := range h.clients {
				bytes += len(c.backlog.blob)
			}
			return bytes
		}))
	}
	if peak := slices.Max(held); peak < maxBacklogBytes/2 || peak > maxBacklogBytes || held[len(held)-1] != 0 {
		t.Errorf("the backlog should fill, be dropped and stay empty; it held %v", held)
	}
	driver.ask(request{Kind: "play"})
	stalled.next()
	if stalled.restated != 2 || driver.restated != restated {
		t.Errorf("restated %d times for the stalled page and %d for the other, want 2 and %d",
			stalled.restated, driver.restated, restated)
	}
	sameMirror(t, stalled, driver)
}

func TestAPageThatAsksAndNeverReadsBlocksNothing(t *testing.T) {
	s := serve(t, openWorld(t, strings.Replace(meadow, "radius: 10", "radius: 150", 1)), Options{Paused: true})
	deaf := dial(t, s)
	driver := dial(t, s)
	driver.run("sim.Settle")
	// Each ban restates 2 MB, until the socket's buffers are full and the frame stays in the outbox.
	for bans := 0; ; bans++ {
		if bans == 200 {
			t.Fatal("the socket never filled")
		}
		deaf.send(request{Kind: "ready"})
		driver.send(request{Kind: "line", Line: "hex.Ban pond 0 0 1"})
		driver.ask(request{Kind: "step"})
		if onHost(t, s, func(h *host) (stuck bool) {
			for c := range h.clients {
				stuck = stuck || c.ready && len(c.outbox) > 0
			}
			return stuck
		}) {
			break
		}
	}
	before := driver.status.Stats.Tick
	driver.run("sim.Step 100")
	if driver.status.Stats.Tick != before+100 {
		t.Errorf("the tick went from %d to %d", before, driver.status.Stats.Tick)
	}
}

func TestRepliesAreBounded(t *testing.T) {
	p := dial(t, serve(t, openWorld(t, "{}"), Options{Paused: true}))
	for range 3 * maxReplies {
		p.send(request{Kind: "line", Line: "sim.Hash"})
	}
	if last := p.ask(request{Kind: "nonsense"}); last.Kind != "error" || len(p.replies) != maxReplies {
		t.Errorf("got %d replies, the last %+v", len(p.replies), last)
	}
}

func TestAVanishedPageIsForgottenAndLetsGoOfTheKeys(t *testing.T) {
	s := serve(t, openWorld(t, meadow), Options{})
	gone := dial(t, s)
	staying := dial(t, s)
	gone.send(request{Kind: "steer", Direction: geom.Vec3{X: 1}})
	staying.until(func() bool { return !staying.status.Bot && staying.status.Pawns[0].Motion == components.Running })
	_ = gone.conn.CloseNow()
	staying.until(func() bool { return staying.status.Pawns[0].Motion == components.Still })
	if pages := onHost(t, s, func(h *host) int { return len(h.clients) }); pages != 1 {
		t.Errorf("it holds %d pages", pages)
	}
}

func TestTimeAndTheBot(t *testing.T) {
	p := dial(t, serve(t, openWorld(t, tower), Options{Paused: true}))
	start := p.status.Pawns[0].Position
	p.ask(request{Kind: "step"})
	if p.status.Stats.Tick != 1 || p.status.Playing {
		t.Errorf("after one step: %+v", p.status)
	}
	p.ask(request{Kind: "speed", Speed: 1e9})
	p.ask(request{Kind: "play", On: true})
	p.until(func() bool { return p.status.Pawns[0].Position != start })
	p.run("pawn.Teleport 0 0 500")
	if p.status.Bot || p.status.Speed != maxSpeed {
		t.Errorf("a typed move should stop the bot: %+v", p.status)
	}
}

func TestAPausedViewWaitsForNoWalkGraph(t *testing.T) {
	s := serve(t, openWorld(t, tower), Options{Paused: true})
	if p := dial(t, s); !p.status.Bot || onHost(t, s, func(h *host) bool { return h.nav != nil }) {
		t.Errorf("the bot should be on, and have no graph yet: %+v", p.status)
	}
}

func TestALongLineCanBeInterrupted(t *testing.T) {
	s := serve(t, openWorld(t, tower), Options{Paused: true})
	p := dial(t, s)
	p.send(request{Kind: "line", Line: "sim.Step 100000000"})
	for s.host.stop.Load() == nil {
		p.send(request{Kind: "interrupt"})
	}
	contains(t, "reply", p.ask(request{Kind: "interrupt"}).Text, "interrupted at tick")
}

func TestSavingReloadsAndAMistakeKeepsTheWorld(t *testing.T) {
	world := openWorld(t, tower)
	p := dial(t, serve(t, world, Options{Paused: true, Sets: []string{"tick_rate=30"}}))
	p.run("pawn.Teleport 0 0 55", "sim.Settle")
	save(t, world.Config.Source, tower+"sed: 3\n")
	p.until(func() bool { return p.status.Problem != "" })
	contains(t, "problem", p.status.Problem, "world.yaml:4")
	if p.world.ID != 1 || len(p.Present) == 0 {
		t.Errorf("the mistake cost the world: %d, with %d actors", p.world.ID, len(p.Present))
	}
	save(t, world.Config.Source, strings.Replace(tower, "cell_height: 10", "cell_height: 30", 1))
	p.until(func() bool { return p.world.ID == 2 })
	if height := p.world.Cells[0].Box.Size().Z; height != 30 || p.world.TickRate != 30 || p.status.Problem != "" ||
		p.status.Pawns[0].Position.Z != 55 {
		t.Errorf("cells are %v m high at %d ticks a second, with %+v", height, p.world.TickRate, p.status)
	}
}
