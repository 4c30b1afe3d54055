package viewer

import (
	"context"
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/worldgen"
)

func TestBrowser(t *testing.T) {
	browser := startBrowser(t)
	for _, c := range []struct {
		name string
		test func(context.Context, *testing.T)
	}{
		{"the demo loads", theDemoLoads},
		{"pixels change when the pawn climbs", pixelsChangeWhenThePawnClimbs},
		{"commands take effect", commandsTakeEffect},
		{"actors show as they are", actorsShowAsTheyAre},
		{"keys move the pawn", keysMoveThePawn},
		{"a replay stops at its finding", aReplayStopsAtItsFinding},
		{"keys scrub a replay, and a cure ends its banner", keysScrubAReplayAndACureEndsItsBanner},
		{"the slices' panel", theSlicesPanel},
		{"the log keeps to its end", theLogKeepsToItsEnd},
		{"no panel covers another", noPanelCoversAnother},
		{"a mistake shows", aMistakeShows},
		{"calls follow batches", callsFollowBatches},
		{"collision shows in place of looks", collisionShowsInPlaceOfLooks},
		{"a cell flips through its forms", aCellFlipsThroughItsForms},
		{"flip takes the clicked cell, and marks it", flipTakesTheClickedCellAndMarksIt},
		{"the whole level shows", theWholeLevelShows},
		{"platforms move", platformsMove},
		{"a paused view says that a command waits", aPausedViewSaysThatACommandWaits},
		{"a refused cell height leaves the heading", aRefusedCellHeightLeavesTheHeading},
		{"no arrow press is lost", noArrowPressIsLost},
		{"a hole stops with its place on screen", aHoleStopsWithItsPlaceOnScreen},
		{"the banner claims only what happened", theBannerClaimsOnlyWhatHappened},
		{"a textured level loads", aTexturedLevelLoads},
	} {
		t.Run(c.name, func(t *testing.T) { c.test(browser, t) })
	}
}

func theDemoLoads(browser context.Context, t *testing.T) {
	demo := must(worldgen.Open(t.Context(), "", worldgen.Options{}))(t)
	b := openTab(browser, t, serve(t, demo, Options{Paused: true}))
	contains(t, "the preview's labels", b.text("#labels"), " m")
	b.run("sim.Step 60")
	contains(t, "labels", b.text("#labels"), "full")
	if grass := coloured(b.picture(), func(r, g, b int) bool {
		return g > r+10 && g > b+10
	}); grass < windowWidth*windowHeight/5 {
		t.Errorf("only %d pixels are green", grass)
	}
}

func pixelsChangeWhenThePawnClimbs(browser context.Context, t *testing.T) {
	// With no boxes and a camera that stays, only streaming changes much. The far view would hide that.
	b := openTab(browser, t, serve(t, openWorld(t, tower+"streaming: {far: false}"), Options{Paused: true}))
	b.run("vp.DebugDraw 0", "pawn.Teleport 0 0 5", "sim.Settle")
	low := b.picture()
	b.run("sim.Step 60")
	if changed := differing(low, b.picture()); changed > 0 {
		t.Errorf("%d pixels changed while the pawn stood still", changed)
	}
	b.run("pawn.WalkTo 0 0 115", "sim.Settle")
	if changed := differing(low, b.picture()); changed < 3000 {
		t.Errorf("only %d pixels changed when the pawn climbed", changed)
	}
}

func commandsTakeEffect(browser context.Context, t *testing.T) {
	b := openTab(browser, t, serve(t, openWorld(t, tower), Options{Paused: true}))
	b.do(chromedp.KeyEvent("\rvp.ForceCellF\t"))
	b.waitFor(`document.getElementById("line").value.startsWith("vp.ForceCellFull")`)
	b.do(chromedp.KeyEvent(" 9\r"))
	b.run("sim.Settle")
	contains(t, "legend", strings.Join(strings.Fields(b.text("#legend")), " "), "Forced 1")
	purple := func(r, g, b int) bool { return r > g+30 && b > r+30 }
	if forced := coloured(b.picture(), purple); forced < 100 {
		t.Errorf("only %d pixels are purple", forced)
	}
	b.run("vp.Debug 0")
	b.waitFor(`document.getElementById("overlay").hidden && !document.querySelector(".label")`)
	if forced := coloured(b.picture(), purple); forced > 0 {
		t.Errorf("%d pixels are still purple", forced)
	}
}

