package report

import (
	_ "embed" // The page and its style.
	"fmt"
	"html/template"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/worldgen"
)

var (
	//go:embed report.html
	pageSource string
	//go:embed report.css
	style string

	pageTemplate = template.Must(template.New("report").Funcs(template.FuncMap{
		"printable":   text.Printable,
		"prose":       prose,
		"coordinates": finding.Coordinates,
		"islandLabel": islandLabel,
		"area":        squareMetres,
		"px":          func(v float64) string { return fmt.Sprintf("%.1f", v) },
	}).Parse(pageSource))
)

// prose keeps a coordinate on one line with the name of its axis.
func prose(words string) string {
	return strings.ReplaceAll(text.Printable(words), " = ", "\u00a0=\u00a0")
}

// The most places and replay lines that the page lists for one finding.
const (
	maxPlaces = 50
	maxLines  = 200
)

type page struct {
	*finding.Result
	Style          template.CSS
	Name, Headline string
	Made, Content  string
	Assumes        []string
	Proved, Warned []fact
	GoalFacts      []fact
	Figures        []figure
	Cards          []card
	Sides          []*sideView // One at each width, or none with no level.
	Floor          []fact
	// Maps are open on the page, and MoreMaps folded away.
	Maps, MoreMaps []*floorMap
	// Replays chart a finding, and Runs some ordinary play.
	Replays, Runs []timeline
	Known         []listedPlace // Those that the baseline accepts.
	Counts        []fact
	Settings      []fact
}

type figure struct{ Label, Value, Note string }

type card struct {
	*finding.Finding
	Number int
	Facts  []fact
	Listed []listedPlace
	Lines  string
}

// listedPlace is an entry in a list of places.
type listedPlace struct{ Message, Details string }

func listPlaces(grid components.Grid, places []finding.Sighting) (list []listedPlace) {
	for i := range places {
		s := &places[i]
		var details []string
		if s.Kind.HasPlace() {
			details = append(details, where(grid, s))
		}
		if s.Source != finding.FromProof {
			details = append(details, text.Count(s.Count, "time"))
		}
		if s.Reachable == finding.No {
			details = append(details, "starts on an island")
		}
		list = append(list, listedPlace{s.Message, strings.Join(details, " · ")})
	}
	return list
}

// HTML writes the report as one file, which has no script and asks nothing of the network.
func HTML(w io.Writer, world *worldgen.World, r *finding.Result, made time.Time) error {
	p := page{
		Made: made.UTC().Format("2006-01-02 15:04:05 MST"), Content: fmt.Sprintf("%016x", world.Fingerprint()),
		Result: r, Style: template.CSS(style), Name: filepath.Base(r.World), Headline: headline(r),
		Assumes: assumptions(r), Proved: proofFacts(r.Proof), Warned: warningFacts(r.Warnings),
		GoalFacts: goalFacts(r), Figures: figures(r), Counts: counts(r), Settings: settings(world),
		Floor: floorFacts(&r.Coverage), Known: listPlaces(r.Grid, r.Accepted),
	}
	p.Maps, p.MoreMaps = splitMaps(floorMaps(world, r))
	if side := newSideView(world, r, wide); side != nil {
		p.Sides = []*sideView{side, newSideView(world, r, narrow)}
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		lines := f.Script[:min(len(f.Script), maxLines)]
		places := listPlaces(r.Grid, f.Places[:min(len(f.Places), maxPlaces)])
		c := card{f, i + 1, facts(r, f), places, strings.Join(lines, "\n")}
		if len(lines) < len(f.Script) {
			c.Lines += "\n…"
		}
		p.Cards = append(p.Cards, c)
	}
	for i := range r.Timelines {
		chart := newTimeline(&r.Timelines[i], world.Level.Grid.Height)
		if r.Timelines[i].OfFinding {
			p.Replays = append(p.Replays, chart)
		} else {
			p.Runs = append(p.Runs, chart)
		}
	}
	return pageTemplate.Execute(w, p)
}

