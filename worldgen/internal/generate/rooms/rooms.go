// Package rooms makes a seeded floor plan: rooms joined by straight corridors.
package rooms

import (
	"fmt"
	"math"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/draw"
)

// MaxCount is the most rooms that one plan may have.
const MaxCount = 5000

// minPlot is the least side, in metres, of the plot that a room stands on.
const minPlot = 2

// plan is an area cut into equal plots, each holding one room that covers its middle.
type plan struct {
	origin, plot   [2]float64
	columns        int
	corridor, wall float64
}

// Generate returns count rooms inside an area (X0, Y0, X1, Y1), then the
// corridors that join them all. None overlaps another. A room is tagged "hall"
// if it is large and "chamber" if not; the first is also "start" and the last "end".
func Generate(seed int64, count int, area [4]float64) ([]hexa.Room, error) {
	if count == 0 {
		return nil, nil
	}
	p, err := newPlan(count, area)
	if err != nil {
		return nil, err
	}
	var rooms, corridors []hexa.Room
	for i := range count {
		draws := draw.Stream(draw.Key(uint64(seed), draw.Name("rooms"), uint64(i)))
		rooms = append(rooms, p.room(i, &draws))
		// Each room opens to the west or the south, which makes a tree.
		hasWest, hasSouth := i%p.columns > 0, i >= p.columns
		switch {
		case hasWest && (!hasSouth || draws.Below(2) == 0):
			corridors = append(corridors, p.join(&rooms[i-1], &rooms[i], p.middle(i), 0))
		case hasSouth:
			corridors = append(corridors, p.join(&rooms[i-p.columns], &rooms[i], p.middle(i), 1))
		}
	}
	rooms[0].Tags = append(rooms[0].Tags, "start")
	rooms[count-1].Tags = append(rooms[count-1].Tags, "end")
	return append(rooms, corridors...), nil
}

func newPlan(count int, area [4]float64) (*plan, error) {
	if count < 0 || count > MaxCount {
		return nil, fmt.Errorf("rooms.generate.count is %d; it must be from 0 to %d", count, MaxCount)
	}
	width, depth := area[2]-area[0], area[3]-area[1]
	if width >= minPlot && depth >= minPlot {
		columns := int(min(max(math.Round(math.Sqrt(float64(count)*width/depth)), 1), float64(count)))
		rows := (count + columns - 1) / columns
		plot := [2]float64{float64(width / float64(columns)), float64(depth / float64(rows))}
		if side := min(plot[0], plot[1]); side >= minPlot {
			corridor := min(side/4, 4)
			return &plan{[2]float64(area[:2]), plot, columns, corridor, corridor / 8}, nil
		}
	}
	return nil, fmt.Errorf("rooms.generate.area of %g × %g m cannot hold %d rooms of %d m or more; widen it or lower the count", width, depth, count, minPlot)
}

func (p *plan) middle(i int) (middle [2]float64) {
	for axis, index := range [2]int{i % p.columns, i / p.columns} {
		middle[axis] = p.origin[axis] + float64((float64(index)+0.5)*p.plot[axis])
	}
	return middle
}

func (p *plan) room(i int, draws *draw.Stream) hexa.Room {
	const leastReach, mostReach, hallCover = 0.18, 0.44, 0.4
	room := hexa.Room{Type: hexa.TypeRoom, Tags: []string{"chamber"}, WallThickness: p.wall}
	cover := 1.0
	for axis, middle := range p.middle(i) {
		back, forth := draws.Between(leastReach, mostReach), draws.Between(leastReach, mostReach)
		room.Rect[axis], room.Rect[axis+2] = middle-float64(back*p.plot[axis]), middle+float64(forth*p.plot[axis])
		cover *= back + forth
	}
	if cover > hallCover {
		room.Tags[0] = "hall"
	}
	return room
}

// join runs a corridor along an axis, through the middle of both rooms' plots.
func (p *plan) join(from, to *hexa.Room, middle [2]float64, axis int) hexa.Room {
	corridor := hexa.Room{Type: hexa.TypeCorridor, WallThickness: p.wall}
	across, half := 1-axis, float64(p.corridor/2)
	corridor.Rect[axis], corridor.Rect[axis+2] = from.Rect[axis+2], to.Rect[axis]
	corridor.Rect[across], corridor.Rect[across+2] = middle[across]-half, middle[across]+half
	return corridor
}
