package clip

import (
	"iter"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// Speeds are top speeds in metres a second: sideways, upward and downward.
type Speeds struct {
	Around float64 `json:"around"`
	Up     float64 `json:"up"`
	Down   float64 `json:"down"`
}

// Max returns the greater of two speeds each way.
func (s Speeds) Max(other Speeds) Speeds {
	return Speeds{Around: max(s.Around, other.Around), Up: max(s.Up, other.Up), Down: max(s.Down, other.Down)}
}

// Bounder bounds the travel of nodes, and keeps what it learns of each curve. The zero value is ready to use.
type Bounder struct{ hulls map[*Curve]*hull }

// Travel bounds where a box in a node's space can be in the world, and how fast its points can move.
// The scene is placed in the world by frame.
//
// It holds whichever clips play and whenever each began, as every channel is taken to run by its own clock.
// A jump has no speed.
func (b *Bounder) Travel(node *Node, box geom.Box, frame geom.Affine) (geom.Box, Speeds) {
	m := motion{positions: slices.Values(corners(box))}
	for n := node; n != nil; n = n.Parent {
		for p := Scale; p <= Translation; p++ {
			if hulls := b.hullsOf(n, p); hulls != nil {
				m.animate(p, hulls)
			} else {
				m.applyFixed(p.transform(n.Rest[p]))
			}
		}
		m.applyFixed(n.Frame)
	}
	m.applyFixed(frame)
	return m.travel()
}

// hullsOf returns those of a property's curves and of its value at rest, or nil if no clip sets it.
func (b *Bounder) hullsOf(n *Node, p Property) (hulls []*hull) {
	if b.hulls == nil {
		b.hulls = map[*Curve]*hull{}
	}
	for _, channel := range n.Channels {
		if channel.Property != p {
			continue
		}
		if b.hulls[channel.Curve] == nil {
			b.hulls[channel.Curve] = hullOf(channel.Curve)
		}
		hulls = append(hulls, b.hulls[channel.Curve])
	}
	if hulls == nil {
		return nil
	}
	return append(hulls, &hull{poses: []geom.Affine{p.transform(n.Rest[p])}})
}

// pointSet stands for the convex hull of its points. They are many, so they are made as they are needed.
type pointSet = iter.Seq[geom.Vec3]

// motion is what a box does in the space of one of its ancestors.
// Each point of it is in positions, and its velocity is a sum of one vector from each of velocities.
type motion struct {
	positions  pointSet
	velocities []pointSet
}

// applyFixed applies a transform that never changes.
func (m *motion) applyFixed(by geom.Affine) {
	if by == geom.Translation(geom.Vec3{}) {
		return
	}
	m.positions = mapped(m.positions, by.Point)
	for i, velocity := range m.velocities {
		m.velocities[i] = mapped(velocity, by.Direction)
	}
}

// animate applies a property that changes. By the product rule, it carries the velocity so far and adds its own.
func (m *motion) animate(p Property, hulls []*hull) {
	poses := func(h *hull) []geom.Affine { return h.poses }
	rates := func(h *hull) []geom.Affine { return h.rates }
	if p != Translation && len(m.velocities) > 0 {
		var sum geom.Box
		for _, velocity := range m.velocities {
			box := boxOf(velocity).Extend(geom.Vec3{})
			sum = geom.Box{Min: sum.Min.Add(box.Min), Max: sum.Max.Add(box.Max)}
		}
		m.velocities = []pointSet{transformed(corners(sum), hulls, poses)}
	}
	positions := atMostEight(m.positions)
	m.positions = transformed(positions, hulls, poses)
	m.velocities = append(m.velocities, transformed(positions, hulls, rates))
}

// Rounding is far below roundingMetres. No speed is given as more than maxSpeed, so that each is a number.
const (
	roundingMetres = 1e-6
	maxSpeed       = 1e9
	// farthest is the reach of a travel that has no bound. No world is larger.
	farthest = 1e7
)

func (m *motion) travel() (geom.Box, Speeds) {
	var sum Speeds
	for _, velocity := range m.velocities {
		var top Speeds
		for v := range velocity {
			top = top.Max(Speeds{Around: v.XY().Length(), Up: v.Z, Down: -v.Z})
		}
		sum = Speeds{Around: sum.Around + top.Around, Up: sum.Up + top.Up, Down: sum.Down + top.Down}
	}
	if !(sum.Around+sum.Up+sum.Down < maxSpeed) {
		sum = Speeds{Around: maxSpeed, Up: maxSpeed, Down: maxSpeed}
	}
	bounds := boxOf(m.positions).Grow(roundingMetres)
	if !bounds.Min.Finite() || !bounds.Max.Finite() {
		bounds = geom.Box{}.Grow(farthest)
	}
	return bounds, sum
}

func mapped(points pointSet, by func(geom.Vec3) geom.Vec3) pointSet {
	return func(yield func(geom.Vec3) bool) {
		points(func(p geom.Vec3) bool { return yield(by(p)) })
	}
}

// transformed is every point under every transform that is picked from some hulls.
func transformed(points []geom.Vec3, hulls []*hull, pick func(*hull) []geom.Affine) pointSet {
	return func(yield func(geom.Vec3) bool) {
		for _, h := range hulls {
			for _, transform := range pick(h) {
				for _, p := range points {
					if !yield(transform.Point(p)) {
						return
					}
				}
			}
		}
	}
}

// atMostEight returns the points of a small set, and the corners of a box round a large one.
func atMostEight(points pointSet) (kept []geom.Vec3) {
	const most = 8
	for p := range points {
		if len(kept) == most {
			return corners(boxOf(points))
		}
		kept = append(kept, p)
	}
	return kept
}

func boxOf(points pointSet) geom.Box {
	box := geom.EmptyBox()
	for p := range points {
		if !box.Contains(p) {
			box = box.Extend(p)
		}
	}
	return box
}

func corners(box geom.Box) []geom.Vec3 {
	points := make([]geom.Vec3, 0, 8)
	for _, x := range [...]float64{box.Min.X, box.Max.X} {
		for _, y := range [...]float64{box.Min.Y, box.Max.Y} {
			points = append(points, geom.Vec3{X: x, Y: y, Z: box.Min.Z}, geom.Vec3{X: x, Y: y, Z: box.Max.Z})
		}
	}
	return points
}
