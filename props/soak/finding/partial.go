package finding

import (
	"slices"

	"github.com/staffa-sim/staffa/internal/walk"
	"github.com/staffa-sim/staffa/worldgen"
)

// Partial is what some units of a soak saw. Its size depends on the level, never on the time played.
type Partial struct {
	RarePaths RarePaths `json:"marks,omitzero"` // Only chaos keeps them.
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
	// Goals are those that were played, in the order of soak.goals.
	Goals []GoalPlay `json:"goals,omitempty"`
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
	c.Seeds += d.Seeds
	c.Routes += d.Routes
	c.SweepFalls += d.SweepFalls
	c.Commands += d.Commands
	c.Refused += d.Refused
	c.Walks += d.Walks
	c.Jumps += d.Jumps
	c.Falls += d.Falls
	c.VoidFalls += d.VoidFalls
	c.Teleports += d.Teleports
	c.Crossings += d.Crossings
	c.Loads += d.Loads
	c.Unloads += d.Unloads
	c.FailedLoads += d.FailedLoads
	c.ScatterPasses += d.ScatterPasses
	c.Resets += d.Resets
	c.FloorHolds += d.FloorHolds
	c.LongestFloorHold = max(c.LongestFloorHold, d.LongestFloorHold)
	return c
}

// Note counts one more time that something happened.
func (p *Partial) Note(place Place) {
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
	if place.CompareHarm(known) < 0 {
		*known = place
	}
	known.Count = count
}

// NoteLanding keeps a landing if it has the least margin so far. It may be nil.
func (p *Partial) NoteLanding(landing *Place) {
	if landing != nil && (p.Tightest == nil || landing.CompareHarm(p.Tightest) < 0) {
		p.Tightest = landing
	}
}

// Credit says which trial saw all this.
func (p *Partial) Credit(id TrialID) {
	for i := range p.Places {
		p.Places[i].Trial = id
	}
	if p.Tightest != nil {
		p.Tightest.Trial = id
	}
	switch id.Source {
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
	a.Hash += b.Hash
	a.Ticks += b.Ticks
	a.Streamed += b.Streamed
	a.Coverage = a.Coverage.plus(b.Coverage)
	a.PeakBytes = max(a.PeakBytes, b.PeakBytes)
	a.Visited = a.Visited.Union(b.Visited)
	a.RarePaths |= b.RarePaths
	a.NoteLanding(b.Tightest)
	if len(b.Goals) > 0 {
		a.Goals = slices.Concat(a.Goals, b.Goals)
		slices.SortFunc(a.Goals, func(g, h GoalPlay) int { return g.Index - h.Index })
	}
	if len(b.Places) > 0 {
		a.Places = slices.Clone(a.Places)
	}
	for _, place := range b.Places {
		a.add(place)
	}
	return a
}

// Find finds a place's fault, with the same floor, among what a run saw.
func (p *Partial) Find(target *Place) (*Place, bool) {
	i := slices.IndexFunc(p.Places, func(place Place) bool {
		return place.compareKey(target) == 0 && place.Actor == target.Actor
	})
	if i < 0 {
		return nil, false
	}
	return &p.Places[i], true
}

// NothingStreamed returns that finding, if no cell was ever hidden or unloaded.
func (p *Partial) NothingStreamed(world *worldgen.World) []Place {
	broken := slices.ContainsFunc(p.Places, func(place Place) bool { return place.Kind == BrokenInvariant })
	switch {
	case p.Streamed > 0 || len(world.Level.Actors) == 0 || broken:
		return nil
	case len(world.Level.Cells) == 0:
		return []Place{WholeSoakPlace(world, NothingStreamed, CauseAllPersistent)}
	}
	return []Place{WholeSoakPlace(world, NothingStreamed, CauseWideBands)}
}

// WithNothingStreamed returns the places of one run, and that finding too if it applies.
func (p *Partial) WithNothingStreamed(world *worldgen.World) []Place {
	return slices.Concat(p.Places, p.NothingStreamed(world))
}
