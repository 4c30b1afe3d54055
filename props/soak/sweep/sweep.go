// Package sweep chooses which of a walk graph's flights to play, in search of a real
// fall onto a cell for which the proof does not hold.
package sweep

import (
	"maps"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/band"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/internal/walk"
)

// Sweep is a level's distinct falls.
type Sweep struct {
	Falls []walk.Flight
	// Needless marks the falls that race no load, but for the first between each two cells.
	// They keep their places, as a fall's index seeds its disk.
	Needless  []bool
	BareLevel *BareLevel // Nil with no floors.
}

// heightStep is how near, in metres, two start heights must be to count as one.
const heightStep = 1

// course is all that streaming knows of a fall, but for its pace.
type course struct {
	height                int32
	start, landing, floor components.CellID
	jumps                 bool
}

// New takes the flights that land on an open cell's floor, and keeps two of each course: the quickest, which
// leaves its floor the least time, and the fastest, for which prediction asks the most.
// The graph may be that of the same level in other cells.
func New(world *components.World, graph *walk.Graph, open func(components.CellID) bool) *Sweep {
	if world.Floors == nil {
		return &Sweep{}
	}
	var ground floor.Ground
	ground.Reset(world, nil)
	body := mover.New(world.Body, &ground)
	grid := world.Level.Grid
	flights := graph.Flights
	type extremes struct{ quickest, fastest int }
	courses := map[course]extremes{}
	for i := range flights {
		f := &flights[i]
		if !f.Lands {
			continue
		}
		on, found := body.Support(&mover.State{Feet: f.To})
		if !found || ground.Owner(on).Cell == components.Persistent {
			continue
		}
		c := course{
			height: geom.FloorToInt(f.From.Z/heightStep + 0.01), start: grid.CellAt(f.From), landing: grid.CellAt(f.To),
			floor: world.Level.Cells[ground.Owner(on).Cell].ID, jumps: f.Jumps,
		}
		if !open(c.floor) {
			continue
		}
		best, known := courses[c]
		if !known || f.Ticks < flights[best.quickest].Ticks {
			best.quickest = i
		}
		if !known || f.Speed > flights[best.fastest].Speed {
			best.fastest = i
		}
		courses[c] = best
	}
	kept := map[int]course{}
	for c, best := range courses {
		kept[best.quickest] = c
		if flights[best.fastest].Speed > worthTrial*flights[best.quickest].Speed {
			kept[best.fastest] = c
		}
	}
	s := &Sweep{BareLevel: newBareLevel(world)}
	played := map[[2]components.CellID]bool{} // Where the sheltered falls start and land.
	for _, i := range slices.Sorted(maps.Keys(kept)) {
		cells := [2]components.CellID{kept[i].start, kept[i].landing}
		sheltered := isSheltered(world, &flights[i], kept[i].floor)
		s.Falls = append(s.Falls, flights[i])
		s.Needless = append(s.Needless, sheltered && played[cells])
		played[cells] = played[cells] || sheltered
	}
	return s
}

// isSheltered reports whether a fall can meet only what is solid before it starts: the hold after its teleport
// waits for the whole Full band, and the fall and its floor stay within that.
func isSheltered(world *components.World, f *walk.Flight, floorCell components.CellID) bool {
	settings, grid := &world.Streaming, world.Level.Grid
	if !settings.HoldOnTeleport || settings.MaxFullCells > 0 || settings.MaxResidentBytes > 0 {
		return false
	}
	full := band.ReachOf(settings.Full)
	isFull := func(id, from components.CellID) bool { return full.Holds(new(band.OffsetOf(id, from))) }
	room := geom.Box{Min: f.From, Max: f.From}.Extend(f.To).Grow(world.Body.Height + world.Body.JumpHeight)
	low, high := grid.CellAt(room.Min), grid.CellAt(room.Max)
	// The band moves with the pawn, so it must hold all of that from either corner.
	return isFull(low, high) && isFull(high, low) && isFull(floorCell, low) && isFull(floorCell, high)
}

// worthTrial is how many times as fast as the quickest fall of a course the fastest must be, to be played too.
const worthTrial = 1.1
