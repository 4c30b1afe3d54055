package soak

import (
	"cmp"
	"context"
	"slices"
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
	return s.runTrial(ctx, trial, rig{stage: ledges.Stage})
}
