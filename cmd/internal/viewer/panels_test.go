package viewer

import (
	"context"
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/staffa-sim/staffa/internal/testkit/leveltest"
)

func keysScrubAReplayAndACureEndsItsBanner(browser context.Context, t *testing.T) {
	replay := fallThrough(t)
	b := openTab(browser, t, serve(t, replay.World, Options{Replay: replay, Paused: true}))
	for _, c := range []struct {
		key  string
		tick int64
	}{
		{`code: "ArrowRight"`, 1}, {`code: "End"`, replay.Finding.Tick},
		{`code: "ArrowLeft"`, replay.Finding.Tick - 1}, {`code: "ArrowRight", shiftKey: true`, replay.Finding.Tick},
	} {
		b.eval(`dispatchEvent(new KeyboardEvent("keydown", {%s}))`, c.key)
		b.waitFor(`document.getElementById("tick").textContent == "tick %d"`, c.tick)
	}
	b.waitForText("#finding", "fall-through: ")
	b.run("disk.Set latency 0")
	b.waitForText("#finding", "Cured: this replay now has no fall-through")
	b.run("disk.Set latency 20")
	b.waitForText("#finding", "fall-through: ")
}

func theSlicesPanel(browser context.Context, t *testing.T) {
	world := leveltest.Level("pawn: {start: [0, 0, -500]}",
		leveltest.Node{Name: "Keep", Mesh: leveltest.Cube, At: leveltest.V(0, 0, 1), Size: leveltest.V(8, 8, 28)}).Open(t)
	b := openTab(browser, t, serve(t, world, Options{Paused: true}))
	b.waitForText("#slice-rows", "10 to 20 m")
	b.eval(`Object.assign(document.getElementById("cell-height"), {value: "7.5"}).dispatchEvent(new Event("change"))`)
	b.waitForText("#slice-rows", "7.5 to 15 m")
	b.waitFor(`document.getElementById("busy").hidden`)
	b.hidePanels()
	b.do(chromedp.MouseClickXY(windowWidth/2, windowHeight/2)) // Nothing is loaded there.
	b.waitForText("#report-title", "Keep")
}

func theLogKeepsToItsEnd(browser context.Context, t *testing.T) {
	b := openTab(browser, t, serve(t, openWorld(t, "{}"), Options{Paused: true}))
	const atEnd = `((log) => log.scrollTop > 0 && log.scrollHeight - log.scrollTop - log.clientHeight < 4)(document.getElementById("log"))`
	b.do(chromedp.EmulateViewport(1000, 400))
	b.eval(`document.getElementById("line").focus()`)
	b.run("help")
	b.waitFor(atEnd)
	b.eval(`document.getElementById("line").blur()`) // The log shrinks.
	b.waitFor(`document.getElementById("log").clientHeight < 100 && ` + atEnd)
}

func noPanelCoversAnother(browser context.Context, t *testing.T) {
	replay := fallThrough(t)
	b := openTab(browser, t, serve(t, replay.World, Options{Replay: replay, Paused: true}))
	b.eval(`dispatchEvent(new KeyboardEvent("keydown", {code: "End"}))`)
	b.waitForText("#finding", "fall-through")
	b.run("help")
	const faults = `{
		const panels = [...document.querySelectorAll("aside, #banners, #console, nav")]
			.map((e) => [e.id, e.getBoundingClientRect()]).filter(([, r]) => r.height);
		panels.flatMap(([id, a], i) => [
			...(a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight ? [id + " is off the page"] : []),
			...panels.slice(0, i).filter(([, b]) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
				.map(([other]) => id + " covers " + other),
		]);
	}`
	for _, button := range []string{"follow", "inspect", "preview"} {
		b.press(button)
		for _, size := range [][2]int64{{360, 640}, {700, 450}, {970, 400}} {
			b.do(chromedp.EmulateViewport(size[0], size[1]))
			if found := act(b, chromedp.Evaluate[[]string](faults)); len(found) > 0 {
				t.Error(fmt.Sprint(size, " after ", button, ": ", found))
			}
		}
	}
}
