// Package floors finds the floors of a level that a layer may stand on, and what is over them.
//
// A floor is known by its height in centimetres. Floors are searched for in slabs of height, always
// from a slab's top, so that one cell of a tower costs little and has the bits that the whole has.
package floors

import (
	"maps"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

const (
	slabCentimetres = 3200
	// slabOffset keeps the ends of slabs off the round heights that levels are built at.
	slabOffset = 38
	// Gap is the metres under a surface in which there is no other floor. So two floors never have one height.
	Gap = 0.011
	// skin is how far above a floor a look up or down starts.
	skin = 0.002
	// TallestSolid is how far up a face that looks down seeks the top of what it is the underside of.
	TallestSolid = 128
)

// Centimetres returns the name of the floor at a height.
func Centimetres(z float64) int32 { return geom.FloorToInt(float64(z*100) + 0.5) }

// SlabOf returns the slab that holds a height.
func SlabOf(z float64) int32 {
	return geom.FloorToInt((float64(Centimetres(z)) - slabOffset) / slabCentimetres)
}

// SlabBottom is half a centimetre under a slab.
func SlabBottom(slab int32) float64 {
	return float64((float64(float64(slab)*slabCentimetres) + slabOffset - 1) / 100)
}

// Level is a level as one layer sees it.
type Level struct {
	*hexa.Level
	// Slabs lists those with something to stand on, rising.
	Slabs []int32
	// Footprints has, by cell, a rectangle round all that the layer may stand on there.
	Footprints map[int32]hexa.Rect
	// MiddleHeight is halfway up all that the layer may stand on.
	MiddleHeight float64

	bySlab map[int32][]footprint
	bears  []bool // By placement: whether the layer may stand on it.
	// solid accepts the placements that the layer knows of: those, and all that never move.
	solid  func(placement int) bool
	actors []*solidActor // By placement: the whole that it is a piece of.
	top    float64       // Of the highest actor.
}

// footprint is a rectangle round what one cell has for the layer to stand on in one slab.
type footprint struct {
	cell int32
	area hexa.Rect
}

// New indexes a level for a layer.
func New(level *hexa.Level, layer *hexa.Layer) *Level {
	l := &Level{
		Level:      level,
		Footprints: map[int32]hexa.Rect{},
		bySlab:     map[int32][]footprint{},
		bears:      make([]bool, len(level.Pieces)),
	}
	l.solid = func(i int) bool { return l.bears[i] || level.Pieces[i].Fixed }
	l.groupByActor()

	type slabOfCell struct{ slab, cell int32 }
	areas := map[slabOfCell]hexa.Rect{}
	all := geom.EmptyBox()
	for i := range level.Pieces {
		piece := &level.Pieces[i]
		l.bears[i] = layer.OnFloors() && !piece.Bounds.Empty() && layer.StandsOn(piece)
		if !l.bears[i] {
			continue
		}
		box := piece.Bounds.Grow(Gap)
		all = all.Union(box)
		growToHold(l.Footprints, piece.Cell, box)
		for slab := SlabOf(box.Min.Z); slab <= SlabOf(box.Max.Z); slab++ {
			growToHold(areas, slabOfCell{slab, piece.Cell}, box)
		}
	}
	for key, area := range areas {
		l.bySlab[key.slab] = append(l.bySlab[key.slab], footprint{key.cell, area})
	}
	l.Slabs = slices.Sorted(maps.Keys(l.bySlab))
	if len(l.Slabs) > 0 {
		l.MiddleHeight = float64((all.Min.Z + all.Max.Z) / 2)
	}
	return l
}

func growToHold[K comparable](areas map[K]hexa.Rect, key K, box geom.Box) {
	area := hexa.Rect{Min: box.Min.XY(), Max: box.Max.XY()}
	if old, ok := areas[key]; ok {
		area = hexa.RectAround(area.Min, area.Max, old.Min, old.Max)
	}
	areas[key] = area
}

// SlabsBetween returns those of the Slabs that reach between two heights.
func (l *Level) SlabsBetween(low, high float64) []int32 {
	first, _ := slices.BinarySearch(l.Slabs, SlabOf(low))
	end, _ := slices.BinarySearch(l.Slabs, SlabOf(high)+1)
	return l.Slabs[first:end]
}

// look returns the first surface within some metres above a point, or below it if they are negative.
func (l *Level) look(from geom.Vec3, metres float64, accept func(int) bool) (geom.Hit, bool) {
	return l.Scene.Cast(from, from.Add(geom.Vec3{Z: metres}), accept)
}

// Headroom returns the metres from a point up to the level, or infinity if they are more than a limit.
func (l *Level) Headroom(at geom.Vec3, limit float64) float64 {
	from := at.Add(geom.Vec3{Z: skin})
	if l.inside(from) {
		return 0
	}
	if hit, ok := l.look(from, limit, l.solid); ok {
		return hit.Point.Z - at.Z
	}
	return math.Inf(1)
}

// HeightNear returns the height of the surface at a point, if that is within a step of an expected one, or else NaN.
func (l *Level) HeightNear(at geom.Vec2, expected float64) float64 {
	const step = 0.5
	if hit, ok := l.look(at.WithZ(expected+step), -2*step, l.solid); ok {
		return hit.Point.Z
	}
	return math.NaN()
}
