package runner

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
)

const (
	// timelineSeconds is as much of a trial as a chart can show, and timelineSamples as finely.
	timelineSeconds = 180
	timelineSamples = 720
)

// Timeline is the start of one run, thinned out for a chart.
type Timeline struct {
	Title   string
	Samples []Sample
	Spans   []Span
	// Marks are the times of the findings that it shows.
	Marks []Mark
}

// Sample is the player's height at a time, and the most that streaming held since the sample before.
type Sample struct {
	Time, Height     float64
	Bytes            int64
	InFlight, Queued int
}

// Span is a time through which a slice of the level looked one way.
type Span struct {
	Z        int32
	Look     Look
	From, To float64
}

// Mark is a finding on a timeline.
type Mark struct {
	Kind         Kind
	Time, Height float64
}

// Look is a cell's state as a chart shows it. A slice looks as the highest of its cells does.
type Look int

// The looks.
const (
	LookNothing Look = iota
	LookProxy
	LookPreloaded
	LookFull
	LookLoading
	LookFailed
)

func lookOf(cell *components.CellStatus) Look {
	switch {
	case cell.Visible:
		return LookFull
	case cell.State == components.StateError:
		return LookFailed
	case cell.State == components.StateLoadingFull:
		return LookLoading
	case cell.Resident:
		return LookPreloaded
	case cell.ProxyVisible:
		return LookProxy
	}
	return LookNothing
}

// charter draws up a timeline while a run is played again.
type charter struct {
	Timeline
	every, last int64 // Ticks.
	next        Sample
	open        map[int32]int // Each slice's latest span.
}

func newCharter(title string, ticks int64) *charter {
	return &charter{Timeline: Timeline{Title: title}, every: max(1, (ticks+timelineSamples-1)/timelineSamples), last: ticks, open: map[int32]int{}}
}

func (c *charter) step(k *staffa.Kernel) error {
	stats, s := k.Stats(), &c.next
	s.Bytes, s.InFlight, s.Queued = max(s.Bytes, stats.ResidentBytes), max(s.InFlight, stats.InFlight), max(s.Queued, stats.Queued)
	if k.Tick()%c.every == 0 {
		player, _ := k.Pawn(components.Player)
		s.Time, s.Height = float64(k.Tick())/float64(k.World().TickRate), player.Position.Z
		c.extendSpans(k, s.Time)
		c.Samples, c.next = append(c.Samples, *s), Sample{}
	}
	if k.Tick() > c.last {
		return errEnough
	}
	return nil
}

func (c *charter) extendSpans(k *staffa.Kernel, now float64) {
	before := 0.0
	if len(c.Samples) > 0 {
		before = c.Samples[len(c.Samples)-1].Time
	}
	looks := map[int32]Look{}
	for cell := range k.ActiveCells() {
		looks[cell.ID.Z] = max(looks[cell.ID.Z], lookOf(&cell))
	}
	for _, z := range slices.Sorted(maps.Keys(looks)) {
		if i, ok := c.open[z]; ok && c.Spans[i].Look == looks[z] && c.Spans[i].To == before {
			c.Spans[i].To = now
		} else if looks[z] != LookNothing {
			c.open[z], c.Spans = len(c.Spans), append(c.Spans, Span{z, looks[z], before, now})
		}
	}
}

// timelines charts the worst finding's replay, and the first route or seed. One that cannot be played is left out.
// After an interrupt only the replay is played, as it is short.
func (s *Soak) timelines(ctx context.Context, cases []inquiry) (charts []Timeline) {
	limit := ticksIn(s.world, timelineSeconds)
	keep := func(c *charter, seen *Partial, err error) {
		for _, place := range seen.Places {
			if place.Kind != BrokenInvariant {
				spot := (&Sighting{Kind: place.Kind, Cause: place.Cause, Cell: place.Cell, Position: place.Position}).Spot(s.world.Level)
				c.Marks = append(c.Marks, Mark{place.Kind, float64(place.Tick) / float64(s.world.TickRate), spot.Z})
			}
		}
		if err == nil && len(c.Samples) > 1 {
			charts = append(charts, c.Timeline)
		}
	}
	if len(cases) > 0 && cases[0].replay != nil {
		replay := cases[0].replay
		c := newCharter("The replay of finding 1", min(replay.Ticks, limit))
		o, err := replay.played.play(context.WithoutCancel(ctx), rig{world: s.world, game: s.game, onStep: c.step})
		o.Places = slices.DeleteFunc(o.Places, func(p Place) bool { return p.Kind != cases[0].Kind })
		keep(c, &o.Partial, err)
	}
	if trial, title, seconds, ok := s.sampleTrial(); ok && ctx.Err() == nil {
		c := newCharter(title, min(ticksIn(s.world, seconds), limit))
		seen, err := s.runTrial(ctx, trial, rig{onStep: c.step})
		keep(c, &seen, err)
	}
	return charts
}

func (s *Soak) sampleTrial() (trial Trial, title string, seconds float64, ok bool) {
	for i := range min(s.spec.SeedsFrom()+1, s.spec.Units()) {
		switch trial = s.spec.unit(i); trial.Source {
		case FromRoute:
			r := &s.spec.Routes[trial.Index]
			return trial, "The route " + r.Name, r.Points[len(r.Points)-1].Time + 2*s.world.Config.Soak.Patience, true
		case FromBot:
			return trial, fmt.Sprintf("Seed %d, from its start", s.seedOf(trial)), s.spec.Seconds, true
		}
	}
	return trial, "", 0, false
}
