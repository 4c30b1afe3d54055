package report_test

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/internal/testkit/render"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
)

func slowTower(t *testing.T) (text, html string) {
	level := soaktest.Level(t, soaktest.Floor("Ledge", geom.Vec3{Z: 45}), soaktest.Floor("Ground", geom.Vec3{X: 3, Z: 5}))
	text, html, _ = forms(t, soaktest.Open(t, level, "disk.latency=5"))
	return text, html
}

func TestFindingsSayWhereTheyAreAndHowToReplayThem(t *testing.T) {
	text, html := slowTower(t)
	for _, want := range []string{
		`,5\] in cell 0,0,1, from \[.*,45\]`, `cell 0,0,\d+, with the pawn at \[`,
		`staffa replay \S+[/\\]fall-through\S*\.replay`,
	} {
		if pattern := regexp.MustCompile(want); !pattern.MatchString(text) || !pattern.MatchString(html) {
			t.Errorf("the text or the page lacks %s:\n%s", want, text)
		}
	}
	holds(t, html, `load failed</span><span class="`, `<i class="dot"></i>fall-through</span>`)

	// The two floors are the only cells, so a hole's mark lies on its cell's outline.
	holes := regexp.MustCompile(
		`class="mark hole">.*?d="M[\d.]+ ([\d.]+)H[^"]*"/><circle cx="[\d.]+" cy="([\d.]+)"`,
	).FindAllStringSubmatch(html, -1)
	for _, hole := range holes {
		outline, _ := strconv.ParseFloat(hole[1], 64)
		if mark, _ := strconv.ParseFloat(hole[2], 64); math.Abs(mark-outline) > 10 {
			t.Errorf("a hole is marked at %v, and its cell is at %v", mark, outline)
		}
	}
	if len(holes) == 0 {
		t.Error("no hole is marked at a cell")
	}
}

func TestAWideGroundDoesNotShrinkTheSideView(t *testing.T) {
	_, html, _ := forms(t, leveltest.Level("", leveltest.Node{
		Name: "Ground", Mesh: leveltest.Cube, At: leveltest.V(0, 0, -2), Size: leveltest.V(300, 8, 1),
	},
		leveltest.Node{Name: "Keep", Mesh: leveltest.Cube, At: leveltest.V(0, 0, 11), Size: leveltest.V(8, 8, 5)}).Open(t))
	if strings.Contains(html, `y="492">100 m<`) || !strings.Contains(html, `y="492">5 m<`) {
		t.Error("the side view is not of the keep")
	}
}

func TestPicturesCanBeReadAtAnyWidth(t *testing.T) {
	tab := render.Browser(t.Context(), t)
	_, html := slowTower(t)
	path := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(path, []byte(html), 0o600); err != nil {
		t.Fatal(err)
	}
	const measure = `({
		smallest: Math.min(...[...document.querySelectorAll("svg text")].filter((e) => e.checkVisibility() && e.getBoundingClientRect().width)
			.map((e) => parseFloat(getComputedStyle(e).fontSize) * e.getScreenCTM().a)),
		overflow: document.documentElement.scrollWidth - innerWidth,
	})`
	for _, width := range []int64{360, 700, 910, 1300} {
		if err := chromedp.Do(
			tab, chromedp.EmulateViewport(width, 700), chromedp.Navigate("file://"+filepath.ToSlash(path)),
		); err != nil {
			t.Fatal(err)
		}
		got, err := chromedp.Run(tab, chromedp.Evaluate[map[string]float64](measure))
		if err != nil || got["smallest"] < 9 || got["overflow"] > 0 {
			t.Errorf("at %d px: %v, %v", width, got, err)
		}
	}
}
