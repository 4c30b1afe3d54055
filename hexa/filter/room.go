package filter

import (
	"math"
	"slices"
	"sync"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/internal/candidate"
)

// Room keeps a layer to the parts of the floor plan that its room rule allows.
type Room struct {
	Plan *FloorPlan

	// Those that are near the chunk.
	rooms []*hexa.Room
	walls []hexa.Rect
}

// FloorPlan is a field's rooms and their walls. Workers share it.
type FloorPlan struct {
	rooms []*hexa.Room
	walls func() []hexa.Rect // They are found when they are first needed.
}

// NewFloorPlan returns the plan of some rooms.
func NewFloorPlan(rooms []hexa.Room) *FloorPlan {
	plan := &FloorPlan{walls: sync.OnceValue(func() []hexa.Rect { return findWalls(rooms) })}
	for i := range rooms {
		plan.rooms = append(plan.rooms, &rooms[i])
	}
	return plan
}

// Apply runs the filter.
func (f *Room) Apply(t *candidate.Table) {
	rule, area := t.Layer.Room, t.Area()
	f.rooms, f.walls = f.rooms[:0], f.walls[:0]
	for _, room := range f.Plan.rooms {
		if outline(room).Touches(area) {
			f.rooms = append(f.rooms, room)
		}
	}
	if rule.WallDistance != nil && len(f.rooms) > 0 {
		// A wall beyond the upper bound cannot bring a tile within it.
		reach := area.Grow(rule.WallDistance[1])
		for _, wall := range f.Plan.walls() {
			if wall.Touches(reach) {
				f.walls = append(f.walls, wall)
			}
		}
	}
	for row := range t.Len {
		if !allows(rule, f.rooms, f.walls, t.Position(row)) {
			t.Refuse(row)
		}
	}
	t.Compact()
}

// Explain notes the room that a tile is in, if any, with its tags and the distance to a wall.
func (plan *FloorPlan) Explain(e *hexa.Explanation) {
	part := partAt(plan.rooms, *e.At)
	if part == outside {
		return
	}
	e.Room = part.roomType()
	e.WallDistance = new(part.wallDistance(plan.walls(), *e.At))
	for _, room := range plan.rooms {
		if partOf(room, *e.At) == part {
			e.Tags = append(e.Tags, room.Tags...)
		}
	}
	slices.Sort(e.Tags)
	e.Tags = slices.Compact(e.Tags)
}

func allows(f *hexa.RoomFilter, rooms []*hexa.Room, walls []hexa.Rect, at geom.Vec2) bool {
	part := partAt(rooms, at)
	if part == outside || !allowsType(f, part.roomType()) {
		return false
	}
	for _, room := range rooms {
		if partOf(room, at) == part && allowsTags(f, room.Tags) {
			return f.WallDistance == nil || f.WallDistance.Contains(part.wallDistance(walls, at))
		}
	}
	return false
}

func allowsType(f *hexa.RoomFilter, t hexa.RoomType) bool {
	return len(f.Types) == 0 || slices.Contains(f.Types, t)
}

func allowsTags(f *hexa.RoomFilter, tags []string) bool {
	return len(f.Tags) == 0 || slices.ContainsFunc(tags, func(tag string) bool { return slices.Contains(f.Tags, tag) })
}

func floorOf(r *hexa.Room) hexa.Rect {
	return hexa.Rect{Min: geom.Vec2{X: r.Rect[0], Y: r.Rect[1]}, Max: geom.Vec2{X: r.Rect[2], Y: r.Rect[3]}}
}

// outline is the room with its wall.
func outline(r *hexa.Room) hexa.Rect {
	if r.Type == hexa.TypeWall {
		return floorOf(r)
	}
	return floorOf(r).Grow(r.WallThickness)
}

// part is what a point is in a floor plan. Where rooms overlap, the later part wins.
type part uint8

const (
	outside part = iota
	outerWall
	corridorFloor
	roomFloor
	solidWall
)

func (p part) roomType() hexa.RoomType {
	return [...]hexa.RoomType{"", hexa.TypeWall, hexa.TypeCorridor, hexa.TypeRoom, hexa.TypeWall}[p]
}

func partAt(rooms []*hexa.Room, at geom.Vec2) part {
	found := outside
	for _, room := range rooms {
		found = max(found, partOf(room, at))
	}
	return found
}

func partOf(r *hexa.Room, at geom.Vec2) part {
	switch {
	case !outline(r).Contains(at):
		return outside
	case r.Type == hexa.TypeWall:
		return solidWall
	case !floorOf(r).Contains(at):
		return outerWall
	case r.Type == hexa.TypeCorridor:
		return corridorFloor
	}
	return roomFloor
}

func (p part) wallDistance(walls []hexa.Rect, at geom.Vec2) float64 {
	if p.roomType() == hexa.TypeWall {
		return 0
	}
	nearest := math.Inf(1)
	for _, wall := range walls {
		nearest = min(nearest, wall.Distance(at))
	}
	return nearest
}

// findWalls lists the solid walls, and the sides of floors that open onto no other floor.
func findWalls(rooms []hexa.Room) []hexa.Rect {
	var solid, open []hexa.Rect
	for i := range rooms {
		if rooms[i].Type == hexa.TypeWall {
			solid = append(solid, floorOf(&rooms[i]))
		} else {
			open = append(open, floorOf(&rooms[i]))
		}
	}
	// Swapping the axes turns the south and north sides into west and east ones.
	southAndNorth := transposed(westAndEastWalls(transposed(open)))
	return slices.Concat(southAndNorth, westAndEastWalls(open), solid)
}

func westAndEastWalls(floors []hexa.Rect) (walls []hexa.Rect) {
	for _, floor := range floors {
		west := []hexa.Range{{floor.Min.Y, floor.Max.Y}}
		east := west
		for _, other := range floors {
			if !other.Touches(floor) {
				continue
			}
			span := hexa.Range{other.Min.Y, other.Max.Y}
			if other.Min.X < floor.Min.X {
				west = span.CutFrom(west)
			}
			if other.Max.X > floor.Max.X {
				east = span.CutFrom(east)
			}
		}
		walls = appendWalls(walls, floor.Min.X, west)
		walls = appendWalls(walls, floor.Max.X, east)
	}
	return walls
}

func appendWalls(walls []hexa.Rect, x float64, spans []hexa.Range) []hexa.Rect {
	for _, span := range spans {
		walls = append(walls, hexa.Rect{Min: geom.Vec2{X: x, Y: span[0]}, Max: geom.Vec2{X: x, Y: span[1]}})
	}
	return walls
}

func transposed(rects []hexa.Rect) []hexa.Rect {
	out := make([]hexa.Rect, len(rects))
	for i, r := range rects {
		out[i] = hexa.Rect{Min: geom.Vec2{X: r.Min.Y, Y: r.Min.X}, Max: geom.Vec2{X: r.Max.Y, Y: r.Max.X}}
	}
	return out
}
