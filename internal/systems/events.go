package systems

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
)

// eventLog keeps two lists, so that commands given while one is being read land in the next.
type eventLog struct {
	pending, delivered []components.Event
}

// A list that a burst grew past this many events is not kept for reuse.
const maxRecycledEvents = 1 << 14

func (l *eventLog) emit(event components.Event) { l.pending = append(l.pending, event) }

// Deliver returns the events since it was last called. They last until it is called again.
func (s *Sim) Deliver() []components.Event {
	l := &s.events
	spent := l.delivered
	if cap(spent) > maxRecycledEvents {
		spent = nil
	}
	clear(spent)
	l.delivered, l.pending = l.pending, spent[:0]
	return l.delivered
}

// Pending returns the events that the next Deliver will begin with.
func (s *Sim) Pending() []components.Event { return s.events.pending }

// Resync returns events that build the present from nothing.
func (s *Sim) Resync() []components.Event {
	present := s.restatement()
	if len(s.events.pending) > 0 {
		// The present already includes these, so a late client would apply them twice.
		// Restating in their place is right for early and late clients alike.
		var notices []components.Event
		for _, event := range s.events.pending {
			if event.Kind == components.RegionReset || event.Kind == components.ActorDestroyed {
				notices = append(notices, event)
			}
		}
		s.events.pending = slices.Concat(notices, present)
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