func actorsShowAsTheyAre(browser context.Context, t *testing.T) {
	const name = "<img src=x>"
	world := openWorld(t, tower+"actors: [{match: Base*, preset: prop, regions: [lower]}]")
	b := openTab(browser, t, serve(t, world, Options{Paused: true}))
	b.run("vp.DebugDraw 0", "pawn.Teleport 0 -60 5", "sim.Settle")
	b.press("follow")
	authored := b.picture()
	for _, change := range []string{
		"actor.Destroy Base_0001", "actor.Move Base_0001 0 -60 0", "actor.Spawn imp Imp 4 -60 5",
	} {
		before := b.picture()
		b.run(change, "sim.Settle")
		if differing(before, b.picture()) == 0 {
			t.Errorf("%s changed no pixel", change)
		}
		b.run("world.Reset lower", "sim.Settle")
	}
	b.run("actor.Destroy imp", "sim.Settle")
	if changed := differing(authored, b.picture()); changed > 0 {
		t.Errorf("%d pixels differ from the level as authored", changed)
	}

	// The camera looks at the top of the pawn.
	b.run(fmt.Sprintf("actor.Spawn %q Imp 0 -60 6.3", name), fmt.Sprintf("pawn.Add %q 0 -40 5", name), "vp.DebugDraw 1",
		"sim.Settle")
	b.do(chromedp.MouseClickXY(windowWidth/2, windowHeight/2))
	b.waitForText("#report-title", name)
	b.waitForText("#labels", name)
	b.waitFor(`document.images.length == 1`) // The logo.
}

func keysMoveThePawn(browser context.Context, t *testing.T) {
	s := serve(t, openWorld(t, "{}"), Options{Paused: true})
	b := openTab(browser, t, s)
	b.eval(`dispatchEvent(new KeyboardEvent("keydown", {code: "KeyE"}))`)
	b.run("sim.Settle")
	b.do(chromedp.KeyEvent(strings.Repeat(".", 20)))
	b.waitForText("#figures", "Height1.0 m")
}

func aReplayStopsAtItsFinding(browser context.Context, t *testing.T) {
	replay := fallThrough(t)
	b := openTab(browser, t, serve(t, replay.World, Options{Replay: replay}))
	b.waitForText("#finding", "fall-through: ")
	b.waitForText("#labels", replay.Finding.Actor)
	b.waitFor(`document.getElementById("play").ariaPressed == "false" && document.getElementById("slider").value == %d`,
		replay.Finding.Tick)
	red := func(r, g, b int) bool { return r > 220 && g < 100 && b > 60 && b < 100 }
	if marked := coloured(b.picture(), red); marked < 30 {
		t.Errorf("only %d pixels mark the floor", marked)
	}
	b.eval(`Object.assign(document.getElementById("slider"), {value: 5}).dispatchEvent(new Event("input"))`)
	b.waitFor(`document.getElementById("tick").textContent == "tick 5" && document.getElementById("finding").hidden`)
	if marked := coloured(b.picture(), red); marked > 0 {
		t.Errorf("%d pixels mark the floor before the finding", marked)
	}
}

func aMistakeShows(browser context.Context, t *testing.T) {
	world := openWorld(t, tower)
	b := openTab(browser, t, serve(t, world, Options{Paused: true}))
	before := b.picture()
	save(t, world.Config.Source, tower+"sed: 3\n")
	b.waitForText("#problem", `"seed"`)
	b.waitFor(`!document.getElementById("problem").hidden`)
	save(t, world.Config.Source, strings.Replace(tower, "cell_height: 10", "cell_height: 30", 1))
	b.waitFor(`document.getElementById("problem").hidden`)
	if differing(before, b.picture()) == 0 {
		t.Error("the new slices are not drawn")
	}
}

