package cli

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// IsTerminal reports whether one of an App's streams is a terminal.
func IsTerminal[Stream any](stream Stream) bool {
	file, ok := any(stream).(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Progress is a bar on standard error. Off a terminal it prints nothing. It is safe for concurrent use.
type Progress struct{ bar *progressbar.ProgressBar }

// Progress starts a bar for total units of work.
func (a *App) Progress(label string, total int64) Progress {
	if !IsTerminal(a.Stderr) || os.Getenv("TERM") == "dumb" || total <= 0 {
		return Progress{}
	}
	return Progress{progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(a.Stderr),
		progressbar.OptionSetDescription(label),
		progressbar.OptionSetWidth(30),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)}
}

// Add counts n more units as done.
func (p Progress) Add(n int64) {
	if p.bar != nil {
		_ = p.bar.Add64(n) // A bar that cannot be drawn is no reason to stop.
	}
}

// Set says how many units are done.
func (p Progress) Set(done int64) {
	if p.bar != nil {
		_ = p.bar.Set64(done)
	}
}

// Close wipes the bar. Call it before printing results.
func (p Progress) Close() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}
