package runner

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/walk"
)

// Partial is what some units of a soak saw. Its size depends on the level, never on the time played.
type Partial struct {
	Marks Marks `json:"marks,omitzero"` // Only chaos keeps them.
	// Hash is a sum over the trials, so their order does not matter.
	Hash      uint64   `json:"hash,string"`
	Ticks     int64    `json:"ticks"`
	Coverage  Coverage `json:"coverage"`
	PeakBytes int64    `json:"peak_bytes"`
	// Streamed counts the times that a cell of the level was hidden or unloaded.
	Streamed int64 `json:"streamed"`
	// Visited is the marks of the walk graph that pawns came near.
	Visited walk.Seen `json:"visited"`
	// Tightest is the landing with the least margin. Its Seconds are how late the floor was, so below 0 if it was in time.
	Tightest *Place  `json:"tightest"`
	Places   []Place `json:"places"` // Sorted by [Place.compareKey].
}

// Coverage counts what was played. Loads and unloads are of the level's cells and proxies.
type Coverage struct {
	Seeds         int64 `json:"seeds"`
	Routes        int64 `json:"routes"`
	SweepFalls    int64 `json:"sweep_falls"`
	Commands      int64 `json:"commands"`
	Refused       int64 `json:"refused_commands"`
	Walks         int64 `json:"walks"`
	Jumps         int64 `json:"jumps"`
	Falls         int64 `json:"falls"`
	VoidFalls     int64 `json:"void_falls"`
	Teleports     int64 `json:"teleports"`
	Crossings     int64 `json:"cell_crossings"`
	Loads         int64 `json:"loads"`
	Unloads       int64 `json:"unloads"`
	FailedLoads   int64 `json:"failed_loads"`
	ScatterPasses int64 `json:"scatter_passes"`
	Resets        int64 `json:"resets"`
	// FloorHolds counts the guard's holds, and LongestFloorHold is in seconds.
	FloorHolds       int64   `json:"floor_holds"`
	LongestFloorHold float64 `json:"longest_floor_hold"`
}

func (c Coverage) plus(d Coverage) Coverage {
	return Coverage{
		c.Seeds + d.Seeds, c.Routes + d.Routes, c.SweepFalls + d.SweepFalls, c.Commands + d.Commands, c.Refused + d.Refused,
		c.Walks + d.Walks, c.Jumps + d.Jumps, c.Falls + d.Falls, c.VoidFalls + d.VoidFalls, c.Teleports + d.Teleports, c.Crossings + d.Crossings,
		c.Loads + d.Loads, c.Unloads + d.Unloads, c.FailedLoads + d.FailedLoads, c.ScatterPasses + d.ScatterPasses, c.Resets + d.Resets,
		c.FloorHolds + d.FloorHolds, max(c.LongestFloorHold, d.LongestFloorHold),
	}
}

// Place is the worst time that one cause struck one cell, and how often it did.
type Place struct {
	Kind  Kind  `json:"kind"`
	Cause Cause `json:"cause"`
	// Actor is the collision that was late.
	Actor    string            `json:"actor"`
	Cell     components.CellID `json:"cell"`
	Position geom.Vec3         `json:"position"` // Of the pawn.
	// From is where the pawn last stood, before a fall; otherwise it is Position.
	From  geom.Vec3 `json:"from"`
	Pawn  string    `json:"pawn"`
	Trial Trial     `json:"trial"`
	Tick  int64     `json:"tick"`
	Count int64     `json:"count"`
	// Seconds is how late a floor was, or how long a fault lasted, as measured at the tick Until.
	// Unending means that it had not ended by then.
	Seconds  float64 `json:"seconds"`
	Until    int64   `json:"until"`
	Unending bool    `json:"unending"`
	// Speed is that of a move that was too fast.
	Speed float64 `json:"speed,omitempty"`
	// Detail is the key of a budget, the witness of an invariant, or the race that is unproved.
	Detail string `json:"detail,omitempty"`
	Trace  string `json:"trace,omitempty"` // Of a panic.
	// Own means that the invariant is a game's.
	Own bool `json:"own,omitempty"`
}

// culprit is the actor where it, and not its cell, is at fault.
func (p *Place) culprit() string {
	if p.Cause == CauseLargeActor {
		return p.Actor
	}
	return ""
}

func (p *Place) compareKey(q *Place) int {
	return cmp.Or(cmp.Compare(p.Kind, q.Kind), cmp.Compare(p.Cause, q.Cause), p.Cell.Compare(q.Cell), cmp.Compare(p.culprit(), q.culprit()))
}

// compareHarm puts the worse first. Its ties fall the same way however the trials were shared out.
func (p *Place) compareHarm(q *Place) int {
	if p.Kind == BrokenInvariant && p.Tick != q.Tick {
		return cmp.Compare(p.Tick, q.Tick) // The earliest shrinks best.
	}
	return cmp.Or(
		cmp.Compare(q.Seconds, p.Seconds), cmp.Compare(q.Speed, p.Speed),
		cmp.Compare(p.Trial.Source, q.Trial.Source), cmp.Compare(p.Trial.Index, q.Trial.Index), cmp.Compare(p.Tick, q.Tick),
	)
}

// note counts one more time that something happened.
func (p *Partial) note(place Place) {
	place.Count = 1
	p.add(place)
}

func (p *Partial) add(place Place) {
	i, found := slices.BinarySearchFunc(p.Places, &place, func(a Place, b *Place) int { return a.compareKey(b) })
	if !found {
		p.Places = slices.Insert(p.Places, i, place)
		return
	}
	known := &p.Places[i]
	count := known.Count + place.Count
	if place.compareHarm(known) < 0 {
		*known = place
	}
	known.Count = count
}

func (p *Partial) noteLanding(landing *Place) {
	if landing != nil && (p.Tightest == nil || landing.compareHarm(p.Tightest) < 0) {
		p.Tightest = landing
	}
}

// credit says which trial saw all this.
func (p *Partial) credit(trial Trial) {
	for i := range p.Places {
		p.Places[i].Trial = trial
	}
	if p.Tightest != nil {
		p.Tightest.Trial = trial
	}
	switch trial.Source {
	case FromBot:
		p.Coverage.Seeds++
	case FromRoute:
		p.Coverage.Routes++
	case FromSweep:
		p.Coverage.SweepFalls++
	}
}

// Margin is the least time, in seconds, for which a floor had been solid when a
// fall reached it. It is below 0 if one was late, and there is none if no fall tested one.
func (p *Partial) Margin() (float64, bool) {
	if p.Tightest == nil {
		return 0, false
	}
	return 0 - p.Tightest.Seconds, true
}

// Merge joins what different units saw, and changes neither. It is associative
// and commutative, and the zero Partial adds nothing.
func Merge(a, b Partial) Partial {
	a.Hash, a.Ticks, a.Streamed = a.Hash+b.Hash, a.Ticks+b.Ticks, a.Streamed+b.Streamed
	a.Coverage = a.Coverage.plus(b.Coverage)
	a.PeakBytes, a.Visited = max(a.PeakBytes, b.PeakBytes), a.Visited.Union(b.Visited)
	a.Marks |= b.Marks
	a.noteLanding(b.Tightest)
	if len(b.Places) > 0 {
		a.Places = slices.Clone(a.Places)
	}
	for _, place := range b.Places {
		a.add(place)
	}
	return a
}
