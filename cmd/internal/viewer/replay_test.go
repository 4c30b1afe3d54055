package viewer

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/cmd/internal/console"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/replay"
)

// fallThrough drops the pawn on a floor that a slow disk has yet to load, and runs on past that.
func fallThrough(t *testing.T) *replay.Replay {
	t.Helper()
	world := openWorld(t, tower+"disk: {latency: 30}\nstreaming: {hold_on_teleport: false}\n")
	index, _ := world.Level.FindActor("Crate_0001")
	at := world.Level.Actors[index].Position
	replay := &replay.Replay{World: world, Lines: []string{
		fmt.Sprintf("pawn.Teleport %v %v %v", at.X, at.Y, at.Z+4), "sim.Step 10", "pawn.Drop", "sim.Step 600",
	}}
	var session *console.Session
	session = must(console.New(world, console.Options{AfterStep: func() error {
		for _, e := range session.Kernel().Events() {
			if e.Kind == components.FellThrough && replay.Finding.Tick == 0 {
				replay.Finding = finding.Sighting{
					Kind: "fall-through", Message: "the floor was not solid", Actor: world.Level.Actors[e.Actor].Name,
					Cell: e.Cell, Position: e.Position, Tick: session.Kernel().Tick(),
				}
			}
		}
		return nil
	}}))(t)
	defer session.Close()
	must(0, session.Run(
		t.Context(), "replay", strings.NewReader(strings.Join(replay.Lines, "\n")),
		func(console.Answer) error { return nil },
	))(t)
	if replay.Finding.Tick == 0 {
		t.Fatal("the pawn did not fall through")
	}
	return replay
}

func TestReplayStopsAtItsFindingAndSeeksBothWays(t *testing.T) {
	replay := fallThrough(t)
	s := serve(t, replay.World, Options{Replay: replay})
	p := dial(t, s)
	p.until(func() bool { return !p.status.Playing })
	if p.status.Stats.Tick != replay.Finding.Tick || p.status.Pawns[0].Position != replay.Finding.Position {
		t.Errorf("it stopped at tick %d and %v; the finding is %+v",
			p.status.Stats.Tick, p.status.Pawns[0].Position, replay.Finding)
	}
	contains(t, "notice", p.replies[len(p.replies)-1].Text, "not solid")
	hash := func() string { return p.ask(request{Kind: "line", Line: "sim.Hash"}).Text }
	atFinding := hash()

	p.run("actor.Destroy Coin_0001")
	for _, c := range []struct{ seek, want int64 }{{15, 15}, {-1, 0}, {20, 20}, {1 << 60, replay.Finding.Tick}} {
		p.ask(request{Kind: "seek", Tick: c.seek})
		if p.status.Stats.Tick != c.want {
			t.Errorf("seeking %d reached %d, want %d", c.seek, p.status.Stats.Tick, c.want)
		}
	}
	if again := hash(); again != atFinding {
		t.Errorf("played again, it gives %s, not %s", again, atFinding)
	}

	_, _, packet := get(t, s.URL()+"world/1/finding", nil)
	floor, b := unpack[content](t, packet)
	if marked := replay.World.Level.Actors[array[int32](
		t, b, floor.Groups[0].Actors,
	)[0]].Name; marked != replay.Finding.Actor {
		t.Errorf("it marks %s, not %s", marked, replay.Finding.Actor)
	}
}

func TestReplayWithABadLineIsRefused(t *testing.T) {
	_, err := newHost(t.Context(), openWorld(t, "{}"), Options{Replay: &replay.Replay{Lines: []string{"sim.Save state"}}})
	contains(t, "error", fmt.Sprint(err), `"sim.Save state"`)
}

// hole keeps the pawn beside a tall level while a slow disk leaves most of it unseen.
func hole(t *testing.T) *replay.Replay {
	t.Helper()
	world := leveltest.Level("disk: {latency: 30}\npawn: {start: [-900, 0, 1]}",
		leveltest.Node{Name: "Pillar", Mesh: leveltest.Cube, Size: leveltest.V(20, 20, 400)}).Open(t)
	return &replay.Replay{World: world, Lines: []string{"sim.Step 10s"}, Finding: finding.Sighting{Kind: finding.Hole}}
}

func aHoleStopsWithItsPlaceOnScreen(browser context.Context, t *testing.T) {
	r := hole(t)
	r.WorldChanged = true
	b := openTab(browser, t, serve(t, r.World, Options{Replay: r, Paused: true}))
	b.waitForText("#hint", "The world has changed")
	b.eval(`dispatchEvent(new KeyboardEvent("keydown", {code: "End"}))`)
	b.waitForText("#finding", "hole: ")
	labels := b.text("#labels") // Only what is on the screen has a label.
	contains(t, "labels", labels, "hole")
	contains(t, "labels", labels, "player")
}

func theBannerClaimsOnlyWhatHappened(browser context.Context, t *testing.T) {
	r := fallThrough(t)
	b := openTab(browser, t, serve(t, r.World, Options{Replay: r, Paused: true}))
	b.run("sim.Step 600") // With no teleport and no drop.
	b.waitForText("#finding", "A command has changed this run")
	b.eval(`["Home", "End"].forEach((code) => dispatchEvent(new KeyboardEvent("keydown", {code})))`)
	b.waitForText("#finding", "fall-through: ")
	b.run("cure  --set partition.cell_height=20 --set disk.latency=0")
	b.waitForText("#finding", "Cured")

	cut := *r
	cut.Lines = r.Lines[:2]
	b = openTab(browser, t, serve(t, r.World, Options{Replay: &cut}))
	b.waitForText("#finding", "This replay ends without its fall-through")
}