func figures(r *finding.Result) []figure {
	tightest := figure{"Closest fall played", "none", "no fall reached a floor that had to stream in"}
	if r.Chaos {
		tightest.Note = "margins mean nothing under chaos"
	} else if r.TightestMargin != nil {
		tightest.Value = finding.Seconds(*r.TightestMargin) + " to spare"
		if *r.TightestMargin < 0 {
			tightest.Value = finding.Seconds(-*r.TightestMargin) + " too late"
		}
		tightest.Note = margin(r)
	}
	return []figure{
		tightest,
		{"Peak memory", bytes(r.PeakResidentBytes), "the most of the level that was loaded at once"},
		{"Play simulated", duration(r.SimulatedSeconds), played(r)},
	}
}

func counts(r *finding.Result) (list []fact) {
	c := &r.Coverage
	for _, row := range []struct {
		label string
		n     int64
	}{
		{"Bot runs (seeds)", c.Seeds}, {"Routes", c.Routes}, {"Test falls from ledges", c.SweepFalls}, {"Commands", c.Commands},
		{"Runs and climbs", c.Walks}, {"Jumps", c.Jumps}, {"Falls of any kind", c.Falls}, {"Falls off the edge of the level", c.VoidFalls},
		{"Teleports", c.Teleports}, {"Cell borders crossed", c.Crossings}, {"Loads", c.Loads}, {"Unloads", c.Unloads},
		{"Loads made to fail", c.FailedLoads}, {"Scatter passes", c.ScatterPasses}, {"Resets", c.Resets},
	} {
		list = append(list, fact{row.label, humanize.Comma(row.n)})
	}
	return list
}

func settings(world *worldgen.World) []fact {
	s := &world.Streaming
	level := world.Level
	size := fmt.Sprintf("%v m high", level.Grid.Height)
	if level.Grid.Width > 0 {
		size += fmt.Sprintf(", %v m wide", level.Grid.Width)
	}
	band := func(name string, b components.Band) fact {
		words := fmt.Sprintf("%s below, %d above", text.Count(int64(b.Below), "cell"), b.Above)
		if level.Grid.Width > 0 {
			words += fmt.Sprintf(", %d around", b.Around)
		}
		return fact{name, words}
	}
	limit := func(n int64, words string) string {
		if n == 0 {
			return "no limit"
		}
		return words
	}
	number := func(n int) string { return limit(int64(n), strconv.Itoa(n)) }
	return []fact{
		{"Cells", fmt.Sprintf("%s, %s", humanize.Comma(int64(len(level.Cells))), size)},
		{"Large actors", world.Config.Partition.LargeActors},
		band("Solid (full)", s.Full),
		band("Loaded early (preload)", s.Preload),
		band("Low detail (hlod)", s.HLOD),
		band("Unloaded past (unload)", s.Unload),
		{"Hysteresis", fmt.Sprintf("%s, %v m", text.Count(int64(s.HysteresisCells), "cell"), s.HysteresisDistance)},
		{"Look ahead (prediction)", finding.Seconds(s.PredictionSeconds)},
		{"Keep cells below on a fall", yesNo(s.KeepBelowOnFall)},
		{"Freeze after a teleport", yesNo(s.HoldOnTeleport)},
		{"Freeze for a late floor (the guard)", yesNo(s.HoldForFloor)},
		{"Most loads in an update", number(s.MaxLoadsPerUpdate)},
		{"Most solid cells", number(s.MaxFullCells)},
		{"Most memory", limit(s.MaxResidentBytes, bytes(s.MaxResidentBytes))},
		{"Longest wait accepted (patience)", finding.Seconds(world.Config.Soak.Patience)},
	}
}

func yesNo(on bool) string {
	if on {
		return "yes"
	}
	return "no"
}
