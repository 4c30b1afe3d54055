package tune

import (
	"context"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/soak"
	"github.com/staffa-sim/staffa/worldgen"
)

// Tuning keeps clear of the seeds that a soak plays, so that a soak of the result is a fresh test too.
const (
	firstSearchSeed  = 1_000_000
	firstConfirmSeed = 2_000_000
	allSeeds         = 1_000_000_000
	maxConfirmSeeds  = 1_000_000
	searchSeeds      = 4
)

// search judges candidates. After an error it judges all of them unsafe, and keeps the error.
type search struct {
	ctx     context.Context
	world   *worldgen.World
	options Options
	spec    soak.Spec
	err     error
	share   float64 // Of the work, as last reported.

	input    *soak.Soak               // All the others share its walk graph.
	soaks    map[float64]*soak.Soak   // By cell height.
	falls    map[float64][]soak.Trial // By cell height.
	evidence map[setup]*evidence
	judged   map[candidate]bool
	// seeds are those that every candidate must pass. One that fails a confirmation joins them.
	seeds []soak.Trial
	// confirmFrom is the first confirming seed that has taught the search nothing.
	confirmFrom int
	// leader is the last candidate that passed the search as its cheapest. It has no height until one has.
	leader candidate
}

func newSearch(ctx context.Context, world *worldgen.World, o Options) *search {
	s := &search{
		ctx: ctx, world: world, options: o, spec: soak.Spec{Seeds: allSeeds, Seconds: o.Seconds, Pawns: o.Pawns, Sweep: true},
		soaks: map[float64]*soak.Soak{}, falls: map[float64][]soak.Trial{}, evidence: map[setup]*evidence{}, judged: map[candidate]bool{},
		seeds: seedTrials(firstSearchSeed, searchSeeds), confirmFrom: firstConfirmSeed,
	}
	if s.input, s.err = soak.New(world, s.spec); s.err == nil {
		_, s.err = s.input.Atlas(ctx, o.Workers)
	}
	return s
}

// soakOf partitions the level once for each cell height. Layers take no part in streaming, so it leaves them out.
func (s *search) soakOf(c candidate, slowness float64) *soak.Soak {
	if s.soaks[c.height] == nil && s.err == nil {
		config := c.config(s.world.Config)
		config.Layers = nil
		var world *worldgen.World
		if world, s.err = s.world.Regenerate(s.ctx, config, worldgen.Options{Workers: s.options.Workers}); s.err == nil {
			s.soaks[c.height] = s.input.Recut(world)
		}
	}
	if s.err != nil {
		return nil
	}
	return s.soaks[c.height].With(c.streaming, slowed(s.world.Disk, slowness)).Slowed(slowness)
}

// unlucky gives a sweep on the input's disk the longest latency that jitter allows. The sweep plays each fall once, and one lucky draw must not pass it.
func (s *search) unlucky(of setup, source soak.Source) *soak.Soak {
	next := s.soakOf(of.candidate, of.slowness)
	if next == nil || of.slowness != 1 || source != soak.FromSweep || s.world.LoadTimes != nil {
		return next
	}
	disk := s.world.Disk
	disk.Latency, disk.Jitter = min(disk.Latency*(1+disk.Jitter), 3600), 0
	return next.With(of.streaming, disk)
}

func (s *search) confirming() []soak.Trial { return seedTrials(s.confirmFrom, s.options.Seeds) }

// flawless wants a margin of a whole update too, as the same fall may begin at a worse moment between two.
func (s *search) flawless(c candidate, seen *soak.Partial) bool {
	margin, tested := seen.Margin()
	return s.err == nil && len(seen.Places) == 0 && (!tested || margin >= max(MinMargin, c.streaming.UpdateInterval))
}

// judge reports whether a candidate is safe with a peak under a limit, and stops as soon as it knows that it is not.
func (s *search) judge(c candidate, limit int64) (peak int64, ok bool) {
	s.judged[c] = true
	fails := func(seen *soak.Partial) bool { return !s.flawless(c, seen) || seen.PeakBytes >= limit }
	seen := s.hunt(setup{c, 1}, s.trialsFor(c, s.seeds), fails)
	if ok = !fails(seen) && len(s.soakOf(c, 1).Causes(*seen)) == 0; ok {
		s.leader = c
	}
	return seen.PeakBytes, ok
}

// confirm plays seeds that the search has not used. The worst that fail join the search, and the next confirmation takes others.
func (s *search) confirm(c candidate) bool {
	seen := s.hunt(setup{c, 1}, s.confirming(), func(seen *soak.Partial) bool { return !s.flawless(c, seen) })
	if s.flawless(c, seen) {
		return true
	}
	if s.err != nil {
		return false
	}
	s.confirmFrom, s.leader = s.confirmFrom+s.options.Seeds, candidate{}
	culprits := seen.Places
	if len(culprits) == 0 && seen.Tightest != nil {
		culprits = []soak.Place{*seen.Tightest}
	}
	for _, place := range culprits[:min(len(culprits), 3)] {
		if !slices.Contains(s.seeds, place.Trial) {
			s.seeds = slices.Insert(s.seeds, 0, place.Trial)
		}
	}
	return false
}

// outcome plays whatever is left of the sweep and the confirming seeds.
func (s *search) outcome(c candidate) Outcome {
	if s.hunt(setup{c, 1}, s.trialsFor(c, s.confirming()), func(*soak.Partial) bool { return false }); s.err != nil {
		return Outcome{}
	}
	return s.soFar(c)
}

func (s *search) soFar(c candidate) Outcome {
	seen := s.evidence[setup{c, 1}].Partial
	kinds := s.soaks[c.height].With(c.streaming, s.world.Disk).Causes(seen)
	o := Outcome{PeakResidentBytes: seen.PeakBytes, Findings: len(kinds), Kinds: slices.Compact(kinds), CellHeight: c.height, Streaming: c.streaming}
	if margin, tested := seen.Margin(); tested {
		o.TightestMargin = &margin
	}
	return o
}

func slowed(disk components.Disk, factor float64) components.Disk {
	if factor == 1 {
		return disk
	}
	disk.Latency, disk.Bandwidth = min(math.Round(disk.Latency*factor*1e6)/1e6, 3600), max(math.Round(disk.Bandwidth/factor), 1)
	return disk
}

// slowestFactor finds how many times slower a disk may be with no finding. It
// climbs on a few seeds, and then steps back until the confirming seeds agree.
func (s *search) slowestFactor(c candidate) float64 {
	factors := []float64{1}
	for _, decade := range []float64{1, 10, 100, 1000} {
		for _, tenths := range []float64{11, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100} {
			factors = append(factors, decade*tenths/10)
		}
	}
	survives := func(factor float64, seeds []soak.Trial) bool {
		found := func(seen *soak.Partial) bool { return len(seen.Places) > 0 }
		return !found(s.hunt(setup{c, factor}, s.trialsFor(c, seeds), found)) && s.err == nil
	}
	low, high := 0, len(factors)
	for high-low > 1 {
		middle := (low + high) / 2
		if survives(factors[middle], s.seeds) {
			low = middle
		} else {
			high = middle
		}
	}
	for low > 0 && !survives(factors[low], s.confirming()) {
		low--
	}
	return factors[low]
}
