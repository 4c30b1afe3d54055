package runner

import (
	"context"
	"slices"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/props/soak/bot"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/sweep"
	"github.com/staffa-sim/staffa/props/soak/trial"
)

// closeCallDraws is the most times that one fall is played.
const closeCallDraws = 12

// runFall plays a close call again with other draws of the disk, since one quick load must not pass it.
// The trials that do so count on from the last fall.
func (s *Soak) runFall(ctx context.Context, falls *sweep.Sweep, fall int) (sum finding.Partial, err error) {
	for draw := range closeCallDraws {
		id := finding.TrialID{Source: finding.FromSweep, Index: fall + draw*len(falls.Falls)}
		seen, err := s.runTrial(ctx, id, trial.Options{BareLevel: falls.BareLevel})
		if draw > 0 {
			seen.Coverage.SweepFalls = 0
		}
		sum = finding.Merge(sum, seen)
		if margin, tested := seen.Margin(); err != nil || !tested || margin < 0 || margin >= s.loadSpread() {
			return sum, err
		}
	}
	return sum, nil
}

// loadSpread is the seconds by which two draws of one load may differ.
func (s *Soak) loadSpread() float64 {
	if times := s.world.LoadTimes; times != nil {
		return slices.Max(times.Full) - slices.Min(times.Full)
	}
	return 2 * s.world.Disk.Latency * s.world.Disk.Jitter
}

func (s *Soak) driver(ctx context.Context, id finding.TrialID) (trial.Driver, error) {
	if id.Source == finding.FromSweep {
		falls, err := s.sweep(ctx, 0)
		if err != nil {
			return nil, err
		}
		return trial.Fall(&falls.Falls[id.Index%len(falls.Falls)]), nil
	}
	nav, err := s.NavMap(ctx, 0)
	switch {
	case err != nil:
		return nil, err
	case id.Source == finding.FromRoute:
		return trial.Route(&s.spec.Routes[id.Index], nav.Graph, &s.level.Envelope), nil
	}
	return s.botDriver(nav, s.seedOf(id)), nil
}

func (s *Soak) botDriver(nav *bot.NavMap, seed int64) trial.Driver {
	return trial.Bot(nav, seed, bot.Options{Guests: s.spec.pawns() - 1, Chaos: s.spec.Chaos}, s.spec.Seconds)
}

// record plays a trial again, up to a tick, and keeps its commands.
func (s *Soak) record(ctx context.Context, id finding.TrialID, until int64) (trial.Script, error) {
	if s.recorded != nil {
		return s.recorded.UpTo(until), nil
	}
	if id.Source == finding.FromGoal {
		journey, err := s.journey(ctx, id.Index)
		if err != nil {
			return trial.Script{}, err
		}
		return journey.Played.UpTo(until), nil
	}
	entries := []trial.Entry{{}}
	_, err := s.runTrial(ctx, id, trial.Options{
		OnSend: func(k *staffa.Kernel, command components.Command) {
			entries = append(entries, trial.NewEntry(k, command))
		},
		OnStep: func(k *staffa.Kernel) error {
			if k.Tick() >= until {
				return trial.ErrStop
			}
			return nil
		},
		BeforeStep: func() { entries[len(entries)-1].Steps++ },
	})
	return trial.Script{Seed: s.seedOf(id), Entries: entries}, err
}

func (s *Soak) runUnit(
	ctx context.Context, unit finding.TrialID, progress trial.Progress,
) (sum finding.Partial, err error) {
	if unit.Source != finding.FromSweep {
		return s.runTrial(ctx, unit, trial.Options{Progress: progress})
	}
	falls, err := s.sweep(ctx, 1)
	if err != nil {
		return sum, err
	}
	for id := unit; id.Index < len(falls.Falls) && err == nil; id.Index += sweepParts {
		if falls.Needless[id.Index] {
			continue
		}
		var partial finding.Partial
		partial, err = s.runFall(ctx, falls, id.Index)
		sum = finding.Merge(sum, partial)
		progress(0)
	}
	progress(partTicks)
	return sum, err
}

// runTrial plays one trial with some options, of which it sets the world and the game.
func (s *Soak) runTrial(ctx context.Context, id finding.TrialID, r trial.Options) (finding.Partial, error) {
	drive, err := s.driver(ctx, id)
	if err != nil {
		return finding.Partial{}, err
	}
	r.Game = s.game
	r.Chaos = s.spec.Chaos
	r.PosesUnread = !r.Chaos && !s.game.Runs(s.world)
	r.World = trial.WorldWith(s.world, func(w *components.World) { w.Seed = s.seedOf(id) })
	partial, err := r.Run(ctx, drive)
	return credited(partial, id), err
}

// credited makes what a trial saw ready to be merged with the rest.
func credited(seen finding.Partial, id finding.TrialID) finding.Partial {
	seen.Hash = draw.Key(draw.Name(string(id.Source)), uint64(id.Index), seen.Hash)
	seen.Credit(id)
	return seen
}

// seedOf is the seed of a trial's bot and of its disk's jitter.
func (s *Soak) seedOf(id finding.TrialID) int64 { return s.world.Seed + int64(id.Index) }
