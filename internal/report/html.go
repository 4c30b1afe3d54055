package report

import (
	"io"

	"github.com/staffa-sim/staffa/internal/soak"
	"github.com/staffa-sim/staffa/worldgen"
)

// HTML writes the report as one file.
func HTML(w io.Writer, _ *worldgen.World, r *soak.Result) error {
	Text(w, r)
	return nil
}
