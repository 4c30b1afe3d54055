package state

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
)

// Events is the resource for events. It keeps two lists, so that commands given while one is being read land in the next.
type Events struct {
	pending, delivered []components.Event
	readers            []*Reader
}

// Reader is one of a game's systems. It reads in the middle of a tick, so it
// gets the rest of that tick's events with the next.
type Reader struct {
	joined        bool
	seen          int // Of the pending events.
	missed, spare []components.Event
}

// miss copies events, whose instances are only lent.
func (r *Reader) miss(events []components.Event) {
	for _, event := range events {
		event.Instances = slices.Clone(event.Instances)
		r.missed = append(r.missed, event)
	}
}

// A list that a burst grew past this many events is not kept for reuse.
const maxRecycledEvents = 1 << 14

// Emit adds an event.
func (l *Events) Emit(event components.Event) { l.pending = append(l.pending, event) }

// isOwn tells a game's kinds from the kernel's.
func isOwn(kind components.EventKind) bool { return strings.Contains(string(kind), ".") }

func (l *Events) emitOwn(c components.EmitEvent) error {
	switch err := cmp.Or(checkText(string(c.Kind), c.Name), checkPosition(c.Position)); {
	case err != nil:
		return err
	case !isOwn(c.Kind):
		return fmt.Errorf("the event kind %q could be the kernel's; put a dot in it, as in \"game.%s\"", c.Kind, c.Kind)
	case math.IsNaN(c.Value) || math.IsInf(c.Value, 0):
		return fmt.Errorf("the event %s has the value %v, which a replay could not keep; give a finite one", c.Kind, c.Value)
	}
	l.Emit(components.Event{Kind: c.Kind, Name: c.Name, Position: c.Position, Value: c.Value})
	return nil
}

// Deliver returns the events since it was last called. They last until it is called again.
func (l *Events) Deliver() []components.Event {
	for _, r := range l.readers {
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

// Unread returns the events since it was last called for a reader.
func (l *Events) Unread(r *Reader) []components.Event {
	if !r.joined {
		r.joined, l.readers = true, append(l.readers, r)
	}
	events := l.pending[r.seen:]
	r.seen = len(l.pending)
	if len(r.missed) > 0 {
		events = append(r.missed, events...)
		r.missed, r.spare = recycled(r.spare), events
	}
	return slices.Clip(events)
}

// forget drops the events of a run that has ended, as their indices may not fit the next.
func (l *Events) forget() {
	l.pending = nil
	for _, r := range l.readers {
		*r = Reader{joined: true}
	}
}

// news picks the events that tell of something that happened, which the present does not show.
func news(events []components.Event) (picked []components.Event) {
	for _, event := range events {
		switch event.Kind {
		case components.PawnReleased, components.PawnArrived, components.PawnLanded, components.PawnFellOut, components.FellThrough,
			components.PassedThrough, components.LoadFailed, components.ActorDestroyed, components.RegionReset, components.ComponentUnsaved:
			picked = append(picked, event)
		default:
			if isOwn(event.Kind) {
				picked = append(picked, event)
			}
		}
	}
	return picked
}

// restate puts the present in the place of the pending events, but keeps their news.
func (l *Events) restate(present []components.Event) {
	kept := news(l.pending)
	for _, r := range l.readers {
		r.miss(news(l.pending[r.seen:]))
		r.seen = len(kept)
	}
	l.pending = slices.Concat(kept, present)
}

// Resync returns events that build the present from nothing.
func (s *State) Resync() []components.Event {
	present := s.restatement()
	if len(s.Events.pending) > 0 {
		// The present already includes these, so a late client would apply them twice.
		// Restating in their place is right for early and late clients alike.
		s.Events.restate(present)
	}
	return present
}

func (s *State) restatement() []components.Event {
	log := Events{pending: []components.Event{{Kind: components.Cleared}}}
	for p := range s.Pawns.All() {
		if log.Emit(p.Event(components.PawnAdded)); p.Held {
			log.Emit(p.holdEvent(components.PawnHeld))
		}
	}
	for p := range s.Cells.packs {
		if p.Held() {
			log.Emit(p.event(components.LoadRequested))
		}
		if p.State == Resident {
			log.Emit(p.event(components.LoadFinished))
		}
		if p.IsProxy && p.Cell.Shown != components.ShowNothing {
			log.Emit(p.Cell.shownEvent())
		}
	}
	if short := s.Stream.Shortfall; short > 0 {
		log.Emit(components.Event{Kind: components.BudgetShort, Index: int32(short)})
	}
	for i := range s.Records.all {
		if s.Records.records[i].presence == loaded {
			log.Emit(s.Records.event(components.ActorAppeared, i))
			if rest := s.Actors.rest(i); rest != nil && rest.Waiting {
				log.Emit(s.Guard.RestEvent(rest))
			}
		}
	}
	s.Hex.Restate(func(event components.Event) {
		event.Instances = slices.Clone(event.Instances)
		log.Emit(event)
	})
	return log.pending
}
