// Package baseline reads and writes the findings that a team accepts, and says whether a new one is among them.
package baseline

import (
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/atomicfile"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/worldgen"
)

const (
	maxBaselineBytes = 64 << 20
	baselineVersion  = 2
)

// A place is clearly worse than its entry once it lasts worseFactor times as long, and worseSeconds more.
// Less than that can come from the bots' choices and from the disk's jitter.
const (
	worseFactor  = 1.5
	worseSeconds = 0.25
)

// Baseline is the findings that a team knows of and accepts.
type Baseline struct {
	path string
	// grid is the one in which the entries' cells are numbered. If it is nil, they are in the soak's own.
	grid    *components.Grid
	entries []entry
}

// entry is a known finding. What it leaves out matches anything.
type entry struct {
	Kind    finding.Kind       `json:"kind"`
	Cause   finding.Cause      `json:"cause,omitempty"`
	Cell    *components.CellID `json:"cell,omitempty"`
	Actor   string             `json:"actor,omitempty"`
	Seconds *float64           `json:"seconds,omitempty"`
}

// Read reads a baseline that a soak wrote, or the JSON that one printed.
func Read(path string) (*Baseline, error) {
	content, err := text.ReadFile(path, maxBaselineBytes)
	if err != nil {
		return nil, err
	}
	baseline, err := parse(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	baseline.path, err = filepath.Abs(path)
	return baseline, err
}

// Path is the absolute path of its file, or empty for a nil Baseline.
func (b *Baseline) Path() string {
	if b == nil {
		return ""
	}
	return b.path
}

// Warnings says if the baseline names cells without their size, in a world whose cells change as the level grows.
func (b *Baseline) Warnings(world *worldgen.World) []components.Warning {
	if b == nil || b.grid != nil || world.Config.Partition.CellHeight > 0 {
		return nil
	}
	if !slices.ContainsFunc(b.entries, func(e entry) bool { return e.Cell != nil }) {
		return nil
	}
	return []components.Warning{{
		Kind: "baseline-without-grid",
		Message: filepath.Base(b.path) + " does not say how large its cells were, so they are taken to be today's; " +
			"check what it accepted, and replace it by the baseline.json of this soak",
	}}
}

// Accepts reports whether a place, whose cell is numbered in grid, is known and has not got clearly worse.
func (b *Baseline) Accepts(grid components.Grid, p *finding.Place) bool {
	if b == nil || p.Kind == finding.BrokenInvariant {
		return false
	}
	return slices.ContainsFunc(b.entries, func(e entry) bool {
		switch {
		case p.Kind == finding.Unproved && e.Kind.IsLateContact() && e.Cell != nil:
			// The fall that is known there may lie in another shard, or have been missed by chance.
			return b.covers(&e, grid, p)
		case e.Kind != p.Kind, e.Cause != "" && e.Cause != p.Cause:
			return false
		case e.Seconds != nil && p.Seconds > float64(worseFactor**e.Seconds)+worseSeconds:
			return false
		case e.Cell == nil:
			return e.Actor == "" || e.Actor == p.Actor
		case p.Kind.TestsNothing():
			return false // A soak gives every entry a cell, so only one that a person wrote gets past this.
		}
		return b.covers(&e, grid, p)
	})
}

// covers reports whether a place lies in an entry's cell. The floor's name counts only where the floor,
// and not its cell, is at fault: which of a late cell's floors a bot meets is chance.
func (b *Baseline) covers(e *entry, grid components.Grid, p *finding.Place) bool {
	namesCulprit := e.Actor != "" && p.Culprit() != ""
	if namesCulprit && e.Actor != p.Actor {
		return false
	}
	if b.grid == nil || *b.grid == grid {
		return *e.Cell == p.Cell
	}
	// The cells have been renumbered, so compare the space that they stand for.
	then := b.grid.Box(*e.Cell)
	if !shareSpace(then, grid.Box(p.Cell)) {
		return false
	}
	const reach = 0.5 // Metres between a pawn's feet and the surface that they met.
	return p.Actor == "" || namesCulprit || then.Distance(p.Position) <= reach
}

// shareSpace is false for boxes that only touch.
func shareSpace(a, b geom.Box) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X &&
		a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y &&
		a.Min.Z < b.Max.Z && b.Min.Z < a.Max.Z
}

// Write writes the baseline that accepts a result, one place a line, in an order that diffs well.
// It leaves out broken invariants, and findings which say that nothing was tested.
func Write(path string, r *finding.Result) error {
	places := slices.Clone(r.Accepted)
	for i := range r.Findings {
		places = append(places, r.Findings[i].Places...)
	}
	var lines []string
	for _, place := range places {
		if place.Kind == finding.BrokenInvariant || place.Kind.TestsNothing() {
			continue
		}
		line, err := json.Marshal(entryFor(&place))
		if err != nil {
			return err
		}
		lines = append(lines, "\n  "+string(line))
	}
	slices.Sort(lines)
	grid, err := json.Marshal(r.Grid)
	if err != nil {
		return err
	}
	const layout = `{"version": %d, "grid": %s, "findings": [%s` + "\n]}\n"
	return atomicfile.WriteBytes(path, fmt.Appendf(nil, layout, baselineVersion, grid, strings.Join(lines, ",")))
}

func entryFor(place *finding.Sighting) entry {
	hundredths := math.Round(100*max(place.Seconds, 0)) / 100
	e := entry{Kind: place.Kind, Cause: place.Cause, Cell: &place.Cell, Seconds: &hundredths}
	if place.Cause == finding.CauseLargeActor || place.Kind.IsGoal() {
		e.Actor = place.Actor
	}
	return e
}
