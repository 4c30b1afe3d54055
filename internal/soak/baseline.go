package soak

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/base/atomicfile"
	"github.com/staffa-sim/staffa/internal/base/text"
)

const (
	maxBaselineBytes = 64 << 20
	baselineVersion  = 1
)

// Baseline is the findings that a team knows of and accepts.
type Baseline struct {
	path  string
	known []known
}

// Path is the absolute path of its file, or empty for a nil Baseline.
func (b *Baseline) Path() string {
	if b == nil {
		return ""
	}
	return b.path
}

// known is an entry of a baseline. What it leaves out matches anything.
type known struct {
	Kind   Kind               `json:"kind"`
	Cause  Cause              `json:"cause,omitempty"`
	Cell   *components.CellID `json:"cell,omitempty"`
	Actor  string             `json:"actor,omitempty"`
	Places []known            `json:"places,omitempty"` // As --json prints them.
}

// ReadBaseline reads a baseline that a soak wrote, or the JSON that one printed.
func ReadBaseline(path string) (*Baseline, error) {
	content, err := text.ReadFile(path, maxBaselineBytes)
	if err != nil {
		return nil, err
	}
	baseline, err := parseBaseline(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	baseline.path, err = filepath.Abs(path)
	return baseline, err
}

func parseBaseline(content string) (*Baseline, error) {
	const fix = "give the baseline.json that a soak writes, or what it prints with --json"
	var file struct {
		Version  int      `json:"version"`
		Findings *[]known `json:"findings"`
		Accepted []known  `json:"accepted"`
	}
	err := json.Unmarshal([]byte(content), &file)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d: %w; %s", 1+strings.Count(content[:syntax.Offset], "\n"), err, fix)
	}
	if file.Version > baselineVersion {
		return nil, fmt.Errorf("it is of version %d, and this Staffa reads %d; use the Staffa that wrote it, or soak again", file.Version, baselineVersion)
	}
	if err != nil || file.Findings == nil {
		return nil, errors.New("it has no list of findings, each with a kind and a cell such as [0, 0, 3]; " + fix)
	}
	b := &Baseline{}
	for i, entry := range slices.Concat(*file.Findings, file.Accepted) {
		if !slices.Contains(Kinds(), entry.Kind) {
			return nil, fmt.Errorf("finding %d is of the kind %q; use one of %v", i+1, entry.Kind, Kinds()[1:])
		}
		if len(entry.Places) == 0 {
			b.known = append(b.known, entry)
		}
		b.known = append(b.known, entry.Places...)
	}
	return b, nil
}

// accepts matches a floor only where it, and not its cell, is at fault: which of a late cell's floors a bot meets is luck.
func (b *Baseline) accepts(p *Place) bool {
	return b != nil && p.Kind != BrokenInvariant && slices.ContainsFunc(b.known, func(k known) bool {
		sameFloor := k.Actor == "" || k.Actor == p.Actor || k.Cell != nil && p.culprit() == ""
		return k.Kind == p.Kind && (k.Cause == "" || k.Cause == p.Cause) && (k.Cell == nil || *k.Cell == p.Cell) && sameFloor
	})
}

// WriteBaseline writes the baseline that accepts all of a result, one place a line, in an order that diffs well.
func (r *Result) WriteBaseline(path string) error {
	places := slices.Clone(r.Accepted)
	for i := range r.Findings {
		if r.Findings[i].Kind != BrokenInvariant {
			places = append(places, r.Findings[i].Places...)
		}
	}
	lines := make([]string, len(places))
	for i, place := range places {
		entry := known{Kind: place.Kind, Cause: place.Cause, Cell: &place.Cell}
		if place.Cause == CauseLargeActor {
			entry.Actor = place.Actor
		}
		line, err := json.Marshal(entry)
		if err != nil {
			return err
		}
		lines[i] = "\n  " + string(line)
	}
	slices.Sort(lines)
	return atomicfile.WriteBytes(path, fmt.Appendf(nil, "{\"version\": %d, \"findings\": [%s\n]}\n", baselineVersion, strings.Join(lines, ",")))
}
