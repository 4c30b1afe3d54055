package bindings

import (
	"context"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

func buildUntagged(t *testing.T, root string) {
	config := must(worldfile.Read("testdata/untagged/world.yaml"))
	must(bake.Build(t.Context(), config, filepath.Join(root, "untagged"), bake.Options{}))
}

// examplePage works the page of examples/web with real keys, clicks and touches.
type examplePage struct {
	tab context.Context
	t   *testing.T
}

func (p examplePage) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	check(p.t, chromedp.Do(p.tab, actions...))
}

func (p examplePage) eval(script string) {
	p.t.Helper()
	p.do(chromedp.Evaluate[chromedp.Void]("void (() => {" + script + "})()"))
}

// waitFor tries a condition in every frame. In it, says(id) is the text that an element shows.
func (p examplePage) waitFor(condition string) {
	p.t.Helper()
	said := evaluate(p.tab, p.t, `new Promise((resolve) => {
		const says = (id) => document.getElementById(id).innerText;
		const deadline = Date.now() + 60000;
		const look = () => {
			if (`+condition+`) resolve("");
			else if (Date.now() > deadline) resolve(says("messages") + " at " + window.game?.character.feet.toArray());
			else requestAnimationFrame(look);
		};
		look();
	})`)
	if said != "" {
		p.t.Fatalf("still waiting for %s; the page says %q", condition, said)
	}
}

// open leaves the picture out, since WebGL runs in software here.
func (p examplePage) open(url string, width, height int64, options ...chromedp.EmulateViewportOption) {
	p.t.Helper()
	p.do(chromedp.EmulateViewport(64, 64, options...), chromedp.Navigate(url))
	p.waitFor(`window.game?.character.grounded && scenery.renderer.info.render.calls > 2`)
	p.eval(`scenery.render = () => {}; window.feet = game.character.feet`)
	p.do(chromedp.EmulateViewport(width, height, options...))
}

func (p examplePage) click(selector string) {
	p.t.Helper()
	x, y := p.middleOf(selector)
	p.do(chromedp.MouseClickXY(x, y))
}

func (p examplePage) middleOf(selector string) (x, y float64) {
	p.t.Helper()
	said := evaluate(p.tab, p.t, fmt.Sprintf(
		`((box) => (box.x + box.width / 2) + " " + (box.y + box.height / 2))(document.querySelector(%q).getBoundingClientRect())`,
		selector,
	))
	must(fmt.Sscan(said, &x, &y))
	return x, y
}

func (p examplePage) touch(kind input.DispatchTouchEventType, fingers ...*input.TouchPoint) {
	event := input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, fingers...)}
	must(chromedp.Call(p.tab, input.DispatchTouchEvent, event))
}

func onTheExamplePage(tab context.Context, t *testing.T, url, root string) {
	buildUntagged(t, root)
	demo, untagged := url+"/web/?folder=/built", url+"/web/?folder=/untagged"
	run := func(name string, test func(examplePage)) {
		t.Run(name, func(t *testing.T) { test(examplePage{tab, t}) })
	}

	run("shows a hold and a fall-through by the steps of its README", func(p examplePage) {
		p.open(demo, 800, 600)
		p.click("summary")
		p.do(chromedp.Focus("#delay"))
		must(chromedp.Call(tab, input.DispatchKeyEvent, input.DispatchKeyEventParams{
			Type: input.DispatchKeyEventTypeRawKeyDown, Key: "End", Code: "End", WindowsVirtualKeyCode: 35,
		}))
		p.waitFor(`says("delay-shown") == "4.0 s"`)
		p.click("#drop")
		p.waitFor(`says("waiting").includes("The guard holds you") && feet.y > 7.5`)
		p.waitFor(`game.character.floor == "Jetty_0001" && !game.ticksDead && says("late").includes("The guard held you")`)
		p.click("#guard")
		p.click("#drop")
		p.waitFor(`game.character.grounded && feet.y < 1 && !game.ticksDead`)
		p.waitFor(`!game.kernel.stats().in_flight && says("late").includes("You fell through a floor") && !says("news")`)
	})
	run("keeps the camera out of the ground, and of walls that are not solid", func(p examplePage) {
		p.eval(`game.teleport(feet.clone().set(-34, 1, 0))`)
		p.waitFor(`game.character.grounded`)
		p.eval(`controls.pitch = -0.9`)
		p.waitFor(`scenery.camera.reach < 4 && scenery.camera.position.y > game.terrainAt(scenery.camera.position) + 0.2`)
		// The core is solid out to 6.6 m at most, and its cladding is not.
		p.eval(`game.teleport(feet.clone().set(14.5, 1, -1)); Object.assign(controls, { pitch: 0, yaw: -Math.PI / 2, distance: 14 })`)
		p.waitFor(`game.character.grounded && game.kernel.settled()`)
		p.eval(`scenery.camera.follow(feet, controls, game, view, 10); window.eye = scenery.camera.position.clone()`)
		p.waitFor(`eye.x > 7.5 && eye.x < 12`)
	})
	run("has a save for each level, and keeps an error on screen", func(p examplePage) {
		p.click("#save")
		p.waitFor(`says("news") == "Saved"`)
		p.open(untagged, 800, 600)
		p.click("summary")
		p.click("#load")
		p.waitFor(`says("news") == "Nothing has been saved yet."`)
		p.click("#save")
		p.waitFor(`localStorage.length == 2`)

		p.eval(`for (const key of Object.keys(localStorage)) localStorage[key] = '{"state": "torn"}'`)
		p.click("#load")
		p.waitFor(`says("error")`)
		p.eval(`window.error = document.getElementById("error").innerText; game.say("Checkpoint"); game.teleport(feet.clone().setY(91))`)
		p.waitFor(`game.character.floor == "Shelf" && says("error") == error`)
		p.click("#error")
		p.waitFor(`!says("error")`)
	})
	run("takes keys after Tab, and a tap of Space between two frames", func(p examplePage) {
		p.do(chromedp.Focus("#drop"), chromedp.KeyEvent("\t"))
		p.eval(`for (const type of ["keydown", "keyup"])
			document.activeElement.dispatchEvent(new KeyboardEvent(type, { code: "Space", bubbles: true }))`)
		p.waitFor(`feet.y > 91`)
		p.waitFor(`game.character.grounded && document.activeElement.id == "reset"`)
		p.do(chromedp.KeyEvent(" "))
		p.waitFor(`feet.y > 91`) // It has not pressed Reset.
	})
	run("runs, looks and jumps by touch", func(p examplePage) {
		p.open(untagged, 390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch)
		p.waitFor(`document.documentElement.scrollWidth == 390`)
		p.eval(`controls.yaw = -Math.PI / 2`)
		x, y := p.middleOf("#stick")
		thumb := &input.TouchPoint{X: x, Y: y - 50, ID: new(0.0)}
		p.touch(input.DispatchTouchEventTypeTouchStart, thumb)
		p.waitFor(`feet.x > 1`)
		p.touch(input.DispatchTouchEventTypeTouchStart, thumb, &input.TouchPoint{X: 200, Y: 300, ID: new(1.0)})
		p.touch(input.DispatchTouchEventTypeTouchMove, thumb, &input.TouchPoint{X: 200, Y: 400, ID: new(1.0)})
		p.waitFor(`controls.pitch > 0.6`)
		p.touch(input.DispatchTouchEventTypeTouchEnd)
		p.waitFor(`game.character.grounded && game.character.velocity.length() < 0.1`)
		p.do(chromedp.TapXY(p.middleOf("#jump")))
		p.waitFor(`feet.y > 0.5`)
	})
}
