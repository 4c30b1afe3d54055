package report_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/staffa-sim/staffa/internal/testkit/render"
)

// pageChecks opens all that is folded, and returns what is wrong with the page.
const pageChecks = `(() => {
	const all = (selector, root = document) => [...root.querySelectorAll(selector)].filter((e) => e.checkVisibility() && box(e).width);
	const box = (e) => e.getBoundingClientRect();
	const wrong = [];
	const want = (ok, what) => ok || wrong.push(what);
	for (const details of document.querySelectorAll("details")) details.open = true;

	want(document.documentElement.scrollWidth <= innerWidth, "the page scrolls sideways");
	const fontSize = (e) => parseFloat(getComputedStyle(e).fontSize) * e.getScreenCTM().a;
	want(all("svg text").every((e) => fontSize(e) >= 9), "a picture's text is too small");

	const tops = [".finding", ".side", ".timeline", ".above", ".figures", ".list"].map((s) => box(all(s)[0]).top);
	want(tops.every((top, i) => i === 0 || top > tops[i - 1]), "findings and their pictures do not come first");
	want(tops[0] < 400, "no finding is on the first screen");

	const places = all(".places li");
	want(places.length > 1, "no places are listed");
	want(places.every((e) => box(e).height < 130 && box(e).right <= innerWidth), "a place is too tall or too wide");

	for (const figure of all("figure")) {
		want(box(all("figcaption", figure)[0]).bottom <= box(all("svg", figure)[0]).top, "a key is not above its picture");
	}
	for (const picture of [".side", ".above"]) {
		for (const mark of ["start", "island", "fall-through"]) {
			want(all(picture + " .mark." + mark + " text").length === 1, picture + " has no one mark for: " + mark);
		}
	}
	for (const map of all(".maps svg")) {
		want(map.textContent.includes("x (m)") && map.textContent.includes("y (m)"), "a map does not name its axes");
		const [first, second] = all("text.under", map);
		const pixelsPerMetre = (second.getAttribute("x") - first.getAttribute("x")) / (second.textContent - first.textContent);
		const metres = parseFloat(map.querySelector(".scale text").textContent);
		const bar = map.querySelector(".scale path").getBBox().width;
		want(Math.abs(bar - metres * pixelsPerMetre) < 1, "a scale bar disagrees with its axis");
	}
	return wrong;
})()`

func TestThePageCanBeReadAtAnyWidth(t *testing.T) {
	tab := render.Browser(t.Context(), t)
	_, html := slowTower(t)
	path := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(path, []byte(html), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, width := range []int64{360, 390, 700, 910, 1280} {
		err := chromedp.Do(tab, chromedp.EmulateViewport(width, 700), chromedp.Navigate("file://"+filepath.ToSlash(path)))
		if err != nil {
			t.Fatal(err)
		}
		wrong, err := chromedp.Run(tab, chromedp.Evaluate[[]string](pageChecks))
		if err != nil || len(wrong) > 0 {
			t.Errorf("at %d px: %q, %v", width, wrong, err)
		}
	}
}
