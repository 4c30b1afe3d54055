// Package candidate holds the tiles that are on their way through the filters, as a [Table] of columns.
package candidate

import (
	"cmp"
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/internal/floors"
	"github.com/staffa-sim/staffa/hexa/internal/random"
)

// Layer is a layer's rules, in the form that filters use. It is read-only, so workers share it.
type Layer struct {
	*hexa.Layer
	Field   *hexa.Field
	Index   int32 // Into Field.Layers.
	Seed    uint64
	Level   *floors.Level // Nil unless the layer needs it.
	Compass *random.Compass
	// Smooth is the terrain, if its own gradients may stand in for measured ones. That is
	// when they are close, and the slope is only compared with its bounds.
	Smooth SmoothGround

	Choices  []Choice
	Footings []Footing // Parallel to Field.Meshes.

	ScaleSpread    random.Spread
	YawBits        uint64  // Those of a drawn yaw that count: all, or none if the layer does not rotate.
	TiltShare      float64 // Of the way to the slope.
	HasMeshScales  bool    // Some choice has a scale of its own.
	OffCenter      bool    // Some mesh is grounded away from its pivot.
	HasCorners     bool    // Some mesh is grounded at its corners.
	FarthestCenter float64 // The most metres from a mesh's pivot to its centre.

	jitter random.Spread // Metres.
}

// SlopeStep is the metres over which the slope is measured, to the east and to the north.
const SlopeStep = 0.125

// SmoothGround is terrain that gives its gradients with its heights, for less than it takes to measure them.
type SmoothGround interface {
	// HeightsAndGradients is Heights that also gives the derivatives to the east and to the north.
	HeightsAndGradients(xs, ys, heights, east, north []float64)
	// GradientError bounds how far a derivative is from the gradient that is measured
	// over a step, where neither coordinate is farther from zero than reach.
	GradientError(step, reach float64) float64
}

// Choice picks a mesh for the keys whose top 53 bits are in [Low, Low+Width).
type Choice struct {
	Low, Width uint64
	Mesh       uint16
	Scale      random.Spread
}

// Footing is how a mesh stands on the ground, before scale and yaw.
type Footing struct {
	Center  geom.Vec2
	Points  []geom.Vec2 // The corners of its base, then the middles of its edges.
	Lift    float64     // From its base up to its pivot.
	Sink    float64
	Height  float64
	MaxDrop float64 // In metres, whatever the scale. Zero is the scaled height.
}

// NewLayers prepares the layers of a valid field.
func NewLayers(field *hexa.Field) []Layer {
	footings := make([]Footing, len(field.Meshes))
	for i := range footings {
		footings[i] = newFooting(&field.Meshes[i])
	}
	layers := make([]Layer, len(field.Layers))
	for i := range layers {
		layers[i] = newLayer(field, i, footings)
	}
	return layers
}

func newLayer(field *hexa.Field, index int, footings []Footing) Layer {
	rules := &field.Layers[index]
	l := Layer{
		Layer:       rules,
		Field:       field,
		Index:       int32(index),
		Seed:        random.LayerSeed(field.Seed, rules.Name),
		Compass:     random.SharedCompass(),
		Footings:    footings,
		ScaleSpread: random.NewSpread(rules.Scale[0], rules.Scale[1]),
		jitter:      random.NewSpread(float64(rules.Jitter[0]*rules.TileSize), rules.Reach()),
	}
	if l.NeedsLevel() {
		l.Level = floors.New(field.Level, rules)
	}
	if l.Align != nil {
		l.TiltShare = *l.Align
	} else if l.AlignToSlope {
		l.TiltShare = 1
	}
	l.Smooth = l.smoothGround()
	if l.Rotate {
		l.YawBits = math.MaxUint64
	}
	for _, choice := range l.Meshes {
		l.addChoice(choice)
	}
	return l
}

func (l *Layer) smoothGround() SmoothGround {
	const largestError = 0.1 // Beyond it, too many tiles would have to be measured as well.
	ground, isSmooth := l.Field.Ground.(SmoothGround)
	needsExactSlope := l.TiltShare != 0 || l.Falloff != nil && l.Falloff.Slope > 0
	if !isSmooth || l.Slope == nil || l.OnFloors() || needsExactSlope {
		return nil
	}
	if ground.GradientError(SlopeStep, 0) > largestError {
		return nil
	}
	return ground
}

func (l *Layer) addChoice(choice hexa.MeshChoice) {
	mesh := l.Field.MeshIndex(choice.Mesh)
	low := uint64(math.Ceil(choice.Range[0] * 0x1p53))
	high := uint64(math.Ceil(choice.Range[1] * 0x1p53))
	scale := cmp.Or(choice.Scale, &hexa.Range{1, 1})
	l.Choices = append(l.Choices, Choice{low, high - low, uint16(mesh), random.NewSpread(scale[0], scale[1])})
	l.HasMeshScales = l.HasMeshScales || *scale != hexa.Range{1, 1}
	l.OffCenter = l.OffCenter || l.Footings[mesh].Center != geom.Vec2{}
	center := l.Footings[mesh].Center
	l.FarthestCenter = max(l.FarthestCenter, math.Sqrt(center.Dot(center))*scale[1]*l.Scale[1])
	l.HasCorners = l.HasCorners || l.Footings[mesh].Points != nil
}

func newFooting(m *hexa.Mesh) Footing {
	low, high := m.Bounds.Min, m.Bounds.Max
	f := Footing{
		Center:  low.XY().Add(high.XY()).Scale(0.5),
		Lift:    -low.Z,
		Sink:    float64(m.SinkPercent / 100 * (high.Z - low.Z)),
		Height:  high.Z - low.Z,
		MaxDrop: m.MaxDrop,
	}
	if m.AnyDrop {
		f.MaxDrop = math.Inf(1)
	}
	if m.Ground == hexa.FourPoint || m.Ground == hexa.EightPoint {
		f.Points = []geom.Vec2{low.XY(), {X: high.X, Y: low.Y}, high.XY(), {X: low.X, Y: high.Y}}
	}
	if m.Ground == hexa.EightPoint {
		x, y := f.Center.X, f.Center.Y
		middles := []geom.Vec2{{X: x, Y: low.Y}, {X: high.X, Y: y}, {X: x, Y: high.Y}, {X: low.X, Y: y}}
		f.Points = append(f.Points, middles...)
	}
	return f
}

// Area returns a rectangle round every position that the layer can have in a chunk.
func (l *Layer) Area(chunk hexa.Tile) hexa.Rect {
	return l.Grid().ChunkBounds(chunk).Grow(l.Reach() + l.TileSize)
}

// Heights fills out with the terrain's height at each point, or NaN where there is none.
func (l *Layer) Heights(xs, ys, out []float64) {
	if l.Field.Ground == nil {
		clear(out)
		return
	}
	l.Field.Ground.Heights(xs, ys, out)
}

// YawDegrees returns the yaw of a tile with some draws.
func (l *Layer) YawDegrees(d random.Draws) float64 {
	return float64(float64(d.HalfYaw()&l.YawBits) * (720.0 / random.Directions))
}

// StretchOf returns the factor on the height of a tile with some draws.
func (l *Layer) StretchOf(d random.Draws) float64 {
	if l.Stretch == nil {
		return 1
	}
	return random.NewSpread(l.Stretch[0], l.Stretch[1]).At(d.Share(random.ForStretch))
}
