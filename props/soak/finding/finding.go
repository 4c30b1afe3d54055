// Package finding is what a soak finds, as data and in words. It plays nothing.
//
// Trials note each [Place] at which something went wrong in a [Partial]. A [Sighting] is a place
// in words, a [Finding] is all the places with one cause, and a [Result] is all the findings.
package finding

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/props/soak/bot"
	"github.com/staffa-sim/staffa/worldgen"
)

// Cure is what a user can change to end a finding. It is never a faster disk.
type Cure struct {
	Set []string `json:"set"` // As KEY=VALUE.
	// Proved means that with these settings the proof holds for every cell.
	Proved bool `json:"proved"`
	// LoadsAll means that it then holds only because all collision stays loaded.
	LoadsAll bool `json:"loads_all,omitzero"`
	// Confirmed means that with them the finding's replay has no finding of its kind.
	Confirmed bool `json:"confirmed"`
	// Lighten names the cell's heaviest actors, where most of the wait is for bytes.
	Lighten []HeavyActor `json:"lighten,omitempty"`
}

// HeavyActor is an actor, and the bytes of its meshes and images in one cell.
type HeavyActor struct {
	Actor string `json:"actor"`
	Bytes int64  `json:"bytes"`
}

func sameCause(a, b Place) bool { return a.Kind == b.Kind && a.Cause == b.Cause }

// Group is all the places with one cause: their finding, and the place that leads it.
type Group struct {
	Finding
	Worst Place
}

// GroupByCause makes one finding of all the places with one cause, and puts the worst first. The NavMap may be nil.
func GroupByCause(world *worldgen.World, nav *bot.NavMap, places []Place) []Group {
	slices.SortStableFunc(places, func(a, b Place) int { return a.compareKey(&b) })
	var groups []Group
	for len(places) > 0 {
		n := 1
		for n < len(places) && sameCause(places[0], places[n]) {
			n++
		}
		groups = append(groups, newGroup(world, nav, slices.Clone(places[:n])))
		places = places[n:]
	}
	slices.SortStableFunc(groups, func(a, b Group) int {
		return cmp.Or(
			cmp.Compare(slices.Index(Kinds(), a.Kind), slices.Index(Kinds(), b.Kind)),
			cmp.Compare(b.Seconds, a.Seconds),
		)
	})
	return groups
}

// newGroup leads with the worst place that a pawn can get to, if there is one.
func newGroup(world *worldgen.World, nav *bot.NavMap, places []Place) Group {
	slices.SortStableFunc(places, func(a, b Place) int { return a.CompareHarm(&b) })
	var f Finding
	var count int64
	for i := range places {
		sighting := NewSighting(world, &places[i])
		if sighting.Kind.HasPlace() && sighting.Kind != Unproved && !sighting.Kind.IsGoal() && nav != nil {
			sighting.Reachable = reachable(nav, places[i].From)
		}
		f.Places = append(f.Places, sighting)
		count += sighting.Count
	}
	lead := max(slices.IndexFunc(f.Places, func(s Sighting) bool { return s.Reachable == Yes }), 0)
	f.Sighting = f.Places[lead]
	f.Trace = places[lead].Trace
	f.Count = count
	return Group{Finding: f, Worst: places[lead]}
}

// reachable has no answer for a point over the void, as the pawn may have come there from any floor.
func reachable(nav *bot.NavMap, from geom.Vec3) Answer {
	_, onFloor := nav.Under(from)
	switch {
	case nav.Reach.Holds(from), nav.Area() == 0:
		return Yes
	case onFloor:
		return No
	}
	return ""
}

// Finding is all that one cause did. Its own fields are the worst of its places, but Count is of them all.
type Finding struct {
	Sighting
	Places []Sighting `json:"places"` // Worst first.
	Cure   *Cure      `json:"cure"`
	// Replay is the path of its script, and ReplayTick the tick at which that shows it.
	Replay     string `json:"replay"`
	ReplayTick int64  `json:"replay_tick"`
	// ReplaySeconds takes the place of Seconds there, as a shorter run may meet other loads.
	ReplaySeconds float64  `json:"-"`
	Script        []string `json:"-"`
	Trace         string   `json:"trace,omitempty"`
}

// GuardOn is the cure where no other setting is.
const GuardOn = "streaming.hold_for_floor=true"