func callsFollowBatches(browser context.Context, t *testing.T) {
	s := serve(t, openWorld(t, `
meshes: {post: {box: [0.2, 0.2, 0.2]}}
layers: [{name: posts, meshes: [post], tile_size: 0.3, radius: 183, cast_shadow: false}]`), Options{Paused: true})
	b := openTab(browser, t, s)
	// Count what WebGL is asked for in the last picture, not what the page says of itself.
	b.eval(`{
		const gl = WebGL2RenderingContext.prototype;
		for (const name of ["clear", "drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
			const original = gl[name];
			gl[name] = function (...args) {
				if (name == "clear") globalThis.drawn = {calls: 0, instances: 0};
				else drawn = {calls: drawn.calls + 1, instances: drawn.instances + (name == "drawElementsInstanced" ? args[4] : 0)};
				original.apply(this, args);
			};
		}
	}`)
	b.run("pawn.Teleport 0 0 0", "sim.Settle")
	drawn := act(b, chromedp.Evaluate[map[string]int]("drawn"))
	batches := onHost(t, s, func(h *host) int { return h.session.Kernel().Layers()[0].Batches })
	t.Logf("%d instances in %d batches took %d calls", drawn["instances"], batches, drawn["calls"])
	if drawn["instances"] < 100_000 || drawn["calls"] > batches+10 || batches > 200 {
		t.Error("want 100,000 instances, in a call for each batch and a few for the rest")
	}
}

func aTexturedLevelLoads(browser context.Context, t *testing.T) {
	world := must(worldgen.Open(t.Context(), testenv.Corpus(t, "levels/blocks-climb.glb"), worldgen.Options{}))(t)
	s := serve(t, world, Options{Paused: true})
	b := openTab(browser, t, s)
	b.waitFor(`performance.getEntriesByType("resource").some((entry) => entry.name.includes("/images/"))`)
}

func collisionShowsInPlaceOfLooks(browser context.Context, t *testing.T) {
	world := leveltest.Level("", leveltest.Node{
		Name: "Deck-colonly", Mesh: leveltest.Cube, Size: leveltest.V(40, 40, 1),
	}).Open(t)
	b := openTab(browser, t, serve(t, world, Options{Paused: true}))
	b.run("vp.DebugDraw 0", "sim.Settle", "sim.Step 1")
	looks := b.picture()
	b.press("collision")
	if changed := differing(looks, b.picture()); changed < 10_000 {
		t.Errorf("only %d pixels show the deck", changed)
	}
	b.press("collision")
	if changed := differing(looks, b.picture()); changed > 0 {
		t.Errorf("%d pixels still show it", changed)
	}
}

func aCellFlipsThroughItsForms(browser context.Context, t *testing.T) {
	// Only the full form has the lift, which may move.
	lift := leveltest.Node{Name: "Lift", Mesh: leveltest.Cube, Size: leveltest.V(20, 20, 2)}.Tagged(
		`"kind":"dynamic","stream":true`,
	)
	world := leveltest.Level(
		"", leveltest.Node{Name: "Deck", Mesh: leveltest.Cube, Size: leveltest.V(4, 4, 1)}, lift,
	).Open(t)
	b := openTab(browser, t, serve(t, world, Options{Paused: true}))
	b.run("vp.DebugDraw 0", "sim.Settle", "sim.Step 1")
	flip := func(label string) image.Image {
		b.eval(`document.getElementById("flip").click()`)
		b.waitFor(`document.getElementById("flip").textContent === %q`, label)
		return b.picture()
	}
	usual := b.picture()
	full := flip("Full")
	// The white box that marks the cell can only make a pixel paler.
	if changed := countPixels(func(x, y int) bool { return isDarker(full.At(x, y), usual.At(x, y)) }); changed > 0 {
		t.Errorf("%d pixels of the full form are not as the kernel shows it", changed)
	}
	if changed := differing(full, flip("Proxy 1")); changed < 3000 {
		t.Errorf("only %d pixels changed for the proxy", changed)
	}
	if changed := differing(usual, flip("Flip")); changed > 0 {
		t.Errorf("%d pixels have not come back", changed)
	}
}
