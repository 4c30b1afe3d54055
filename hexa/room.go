package hexa

import (
	"cmp"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// RoomType tells rooms, corridors and their walls apart.
type RoomType string

// The room types.
const (
	TypeRoom     RoomType = "room"
	TypeCorridor RoomType = "corridor"
	TypeWall     RoomType = "wall"
)

// Room is a rectangle of a floor plan. That of a room or corridor is its floor,
// and its wall stands round it, wherever there is no other floor: so floors that
// touch or overlap open into each other. That of a wall is solid, even on a floor.
type Room struct {
	Type          RoomType   `json:"type"`
	Tags          []string   `json:"tags"`
	Rect          [4]float64 `json:"rect"` // X0, Y0, X1, Y1.
	WallThickness float64    `json:"wall_thickness"`
}

// RoomFilter keeps a layer to parts of the floor plan: any of Types, with any
// of Tags. An empty list allows all. A wall has the tags of its room.
type RoomFilter struct {
	Types        []RoomType `json:"types"`
	Tags         []string   `json:"tags"`
	WallDistance *Range     `json:"wall_distance"`
}

func (t RoomType) validate(key string) error {
	if t != TypeRoom && t != TypeCorridor && t != TypeWall {
		return refuse(key, "is %q; use room, corridor or wall", t)
	}
	return nil
}

// Validate reports the first value that is out of bounds, as a *RuleError.
func (r *Room) Validate() error {
	floor := r.floor()
	if err := checkPoints("rect", floor.Min, floor.Max); err != nil {
		return err
	}
	if floor.Min.X >= floor.Max.X || floor.Min.Y >= floor.Max.Y {
		return refuse("rect", "is %v; write [x0, y0, x1, y1] with x0 below x1 and y0 below y1", r.Rect)
	}
	return cmp.Or(r.Type.validate("type"), checkNumber("wall_thickness", r.WallThickness, 0, MaxCoordinate))
}

func (r *Room) floor() Rect {
	return Rect{geom.Vec2{X: r.Rect[0], Y: r.Rect[1]}, geom.Vec2{X: r.Rect[2], Y: r.Rect[3]}}
}

// outline is the room with its wall.
func (r *Room) outline() Rect {
	if r.Type == TypeWall {
		return r.floor()
	}
	return r.floor().Grow(r.WallThickness)
}

func (f *RoomFilter) validate() error {
	if f == nil {
		return nil
	}
	for _, t := range f.Types {
		if err := t.validate("room.types"); err != nil {
			return err
		}
	}
	return checkRange("room.wall_distance", f.WallDistance, 0, math.Inf(1))
}

func (f *RoomFilter) allowsType(t RoomType) bool {
	return len(f.Types) == 0 || slices.Contains(f.Types, t)
}

func (f *RoomFilter) allowsTags(tags []string) bool {
	return len(f.Tags) == 0 || slices.ContainsFunc(tags, func(tag string) bool { return slices.Contains(f.Tags, tag) })
}
