// Package tune searches for the streaming settings that need the least memory and for which the proof holds.
package tune

import (
	"context"
	"fmt"
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/proof"
	"github.com/staffa-sim/staffa/props/soak/runner"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// What every result keeps.
const (
	MinMargin   = 0.1 // Seconds.
	MinCellSize = 2   // Metres.
)

const (
	maxSeeds = 1_000_000
	// maxPlays is how many answers are played. One fails only by what the proof is not about, such as a long hold.
	maxPlays = 3
)

// Options say how an answer is played.
type Options struct {
	// Seeds is how many seeds confirm a result, and Seconds how long each seed is played.
	Seeds   int
	Seconds float64
	Pawns   int
	Workers int
	// Progress, unless it is nil, is told what share of the work is done, and how many candidates have been tried.
	Progress func(share float64, candidates int)
}

// Outcome is how some settings did in a soak.
type Outcome struct {
	PeakResidentBytes int64                `json:"peak_resident_bytes"`
	Findings          int                  `json:"findings"`
	Kinds             []finding.Kind       `json:"kinds"`
	Proof             *finding.Proved      `json:"proof"`
	TightestMargin    *float64             `json:"tightest_margin"`
	CellHeight        float64              `json:"cell_height"`
	CellWidth         float64              `json:"cell_width"`
	Streaming         components.Streaming `json:"streaming"`
}

// Result compares the input with the best that was found.
type Result struct {
	// Safe is false if nothing tried was safe. After is then the last that was played, or else the input.
	Safe bool `json:"safe"`
	// Interrupted means that After is only the best so far.
	// The proof holds for it, but it was not played, so its memory is an estimate.
	Interrupted bool    `json:"interrupted,omitzero"`
	Before      Outcome `json:"before"`
	After       Outcome `json:"after"`
	// SlowestDisk is the input's disk with its latency multiplied, and its bandwidth divided, by DiskFactor,
	// which is as far as the proof holds. It is nil unless Safe.
	SlowestDisk *components.Disk `json:"slowest_disk"`
	DiskFactor  float64          `json:"disk_factor"`
	Candidates  int              `json:"candidates"`
	Seeds       int              `json:"confirming_seeds"`
	// Config is the input with the settings of After.
	Config *worldfile.Config `json:"-"`

	measured bool // Load times came from a profile.
}

// Run tunes a world. If ctx ends once some settings are proved, it returns the best so far with the error.
func Run(ctx context.Context, world *worldgen.World, o Options) (*Result, error) {
	if o.Seeds < 1 || o.Seeds > maxSeeds {
		return nil, fmt.Errorf("--seeds is %d; set it between 1 and %d", o.Seeds, maxSeeds)
	}
	bare := *world.Config
	bare.Layers = nil
	input, err := world.Regenerate(ctx, &bare, worldgen.Options{Workers: o.Workers})
	if err != nil {
		return nil, err
	}
	spec := runner.Spec{Seeds: o.Seeds, Seconds: o.Seconds, Pawns: o.Pawns, Sweep: true}
	base, err := runner.New(input, spec)
	if err != nil {
		return nil, err
	}
	r := &Result{Seeds: o.Seeds, Config: world.Config, measured: world.LoadTimes != nil}
	r.Before, err = play(ctx, base, o.Workers)
	if err != nil {
		return nil, err
	}
	r.After = r.Before

	s := &search{input: input, options: o, disk: proof.SlowestOf(world.World)}
	answers, err := s.run(ctx)
	r.Candidates = s.tried
	for _, a := range answers[:min(len(answers), maxPlays)] {
		s.report(0.6)
		tuned := a.tunedWorld()
		r.Config = a.config(world.Config)
		if err == nil {
			r.After, err = play(ctx, base.In(tuned), o.Workers)
		}
		if err != nil && ctx.Err() != nil {
			r.Interrupted = true
			r.After = outcomeOf(base.In(tuned))
			r.After.PeakResidentBytes = a.peak
			return r, err
		}
		if err == nil && r.After.Findings == 0 {
			r.Safe = true
			r.DiskFactor = slowestFactor(tuned)
			r.SlowestDisk = new(slowed(world.Disk, r.DiskFactor))
			break
		}
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

// tunedWorld returns the world that has an answer's settings.
func (a *answer) tunedWorld() *worldgen.World {
	world := *a.world
	world.Config = a.config(world.Config)
	world.World = new(*world.World)
	world.Streaming = a.streaming
	return &world
}

func outcomeOf(s *runner.Soak) Outcome {
	world := s.World()
	return Outcome{
		Proof:      s.Proved(),
		CellHeight: world.Level.Grid.Height,
		CellWidth:  world.Level.Grid.Width,
		Streaming:  world.Streaming,
	}
}

// play runs a whole soak, without its replays and cures.
func play(ctx context.Context, s *runner.Soak, workers int) (Outcome, error) {
	seen, err := s.Run(ctx, s.Whole(), workers, nil)
	if err != nil {
		return Outcome{}, err
	}
	o := outcomeOf(s)
	o.PeakResidentBytes = seen.PeakBytes
	o.Kinds = s.Kinds(ctx, &seen)
	o.Findings = len(o.Kinds)
	if margin, tested := seen.Margin(); tested {
		o.TightestMargin = &margin
	}
	return o, nil
}

// slowestFactor is how many times slower a world's disk may be with the proof still holding, to a tenth.
func slowestFactor(world *worldgen.World) float64 {
	const most = 10_000
	disk := proof.SlowestOf(world.World)
	factor := min(proof.NewLevel(world).Prove(&world.Streaming, disk).SlowestFactor(disk), most)
	return math.Floor(10*factor) / 10
}

func slowed(disk components.Disk, factor float64) components.Disk {
	disk.Latency = min(math.Floor(disk.Latency*factor*1e6)/1e6, 3600)
	disk.Bandwidth = math.Ceil(disk.Bandwidth / factor)
	return disk
}
