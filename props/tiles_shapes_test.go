package props_test

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// The shapes of the tileReference.

func inBan(ban *hexa.Ban, at geom.Vec2) bool {
	if ban.Radius > 0 {
		return at.Sub(ban.Center).Length() <= ban.Radius
	}
	for i := 1; i < len(ban.Path); i++ {
		if distanceToLeg(ban.Path[i-1], ban.Path[i], at) <= ban.Width/2 {
			return true
		}
	}
	crossings := 0
	for i, a := range ban.Polygon {
		b := ban.Polygon[(i+1)%len(ban.Polygon)]
		if a.Y > b.Y {
			a, b = b, a
		}
		if a.Y <= at.Y && at.Y < b.Y && leftOf(a, b, at) > 0 {
			crossings++
		}
	}
	return crossings%2 == 1
}

// leftOf is twice the area of the triangle, and negative if at is to the right of the line.
func leftOf(from, to, at geom.Vec2) float64 {
	return to.Sub(from).WithZ(0).Cross(at.Sub(from).WithZ(0)).Z
}

func distanceToLeg(from, to, at geom.Vec2) float64 {
	if leg := to.Sub(from); at.Sub(from).Dot(leg) > 0 && at.Sub(to).Dot(leg) < 0 {
		return math.Abs(leftOf(from, to, at)) / leg.Length()
	}
	return min(at.Sub(from).Length(), at.Sub(to).Length())
}

func inRect(rect [4]float64, margin float64, at geom.Vec2) bool {
	return at.X >= rect[0]-margin && at.Y >= rect[1]-margin && at.X < rect[2]+margin && at.Y < rect[3]+margin
}

// roomAt returns what a point is in, and the tags of all that make it so.
func roomAt(rooms []hexa.Room, at geom.Vec2) (found hexa.RoomType, tags []string) {
	for _, kind := range []hexa.RoomType{hexa.TypeWall, hexa.TypeRoom, hexa.TypeCorridor} {
		for _, room := range rooms {
			if room.Type == kind && inRect(room.Rect, 0, at) {
				found, tags = kind, append(tags, room.Tags...)
			}
		}
		if found != "" {
			return found, tags
		}
	}
	for _, room := range rooms {
		if room.Type != hexa.TypeWall && inRect(room.Rect, room.WallThickness, at) {
			found, tags = hexa.TypeWall, append(tags, room.Tags...)
		}
	}
	return found, tags
}

func inRoom(rooms []hexa.Room, filter *hexa.RoomFilter, at geom.Vec2) bool {
	kind, tags := roomAt(rooms, at)
	tagged := slices.ContainsFunc(filter.Tags, func(tag string) bool { return slices.Contains(tags, tag) })
	return kind != "" && (len(filter.Types) == 0 || slices.Contains(filter.Types, kind)) && (len(filter.Tags) == 0 || tagged) &&
		(filter.WallDistance == nil || within(filter.WallDistance, distanceOffFloor(rooms, at), 0))
}

// distanceOffFloor cuts the plane along every side of every room, and finds the nearest piece that is no floor.
func distanceOffFloor(rooms []hexa.Room, at geom.Vec2) float64 {
	const beyond = 2 * hexa.MaxCoordinate
	xs, ys := []float64{-beyond, beyond}, []float64{-beyond, beyond}
	for _, room := range rooms {
		xs, ys = append(xs, room.Rect[0], room.Rect[2]), append(ys, room.Rect[1], room.Rect[3])
	}
	slices.Sort(xs)
	slices.Sort(ys)
	xs, ys = slices.Compact(xs), slices.Compact(ys)
	nearest := math.Inf(1)
	for i := range len(xs) - 1 {
		for j := range len(ys) - 1 {
			if kind, _ := roomAt(rooms, geom.Vec2{X: xs[i], Y: ys[j]}); kind == "" || kind == hexa.TypeWall {
				closest := geom.Vec2{X: min(max(at.X, xs[i]), xs[i+1]), Y: min(max(at.Y, ys[j]), ys[j+1])}
				nearest = min(nearest, closest.Sub(at).Length())
			}
		}
	}
	return nearest
}
