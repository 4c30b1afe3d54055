package hexa

import (
	"cmp"

	"github.com/staffa-sim/staffa/geom"
)

// Ban is an area that holds only ghosts: a circle, a polygon, or a path with a width.
type Ban struct {
	Name    string      `json:"name"`
	Center  geom.Vec2   `json:"center,omitzero"`
	Radius  float64     `json:"radius,omitzero"`
	Polygon []geom.Vec2 `json:"polygon,omitempty"`
	Path    []geom.Vec2 `json:"path,omitempty"`
	Width   float64     `json:"width,omitzero"`
}

// Validate reports a ban that is not exactly one sound shape, as a *RuleError.
func (b *Ban) Validate() error {
	circle, polygon, path := b.Radius != 0 || b.Center != geom.Vec2{}, len(b.Polygon) > 0, len(b.Path) > 0
	switch {
	case b.Name == "":
		return refuse("name", "is empty; give the ban a name")
	case polygon && (circle || path):
		return refuse("polygon", "comes with another shape; keep one of center and radius, polygon, or path and width")
	case path && circle:
		return refuse("path", "comes with a circle; keep one of center and radius, polygon, or path and width")
	case !path && b.Width != 0:
		return refuse("width", "is only for a path; add a path or remove it")
	case polygon:
		return checkOutline("polygon", b.Polygon, 3)
	case path:
		return cmp.Or(checkOutline("path", b.Path, 2), checkLength("width", b.Width))
	}
	return cmp.Or(checkPoints("center", b.Center), checkLength("radius", b.Radius))
}

func checkOutline(key string, points []geom.Vec2, least int) error {
	if len(points) < least || len(points) > MaxBanPoints {
		return refuse(key, "has %d points; give it from %d to %d", len(points), least, MaxBanPoints)
	}
	return checkPoints(key, points...)
}

// Bounds returns a rectangle round the ban.
func (b *Ban) Bounds() Rect {
	// The margin covers rounding, and the upper edges that a Rect leaves out.
	const margin = 1e-3
	switch {
	case len(b.Polygon) > 0:
		return rectRound(b.Polygon...).Grow(margin)
	case len(b.Path) > 0:
		return rectRound(b.Path...).Grow(float64(b.Width/2) + margin)
	}
	return rectRound(b.Center).Grow(b.Radius + margin)
}

// Contains reports whether a point is banned. A circle and a path include
// their edge, a path has round ends, and a polygon follows the even-odd rule.
func (b *Ban) Contains(p geom.Vec2) bool {
	return b.containsBy(b.appendEdges(nil, rectRound(p)), p)
}

// edge is a side of a polygon or a leg of a path. A circle is a leg of no length.
type edge struct{ from, to geom.Vec2 }

// appendEdges lists the edges that can decide a point in an area.
func (b *Ban) appendEdges(edges []edge, area Rect) []edge {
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

func (b *Ban) containsBy(edges []edge, p geom.Vec2) bool {
	if len(b.Polygon) > 0 {
		inside := false
		for _, e := range edges {
			inside = inside != e.crossesEastOf(p)
		}
		return inside
	}
	reach := b.Radius + float64(b.Width/2) // One of them is zero.
	for _, e := range edges {
		if e.squaredDistance(p) <= reach*reach {
			return true
		}
	}
	return false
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
