package walk

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// A dive is a jump that is aimed at a region far below. Where every flight is traced, those that miss find such regions.
const (
	diveDepth = 80 // The most metres down.
	// diveArea is the square metres of the least region that is worth one.
	diveArea = 0.5
	// diveArcs is the most arcs to one region along which it looks for a clear way, in one round.
	diveArcs = 24
	// brinkScale is that of the squares of which each has one brink for each side of a region.
	brinkScale = 3
)

// brink is a border from which to dive.
type brink struct {
	*border
	feet geom.Vec3
}

// findBrinks lists them from the lowest up.
func (b *builder) findBrinks() (brinks []brink) {
	type spot struct {
		square square
		region int32
		side   uint8
	}
	taken := map[spot]bool{}
	for i := range b.borders {
		r := &b.borders[i]
		p := &b.Places[r.place]
		s := spot{p.square.within(brinkScale), p.Region, r.side}
		isHigh := !r.hasFloorBelow || r.depth > b.Height
		if r.floorEnds && isHigh && b.regions[p.Region].area >= mainArea && !taken[s] {
			taken[s] = true
			brinks = append(brinks, brink{r, p.Feet})
		}
	}
	slices.SortStableFunc(brinks, compareHeights)
	return brinks
}

func compareHeights(a, b brink) int { return cmp.Compare(a.feet.Z, b.feet.Z) }

// brinkGrid has brinks by columns as wide as the longest dive, each from the lowest up.
type brinkGrid struct {
	width   float64
	columns map[[2]int32][]brink
}

func (g *brinkGrid) columnAt(p geom.Vec3) [2]int32 {
	return [2]int32{geom.FloorToInt(p.X / g.width), geom.FloorToInt(p.Y / g.width)}
}

// middles returns the place of each region that is nearest to its centre, which a dive is least likely to miss.
func (g *Graph) middles() []*Place {
	boxes := slices.Repeat([]geom.Box{geom.EmptyBox()}, len(g.regions))
	for i := range g.Places {
		p := &g.Places[i]
		boxes[p.Region] = boxes[p.Region].Extend(p.Feet)
	}
	middles := make([]*Place, len(g.regions))
	for i := range g.Places {
		p := &g.Places[i]
		if best := middles[p.Region]; best == nil || compareNearness(p.Feet, best.Feet, boxes[p.Region].Center()) < 0 {
			middles[p.Region] = p
		}
	}
	return middles
}

// dive goes from the brinks that are in reach to the middles of the regions that are not. It returns the other brinks.
func (s *spread) dive(brinks []brink, middles []*Place) (left []brink) {
	grid := brinkGrid{float64(s.WalkSpeed * s.airtime(-diveDepth)), map[[2]int32][]brink{}}
	for _, r := range brinks {
		if s.reached[s.Places[r.place].Region] {
			column := grid.columnAt(r.feet)
			grid.columns[column] = append(grid.columns[column], r)
		} else {
			left = append(left, r)
		}
	}
	flights := gather(s.builder, len(s.regions), func(w *worker, i int, flights []placedFlight) []placedFlight {
		if s.reached[i] || s.regions[i].area < diveArea {
			return flights
		}
		return w.diveAt(flights, middles[i], &grid)
	})
	for i := range flights {
		s.take(&flights[i])
	}
	return left
}

// diveAt tries the shortest dives first, until one lands in a place's region. It appends those that land anywhere.
func (w *worker) diveAt(flights []placedFlight, target *Place, grid *brinkGrid) []placedFlight {
	tries := 0
	for _, r := range w.brinksOver(target.Feet, grid) {
		if !w.isArcClear(r.feet, target.Feet) {
			continue
		}
		t, flew := w.flyAt(&aim{border: r.border, target: target.Feet, jumps: w.JumpSpeed > 0})
		lands := flew && t.to >= 0
		if lands {
			flights = append(flights, t)
		}
		tries++
		if tries == aimTries || lands && w.Places[t.to].Region == target.Region {
			break
		}
	}
	return flights
}

// brinksOver lists the lowest brinks that face a point, and from which a running jump gets that far.
func (w *worker) brinksOver(to geom.Vec3, grid *brinkGrid) (over []brink) {
	lowest := brink{feet: geom.Vec3{Z: to.Z + float64(aimDepth*w.Height)}}
	middle := grid.columnAt(to)
	for n := range int32(9) {
		column := grid.columns[[2]int32{middle[0] + n%3 - 1, middle[1] + n/3 - 1}]
		first, _ := slices.BinarySearchFunc(column, lowest, compareHeights)
		enough := len(over) + diveArcs
		for _, r := range column[first:] {
			way := to.Sub(r.feet)
			if way.Z < -diveDepth || len(over) == enough {
				break
			}
			if r.faces(way.XY()) && way.XY().Length() <= w.WalkSpeed*w.airtime(way.Z) {
				over = append(over, r)
			}
		}
	}
	slices.SortStableFunc(over, compareHeights)
	return over[:min(len(over), diveArcs)]
}

// isArcClear casts along a jump between two floors, which is far quicker than to fly it.
func (w *worker) isArcClear(from, to geom.Vec3) bool {
	const chords = 5
	airtime := w.airtime(to.Z - from.Z)
	last := from.Add(geom.Vec3{Z: w.waist})
	for n := range chords {
		share := float64(n+1) / chords
		seconds := float64(share * airtime)
		next := from.Lerp(to, share)
		next.Z = from.Z + w.waist + float64(seconds*(w.JumpSpeed-float64(w.Gravity*seconds/2)))
		if _, wall := w.ground.Cast(nil, last, next); wall != nil {
			return false
		}
		last = next
	}
	return true
}
