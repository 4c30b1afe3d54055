package viewer

import (
	"context"
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/leveltest"
)

func TestAPawnThatIsTakenFromTheBotComesToRest(t *testing.T) {
	world := leveltest.Level("pawn: {start: [0, 0, 1]}",
		leveltest.Node{Name: "Yard", Mesh: leveltest.Cube, Size: leveltest.V(80, 80, 1)}).Open(t)
	line := func(text string) request { return request{Kind: "line", Line: text} }
	for _, r := range []request{
		{Kind: "jump"}, line("pawn.Use other"), line("pawn.Jump"), line("pawn.Drop"), line("pawn.Launch 0 0 5"),
		line("pawn.Teleport 0 0 1"), {Kind: "bot"},
	} {
		t.Run(r.Kind+r.Line, func(t *testing.T) {
			s := serve(t, world, Options{Paused: true})
			p := dial(t, s)
			player := p.status.Pawn
			where := func() geom.Vec3 {
				return onHost(t, s, func(h *host) geom.Vec3 {
					pawn, _ := h.session.Kernel().Pawn(player)
					return pawn.Position
				})
			}
			p.run("pawn.Add other 5 5 1", "pawn.Use "+player, "sim.Settle")
			p.ask(request{Kind: "bot", On: true})
			botsMove := components.Run{Pawn: player, Velocity: geom.Vec2{X: 3}}
			must(0, onHost(t, s, func(h *host) error { return h.session.Kernel().Do(botsMove) }))(t)
			p.run("sim.Step 2")
			if reply := p.ask(r); reply.Kind == "error" {
				t.Fatal(reply.Text)
			}
			p.run("sim.Step 2s")
			landed := where()
			p.run("sim.Step 1s")
			if p.status.Bot || where() != landed {
				t.Errorf("it went on from %v to %v, and the bot is on: %v", landed, where(), p.status.Bot)
			}
		})
	}
}

func TestABanTypedWhilePausedClearsItsGround(t *testing.T) {
	p := dial(t, serve(t, openWorld(t, meadow), Options{Paused: true}))
	standing := func() (count int) {
		for id, instances := range p.Batches {
			if !id.Ghost {
				count += len(instances)
			}
		}
		return count
	}
	p.run("sim.Settle")
	before := standing()
	p.run("hex.Ban camp 0 0 8")
	if standing() >= before || p.status.Playing || p.status.Waiting {
		t.Errorf("%d of %d posts stand, with %+v", standing(), before, p.status)
	}
	p.run("hex.Unban camp")
	if standing() != before {
		t.Errorf("%d of %d posts came back", standing(), before)
	}
}

func aPausedViewSaysThatACommandWaits(browser context.Context, t *testing.T) {
	b := openTab(browser, t, serve(t, openWorld(t, tower), Options{Paused: true}))
	b.run("sim.Settle", "vp.ForceCellFull 9")
	b.waitForText("#hint", "Paused")
	b.press("step")
	b.waitFor(`document.getElementById("hint").hidden`)
}

func flipTakesTheClickedCellAndMarksIt(browser context.Context, t *testing.T) {
	b := openTab(browser, t, serve(t, pillar(t, "streaming: {far: false}"), Options{Paused: true}))
	slices := b.picture()
	b.press("flip")
	b.waitForText("#labels", "0flipped: full")
	if changed := differing(slices, b.picture()); changed == 0 || changed > 3000 {
		t.Errorf("%d pixels of the paused view changed for one cell", changed)
	}
	b.do(chromedp.MouseClickXY(windowWidth/2, windowHeight/3))
	b.waitForText("#report-title", "Pillar")
	b.press("flip")
	b.waitFor(`[...document.querySelectorAll(".label")].some((label) => /^[1-9]\d*flipped: full/.test(label.textContent))`)
}

func aRefusedCellHeightLeavesTheHeading(browser context.Context, t *testing.T) {
	b := openTab(browser, t, serve(t, pillar(t, ""), Options{Paused: true}))
	b.eval(`Object.assign(document.getElementById("cell-height"), {value: "-3"}).dispatchEvent(new Event("change"))`)
	b.waitFor(`document.querySelector("#log .error")`)
	if shown := act(b, chromedp.Evaluate[string](`document.getElementById("cell-height").value`)); shown != "10" {
		t.Errorf("the heading says %s m", shown)
	}
}

func noArrowPressIsLost(browser context.Context, t *testing.T) {
	replay := fallThrough(t)
	b := openTab(browser, t, serve(t, replay.World, Options{Replay: replay, Paused: true}))
	const presses = `(async () => {
		for (let i = 0; i < %d; i++) {
			dispatchEvent(new KeyboardEvent("keydown", {code: %q}));
			await new Promise((resolve) => setTimeout(resolve, 5 * (i %% 5)));
		}
		return true;
	})()`
	act(b, chromedp.Evaluate[bool](fmt.Sprintf(presses, 30, "ArrowRight"), chromedp.EvalAwaitPromise))
	act(b, chromedp.Evaluate[bool](fmt.Sprintf(presses, 10, "ArrowLeft"), chromedp.EvalAwaitPromise))
	b.waitFor(`document.getElementById("tick").textContent == "tick 20" && document.getElementById("slider").value == 20`)
}
