package runner

import (
	"errors"
	"fmt"
	"time"

	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/route"
)

// The limits of a [Spec].
const (
	maxSeeds   = 1_000_000_000
	maxSeconds = 366 * 24 * 3600
	maxPawns   = 1000
	// sweepParts is how many units share the sweep's falls.
	sweepParts = 32
	chaosPawns = 4
)

// What a soak plays unless it is told otherwise.
const (
	DefaultSeeds    = 8
	DefaultDuration = 10 * time.Minute
)

// Spec says what a soak plays. With the world it decides the result.
type Spec struct {
	// Seeds counts up from the world's seed, and each is played for Seconds of simulated time.
	Seeds   int     `json:"seeds"`
	Seconds float64 `json:"seconds"`
	// Pawns is the most that a bot plays at once. 0 is one, or a few under Chaos.
	Pawns  int           `json:"pawns"`
	Sweep  bool          `json:"sweep"`
	Routes []route.Route `json:"routes"`
	// Chaos plays seeds alone, under hostile settings, and counts only invariants.
	Chaos bool `json:"chaos"`
	// Shard, from 1 to Shards, takes every Shards-th unit. With Shards 0 all are taken.
	Shard  int `json:"shard"`
	Shards int `json:"shards"`
}

// Validate returns an error, in the words of the command's flags, for a soak that cannot run.
func (s *Spec) Validate() error {
	switch {
	case s.Seeds < 0 || s.Seeds > maxSeeds:
		return fmt.Errorf("--seeds is %d; set it between 0 and %d", s.Seeds, maxSeeds)
	case !(s.Seconds > 0 && s.Seconds <= maxSeconds):
		return fmt.Errorf("--duration is %v s; give a time above 0 and within a year, such as 10m", s.Seconds)
	case s.Pawns < 0 || s.Pawns > maxPawns:
		return fmt.Errorf("--pawns is %d; set it between 1 and %d", s.Pawns, maxPawns)
	case s.Shards < 0 || s.Shards > 0 && (s.Shard < 1 || s.Shard > s.Shards):
		return fmt.Errorf("--shard is %d/%d; count from 1/N to N/N", s.Shard, s.Shards)
	case s.Chaos && len(s.Routes) > 0:
		return errors.New("--chaos plays only bots; leave out --route or --chaos")
	case s.allUnits() == 0:
		return errors.New("there is nothing to play; give --seeds above 0, or a --route")
	}
	return nil
}

// Piece is the units from From up to, but without, To.
type Piece struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// Units counts this shard's units: the parts of the sweep, then the routes, then the seeds.
func (s *Spec) Units() int { return s.inShard(s.allUnits()) }

// SeedsFrom is the first unit that is a seed.
func (s *Spec) SeedsFrom() int { return s.inShard(s.sweepUnits() + len(s.Routes)) }

func (s *Spec) allUnits() int { return s.sweepUnits() + len(s.Routes) + s.Seeds }

func (s *Spec) sweepUnits() int {
	if s.Sweep && !s.Chaos {
		return sweepParts
	}
	return 0
}

// inShard counts how many of the first units are this shard's.
func (s *Spec) inShard(units int) int {
	if s.Shards == 0 {
		return units
	}
	if units < s.Shard {
		return 0
	}
	return (units-s.Shard)/s.Shards + 1
}

// unit names the first trial of a unit. Only a part of the sweep has more.
func (s *Spec) unit(i int) finding.TrialID {
	if s.Shards > 0 {
		i = i*s.Shards + s.Shard - 1
	}
	if i < s.sweepUnits() {
		return finding.TrialID{Source: finding.FromSweep, Index: i}
	}
	i -= s.sweepUnits()
	if i < len(s.Routes) {
		return finding.TrialID{Source: finding.FromRoute, Index: i}
	}
	return finding.TrialID{Source: finding.FromBot, Index: i - len(s.Routes)}
}

func (s *Spec) pawns() int {
	if s.Pawns == 0 && s.Chaos {
		return chaosPawns
	}
	return max(s.Pawns, 1)
}
