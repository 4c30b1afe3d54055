package cli

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/staffa-sim/staffa/internal/walk"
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

// graphProgress shows a bar for as long as a walk graph is being made.
func (a *App) graphProgress() walk.Progress {
	const steps = 1000
	var mutex sync.Mutex // A command may make two graphs at once.
	var bar Progress
	return func(share float64) {
		mutex.Lock()
		defer mutex.Unlock()
		switch share {
		case 0:
			bar = a.Progress("walk graph", steps)
		case 1:
			bar.Close()
		default:
			bar.Set(int64(share * steps))
		}
	}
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
