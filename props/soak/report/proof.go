package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/props/soak/finding"
)

// proofFacts says whether the proof holds, and on which disks. The proof may be nil.
func proofFacts(p *finding.Proved) []fact {
	switch {
	case p == nil:
		return nil
	case p.Margin == nil:
		return []fact{{"proof", "holds on any disk: no pawn can get far enough from any collision for it to stream out"}}
	case p.Holds:
		return []fact{
			{"proof", fmt.Sprintf("holds by %s: %s", finding.Seconds(*p.Margin), p.Tightest)},
			{"disk", slowestDisk(p)},
		}
	}
	open := text.Count(int64(len(p.Open)), "cell")
	return []fact{{"proof", fmt.Sprintf("does not hold in %s: %s", open, p.Tightest)}, {"disk", slowestDisk(p)}}
}

func slowestDisk(p *finding.Proved) string {
	var limits []string
	if p.SlowestLatency != nil {
		limits = append(limits, fmt.Sprintf("a latency of up to %v s", *p.SlowestLatency))
	}
	if p.SlowestBandwidth != nil {
		limits = append(limits, fmt.Sprintf("a bandwidth down to %s/s", bytes(int64(*p.SlowestBandwidth))))
	}
	words := "proved for " + strings.Join(limits, ", or ")
	if len(limits) == 0 {
		words = "neither less latency nor more bandwidth alone would make the proof hold"
	}
	if p.EstimatedSizes {
		words += " (sizes are upper estimates; a build has the real ones)"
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

func cureFacts(r *finding.Result, f *finding.Finding) (list []fact) {
	cure := f.Cure
	if cure == nil {
		if f.Kind != finding.BrokenInvariant && r.CuresSought && !r.Interrupted {
			list = append(list, fact{"cure", "no setting that was tried helps"})
		}
		return list
	}
	if len(cure.Set) > 0 {
		list = append(list, fact{"cure", "--set " + strings.Join(cure.Set, " --set ") + " (" + evidence(cure) + ")"})
	}
	var actors []string
	for _, heavy := range cure.Lighten {
		actors = append(actors, fmt.Sprintf("%s (%s)", heavy.Actor, bytes(heavy.Bytes)))
	}
	if len(actors) > 0 {
		list = append(list, fact{"lighten", strings.Join(actors, ", ") + ": most of the wait is for bytes"})
	}
	return list
}

func evidence(cure *finding.Cure) string {
	switch {
	case cure.Proved && cure.Confirmed:
		return "the proof then holds, and the replay passes"
	case cure.Proved:
		return "the proof then holds"
	case cure.Confirmed:
		return "confirmed on the replay"
	case slices.Contains(cure.Set, finding.GuardOn):
		return "no other setting makes the proof hold; the guard stops the player until the collision is there"
	}
	return "a guess: no replay has confirmed it"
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
