package tiling

import (
	"math"
	"slices"
	"sync"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

func (p *Pipeline) filterRooms(layer *rules) int {
	rows, filter := &p.rows, layer.Room
	if filter == nil {
		return rows.n
	}
	area := p.area(layer)
	p.nearRooms, p.nearWalls = p.nearRooms[:0], p.nearWalls[:0]
	for i := range p.field.Rooms {
		if room := &p.field.Rooms[i]; outline(room).Touches(area) {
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
		if !allows(filter, p.nearRooms, p.nearWalls, rows.position(i)) {
			rows.refuse(i)
		}
	}
	return rows.compact()
}

func allows(f *hexa.RoomFilter, rooms []*hexa.Room, walls []hexa.Rect, at geom.Vec2) bool {
	part := partAt(rooms, at)
	if part == outside || !allowsType(f, part.roomType()) {
		return false
	}
	for _, room := range rooms {
		if partOf(room, at) == part && allowsTags(f, room.Tags) {
			return f.WallDistance == nil || within(*f.WallDistance, part.wallDistance(walls, at))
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

// lazyWalls lists, when first asked, the solid walls and the sides of floors that open onto no other floor.
func lazyWalls(rooms []hexa.Room) func() []hexa.Rect {
	return sync.OnceValue(func() []hexa.Rect {
		var walls, floors []hexa.Rect
		for i := range rooms {
			if rooms[i].Type == hexa.TypeWall {
				walls = append(walls, floorOf(&rooms[i]))
			} else {
				floors = append(floors, floorOf(&rooms[i]))
			}
		}
		// Swapping the axes turns the south and north sides into west and east ones.
		return append(transposed(westAndEastWalls(transposed(floors))), append(westAndEastWalls(floors), walls...)...)
	})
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
