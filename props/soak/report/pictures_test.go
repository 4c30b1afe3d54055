package report_test

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
)

func slowTower(t *testing.T) (text, html string) {
	level := soaktest.Level(t, soaktest.Floor("Ledge", geom.Vec3{Z: 45}), soaktest.Floor("Ground", geom.Vec3{X: 3, Z: 5}))
	text, html, _ = forms(t, soaktest.Open(t, level, "disk.latency=5"))
	return text, html
}

func TestFindingsSayWhereTheyAreAndHowToReplayThem(t *testing.T) {
	text, html := slowTower(t)
	html = strings.ReplaceAll(html, "\u00a0", " ")
	for _, want := range []string{
		`the player drops 40.0 m from Ledge onto Ground and falls through it`,
		`the player is frozen for [\d.]+ s`,
		`the player sees nothing of the level at z = \d+ to \d+ m for`,
		`x = \S+, y = \S+, z = 5 m, in cell 0,0,1`,
		`cell 0,0,\d+, with the player at x = `,
		`staffa view \S+[/\\]fall-through\S*\.replay`,
		`staffa replay \S+[/\\]fall-through\S*\.replay`,
	} {
		if pattern := regexp.MustCompile(want); !pattern.MatchString(text) || !pattern.MatchString(html) {
			t.Errorf("the text or the page lacks %s:\n%s", want, text)
		}
	}
	holds(t, html, `<i class="dot"></i>The player falls through a floor</span>`)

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
