package hexa

import (
	"cmp"
	"math"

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
	low, high := geom.Vec2{X: r.Rect[0], Y: r.Rect[1]}, geom.Vec2{X: r.Rect[2], Y: r.Rect[3]}
	if err := checkPoints("rect", low, high); err != nil {
		return err
	}
	if low.X >= high.X || low.Y >= high.Y {
		return refuse("rect", "is %v; write [x0, y0, x1, y1] with x0 below x1 and y0 below y1", r.Rect)
	}
	return cmp.Or(r.Type.validate("type"), checkNumber("wall_thickness", r.WallThickness, 0, MaxCoordinate))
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
