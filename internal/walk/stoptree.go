package walk

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// What a metre up and a metre down count for in a gap, beside a metre across. A jump is about four times as long as high.
const riseWeight, dropWeight = 4, 0.25

// stopTree is a k-d tree. A leaf has stops, and any other node two halves.
type stopTree struct {
	box    geom.Box
	stops  []stop
	halves []stopTree
}

func newStopTree(stops []stop) stopTree {
	const leafSize = 16
	t := stopTree{box: geom.EmptyBox()}
	for i := range stops {
		t.box = t.box.Extend(stops[i].now)
	}
	if len(stops) <= leafSize {
		t.stops = stops
		return t
	}
	axis := geom.Vec3{Z: 1}
	switch size := t.box.Size(); max(size.X, size.Y, size.Z) {
	case size.X:
		axis = geom.Vec3{X: 1}
	case size.Y:
		axis = geom.Vec3{Y: 1}
	}
	slices.SortFunc(stops, func(a, b stop) int {
		return cmp.Or(cmp.Compare(a.now.Dot(axis), b.now.Dot(axis)), cmp.Compare(a.node, b.node))
	})
	t.halves = []stopTree{newStopTree(stops[:len(stops)/2]), newStopTree(stops[len(stops)/2:])}
	return t
}

// nearest returns the stop with the least gap from a point, if that is less than least, which it then lowers.
func (t *stopTree) nearest(from geom.Vec3, least *float64) (found *stop) {
	if gapTo(t.box, from) >= *least {
		return nil
	}
	for i := range t.stops {
		if gap := gapBetween(from, t.stops[i].now); gap < *least {
			found, *least = &t.stops[i], gap
		}
	}
	for i := range t.halves {
		found = cmp.Or(t.halves[i].nearest(from, least), found)
	}
	return found
}

func gapBetween(from, to geom.Vec3) float64 { return gapTo(geom.Box{Min: to, Max: to}, from) }

func gapTo(box geom.Box, from geom.Vec3) float64 {
	rise, drop := max(box.Min.Z-from.Z, 0), max(from.Z-box.Max.Z, 0)
	return acrossTo(box, from) + float64(riseWeight*rise) + float64(dropWeight*drop)
}
