package job

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/staffa-sim/staffa/internal/filekind"
)

const reportName = "report.html"

// Withdraw removes an earlier soak's report and JUnit file, so that its verdict cannot pass for that
// of a run which ends with none. It returns an error if the soak would replace a file of another kind.
func Withdraw(dir, junit string) error {
	return errors.Join(
		withdraw(filekind.Report, filepath.Join(dir, reportName)),
		withdraw(filekind.JUnit, junit),
		filekind.Baseline.Check(filepath.Join(dir, baselineName)),
	)
}

func withdraw(kind filekind.Kind, path string) error {
	if !kind.IsAt(path) {
		return kind.Check(path)
	}
	path, _ = filepath.EvalSymlinks(path) // Writing follows a link too.
	if err := os.Remove(path); err != nil && !errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("cannot remove the last soak's %s: %w; choose another place", path, errors.Unwrap(err))
	}
	return nil
}
