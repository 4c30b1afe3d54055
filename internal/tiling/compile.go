package tiling

import (
	"cmp"
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// rules is a layer in the form that the stages use.
type rules struct {
	*hexa.Layer
	spacing
	thinning
	avoid, near []link
	floors      *floors // Nil unless it needs the level.

	index    int32
	grid     Grid
	key      uint64
	band     hexa.Range // The biome, as [low, high).
	choices  []choice
	scale    spread
	jitter   spread // Metres.
	yawMask  uint64 // Zero unless the layer rotates.
	altitude hexa.Range
	steep    hexa.Range // The slope, as squared gradients.
	filters  []gameFilter
	align    float64 // The share of the way to the slope.
	sized    bool    // Whether any mesh has a scale of its own.
	// Whether any mesh is grounded away from its pivot, and any at its corners.
	offCenter, cornered bool
}

// choice picks a mesh for the 53-bit draws in [low, low+width).
type choice struct {
	low, width uint64
	mesh       uint16
	scale      spread
}

// holds returns 1 if the choice takes a tile with this key, and 0 if not.
func (c *choice) holds(key uint64) uint {
	if key>>11-c.low < c.width {
		return 1
	}
	return 0
}

// footing is how a mesh stands on the ground, before scale and yaw.
type footing struct {
	center  geom.Vec2
	points  []geom.Vec2 // The corners of its base, then the middles of its edges.
	lift    float64     // From its base up to its pivot.
	sink    float64
	height  float64
	maxDrop float64 // In metres, whatever the scale. Zero is the scaled height.
}

func newFooting(m *hexa.Mesh) footing {
	low, high := m.Bounds.Min, m.Bounds.Max
	f := footing{
		center:  low.XY().Add(high.XY()).Scale(0.5),
		lift:    -low.Z,
		sink:    float64(m.SinkPercent / 100 * (high.Z - low.Z)),
		height:  high.Z - low.Z,
		maxDrop: m.MaxDrop,
	}
	if m.AnyDrop {
		f.maxDrop = math.Inf(1)
	}
	if m.Ground == hexa.FourPoint || m.Ground == hexa.EightPoint {
		f.points = []geom.Vec2{low.XY(), {X: high.X, Y: low.Y}, high.XY(), {X: low.X, Y: high.Y}}
	}
	if m.Ground == hexa.EightPoint {
		x, y := f.center.X, f.center.Y
		f.points = append(f.points, geom.Vec2{X: x, Y: low.Y}, geom.Vec2{X: high.X, Y: y}, geom.Vec2{X: x, Y: high.Y}, geom.Vec2{X: low.X, Y: y})
	}
	return f
}

func newRules(f *hexa.Field, index int, footings []footing) rules {
	l := &f.Layers[index]
	r := rules{
		Layer:    l,
		spacing:  newSpacing(l, GridOf(l)),
		thinning: newThinning(f, l),
		index:    int32(index),
		grid:     GridOf(l),
		key:      layerKey(f.Seed, l.Name),
		band:     l.Biome,
		scale:    newSpread(l.Scale[0], l.Scale[1]),
		jitter:   newSpread(float64(l.Jitter[0]*l.TileSize), l.Reach()),
		altitude: hexa.Range{-math.MaxFloat64, math.MaxFloat64},
		steep:    hexa.Range{0, math.Inf(1)},
		filters:  gameFilters(f, l.Name),
	}
	if l.NeedsLevel() {
		r.floors = newFloors(f.Level, l)
	}
	r.avoid, r.near = newLinks(f, l)
	if r.band[1] == 1 {
		r.band[1] = math.Inf(1)
	}
	if l.Align != nil {
		r.align = *l.Align
	} else if l.AlignToSlope {
		r.align = 1
	}
	if l.Rotate {
		r.yawMask = math.MaxUint64
	}
	if l.Altitude != nil {
		r.altitude = hexa.Range{max(l.Altitude[0], r.altitude[0]), min(l.Altitude[1], r.altitude[1])}
	}
	if l.Slope != nil {
		// The slack keeps ground that is exactly at a bound inside it, despite rounding.
		const slack = 1e-6
		r.steep = hexa.Range{squaredGradient(l.Slope[0] - slack), squaredGradient(l.Slope[1] + slack)}
	}
	for _, c := range l.Meshes {
		mesh := f.MeshIndex(c.Mesh)
		low, high := uint64(math.Ceil(c.Range[0]*0x1p53)), uint64(math.Ceil(c.Range[1]*0x1p53))
		scale := cmp.Or(c.Scale, &hexa.Range{1, 1})
		r.choices = append(r.choices, choice{low, high - low, uint16(mesh), newSpread(scale[0], scale[1])})
		r.sized = r.sized || *scale != hexa.Range{1, 1}
		r.offCenter = r.offCenter || footings[mesh].center != geom.Vec2{}
		r.cornered = r.cornered || footings[mesh].points != nil
	}
	return r
}

// tiltsCorners reports whether grounding needs the slope.
func (r *rules) tiltsCorners() bool { return r.cornered && r.align > 0 }

func (r *rules) yawDegrees(f form) float64 {
	return float64(float64(f.halfYaw()&r.yawMask) * (720.0 / directions))
}

func squaredGradient(degrees float64) float64 {
	if degrees >= 90 {
		return math.Inf(1)
	}
	sin, cos := geom.SinCos(geom.Radians(max(degrees, 0)))
	return float64((sin / cos) * (sin / cos))
}
