package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
)

const shownPerKind = 3

// Warn prints warnings to standard error, grouped by kind, a few of each.
func (a *App) Warn(warnings []components.Warning) {
	WriteWarnings(a.Stderr, warnings, shownPerKind, "analyze")
}

// WriteWarnings prints warnings grouped by kind, at most limit of each. Lister is the command whose JSON has them all.
func WriteWarnings(w io.Writer, warnings []components.Warning, limit int, lister string) {
	byKind := map[string][]components.Warning{}
	for _, warning := range warnings {
		byKind[warning.Kind] = append(byKind[warning.Kind], warning)
	}
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		group := byKind[kind]
		fmt.Fprintf(w, "warning: %s (%d)\n", text.Printable(kind), len(group))
		for _, warning := range group[:min(limit, len(group))] {
			fmt.Fprintf(w, "  %s\n", text.Printable(warning.String()))
		}
		if hidden := len(group) - limit; hidden > 0 {
			fmt.Fprintf(w, "  and %d more; staffa %s --json lists them all\n", hidden, lister)
		}
	}
}
