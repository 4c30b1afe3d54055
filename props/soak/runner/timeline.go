package runner

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/trial"
)

const (
	// timelineSeconds is as much of a trial as a chart can show, and timelineSamples as finely.
	timelineSeconds = 180
	timelineSamples = 720
)

func lookOf(cell *components.CellStatus) finding.Look {
	switch {
	case cell.Visible:
		return finding.LookFull
	case cell.State == components.StateError:
		return finding.LookFailed
	case cell.State == components.StateLoadingFull:
		return finding.LookLoading
	case cell.Resident:
		return finding.LookPreloaded
	case cell.ProxyVisible:
		return finding.LookProxy
	}
	return finding.LookNothing
}

// sampler fills in a timeline while a run is played again.
type sampler struct {
	finding.Timeline
	every, last int64 // Ticks.
	next        finding.Sample
	open        map[int32]int // Each slice's latest span.
}

func newSampler(title string, ticks int64) *sampler {
	return &sampler{
		Timeline: finding.Timeline{Title: title},
		every:    max(1, (ticks+timelineSamples-1)/timelineSamples),
		last:     ticks,
		open:     map[int32]int{},
	}
}

func (c *sampler) step(k *staffa.Kernel) error {
	stats := k.Stats()
	s := &c.next
	s.Bytes = max(s.Bytes, stats.ResidentBytes)
	s.InFlight = max(s.InFlight, stats.InFlight)
	s.Queued = max(s.Queued, stats.Queued)
	if k.Tick()%c.every == 0 {
		player, _ := k.Pawn(components.Player)
		s.Time = float64(k.Tick()) / float64(k.World().TickRate)
		s.Height = player.Position.Z
		c.extendSpans(k, s.Time)
		c.Samples = append(c.Samples, *s)
		c.next = finding.Sample{}
	}
	if k.Tick() > c.last {
		return trial.ErrStop
	}
	return nil
}

func (c *sampler) extendSpans(k *staffa.Kernel, now float64) {
	before := 0.0
	if len(c.Samples) > 0 {
		before = c.Samples[len(c.Samples)-1].Time
	}
	looks := map[int32]finding.Look{}
	for cell := range k.ActiveCells() {
		looks[cell.ID.Z] = max(looks[cell.ID.Z], lookOf(&cell))
	}
	for _, z := range slices.Sorted(maps.Keys(looks)) {
		if i, ok := c.open[z]; ok && c.Spans[i].Look == looks[z] && c.Spans[i].To == before {
			c.Spans[i].To = now
		} else if looks[z] != finding.LookNothing {
			c.open[z] = len(c.Spans)
			c.Spans = append(c.Spans, finding.Span{Z: z, Look: looks[z], From: before, To: now})
		}
	}
}

// timelines charts the worst finding's replay, and the first route or seed. One that cannot be played is left out.
// After an interrupt only the replay is played, as it is short.
func (s *Soak) timelines(
	ctx context.Context, findings []finding.Finding, replays []*trial.Outcome,
) (charts []finding.Timeline) {
	limit := trial.TicksIn(s.world, timelineSeconds)
	keep := func(c *sampler, seen *finding.Partial, err error) {
		for _, place := range seen.Places {
			if place.Kind != finding.BrokenInvariant {
				sighting := finding.Sighting{
					Kind: place.Kind, Cause: place.Cause, Cell: place.Cell, Position: place.Position,
				}
				spot := sighting.Spot(s.world.Level)
				c.Marks = append(c.Marks, finding.Mark{
					Kind: place.Kind, Time: float64(place.Tick) / float64(s.world.TickRate), Height: spot.Z,
				})
			}
		}
		if err == nil && len(c.Samples) > 1 {
			charts = append(charts, c.Timeline)
		}
	}
	if len(replays) > 0 && replays[0] != nil {
		worst := replays[0]
		c := newSampler("The replay of finding 1", min(worst.Ticks, limit))
		c.OfFinding = true
		o, err := worst.Played.Play(context.WithoutCancel(ctx), trial.Options{
			World: s.world, Game: s.game, OnStep: c.step,
		})
		o.Places = slices.DeleteFunc(o.Places, func(p finding.Place) bool { return p.Kind != findings[0].Kind })
		keep(c, &o.Partial, err)
	}
	if id, title, seconds, ok := s.sampleTrial(); ok && ctx.Err() == nil {
		c := newSampler(title, min(trial.TicksIn(s.world, seconds), limit))
		seen, err := s.runTrial(ctx, id, trial.Options{OnStep: c.step})
		keep(c, &seen, err)
	}
	return charts
}

func (s *Soak) sampleTrial() (id finding.TrialID, title string, seconds float64, ok bool) {
	for i := range min(s.spec.SeedsFrom()+1, s.spec.Units()) {
		id = s.spec.unit(i)
		switch id.Source {
		case finding.FromRoute:
			r := &s.spec.Routes[id.Index]
			return id, "The route " + r.Name, r.Points[len(r.Points)-1].Time + 2*s.world.Config.Soak.Patience, true
		case finding.FromBot:
			return id, fmt.Sprintf("Seed %d: the start of one bot's run", s.seedOf(id)), s.spec.Seconds, true
		}
	}
	return id, "", 0, false
}
