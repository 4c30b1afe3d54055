package scatter

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/text"
)

// Report says what became of an area's tiles.
type Report struct {
	Layers []LayerReport `json:"layers"`
}

// LayerReport is one layer's counts. Placed, Ghosts and Rejected add up to Tiles.
type LayerReport struct {
	Name   string `json:"name"`
	Tiles  int64  `json:"tiles"`
	Placed int64  `json:"placed"`
	Ghosts int64  `json:"ghosts"`
	// Rejected counts by the name of a hexa.Reason or a hexa.Filter, and leaves out those that refused nothing.
	Rejected map[string]int64 `json:"rejected"`
}

// String returns a table, with the built-in reasons in the order of their filters, and then a game's own by name.
func (r *Report) String() string {
	rows := []string{"LAYER\tTILES\tPLACED\tGHOSTS\tREJECTED"}
	for _, l := range r.Layers {
		var rejected []string
		for _, reason := range l.reasons() {
			if n := l.Rejected[reason]; n > 0 {
				rejected = append(rejected, fmt.Sprintf("%s %s", text.Printable(reason), humanize.Comma(n)))
			}
		}
		if rejected == nil {
			rejected = []string{"none"}
		}
		cells := []string{text.Printable(l.Name), humanize.Comma(l.Tiles), humanize.Comma(l.Placed), humanize.Comma(l.Ghosts), strings.Join(rejected, "; ")}
		rows = append(rows, strings.Join(cells, "\t"))
	}
	return alignColumns(rows)
}

func (l *LayerReport) reasons() (names []string) {
	for reason := range hexa.Filtered {
		names = append(names, reason.String())
	}
	for _, name := range slices.Sorted(maps.Keys(l.Rejected)) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func alignColumns(rows []string) string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	// Neither can fail on a strings.Builder.
	_, _ = fmt.Fprintln(table, strings.Join(rows, "\n"))
	_ = table.Flush()
	return out.String()
}
