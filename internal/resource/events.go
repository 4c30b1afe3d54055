package resource

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
)

// A list that a burst grew past this many events is not kept for reuse.
const maxRecycledEvents = 1 << 14

// Events is the event log. It keeps two lists, so that commands given while one is being read land in the next.
type Events struct {
	pending, delivered []components.Event
	readers            []*Reader
}

// Reader is the place of a game's system in the log. Such a system reads in the
// middle of a tick, so it gets the rest of that tick's events with the next.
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

// Emit adds an event.
func (l *Events) Emit(event components.Event) { l.pending = append(l.pending, event) }

// Pending reports whether any event waits to be delivered.
func (l *Events) Pending() bool { return len(l.pending) > 0 }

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
		r.joined = true
		l.readers = append(l.readers, r)
	}
	events := l.pending[r.seen:]
	r.seen = len(l.pending)
	if len(r.missed) > 0 {
		events = append(r.missed, events...)
		r.missed, r.spare = recycled(r.spare), events
	}
	return slices.Clip(events)
}

// Forget drops the events of a run that has ended, as their indices may not fit the next.
func (l *Events) Forget() {
	l.pending = nil
	for _, r := range l.readers {
		*r = Reader{joined: true}
	}
}

// Restate puts events that describe the present in the place of the pending ones, but keeps their news.
func (l *Events) Restate(present []components.Event) {
	kept := news(l.pending)
	for _, r := range l.readers {
		r.miss(news(l.pending[r.seen:]))
		r.seen = len(kept)
	}
	l.pending = slices.Concat(kept, present)
}

// news picks the events that tell of something that happened, which the present does not show.
func news(events []components.Event) (picked []components.Event) {
	for _, event := range events {
		if event.Kind.IsGames() || slices.Contains(newsKinds, event.Kind) {
			picked = append(picked, event)
		}
	}
	return picked
}

var newsKinds = []components.EventKind{
	components.PawnReleased, components.PawnArrived, components.PawnLanded, components.PawnFellOut,
	components.FellThrough, components.PassedThrough, components.LoadFailed,
	components.ActorDestroyed, components.RegionReset, components.ComponentUnsaved,
}
