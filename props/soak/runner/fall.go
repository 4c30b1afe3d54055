package runner

import (
	"context"
	"slices"

	"github.com/staffa-sim/staffa/props/soak/sweep"
)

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
