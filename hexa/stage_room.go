package hexa

import (
	"math"
	"sync"

	"github.com/staffa-sim/staffa/geom"
)

func (p *Pipeline) filterRooms(layer *rules) int {
	rows, filter := &p.rows, layer.Room
	if filter == nil {
		return rows.n
	}
	area := p.area(layer)
	p.nearRooms, p.nearWalls = p.nearRooms[:0], p.nearWalls[:0]
	for i := range p.field.Rooms {
		if room := &p.field.Rooms[i]; room.outline().Touches(area) {
			p.nearRooms = append(p.nearRooms, room)
		}
	}
	if filter.WallDistance != nil && len(p.nearRooms) > 0 {
		// A wall beyond the upper bound cannot bring a tile within it.
		reach := area.Grow(filter.WallDistance[1])
		for _, wall := range p.walls() {
			if wall.Touches(reach) {
				p.nearWalls = append(p.nearWalls, wall)
			}
		}
	}
	for i := range rows.n {
		if !filter.allows(p.nearRooms, p.nearWalls, rows.position(i)) {
			rows.refuse(i)
		}
	}
	return rows.compact()
}

func (f *RoomFilter) allows(rooms []*Room, walls []Rect, at geom.Vec2) bool {
	part := partAt(rooms, at)
	if part == outside || !f.allowsType(part.roomType()) {
		return false
	}
	for _, room := range rooms {
		if room.partAt(at) == part && f.allowsTags(room.Tags) {
			return f.WallDistance == nil || f.WallDistance.holds(part.wallDistance(walls, at))
		}
	}
	return false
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

func (p part) roomType() RoomType {
	return [...]RoomType{"", TypeWall, TypeCorridor, TypeRoom, TypeWall}[p]
}

func partAt(rooms []*Room, at geom.Vec2) part {
	found := outside
	for _, room := range rooms {
		found = max(found, room.partAt(at))
	}
	return found
}

func (r *Room) partAt(at geom.Vec2) part {
	switch {
	case !r.outline().Contains(at):
		return outside
	case r.Type == TypeWall:
		return solidWall
	case !r.floor().Contains(at):
		return outerWall
	case r.Type == TypeCorridor:
		return corridorFloor
	}
	return roomFloor
}

func (p part) wallDistance(walls []Rect, at geom.Vec2) float64 {
	if p.roomType() == TypeWall {
		return 0
	}
	nearest := math.Inf(1)
	for _, wall := range walls {
		nearest = min(nearest, wall.Distance(at))
	}
	return nearest
}

// lazyWalls lists, when first asked, the solid walls and the sides of floors that open onto no other floor.
func lazyWalls(rooms []Room) func() []Rect {
	return sync.OnceValue(func() []Rect {
		var walls, floors []Rect
		for i := range rooms {
			if rooms[i].Type == TypeWall {
				walls = append(walls, rooms[i].floor())
			} else {
				floors = append(floors, rooms[i].floor())
			}
		}
		// Swapping the axes turns the south and north sides into west and east ones.
		return append(transposed(westAndEastWalls(transposed(floors))), append(westAndEastWalls(floors), walls...)...)
	})
}

func westAndEastWalls(floors []Rect) (walls []Rect) {
	for _, floor := range floors {
		west := []Range{{floor.Min.Y, floor.Max.Y}}
		east := west
		for _, other := range floors {
			if !other.Touches(floor) {
				continue
			}
			span := Range{other.Min.Y, other.Max.Y}
			if other.Min.X < floor.Min.X {
				west = subtract(west, span)
			}
			if other.Max.X > floor.Max.X {
				east = subtract(east, span)
			}
		}
		walls = appendWalls(appendWalls(walls, floor.Min.X, west), floor.Max.X, east)
	}
	return walls
}

func appendWalls(walls []Rect, x float64, spans []Range) []Rect {
	for _, span := range spans {
		walls = append(walls, Rect{geom.Vec2{X: x, Y: span[0]}, geom.Vec2{X: x, Y: span[1]}})
	}
	return walls
}

func transposed(rects []Rect) []Rect {
	out := make([]Rect, len(rects))
	for i, r := range rects {
		out[i] = Rect{geom.Vec2{X: r.Min.Y, Y: r.Min.X}, geom.Vec2{X: r.Max.Y, Y: r.Max.X}}
	}
	return out
}
