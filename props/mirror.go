package props

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
)

// mirror is the world as a client knows it: from the events alone.
type mirror struct {
	packages map[components.Package]packageState // Absent ones are left out.
	placed   []ecs.Entity                        // By index; zero unless live.
	spawned  map[string]ecs.Entity
	live     int
	batches  *batchMirror
}

type packageState string

const (
	absent   packageState = ""
	loading  packageState = "loading"
	resident packageState = "resident"
	shown    packageState = "shown"
)

func (m *mirror) clear(world *components.World) {
	*m = mirror{
		packages: map[components.Package]packageState{},
		placed:   make([]ecs.Entity, len(world.Level.Actors)),
		spawned:  map[string]ecs.Entity{},
		batches:  newBatchMirror(),
	}
}

func (m *mirror) apply(event *components.Event, world *components.World) *Violation {
	switch event.Kind {
	case components.Cleared:
		m.clear(world)
	case components.LoadRequested:
		return m.step(event, PackageOrder, absent, loading)
	case components.LoadFinished:
		return m.step(event, PackageOrder, loading, resident)
	case components.LoadFailed, components.LoadCancelled:
		return m.step(event, PackageOrder, loading, absent)
	case components.Unloaded:
		return m.step(event, PackageOrder, resident, absent)
	case components.CellShown, components.ProxyShown:
		return m.show(event)
	case components.CellHidden, components.ProxyHidden:
		return m.step(event, EventsMirror, shown, resident)
	case components.ActorAppeared, components.ActorChanged, components.ActorStreamedOut, components.ActorDestroyed:
		return m.applyToActor(event)
	default:
		if err := m.batches.apply(*event); err != nil {
			return broken(TileMap, "%v", err)
		}
	}
	return nil
}

func (m *mirror) step(event *components.Event, invariant string, from, to packageState) *Violation {
	p := components.Package{Cell: event.Cell, Proxy: event.Proxy}
	if m.packages[p] != from {
		return broken(invariant, "%s for cell %v (proxy: %v), whose package is %q", event.Kind, p.Cell, p.Proxy, m.packages[p])
	}
	m.packages[p] = to
	if to == absent {
		delete(m.packages, p)
	}
	return nil
}

func (m *mirror) show(event *components.Event) *Violation {
	if m.packages[components.Package{Cell: event.Cell, Proxy: !event.Proxy}] == shown {
		return broken(ExclusiveForms, "cell %v and its proxy both show", event.Cell)
	}
	if event.Proxy && m.packages[components.Package{Cell: event.Cell, Proxy: true}] == shown {
		return nil // Only its level changed.
	}
	return m.step(event, ShownIsResident, resident, shown)
}

func (m *mirror) entityOf(index int32, name string) ecs.Entity {
	if index == components.NoActor {
		return m.spawned[name]
	}
	return m.placed[index]
}

func (m *mirror) applyToActor(event *components.Event) *Violation {
	before, after := m.entityOf(event.Actor, event.Name), ecs.Entity{}
	switch {
	case event.Kind == components.ActorAppeared && !before.IsZero():
		return broken(SingleInstance, "actor %q appeared while it was already there", event.Name)
	case event.Kind == components.ActorAppeared:
		after = event.Entity
		m.live++
	case before != event.Entity:
		return broken(EventsMirror, "%s names an entity that actor %q does not have", event.Kind, event.Name)
	case event.Kind == components.ActorChanged || before.IsZero():
		return nil
	default:
		m.live--
	}
	switch {
	case event.Actor != components.NoActor:
		m.placed[event.Actor] = after
	case after.IsZero():
		delete(m.spawned, event.Name)
	default:
		m.spawned[event.Name] = after
	}
	return nil
}
