package viewer

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/staffa-sim/staffa/internal/testkit/render"
)

// The window is small, as WebGL runs in software here.
const windowWidth, windowHeight = 480, 320

// tab is the page in a headless browser. Any error or warning in its console fails the test.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func startBrowser(t *testing.T) context.Context {
	t.Helper()
	browser := render.Browser(context.Background(), t)
	must(0, chromedp.Do(browser))(t)
	return browser
}

func openTab(browser context.Context, t *testing.T, s *Server) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser)
	messages := chromedp.Console(ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			// The driver's notes on its own speed are not about the page.
			if !strings.Contains(message.Text, "GL Driver Message (OpenGL, Performance") {
				t.Errorf("the page's console says: %v", message)
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		listening.Wait()
	})
	b := &tab{t, ctx}
	b.do(chromedp.EmulateViewport(windowWidth, windowHeight), chromedp.Navigate(s.URL()))
	b.waitFor(`document.title != "Staffa"`)
	return b
}

func act[T any](b *tab, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	return must(chromedp.Run(ctx, action))(b.t)
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	act(b, chromedp.Steps(actions...))
}

func (b *tab) eval(format string, args ...any) {
	b.t.Helper()
	b.do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf(format, args...)))
}

// waitFor returns when a condition holds and the page has nothing left to fetch or draw.
func (b *tab) waitFor(format string, args ...any) {
	b.t.Helper()
	condition := fmt.Sprintf(format, args...)
	done := chromedp.Evaluate[bool](`Boolean(` + condition + `) && document.getElementById("view").ariaBusy == "false"`)
	poll := time.NewTicker(50 * time.Millisecond)
	defer poll.Stop()
	for deadline := time.Now().Add(patience); !act(b, done); <-poll.C {
		if b.t.Failed() || time.Now().After(deadline) {
			b.t.Fatalf("still waiting for %s; the page says:\n%s", condition, b.text("body"))
		}
	}
}

func (b *tab) waitForText(selector, text string) {
	b.t.Helper()
	b.waitFor(`document.querySelector(%q).textContent.includes(%q)`, selector, text)
}

func (b *tab) text(selector string) string {
	b.t.Helper()
	return act(b, chromedp.Evaluate[string](fmt.Sprintf(`document.querySelector(%q).innerText`, selector)))
}

// run enters lines in the console, and waits until the page shows what they did.
func (b *tab) run(lines ...string) {
	b.t.Helper()
	b.eval(`document.getElementById("log").replaceChildren()`)
	for _, line := range append(lines, "sim.Hash") {
		b.eval(
			`Object.assign(document.getElementById("line"), {value: %q}).dispatchEvent(new KeyboardEvent("keydown", {key: "Enter"}))`,
			line,
		)
	}
	b.waitFor(`document.querySelector("#log .answer")`)
	if act(b, chromedp.Evaluate[bool](`document.querySelector("#log .error") != null`)) {
		b.t.Fatalf("a line was refused:\n%s", b.text("#log"))
	}
}

func (b *tab) press(id string) {
	b.t.Helper()
	b.eval(`document.getElementById(%q).click()`, id)
	b.waitFor("true")
}

// hidePanels leaves only the canvas to be seen and clicked.
func (b *tab) hidePanels() {
	b.t.Helper()
	b.eval(`document.querySelectorAll("body > :not(canvas)").forEach((element) => (element.style.visibility = "hidden"))`)
}

func (b *tab) picture() image.Image {
	b.t.Helper()
	b.hidePanels()
	return must(png.Decode(bytes.NewReader(act(b, chromedp.CaptureScreenshot()))))(b.t)
}

func countPixels(wanted func(x, y int) bool) (count int) {
	for y := range windowHeight {
		for x := range windowWidth {
			if wanted(x, y) {
				count++
			}
		}
	}
	return count
}

func differing(a, b image.Image) int {
	return countPixels(func(x, y int) bool { return a.At(x, y) != b.At(x, y) })
}

// isDarker holds if any channel is.
func isDarker(a, b color.Color) bool {
	ar, ag, ab, _ := a.RGBA()
	br, bg, bb, _ := b.RGBA()
	return ar < br || ag < bg || ab < bb
}

func coloured(picture image.Image, wanted func(r, g, b int) bool) int {
	return countPixels(func(x, y int) bool {
		c := color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA)
		return wanted(int(c.R), int(c.G), int(c.B))
	})
}
