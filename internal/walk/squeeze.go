package walk

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
)

// squeezePitches is how far apart the places at the two ends of a narrow way can be.
const squeezePitches = 2.5

// squeeze joins regions through doors that the body only just fits. Where such a door is askew, the
// places in it need not be on neighbouring squares. It reports whether it joined any.
func (b *builder) squeeze() bool {
	joints := gather(b, len(b.Places), func(w *worker, i int, joints []joint) []joint { return w.squeezeFrom(joints, int32(i)) })
	b.addJoints(joints)
	return len(joints) > 0
}

func (w *worker) squeezeFrom(joints []joint, i int32) []joint {
	const allSides = 1<<len(sides) - 1
	p, reach := &w.Places[i], float64(squeezePitches*w.pitch)
	if p.Open || p.joined == allSides || p.square.level > 0 {
		return joints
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
			joints = append(joints, joint{a: i, b: j, side: -1, steps: up > w.StepHeight/2})
			reached = q.Region
		}
	})
	return joints
}
