package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/props/soak/finding"
)

const allLoaded = "all the level's collision stays loaded, and the player waits for it at the start"

// proofFacts says whether the proof holds, and on which disks. The proof may be nil.
func proofFacts(p *finding.Proved) []fact {
	switch {
	case p == nil:
		return nil
	case p.Margin == nil:
		return []fact{{"proof", "holds on any disk: the player never gets far enough from a floor for it to unload"}}
	case p.Holds:
		return []fact{
			{"proof", fmt.Sprintf("holds by %s in its closest case: %s", finding.Seconds(*p.Margin), p.Tightest)},
			{"disk", slowestDisk(p)},
		}
	}
	open := text.Count(int64(len(p.Open)), "cell")
	return []fact{
		{"proof", fmt.Sprintf("does not hold in %s; the worst case: %s", open, p.Tightest)},
		{"disk", slowestDisk(p)},
	}
}

func slowestDisk(p *finding.Proved) string {
	if p.Holds && p.LoadsAll {
		return "any will do, as " + allLoaded
	}
	var limits []string
	if p.SlowestLatency != nil {
		limits = append(limits, fmt.Sprintf("a latency of up to %v s", *p.SlowestLatency))
	}
	if p.SlowestBandwidth != nil {
		limits = append(limits, fmt.Sprintf("a bandwidth down to %s/s", bytes(int64(*p.SlowestBandwidth))))
	}
	words := "proved for " + strings.Join(limits, ", or ")
	switch {
	case len(limits) == 0:
		words = "neither less latency nor more bandwidth alone would make the proof hold"
	case !p.Holds:
		words = "too slow for these settings, which are " + words
	}
	if p.EstimatedSizes {
		words += " (sizes are upper estimates; soak a built folder for the real ones)"
	}
	return words
}

// assumptions lists the soak's, and then the proof's.
func assumptions(r *finding.Result) []string {
	if r.Proof == nil {
		return r.Assumptions
	}
	return slices.Concat(r.Assumptions, r.Proof.Assumes)
}

// warningFacts has a line for each kind of warning, with the first of that kind.
func warningFacts(warnings []components.Warning) (list []fact) {
	counts := map[string]int{}
	for _, warning := range warnings {
		counts[warning.Kind]++
	}
	for _, warning := range warnings {
		count := counts[warning.Kind]
		if count == 0 {
			continue
		}
		counts[warning.Kind] = 0
		words := warning.Kind + ": " + warning.String()
		if count > 1 {
			words += fmt.Sprintf(" (and %d more)", count-1)
		}
		list = append(list, fact{"warning", words})
	}
	return list
}
