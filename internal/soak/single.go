package soak

import (
	"cmp"
	"context"
	"slices"

	"github.com/staffa-sim/staffa/internal/soak/sweep"
)

// Falls lists the sweep's trials, the fastest landing first.
func (s *Soak) Falls(ctx context.Context, workers int) ([]Trial, error) {
	ledges, err := s.sweep(ctx, workers)
	if err != nil {
		return nil, err
	}
	trials := make([]Trial, len(ledges.Falls))
	for i := range trials {
		trials[i] = Trial{FromSweep, i}
	}
	slices.SortStableFunc(trials, func(a, b Trial) int { return cmp.Compare(ledges.Falls[b.Index].Speed, ledges.Falls[a.Index].Speed) })
	return trials, nil
}

// Play runs one fall or seed, as [Soak.Run] would.
func (s *Soak) Play(ctx context.Context, trial Trial) (Partial, error) {
	if trial.Source != FromSweep {
		return s.runTrial(ctx, trial, rig{progress: func(int64) {}})
	}
	ledges, err := s.sweep(ctx, 1)
	if err != nil {
		return Partial{}, err
	}
	return s.runFall(ctx, ledges, trial.Index)
}

// closeCallDraws is the most times that one fall is played.
const closeCallDraws = 12

// runFall plays a close call again with other draws of the disk, since one lucky load must not pass it.
// The trials that do so count on from the last fall.
func (s *Soak) runFall(ctx context.Context, ledges *sweep.Sweep, fall int) (sum Partial, err error) {
	for draw := range closeCallDraws {
		seen, err := s.runTrial(ctx, Trial{FromSweep, fall + draw*len(ledges.Falls)}, rig{stage: ledges.Stage})
		if draw > 0 {
			seen.Coverage.SweepFalls = 0
		}
		sum = Merge(sum, seen)
		if margin, tested := seen.Margin(); err != nil || !tested || margin < 0 || margin >= s.luck() {
			return sum, err
		}
	}
	return sum, nil
}

// luck is the seconds by which two draws of one load may differ.
func (s *Soak) luck() float64 {
	if times := s.world.LoadTimes; times != nil {
		return slices.Max(times.Full) - slices.Min(times.Full)
	}
	return 2 * s.world.Disk.Latency * s.world.Disk.Jitter
}
