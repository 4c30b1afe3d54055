// Package report presents a soak's result: as text, as one HTML file, and as JUnit XML.
package report

import (
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/props/soak/finding"
)

// Outcome is a result that prints as its verdict.
type Outcome struct{ *finding.Result }

func (o Outcome) String() string {
	var verdict strings.Builder
	Text(&verdict, o.Result)
	return verdict.String()
}

// Text prints the verdict for a terminal.
func Text(w io.Writer, r *finding.Result) {
	line := func(format string, args ...any) { fmt.Fprintln(w, text.Printable(fmt.Sprintf(format, args...))) }
	line("%s  %s: %s", strings.ToUpper(string(r.Verdict)), r.World, headline(r))
	for i := range r.Findings {
		f := &r.Findings[i]
		line("")
		line("%d. %s: %s", i+1, f.Kind, f.Message)
		for _, fact := range facts(r, f) {
			line("   %-7s %s", fact.Label, fact.Text)
		}
	}
	line("")
	for _, fact := range summary(r) {
		line("%-8s %s", fact.Label, fact.Text)
	}
	for _, fact := range warningFacts(r.Warnings) {
		line("%-8s %s", fact.Label, fact.Text)
	}
	label := "assumes"
	for _, assumption := range assumptions(r) {
		line("%-8s %s", label, assumption)
		label = ""
	}
	if r.Report != "" {
		line("%-8s %s", "report", text.Command(shortPath(r.Report)))
	}
}

// fact is a labelled line, which every form of the report words alike.
type fact struct{ Label, Text string }

// IsCode reports whether the whole text is for pasting into a shell.
func (f fact) IsCode() bool { return f.Label == "cure" || f.Label == "watch" || f.Label == "replay" }

func headline(r *finding.Result) string {
	words := "no findings"
	switch {
	case len(r.Findings) > 0:
		words = text.Count(int64(len(r.Findings)), "finding")
	case r.Chaos:
		words = "no broken invariant"
	case len(r.Accepted) > 0:
		words = "no new findings"
	}
	words += " in " + duration(r.SimulatedSeconds) + " of simulated play"
	if r.Verdict == finding.Pass && r.Proof != nil && r.Proof.Holds {
		words = "proved, and " + words
	}
	if r.Shard != "" {
		words += ", shard " + r.Shard
	}
	if r.Interrupted {
		words += ", before an interrupt"
	}
	return words
}

func summary(r *finding.Result) []fact {
	c := &r.Coverage
	list := append(proofFacts(r.Proof), goalFacts(r)...)
	if played := played(r); played != "" {
		list = append(list, fact{"played", played})
	}
	actions := strings.Join([]string{
		text.Count(c.Falls, "fall"), text.Count(c.Jumps, "jump"), text.Count(c.Teleports, "teleport"),
		text.Count(c.Loads, "load"), text.Count(c.Unloads, "unload"), text.Count(c.ScatterPasses, "scatter pass"),
		text.Count(c.Resets, "reset"),
	}, ", ")
	list = append(list, fact{"tested", "with " + actions + " (these count play, not failures)"})
	list = append(list, floorFacts(c)...)
	if !r.Chaos {
		list = append(list, fact{"closest", margin(r)})
		list = append(list, fact{"memory", bytes(r.PeakResidentBytes) + " loaded at the peak"})
	}
	if len(r.NeverHit) > 0 {
		list = append(list, fact{"missed", strings.Join(r.NeverHit, "; ")})
	}
	if c.FloorHolds > 0 {
		list = append(list, fact{
			"guard",
			"froze the player " + text.Count(c.FloorHolds, "time") + " to wait for a floor, for at most " +
				finding.Seconds(c.LongestFloorHold),
		})
	}
	if len(r.Accepted) > 0 {
		list = append(list, fact{"accepted", text.Count(int64(len(r.Accepted)), "place") + " that the baseline knows"})
	}
	return append(list, fact{"hash", r.Hash})
}

// floorFacts says how much of the level was seen, and what was left out.
func floorFacts(c *finding.Covered) (list []fact) {
	if c.WalkableArea > 0 {
		list = append(list, fact{"floor", fmt.Sprintf("%s walkable; %s (%s) reachable from the start",
			squareMetres(c.WalkableArea), squareMetres(c.ReachableArea), percent(c.ReachableArea, c.WalkableArea))})
		visited := percent(c.VisitedArea, c.WalkableArea) + " of all the floor"
		if c.Seeds > 0 && c.IslandCount > 0 {
			visited += "; bots teleport to what is out of reach"
		}
		list = append(list, fact{"visited", visited})
	}
	if c.IslandCount > 0 {
		list = append(list, fact{"islands", fmt.Sprintf("%s that no way leads to from the start; the largest is %s, at %s",
			text.Count(int64(c.IslandCount), "floor"), squareMetres(c.Islands[0].Area),
			finding.Coordinates(c.Islands[0].At))})
	}
	if start := c.BetterStart; start != nil {
		list = append(list, fact{"start", fmt.Sprintf("most of the floor is out of reach; %s is reachable with %s",
			percent(start.ReachableArea, c.WalkableArea), setFlags("pawn.start="+finding.Point(start.At)))})
	} else if c.ReachableArea < c.WalkableArea/2 {
		list = append(list, fact{
			"start",
			"most of the floor is out of reach, and no other start is much better; " +
				"name any ladders, pads and portals in soak.links",
		})
	}
	label := "left out"
	for _, what := range c.LeftOut {
		list = append(list, fact{label, what})
		label = ""
	}
	return list
}

func squareMetres(squareMetres float64) string {
	return humanize.Comma(int64(math.Round(squareMetres))) + " m²"
}

// percent rounds down, so that 100% is all.
func percent(part, whole float64) string {
	share := 100 * part / max(whole, 1e-9)
	if share > 0 && share < 1 {
		return "under 1%"
	}
	return fmt.Sprintf("%.0f%%", math.Floor(share+1e-6))
}

func played(r *finding.Result) string {
	var parts []string
	if n := r.Coverage.Seeds; n > 0 {
		parts = append(parts, text.Count(n, "seed"))
	}
	if n := r.Coverage.Routes; n > 0 {
		parts = append(parts, text.Count(n, "route"))
	}
	if n := r.Coverage.SweepFalls; n > 0 {
		parts = append(parts, text.Count(n, "test fall")+", aimed where the proof does not hold")
	}
	return strings.Join(parts, "; ")
}

func margin(r *finding.Result) string {
	if r.TightestMargin == nil {
		return "none: no fall reached a floor that had to stream in"
	}
	return r.TightestFall.Message + ", at " + finding.Coordinates(r.TightestFall.Position)
}

func bytes(n int64) string { return humanize.Bytes(uint64(max(n, 0))) }

func duration(seconds float64) string {
	switch {
	case seconds < 120:
		return fmt.Sprintf("%.1f s", seconds)
	case seconds < 2*3600:
		return fmt.Sprintf("%.0f min", seconds/60)
	}
	return humanize.CommafWithDigits(seconds/3600, 1) + " h"
}

// shortPath is relative to the working directory, where that holds it.
func shortPath(path string) string {
	here, _ := os.Getwd()
	if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}
