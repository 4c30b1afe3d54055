// Package goal asks whether a game can still be finished. It has the body play the way to each of soak.goals,
// and where there is none it finds the gap, and plays the way to that.
package goal

import (
	"context"
	"slices"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/walk"
	"github.com/staffa-sim/staffa/props/soak/bot"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/trial"
)

// maxFruitless is the most plays in a row that may learn of failed steps, and yet reach nothing new.
const maxFruitless = 16

// Journey is the play that answers for a goal.
type Journey struct {
	finding.GoalPlay
	// Seen is what the checks saw on the way, and Played the commands.
	Seen   finding.Partial
	Played trial.Script
}

// quest is the search for one goal.
type quest struct {
	nav     *bot.NavMap
	options trial.Options
	search  *walk.Search // It keeps the steps that have failed, from one play to the next.
	start   int32
	started bool
}

// play is one run from the start.
type play struct {
	seen    finding.Partial
	script  trial.Script
	reached []int
	end     geom.Vec3
	ticks   int64
}

// Seek plays for one of the goals of the options' world, which must have passed [Check].
func Seek(ctx context.Context, nav *bot.NavMap, options trial.Options, index int) (*Journey, error) {
	goal := &options.World.Config.Soak.Goals[index]
	q := &quest{nav: nav, options: options, search: nav.NewGoalSearch()}
	targets := targetsOf(options.World, nav, goal)
	shown, missed, err := q.reachAll(ctx, targets)
	if err != nil {
		return nil, err
	}
	if nav.Partial && slices.ContainsFunc(missed, hasFloor) {
		// Only a graph with every flight can say that there is no way, or where the gap is.
		whole, err := nav.Completed(ctx, 0)
		if err != nil {
			return nil, err
		}
		return Seek(ctx, whole, options, index)
	}
	j := &Journey{GoalPlay: finding.GoalPlay{Index: index}}
	j.Name = goal.Name
	j.Reached = len(missed) == 0
	words := wording{options.World, goal.Name, targets, missed}
	withFloor := slices.DeleteFunc(slices.Clone(missed), func(t target) bool { return !hasFloor(t) })
	switch {
	case j.Reached:
		j.Message = words.reached(shown)
	case len(withFloor) == 0:
		j.Cause = finding.CauseNoFloor
		j.Message = words.noFloor(nav)
		j.Position = missed[0].at
		return j, nil
	case !q.started:
		j.Cause = finding.CauseNoFloor
		j.Message = words.noStart()
	default:
		var gap walk.Gap
		gap, shown, err = q.reachGap(ctx, withFloor)
		if err != nil {
			return nil, err
		}
		j.Cause = finding.CauseGap
		j.Gap = &finding.Gap{From: gap.From, To: gap.To}
		j.Message = words.gap(nav, &gap)
	}
	j.Position = shown.end
	j.Ticks = shown.ticks
	j.Seconds = float64(shown.ticks) / float64(options.World.TickRate)
	j.Seen = shown.seen
	j.Played = shown.script
	j.Script, err = shown.script.Lines()
	return j, err
}

// reachAll plays from the start until no target is left, or no play brings anything new.
// It returns the play that reached the most, and the targets that none did.
func (q *quest) reachAll(ctx context.Context, targets []target) (best *play, missed []target, err error) {
	missed = slices.Clone(targets)
	for fruitless := 0; len(missed) > 0 && fruitless < maxFruitless; fruitless++ {
		var stands []bot.Target
		for _, t := range missed {
			stands = append(stands, t.stands)
		}
		avoided := q.search.Avoided()
		p, err := q.play(ctx, stands)
		if err != nil {
			return nil, nil, err
		}
		if best == nil || len(p.reached) > len(best.reached) {
			best = p
		}
		slices.Sort(p.reached)
		for _, i := range slices.Backward(p.reached) {
			missed = slices.Delete(missed, i, i+1)
		}
		if len(p.reached) > 0 {
			fruitless = 0
		} else if q.search.Avoided() == avoided {
			break
		}
	}
	return best, missed, nil
}

// reachGap finds the first gap before any of some targets, and plays the way to it.
// If a step fails on that way, the gap may lie earlier.
func (q *quest) reachGap(ctx context.Context, targets []target) (gap walk.Gap, p *play, err error) {
	var nodes []int32
	for _, t := range targets {
		for _, stand := range t.stands {
			nodes = append(nodes, stand.Node)
		}
	}
	for range maxFruitless {
		gap = q.search.Gap(q.start, nodes)
		avoided := q.search.Avoided()
		p, err = q.play(ctx, []bot.Target{{gap.Stand}})
		if err != nil || len(p.reached) > 0 || q.search.Avoided() == avoided {
			break
		}
	}
	return gap, p, err
}

func (q *quest) play(ctx context.Context, targets []bot.Target) (*play, error) {
	p := &play{}
	seeker := bot.NewSeeker(q.nav, q.search, targets)
	entries := []trial.Entry{{}}
	options := q.options
	options.OnSend = func(k *staffa.Kernel, command components.Command) {
		entries = append(entries, trial.NewEntry(k, command))
	}
	options.OnStep = func(k *staffa.Kernel) error {
		last := &entries[len(entries)-1]
		last.Steps++
		last.Until = k.Tick()
		player, _ := k.Pawn(components.Player)
		p.end = player.Position
		p.ticks = k.Tick()
		return nil
	}
	var err error
	p.seen, err = options.Run(ctx, trial.Seek(seeker))
	p.script = trial.Script{Seed: options.World.Seed, Entries: entries}
	p.reached = seeker.Reached
	q.start, q.started = seeker.Start, seeker.Started
	return p, err
}
