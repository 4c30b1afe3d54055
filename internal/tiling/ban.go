package tiling

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// BanBounds returns a rectangle round the ban.
func BanBounds(b *hexa.Ban) hexa.Rect {
	// The millimetre covers rounding, and the upper edges that a Rect leaves out.
	margin := b.Margin + 1e-3
	switch {
	case len(b.Polygon) > 0:
		return rectRound(b.Polygon...).Grow(margin)
	case len(b.Path) > 0:
		return rectRound(b.Path...).Grow(float64(b.Width/2) + margin)
	}
	return rectRound(b.Center).Grow(b.Radius + margin)
}

// BanContains reports whether a point is banned. A circle and a path include
// their edge, a path has round ends, and a polygon follows the even-odd rule.
// The margin is part of the ban.
func BanContains(b *hexa.Ban, p geom.Vec2) bool {
	return containsBy(b, appendEdges(nil, b, rectRound(p).Grow(b.Margin)), p)
}

// edge is a side of a polygon or a leg of a path. A circle is a leg of no length.
type edge struct{ from, to geom.Vec2 }

// appendEdges lists the edges that can decide a point in an area.
func appendEdges(edges []edge, b *hexa.Ban, area hexa.Rect) []edge {
	switch {
	case len(b.Polygon) > 0:
		from := b.Polygon[len(b.Polygon)-1]
		for _, to := range b.Polygon {
			if min(from.Y, to.Y) <= area.Max.Y && max(from.Y, to.Y) >= area.Min.Y {
				edges = append(edges, edge{from, to})
			}
			from = to
		}
	case len(b.Path) > 0:
		area = area.Grow(b.Width)
		for i, to := range b.Path[1:] {
			if rectRound(b.Path[i], to).Touches(area) {
				edges = append(edges, edge{b.Path[i], to})
			}
		}
	default:
		edges = append(edges, edge{b.Center, b.Center})
	}
	return edges
}

func containsBy(b *hexa.Ban, edges []edge, p geom.Vec2) bool {
	if len(b.Polygon) > 0 {
		if inside := encloses(edges, p); inside || b.Margin == 0 {
			return inside
		}
	}
	reach := thickness(b)
	for _, e := range edges {
		if e.squaredDistance(p) <= reach*reach {
			return true
		}
	}
	return false
}

// thickness is how far a ban reaches from its edges. A shape has at most one of a radius and a width.
func thickness(b *hexa.Ban) float64 { return b.Radius + float64(b.Width/2) + b.Margin }

func encloses(edges []edge, p geom.Vec2) (inside bool) {
	for _, e := range edges {
		inside = inside != e.crossesEastOf(p)
	}
	return inside
}

// distanceBy returns how far a point is outside a ban.
func distanceBy(b *hexa.Ban, edges []edge, p geom.Vec2) float64 {
	if len(b.Polygon) > 0 && encloses(edges, p) {
		return 0
	}
	squared := math.Inf(1)
	for _, e := range edges {
		squared = min(squared, e.squaredDistance(p))
	}
	return max(math.Sqrt(squared)-thickness(b), 0)
}

func (e edge) crossesEastOf(p geom.Vec2) bool {
	if (e.from.Y > p.Y) == (e.to.Y > p.Y) {
		return false
	}
	along := (p.Y - e.from.Y) / (e.to.Y - e.from.Y)
	return p.X < e.from.X+float64(along*(e.to.X-e.from.X))
}

func (e edge) squaredDistance(p geom.Vec2) float64 {
	leg, offset := e.to.Sub(e.from), p.Sub(e.from)
	if length := leg.Dot(leg); length > 0 {
		offset = offset.Sub(leg.Scale(min(max(offset.Dot(leg)/length, 0), 1)))
	}
	return offset.Dot(offset)
}

func rectRound(points ...geom.Vec2) hexa.Rect {
	r := hexa.Rect{Min: points[0], Max: points[0]}
	for _, p := range points[1:] {
		r.Min = geom.Vec2{X: min(r.Min.X, p.X), Y: min(r.Min.Y, p.Y)}
		r.Max = geom.Vec2{X: max(r.Max.X, p.X), Y: max(r.Max.Y, p.Y)}
	}
	return r
}
