package walk

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
)

// doorWidths is how far apart, in the smallest squares, the places at the two ends of a narrow way can be.
const doorWidths = 2.5

// joinNarrowDoors joins regions through doors that the body only just fits. Where such a door is askew,
// the places in it need not be on neighbouring squares. It reports whether it joined any.
func (b *builder) joinNarrowDoors() bool {
	connections := gather(b, len(b.Places), func(w *worker, i int, made []connection) []connection {
		return w.joinNarrowDoorsFrom(made, int32(i))
	})
	b.addConnections(connections)
	return len(connections) > 0
}

func (w *worker) joinNarrowDoorsFrom(connections []connection, i int32) []connection {
	const allSides = 1<<len(sides) - 1
	p := &w.Places[i]
	reach := float64(doorWidths * w.minWidth)
	if p.Open || p.joined == allSides || p.square.scale > 0 {
		return connections
	}
	reached := p.Region
	w.near(geom.Box{Min: p.Feet, Max: p.Feet}.Grow(reach), func(j int32, q *Place) {
		if q.Region <= p.Region || q.Region == reached || q.Open {
			return
		}
		across, up := q.Feet.Sub(p.Feet).XY().Length(), math.Abs(q.Feet.Z-p.Feet.Z)
		if across > reach || up > w.StepHeight+float64(across*w.Steepest) {
			return
		}
		if w.inSight(p.Feet, q.Feet) && w.walks(p, q, p.Feet, q.Feet) {
			connections = append(connections, connection{a: i, b: j, side: -1, steps: up > w.StepHeight/2})
			reached = q.Region
		}
	})
	return connections
}
