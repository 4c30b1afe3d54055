package systems

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
)

// eventLog keeps two lists, so that commands given while one is being read land in the next.
type eventLog struct {
	pending, delivered []components.Event
	readers            []reader
}

// reader is one of a game's systems. It reads in the middle of a tick, so it
// gets the rest of that tick's events with the next.
type reader struct {
	seen          int // Of the pending events.
	missed, spare []components.Event
}

// miss copies events, whose instances are only lent.
func (r *reader) miss(events []components.Event) {
	for _, event := range events {
		event.Instances = slices.Clone(event.Instances)
		r.missed = append(r.missed, event)
	}
}

// A list that a burst grew past this many events is not kept for reuse.
const maxRecycledEvents = 1 << 14

func (l *eventLog) emit(event components.Event) { l.pending = append(l.pending, event) }

// Deliver returns the events since it was last called. They last until it is called again.
func (s *Sim) Deliver() []components.Event {
	l := &s.events
	for i := range l.readers {
		r := &l.readers[i]
		r.miss(l.pending[r.seen:])
		r.seen = 0
	}
	l.delivered, l.pending = l.pending, recycled(l.delivered)
	return l.delivered
}

func recycled(spent []components.Event) []components.Event {
	if cap(spent) > maxRecycledEvents {
		return nil
	}
	clear(spent)
	return spent[:0]
}

// Unread returns the events since it was last called for a reader. Readers count from 0.
func (s *Sim) Unread(index int) []components.Event {
	l := &s.events
	if index == len(l.readers) {
		l.readers = append(l.readers, reader{})
	}
	r := &l.readers[index]
	events := l.pending[r.seen:]
	r.seen = len(l.pending)
	if len(r.missed) > 0 {
		events = append(r.missed, events...)
		r.missed, r.spare = recycled(r.spare), events
	}
	return slices.Clip(events)
}

// forget drops the events of a run that has ended, as their indices may not fit the next.
func (l *eventLog) forget() {
	l.pending = nil
	clear(l.readers)
}

// news picks the events that tell of something that happened, which the present does not show.
func news(events []components.Event) (picked []components.Event) {
	for _, event := range events {
		switch event.Kind {
		case components.PawnReleased, components.PawnArrived, components.PawnLanded, components.PawnFellOut, components.FellThrough,
			components.LoadFailed, components.ActorDestroyed, components.RegionReset:
			picked = append(picked, event)
		default:
		}
	}
	return picked
}

// restate puts the present in the place of the pending events, but keeps their news.
func (l *eventLog) restate(present []components.Event) {
	kept := news(l.pending)
	for i := range l.readers {
		r := &l.readers[i]
		r.miss(news(l.pending[r.seen:]))
		r.seen = len(kept)
	}
	l.pending = slices.Concat(kept, present)
}

// Resync returns events that build the present from nothing.
func (s *Sim) Resync() []components.Event {
	present := s.restatement()
	if len(s.events.pending) > 0 {
		// The present already includes these, so a late client would apply them twice.
		// Restating in their place is right for early and late clients alike.
		s.events.restate(present)
	}
	return present
}

func (s *Sim) restatement() []components.Event {
	log := eventLog{pending: []components.Event{{Kind: components.Cleared}}}
	for _, p := range s.pawns {
		body := s.body(p)
		log.emit(pawnEvent(components.PawnAdded, p, body))
		if body.Held {
			log.emit(pawnEvent(components.PawnHeld, p, body))
		}
	}
	for _, c := range s.cells.ordered {
		for _, p := range c.packages() {
			if p.held() {
				log.emit(p.event(components.LoadRequested))
			}
			if p.State == resident {
				log.emit(p.event(components.LoadFinished))
			}
		}
		if c.Shown != components.ShowNothing {
			log.emit(c.shownEvent())
		}
	}
	if short := s.stream.Shortfall; short > 0 {
		log.emit(components.Event{Kind: components.BudgetShort, Index: int32(short)})
	}
	for i := range s.actors.all() {
		if s.actors.records[i].presence == loaded {
			log.emit(s.actorEvent(components.ActorAppeared, i))
		}
	}
	s.layers.Restate(func(event components.Event) {
		event.Instances = slices.Clone(event.Instances)
		log.emit(event)
	})
	return log.pending
}
