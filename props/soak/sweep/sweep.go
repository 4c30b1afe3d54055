// Package sweep chooses which of a walk graph's flights to play, in search of a real
// fall onto a cell for which the proof does not hold.
package sweep

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/internal/walk"
)

// Sweep is a level's distinct falls.
type Sweep struct {
	Falls     []walk.Flight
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
	var kept []int
	for _, best := range courses {
		kept = append(kept, best.quickest)
		if flights[best.fastest].Speed > worthTrial*flights[best.quickest].Speed {
			kept = append(kept, best.fastest)
		}
	}
	slices.Sort(kept)
	s := &Sweep{BareLevel: newBareLevel(world)}
	for _, i := range kept {
		s.Falls = append(s.Falls, flights[i])
	}
	return s
}

// worthTrial is how many times as fast as the quickest fall of a course the fastest must be, to be played too.
const worthTrial = 1.1
