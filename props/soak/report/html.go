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
		"printable": text.Printable,
		"point":     finding.Point,
		"px":        func(v float64) string { return fmt.Sprintf("%.1f", v) },
	}).Parse(pageSource))
)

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
	Maps           []*floorMap
	Charts         []timeline
	Counts         []fact
	Settings       []fact
}

type figure struct{ Label, Value, Note string }

type card struct {
	*finding.Finding
	Number int
	Facts  []fact
	Listed []finding.Sighting
	Lines  string
}

// HTML writes the report as one file, which has no script and asks nothing of the network.
func HTML(w io.Writer, world *worldgen.World, r *finding.Result, made time.Time) error {
	p := page{
		Made: made.UTC().Format("2006-01-02 15:04:05 MST"), Content: fmt.Sprintf("%016x", world.Fingerprint()),
		Result: r, Style: template.CSS(style), Name: filepath.Base(r.World), Headline: headline(r),
		Assumes: assumptions(r), Proved: proofFacts(r.Proof), Warned: warningFacts(r.Warnings),
		GoalFacts: goalFacts(r), Figures: figures(r), Counts: counts(r), Settings: settings(world),
		Floor: floorFacts(&r.Coverage), Maps: floorMaps(&r.Coverage, world.Level.Grid.Height),
	}
	if side := newSideView(world, r, wide); side != nil {
		p.Sides = []*sideView{side, newSideView(world, r, narrow)}
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		lines := f.Script[:min(len(f.Script), maxLines)]
		c := card{f, i + 1, facts(r, f), f.Places[:min(len(f.Places), maxPlaces)], strings.Join(lines, "\n")}
		if len(lines) < len(f.Script) {
			c.Lines += "\n…"
		}
		p.Cards = append(p.Cards, c)
	}
	for i := range r.Timelines {
		p.Charts = append(p.Charts, newTimeline(&r.Timelines[i], world.Level.Grid.Height))
	}
	return pageTemplate.Execute(w, p)
}

func figures(r *finding.Result) []figure {
	tightest := figure{"Closest fall played", "none", "no fall reached a floor that had to stream in"}
	if r.Chaos {
		tightest.Note = "margins mean nothing under chaos"
	} else if r.TightestMargin != nil {
		tightest.Value = finding.Seconds(*r.TightestMargin)
		tightest.Note = r.TightestFall.Message
	}
	c := &r.Coverage
	return []figure{
		tightest,
		{"Peak memory", bytes(r.PeakResidentBytes), "cells, proxies and what never streams"},
		{
			"Falls", humanize.Comma(c.Falls),
			fmt.Sprintf("with %s and %s", text.Count(c.Loads, "load"), text.Count(c.Unloads, "unload")),
		},
		{"Simulated", duration(r.SimulatedSeconds), played(r)},
	}
}

func counts(r *finding.Result) (list []fact) {
	c := &r.Coverage
	for _, row := range []struct {
		label string
		n     int64
	}{
		{"Seeds", c.Seeds}, {"Routes", c.Routes}, {"Falls of the sweep", c.SweepFalls}, {"Commands", c.Commands},
		{"Runs and climbs", c.Walks}, {"Jumps", c.Jumps}, {"Falls", c.Falls}, {"Falls out of the level", c.VoidFalls},
		{"Teleports", c.Teleports}, {"Cell borders crossed", c.Crossings}, {"Loads", c.Loads}, {"Unloads", c.Unloads},
		{"Failed loads", c.FailedLoads}, {"Scatter passes", c.ScatterPasses}, {"Resets", c.Resets},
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
		words := fmt.Sprintf("%d below, %d above", b.Below, b.Above)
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
		{"Large actors", world.Config.Partition.LargeActors}, band("Full", s.Full), band("Preload", s.Preload),
		band("HLOD", s.HLOD), band("Unload", s.Unload),
		{"Hysteresis", fmt.Sprintf("%s, %v m", text.Count(int64(s.HysteresisCells), "cell"), s.HysteresisDistance)},
		{"Prediction", finding.Seconds(s.PredictionSeconds)}, {"Keep below on a fall", yesNo(s.KeepBelowOnFall)},
		{"Hold on a teleport", yesNo(s.HoldOnTeleport)}, {"Hold for a floor", yesNo(s.HoldForFloor)},
		{"Loads an update", number(s.MaxLoadsPerUpdate)}, {"Full cells", number(s.MaxFullCells)},
		{"Resident bytes", limit(s.MaxResidentBytes, bytes(s.MaxResidentBytes))},
		{"Patience", finding.Seconds(world.Config.Soak.Patience)},
	}
}

func yesNo(on bool) string {
	if on {
		return "yes"
	}
	return "no"
}
