package viewer

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// A page that falls further behind than this gets a restatement instead.
const (
	maxBacklogEvents = 4096
	maxBacklogBytes  = 8 << 20
)

// backlog is the kernel's events that one page has yet to get, in the page's terms.
type backlog struct {
	events []event
	blob   blob
	loose  map[string]bool // The actors that the page draws apart from their cells.
	// following is false until the first restatement, and after the backlog was dropped.
	following bool
}

// follow adds a step's events, and drops the backlog if they make it too long.
func (b *backlog) follow(s *worldView, k *staffa.Kernel, events []components.Event) {
	for i := 0; b.following && i < len(events); i++ {
		b.add(s, k, &events[i])
		// What follows Cleared is a restatement anyway, which is only worth making for a page that is ready.
		if events[i].Kind == components.Cleared || len(b.events) > maxBacklogEvents || len(b.blob) > maxBacklogBytes {
			b.drop()
		}
	}
}

func (b *backlog) drop() { *b = backlog{} }

// take empties the backlog. If it was dropped, it gives the present from nothing.
func (b *backlog) take(s *worldView, k *staffa.Kernel) ([]event, blob) {
	if !b.following {
		b.loose = map[string]bool{}
		b.following = true
		present := k.Resync()
		for i := range present {
			b.add(s, k, &present[i])
		}
	}
	events := b.events
	arrays := b.blob
	b.events = nil
	b.blob = nil
	return events, arrays
}

// add leaves out events about pawns, which every frame's status lists anyway.
func (b *backlog) add(s *worldView, k *staffa.Kernel, e *components.Event) {
	switch e.Kind {
	case components.Cleared:
		b.events = append(b.events, kind{e.Kind})
	case components.LoadRequested, components.LoadCancelled, components.Unloaded,
		components.CellShown, components.CellHidden, components.ProxyShown, components.ProxyHidden:
		if cell, authored := s.world.Level.FindCell(e.Cell); authored {
			b.events = append(b.events, cellEvent{kind{e.Kind}, cell, e.Proxy, e.Index})
		}
	case components.ActorAppeared, components.ActorChanged, components.ActorStreamedOut, components.ActorDestroyed:
		b.addActor(s, k, e)
	case components.BanAdded:
		bans := k.Bans()
		if i := slices.IndexFunc(bans, func(ban hexa.Ban) bool { return ban.Name == e.Name }); i >= 0 {
			b.events = append(b.events, banEvent{kind{e.Kind}, labelledBan{bans[i], s.labelOf(&bans[i])}})
		}
	case components.BanLifted:
		b.events = append(b.events, namedEvent{kind{e.Kind}, e.Name})
	case components.BatchCreated, components.BatchRemoved, components.BatchFaded,
		components.InstancesAdded, components.InstanceMoved, components.InstancesRemoved:
		b.events = append(b.events, batchEvent{
			kind{e.Kind}, e.Batch, e.Position, e.Index, e.From, e.Value, put(&b.blob, e.Instances),
			put(&b.blob, e.Variations),
		})
	}
}

// addActor goes by the entity as it now is, since a later event of the same step may have ended it.
func (b *backlog) addActor(s *worldView, k *staffa.Kernel, e *components.Event) {
	actor := liveActor(k, e.Entity)
	loose := actor != nil && s.isLoose(k, actor)
	if e.Actor != components.NoActor {
		b.addPresence(e.Actor, actor != nil && !loose)
	}
	switch {
	case loose:
		placed := looseEvent{
			namedEvent: namedEvent{kind{loosePlaced}, e.Name}, Content: s.content(&b.blob, s.looseParts(actor)),
		}
		if record, err := k.Actor(e.Name); err == nil && !record.Persistent {
			placed.Cell = &record.Cell
		}
		b.loose[e.Name] = true
		b.events = append(b.events, placed)
	case b.loose[e.Name]:
		delete(b.loose, e.Name)
		b.events = append(b.events, namedEvent{kind{looseRemoved}, e.Name})
	}
}

// addPresence makes one event of a run, so that a cell's actors cost four bytes each.
func (b *backlog) addPresence(actor int32, present bool) {
	k := kind{actorsAbsent}
	if present {
		k = kind{actorsPresent}
	}
	added := put(&b.blob, []int32{actor})
	if last := len(b.events) - 1; last >= 0 {
		if run, ok := b.events[last].(*actorsEvent); ok && run.kind == k {
			run.Actors[1] += added[1]
			return
		}
	}
	b.events = append(b.events, &actorsEvent{k, added})
}

func (s *worldView) labelOf(ban *hexa.Ban) geom.Vec3 {
	at := ban.Center
	if points := slices.Concat(ban.Polygon, ban.Path); len(points) > 0 {
		at = points[len(points)/2]
	}
	if height := heightAt(s.world.Field.Ground, at); !math.IsNaN(height) {
		return at.WithZ(height)
	}
	return at.WithZ(0)
}
