package report_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/report"
	"github.com/staffa-sim/staffa/props/soak/runner"
	"github.com/staffa-sim/staffa/worldgen"
)

type junit struct {
	Suite struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Cases    []struct {
			Name    string `xml:"name,attr"`
			Failure *struct {
				Message string `xml:"message,attr"`
			} `xml:"failure"`
		} `xml:"testcase"`
	} `xml:"testsuite"`
}

// forms soaks a world, and returns the three forms of its report.
func forms(t *testing.T, world *worldgen.World) (text, html string, cases junit) {
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	spec := runner.Spec{Seeds: 2, Seconds: 60, Sweep: true}
	s, err := runner.New(world, spec)
	check(err)
	seen, err := s.Run(t.Context(), runner.Piece{To: spec.Units()}, 1, nil)
	check(err)
	result, err := s.Finish(t.Context(), seen, runner.FinishOptions{Dir: t.TempDir()})
	check(err)
	var plain, page, suite bytes.Buffer
	report.Text(&plain, result)
	check(report.HTML(&page, world, result, time.Date(2026, 3, 4, 5, 6, 7, 0, time.UTC)))
	check(report.JUnit(&suite, result, 14*time.Second))
	holds(t, page.String(), "Made 2026-03-04 05:06:07 UTC", fmt.Sprintf("content %016x", world.Fingerprint()))
	holds(t, suite.String(), `time="14.000"`, fmt.Sprintf(`time="%.3f"`, 14/float64(len(finding.Kinds()))))
	check(xml.Unmarshal(suite.Bytes(), &cases))
	if stray := regexp.MustCompile(`<script|https?:|src=|NaN|Inf\b|ZgotmplZ|\x1b`).FindString(page.String()); stray != "" {
		t.Errorf("the page holds %q", stray)
	}
	return plain.String(), page.String(), cases
}

func holds(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%.3000s", want, got)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	const floor, ledge = `<script>alert("&")`, "=cmd()\x1b[2J"
	level := soaktest.Level(t, soaktest.Floor(ledge, geom.Vec3{Z: 45}), soaktest.Floor(floor, geom.Vec3{X: 3, Z: 5}))
	text, html, cases := forms(t, soaktest.Open(t, level, "disk.latency=5"))
	holds(t, text, "FAIL", "from =cmd()", "onto "+floor, "--set ", "staffa replay ")
	holds(t, html, "onto &lt;script&gt;alert(&#34;&amp;&#34;)", `class="mark fall-through"`, "The replay of finding 1",
		"pawn.Run")
	if strings.Contains(text, "\x1b") || cases.Suite.Failures != 4 || cases.Suite.Cases[1].Name != "no fall-through" {
		t.Fatalf("got %q and %+v", text, cases)
	}
	holds(t, cases.Suite.Cases[1].Failure.Message, "from =cmd()", "onto "+floor)
}

func TestAPassStatesItsAssumptions(t *testing.T) {
	text, html, cases := forms(t, soaktest.Open(t, soaktest.Level(t, soaktest.Ramp("Ramp", 30))))
	for _, form := range []string{text, html} {
		holds(t, form, "no findings", "not your engine", "0.02 s latency", "which became solid", "m² walkable",
			"of all the floor")
	}
	holds(t, html, "Floors at z = 0 to ", `<path class="visited" d="M`, "The level from the side", "Memory in use",
		"Loads running", `class="pawn"`, `class="full"`,
		"Counts of play")
	if cases.Suite.Failures != 0 || cases.Suite.Tests != len(finding.Kinds()) {
		t.Errorf("got %+v", cases)
	}
}

func TestAWorldWithNoLevelHasNoSideView(t *testing.T) {
	if _, html, _ := forms(
		t, soaktest.Open(t, "", soaktest.SmallDemo("level=null")...),
	); strings.Contains(html, "from the side") || !strings.Contains(html, "Seed 1") {
		t.Errorf("got %.3000s", html)
	}
}
