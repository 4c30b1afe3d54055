package tune

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/props/soak/finding"
)

// Text prints the result for a terminal, with lengths in centimetres too, as Unreal wants them.
func (r *Result) Text(w io.Writer) {
	verdict := "SAFE"
	if r.Interrupted {
		verdict = "BEST SO FAR"
	} else if !r.Safe {
		r.explainFailure(w)
		return
	}
	fmt.Fprintf(w, "%s  peak memory is %s, %.0f%% of the %s before\n\n", verdict,
		size(r.After.PeakResidentBytes),
		100*float64(r.After.PeakResidentBytes)/float64(max(r.Before.PeakResidentBytes, 1)),
		size(r.Before.PeakResidentBytes))
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "\tbefore\tafter\tafter, for Unreal")
	before, after := r.rows(&r.Before), r.rows(&r.After)
	for i, row := range after {
		fmt.Fprintln(table, strings.TrimSuffix(strings.Join([]string{row.name, before[i].value, row.value, row.unreal},
			"\t"),
			"\t"))
	}
	_ = table.Flush() // A failed print has nowhere to be reported.
	if r.Interrupted {
		fmt.Fprintf(
			w,
			"\nInterrupted after %d candidates. The proof holds for these, but they were not played; "+
				"soak them to confirm.\n",
			r.Candidates,
		)
		return
	}
	fmt.Fprintf(w, "\nThe proof holds for these, the best of %s, and %s found nothing.\n",
		text.Count(r.Candidates, "candidate"), text.Count(r.Seeds, "seed"))
	if r.measured {
		fmt.Fprintf(w, "Slowest disk proved: %v× the load times of disk.profile.\n", r.DiskFactor)
	} else {
		fmt.Fprintf(w, "Slowest disk proved: %v s latency and %s/s, which is %v× as slow as the input's.\n",
			r.SlowestDisk.Latency, size(int64(r.SlowestDisk.Bandwidth)), r.DiskFactor)
	}
	fmt.Fprintln(w, "This tests Staffa's streamer on the level's geometry, not your engine.")
}

func (r *Result) explainFailure(w io.Writer) {
	fmt.Fprintf(w, "NOTHING IS SAFE  none of %d candidates was proved by %v s and also played with no finding, "+
		"so no file was written.\n", r.Candidates, MinMargin)
	fmt.Fprintf(w, "The last that was played had: %s; proved margin: %s.\n", findings(&r.After), margin(&r.After))
	fmt.Fprintln(
		w,
		"Tune changes only cell size, bands, prediction and request budgets. "+
			"Run staffa soak for the cure of each finding: a higher soak.patience, a larger budget or the guard, say. "+
			"Add those cures, and tune again.",
	)
}

type row struct{ name, value, unreal string }

func (r *Result) rows(o *Outcome) []row {
	s := &o.Streaming
	centimetres := func(metres float64) string { return fmt.Sprintf("%.6g cm", 100*metres) }
	band := func(name string, b components.Band) row {
		value := fmt.Sprintf("%d, %d", b.Below, b.Above)
		name += " (below, above"
		if r.Before.CellWidth > 0 || r.After.CellWidth > 0 {
			name += ", around"
			value = fmt.Sprint(value, ", ", b.Around)
		}
		return row{
			name + ")", value,
			centimetres(float64(b.Below)*o.CellHeight) + ", " + centimetres(float64(b.Above)*o.CellHeight),
		}
	}
	return []row{
		{"cell height", fmt.Sprint(o.CellHeight, " m"), centimetres(o.CellHeight)},
		{"cell width", cellWidth(o, fmt.Sprint(o.CellWidth, " m")), cellWidth(o, centimetres(o.CellWidth))},
		band("full", s.Full), band("preload", s.Preload), band("hlod", s.HLOD), band("unload", s.Unload),
		{"hysteresis distance", fmt.Sprint(s.HysteresisDistance, " m"), centimetres(s.HysteresisDistance)},
		{name: "prediction", value: finding.Seconds(s.PredictionSeconds)},
		{name: "keep below on fall", value: fmt.Sprint(s.KeepBelowOnFall)},
		{name: "update interval", value: finding.Seconds(s.UpdateInterval)},
		{name: "loads, unloads an update", value: fmt.Sprintf("%d, %d", s.MaxLoadsPerUpdate, s.MaxUnloadsPerUpdate)},
		{name: "peak memory", value: size(o.PeakResidentBytes)},
		{name: "proved margin", value: margin(o)},
		{name: "findings", value: findings(o)},
	}
}

func size(bytes int64) string { return humanize.Bytes(uint64(bytes)) }

func cellWidth(o *Outcome, words string) string {
	if o.CellWidth == 0 {
		return "whole slices"
	}
	return words
}

func margin(o *Outcome) string {
	switch {
	case !o.Proof.Holds:
		return "not proved"
	case o.Proof.Margin == nil:
		return "any"
	}
	return finding.Seconds(*o.Proof.Margin)
}

func findings(o *Outcome) string {
	if o.Findings == 0 {
		return "no finding"
	}
	names := make([]string, len(o.Kinds))
	for i, kind := range o.Kinds {
		names[i] = string(kind)
	}
	return strings.Join(names, ", ")
}
