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

	input  *soak.Soak             // All the others share its walk graph.
	soaks  map[float64]*soak.Soak // By cell height.
	trials map[candidate]*trial
	played map[playing]soak.Partial
	// seeds are those that every candidate must pass. One that fails a confirmation joins them.
	seeds []int
	// confirmFrom is the first confirming seed that has taught the search nothing.
	confirmFrom int
}

type playing struct {
	candidate
	slowness float64
	piece    soak.Piece
}

// trial is what is known of a candidate so far.
type trial struct {
	seen  soak.Partial
	seeds int // How many of the search's it has played.
	parts int // How many of the sweep's.
}

func newSearch(ctx context.Context, world *worldgen.World, o Options) *search {
	s := &search{
		ctx: ctx, world: world, options: o, spec: soak.Spec{Seeds: allSeeds, Seconds: o.Seconds, Pawns: o.Pawns, Sweep: true},
		soaks: map[float64]*soak.Soak{}, trials: map[candidate]*trial{}, played: map[playing]soak.Partial{}, confirmFrom: firstConfirmSeed,
	}
	if s.input, s.err = soak.New(world, s.spec); s.err == nil {
		_, s.err = s.input.Atlas(ctx, o.Workers)
	}
	for i := range searchSeeds {
		s.seeds = append(s.seeds, firstSearchSeed+i)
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
func (s *search) unlucky(c candidate, slowness float64, piece soak.Piece) *soak.Soak {
	next := s.soakOf(c, slowness)
	if next == nil || slowness != 1 || piece.To > s.spec.SeedsFrom() || s.world.LoadTimes != nil {
		return next
	}
	disk := s.world.Disk
	disk.Latency, disk.Jitter = min(disk.Latency*(1+disk.Jitter), 3600), 0
	return next.With(c.streaming, disk)
}

// play runs a piece on a disk that is some times as slow as the input's.
func (s *search) play(c candidate, slowness float64, piece soak.Piece) soak.Partial {
	key := playing{c, slowness, piece}
	seen, known := s.played[key]
	if next := s.unlucky(c, slowness, piece); !known && next != nil {
		seen, s.err = next.Run(s.ctx, piece, s.options.Workers, nil)
		seen.Visited = nil // It is large, and tuning has no use for it.
		s.played[key] = seen
	}
	return seen
}

func (s *search) seedPiece(first, count int) soak.Piece {
	from := s.spec.SeedsFrom() + first
	return soak.Piece{From: from, To: from + count}
}

func (s *search) sweepPiece() soak.Piece { return soak.Piece{To: s.spec.SeedsFrom()} }

// flawless wants a margin of a whole update too, as the same fall may begin at a worse moment between two.
func (s *search) flawless(c candidate, seen *soak.Partial) bool {
	margin, tested := seen.Margin()
	return s.err == nil && len(seen.Places) == 0 && (!tested || margin >= max(MinMargin, c.streaming.UpdateInterval))
}

// judge reports whether a candidate is safe with a peak under a limit, and stops as soon as it knows that it is not.
func (s *search) judge(c candidate, limit int64) (peak int64, ok bool) {
	t := s.trials[c]
	if t == nil {
		t = &trial{}
		s.trials[c] = t
	}
	for s.flawless(c, &t.seen) && t.seen.PeakBytes < limit {
		piece, more := s.next(t)
		if !more {
			return t.seen.PeakBytes, len(s.soakOf(c, 1).Causes(t.seen)) == 0
		}
		t.seen = soak.Merge(t.seen, s.play(c, 1, piece))
	}
	return t.seen.PeakBytes, false
}

// next takes a little of the sweep first, since most candidates fail on a few falls.
func (s *search) next(t *trial) (soak.Piece, bool) {
	if parts := s.sweepPiece().To; t.parts < parts && (t.parts < parts/4 || t.seeds == len(s.seeds)) {
		piece := soak.Piece{From: t.parts, To: min(2*t.parts+2, parts)}
		t.parts = piece.To
		return piece, true
	}
	if t.seeds == len(s.seeds) {
		return soak.Piece{}, false
	}
	first, count := s.seeds[t.seeds], 1
	for t.seeds+count < len(s.seeds) && s.seeds[t.seeds+count] == first+count {
		count++
	}
	t.seeds += count
	return s.seedPiece(first, count), true
}

// confirm plays seeds that the search has not used. The worst that fail join the search, and the next confirmation takes others.
func (s *search) confirm(c candidate) bool {
	seen := s.play(c, 1, s.seedPiece(s.confirmFrom, s.options.Seeds))
	if s.flawless(c, &seen) {
		return true
	}
	s.confirmFrom += s.options.Seeds
	culprits := seen.Places
	if len(culprits) == 0 && seen.Tightest != nil {
		culprits = []soak.Place{*seen.Tightest}
	}
	for _, place := range culprits[:min(len(culprits), 3)] {
		if !slices.Contains(s.seeds, place.Trial.Index) {
			s.seeds = append(s.seeds, place.Trial.Index)
		}
	}
	return false
}

func (s *search) outcome(c candidate) Outcome {
	seen := soak.Merge(s.play(c, 1, s.sweepPiece()), s.play(c, 1, s.seedPiece(s.confirmFrom, s.options.Seeds)))
	if s.err != nil {
		return Outcome{}
	}
	kinds := s.soakOf(c, 1).Causes(seen)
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
	survives := func(factor float64, piece soak.Piece) bool {
		return len(s.play(c, factor, piece).Places) == 0 && s.err == nil
	}
	low, high := 0, len(factors)
	for high-low > 1 {
		middle := (low + high) / 2
		if survives(factors[middle], s.seedPiece(firstSearchSeed, searchSeeds)) && survives(factors[middle], s.sweepPiece()) {
			low = middle
		} else {
			high = middle
		}
	}
	for low > 0 && !(survives(factors[low], s.seedPiece(s.confirmFrom, s.options.Seeds)) && survives(factors[low], s.sweepPiece())) {
		low--
	}
	return factors[low]
}
