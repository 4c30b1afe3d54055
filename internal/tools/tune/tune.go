// Package tune searches for the streaming settings that need the least memory and still pass the soak.
package tune

import (
	"context"
	"fmt"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/soak"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// What every result keeps.
const (
	MinMargin     = 0.1 // Seconds.
	MinCellHeight = 2   // Metres.
)

// Options say how hard to look.
type Options struct {
	// Seeds is how many seeds confirm a result, and Seconds how long each seed is played.
	Seeds   int
	Seconds float64
	Pawns   int
	Workers int
	// Progress, unless it is nil, is told what share of the work is done, and how many candidates have been tried.
	Progress func(share float64, candidates int)
}

// Outcome is how some settings did on the sweep and the confirming seeds.
type Outcome struct {
	PeakResidentBytes int64                `json:"peak_resident_bytes"`
	Findings          int                  `json:"findings"`
	Kinds             []soak.Kind          `json:"kinds"`
	TightestMargin    *float64             `json:"tightest_margin"`
	CellHeight        float64              `json:"cell_height"`
	Streaming         components.Streaming `json:"streaming"`
}

// Result compares the input with the best that was found.
type Result struct {
	// Safe is false if nothing tried was safe. After is then the nearest miss.
	Safe bool `json:"safe"`
	// Interrupted means that After is only the best so far: it passed the sweep and a few seeds, and is not confirmed.
	Interrupted bool    `json:"interrupted,omitzero"`
	Before      Outcome `json:"before"`
	After       Outcome `json:"after"`
	// SlowestDisk is the input's disk with its latency multiplied, and its bandwidth divided, by DiskFactor. It is nil unless Safe.
	SlowestDisk *components.Disk `json:"slowest_disk"`
	DiskFactor  float64          `json:"disk_factor"`
	Candidates  int              `json:"candidates"`
	Seeds       int              `json:"confirming_seeds"`
	// Config is the input with the settings of After.
	Config *worldfile.Config `json:"-"`

	measured bool // Load times came from a profile.
}

func (s *search) report(share float64) {
	if s.share = max(s.share, share); s.options.Progress != nil {
		s.options.Progress(s.share, len(s.judged))
	}
}

// Run tunes a world. If ctx ends once some settings have passed, it returns the best so far with the error.
func Run(ctx context.Context, world *worldgen.World, o Options) (*Result, error) {
	if o.Seeds < 1 || o.Seeds > maxConfirmSeeds {
		return nil, fmt.Errorf("--seeds is %d; set it between 1 and %d", o.Seeds, maxConfirmSeeds)
	}
	s := newSearch(ctx, world, o)
	input := candidate{world.Level.Grid.Height, world.Streaming}
	r := &Result{Seeds: o.Seeds, Before: s.outcome(input), measured: world.LoadTimes != nil}
	var best candidate
	best, r.Safe = s.run()
	s.report(0.8)
	if r.After = s.outcome(best); r.Safe {
		r.DiskFactor = s.slowestFactor(best)
		r.SlowestDisk = new(slowed(world.Disk, r.DiskFactor))
	}
	if s.err != nil {
		if ctx.Err() == nil || s.leader.height == 0 {
			return nil, s.err
		}
		best = s.leader
		r.Interrupted, r.Safe, r.After, r.SlowestDisk, r.DiskFactor = true, false, s.soFar(best), nil, 0
	}
	r.Candidates, r.Config = len(s.judged), best.config(world.Config)
	return r, s.err
}
