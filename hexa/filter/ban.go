package filter

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/internal/candidate"
)

// Ban refuses the tiles that are in a ban. In a layer with ghosts they go on, as ghosts.
type Ban struct {
	Bans  []BoundedBan
	edges []edge
}

// BoundedBan is a ban with its [BanBounds].
type BoundedBan struct {
	*hexa.Ban
	Bounds hexa.Rect
}

// BoundBans gives each ban its bounds.
func BoundBans(bans []hexa.Ban) []BoundedBan {
	bounded := make([]BoundedBan, len(bans))
	for i := range bans {
		bounded[i] = BoundedBan{&bans[i], BanBounds(&bans[i])}
	}
	return bounded
}

// Apply runs the filter.
func (f *Ban) Apply(t *candidate.Table) {
	area := t.Area()
	for _, ban := range f.Bans {
		if !ban.Bounds.Touches(area) || !ban.AppliesTo(t.Layer.Name) {
			continue
		}
		f.edges = appendEdges(f.edges[:0], ban.Ban, area.Grow(ban.Margin))
		for row, spot := range t.Spots() {
			at := t.Position(row)
			if ban.Bounds.Contains(at) && inBan(ban.Ban, f.edges, at) {
				t.Ghosts.Add(spot)
			}
		}
	}
	if !t.Layer.Ghosts {
		t.Remove(&t.Ghosts)
	}
}

// BanReach returns how far from a ban the centre of a layer's tile can be, and still be changed by it.
func BanReach(l *hexa.Layer) float64 {
	if l.Falloff == nil {
		return l.Reach()
	}
	return l.Reach() + l.Falloff.Ban
}

// BanBounds returns a rectangle round a ban.
func BanBounds(b *hexa.Ban) hexa.Rect {
	// The millimetre covers rounding, and the upper edges that a Rect leaves out.
	margin := b.Margin + 1e-3
	switch {
	case len(b.Polygon) > 0:
		return hexa.RectAround(b.Polygon...).Grow(margin)
	case len(b.Path) > 0:
		return hexa.RectAround(b.Path...).Grow(float64(b.Width/2) + margin)
	}
	return hexa.RectAround(b.Center).Grow(b.Radius + margin)
}

// BanContains reports whether a point is banned. A circle and a path include their edge, a path
// has round ends, and a polygon follows the even-odd rule. The margin is part of the ban.
func BanContains(b *hexa.Ban, p geom.Vec2) bool {
	return inBan(b, appendEdges(nil, b, hexa.RectAround(p).Grow(b.Margin)), p)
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
			if hexa.RectAround(b.Path[i], to).Touches(area) {
				edges = append(edges, edge{b.Path[i], to})
			}
		}
	default:
		edges = append(edges, edge{b.Center, b.Center})
	}
	return edges
}

func inBan(b *hexa.Ban, edges []edge, p geom.Vec2) bool {
	if len(b.Polygon) > 0 {
		inside := encloses(edges, p)
		if inside || b.Margin == 0 {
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

// banRuler measures how far rows are from bans.
type banRuler struct{ edges []edge }

// shorten lowers the distance of each row that is within reach of a ban to its distance from that ban.
func (r *banRuler) shorten(distances []float64, t *candidate.Table, ban BoundedBan, reach float64) {
	area, bounds := t.Area(), ban.Bounds.Grow(reach)
	if !bounds.Touches(area) {
		return
	}
	r.edges = appendEdges(r.edges[:0], ban.Ban, area.Grow(ban.Margin+reach))
	for row := range distances {
		at := t.Position(row)
		if bounds.Contains(at) {
			distances[row] = min(distances[row], distanceOutside(ban.Ban, r.edges, at))
		}
	}
}

func distanceOutside(b *hexa.Ban, edges []edge, p geom.Vec2) float64 {
	if len(b.Polygon) > 0 && encloses(edges, p) {
		return 0
	}
	squared := math.Inf(1)
	for _, e := range edges {
		squared = min(squared, e.squaredDistance(p))
	}
	return max(math.Sqrt(squared)-thickness(b), 0)
}

// thickness is how far a ban reaches from its edges. A shape has at most one of a radius and a width.
func thickness(b *hexa.Ban) float64 { return b.Radius + float64(b.Width/2) + b.Margin }

func encloses(edges []edge, p geom.Vec2) (inside bool) {
	for _, e := range edges {
		inside = inside != e.crossesEastOf(p)
	}
	return inside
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
	length := leg.Dot(leg)
	if length > 0 {
		offset = offset.Sub(leg.Scale(min(max(offset.Dot(leg)/length, 0), 1)))
	}
	return offset.Dot(offset)
}
