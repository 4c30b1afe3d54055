package report_test

import (
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/report"
)

func TestCommandsCanBePasted(t *testing.T) {
	result := &finding.Result{Report: "my out/report.html", Findings: []finding.Finding{{
		Sighting: finding.Sighting{Kind: finding.NothingStreamed},
		Replay:   "my out/a.replay",
		Cure:     &finding.Cure{Set: []string{"actors.0.match=**", "actors.0.stream=true"}},
	}}}
	holds(t, report.Outcome{Result: result}.String(),
		`staffa view "my out/a.replay"`+"\n", `staffa replay "my out/a.replay"`+"\n", `"my out/report.html"`,
		"change  let every actor stream\n", `--set "actors.0.match=**" --set actors.0.stream=true`+"\n")
}

func TestAReplaysOwnFigureIsGivenAndHeavyActorsAreNamedOnce(t *testing.T) {
	wait := func(kind finding.Kind, inReplay float64) finding.Finding {
		return finding.Finding{
			Sighting: finding.Sighting{Kind: kind, Seconds: 5}, Replay: "a.replay", ReplaySeconds: inReplay,
			Cure: &finding.Cure{Lighten: []finding.HeavyActor{{Actor: "Statue", Bytes: 9e6}}},
		}
	}
	result := &finding.Result{Findings: []finding.Finding{wait(finding.Hole, 5), wait(finding.LongHold, 3)}}
	text := report.Outcome{Result: result}.String()
	holds(t, text, "shows 3 s in place of 5 s")
	if strings.Count(text, "Statue") != 1 || strings.Count(text, "in place of") != 1 {
		t.Errorf("the verdict repeats itself:\n%s", text)
	}
}

func TestSettingsThatLoadTheWholeLevelSaySo(t *testing.T) {
	level := soaktest.Level(t, soaktest.Floor("Ledge", geom.Vec3{Z: 45}), soaktest.Floor("Ground", geom.Vec3{X: 3, Z: 5}))
	const allLoaded = "all the level's collision stays loaded"
	text, _, _ := forms(t, soaktest.Open(t, level, "partition.cell_height=10", "disk.latency=9"))
	holds(t, text, "but "+allLoaded, "too slow for these settings, which are proved for a latency of up to")

	wide := []string{"partition.cell_height=10", "streaming.preload={below: 6, above: 6}", "streaming.unload={below: 8, above: 8}"}
	text, _, _ = forms(t, soaktest.Open(t, level, wide...))
	holds(t, text, "any will do, as "+allLoaded)

	text, _, _ = forms(t, soaktest.Open(t, level, "partition.cell_height=10"))
	if strings.Contains(text, allLoaded) {
		t.Errorf("a level that streams has the verdict\n%s", text)
	}
}

func TestEveryKindHasATitle(t *testing.T) {
	for _, kind := range finding.Kinds() {
		if kind.Title() == string(kind) {
			t.Errorf("%s has no title", kind)
		}
	}
}

// The ledge is out of reach, and hangs over the ground in one slice of the map.
func TestAnIslandOverAVisitedFloorIsNotDrawnAsVisited(t *testing.T) {
	level := soaktest.Level(t, soaktest.Floor("Ground", geom.Vec3{Z: 1}), soaktest.Floor("Ledge", geom.Vec3{X: 1, Z: 7}))
	_, html, _ := forms(t, soaktest.Open(t, level, "partition.cell_height=10", "pawn.start=[0,0,1]"))
	holds(t, html, `<path class="stacked" d="M`, `<path class="visited" d="M`, `<path class="unreached" d="M`)
}

func TestReachNamesTheFloorThatAFallStartsFrom(t *testing.T) {
	level := soaktest.Level(t, soaktest.Floor("Ledge", geom.Vec3{Z: 45}), soaktest.Floor("Ground", geom.Vec3{X: 3, Z: 5}))
	text, _, _ := forms(t, soaktest.Open(t, level, "disk.latency=5", "pawn.start=[3,0,5]"))
	fall, _, _ := strings.Cut(text, "\n2. ")
	holds(t, fall, "onto Ground", "the floor that the player comes from is out of reach")
}
