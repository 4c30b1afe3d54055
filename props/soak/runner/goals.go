package runner

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/goal"
	"github.com/staffa-sim/staffa/props/soak/replay"
	"github.com/staffa-sim/staffa/props/soak/trial"
)

// journey plays for a goal, once.
func (s *Soak) journey(ctx context.Context, index int) (*goal.Journey, error) {
	return s.journeys[index].get(func() (*goal.Journey, error) {
		nav, err := s.NavMap(ctx, 0)
		if err != nil {
			return nil, err
		}
		options := trial.Options{World: s.world, Game: s.game, PosesUnread: !s.game.Runs(s.world)}
		return goal.Seek(ctx, nav, options, index)
	})
}

// goalsOf lists the goals that go with a piece. They are dealt out to the units of all shards in turn,
// so each is played once however a soak is cut up.
func (s *Soak) goalsOf(piece Piece) (goals []int) {
	if s.spec.Chaos {
		return nil
	}
	for index := range s.journeys {
		unit := index % s.spec.allUnits()
		before := s.spec.inShard(unit)
		if s.spec.inShard(unit+1) > before && piece.From <= before && before < piece.To {
			goals = append(goals, index)
		}
	}
	return goals
}

func (s *Soak) runGoal(ctx context.Context, index int) (finding.Partial, error) {
	j, err := s.journey(ctx, index)
	if err != nil {
		return finding.Partial{}, err
	}
	seen := j.Seen
	seen.Places = slices.Clone(seen.Places)
	if seen.Tightest != nil {
		seen.Tightest = new(*seen.Tightest)
	}
	seen.Goals = []finding.GoalPlay{j.GoalPlay}
	return credited(seen, finding.TrialID{Source: finding.FromGoal, Index: index}), nil
}

func (s *Soak) unreachedGoals(seen *finding.Partial) (places []finding.Place) {
	for i := range seen.Goals {
		if !seen.Goals[i].Reached {
			places = append(places, seen.Goals[i].Place(s.world))
		}
	}
	return places
}

// saveGoals writes the replay of each goal that has one.
func (s *Soak) saveGoals(plays []finding.GoalPlay, o *FinishOptions) (goals []finding.Goal, err error) {
	goals = []finding.Goal{}
	taken := map[string]bool{}
	for _, play := range plays {
		if len(play.Script) > 0 {
			play.Replay, err = filepath.Abs(filepath.Join(o.Dir, goalFile(&play, taken)))
			if err != nil {
				return goals, err
			}
			place := play.Place(s.world)
			h := replay.Header{
				Sets: o.Sets, Seed: s.world.Seed, Game: s.game.Runs(s.world), Finding: finding.NewSighting(s.world, &place),
			}
			if err := replay.Write(play.Replay, s.world, h, play.Script); err != nil {
				return goals, err
			}
		}
		goals = append(goals, play.Goal)
	}
	return goals, nil
}

var unfitForFile = regexp.MustCompile(`[^\pL\pN_]+`)

// goalFile is a name that any file system takes, and that no other goal has, in capitals or not.
func goalFile(play *finding.GoalPlay, taken map[string]bool) string {
	name := fmt.Sprintf("goal-%.48s", unfitForFile.ReplaceAllString(play.Name, "-"))
	if taken[strings.ToLower(name)] {
		name = fmt.Sprintf("%s.%d", name, play.Index+1)
	}
	taken[strings.ToLower(name)] = true
	return name + replay.Suffix
}

// showGoal gives an unreachable goal's finding that goal's replay.
func showGoal(g *finding.Group, plays []finding.GoalPlay, goals []finding.Goal) {
	for i := range goals {
		if goals[i].Name == g.Actor {
			g.Replay = goals[i].Replay
			g.ReplayTick = plays[i].Ticks
			g.Script = plays[i].Script
		}
	}
}
