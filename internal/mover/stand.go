package mover

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// Stance is a place where the capsule touches nothing but what it stands on.
type Stance struct {
	Feet   geom.Vec3
	Stands bool // Otherwise there is no floor, and the rest is unset.
	// Firm means that the floor is under the middle of the foot. Otherwise the body is on the rim of a step.
	Firm     bool
	Foothold float64
	Face     geom.Vec3 // The floor's normal, upward.
	On       int32
}

// Stand finds where a body would stand on a floor at about a point. Walls may push it aside.
func (m *Mover) Stand(at geom.Vec3) (Stance, bool) {
	m.noteDepth(at)
	m.ahead = geom.Vec3{}
	stance, ok := m.fit(at, at.XY(), at.Z, max(m.StepHeight, m.Radius))
	return stance, ok && stance.Stands
}

// maxPlanes is the most walls that one stride may meet.
const maxPlanes = 5

// fit puts the capsule on the highest floor within a step of a foothold, as near to a goal as walls let it come.
func (m *Mover) fit(from geom.Vec3, goal geom.Vec2, foothold, step float64) (Stance, bool) {
	var walls planes
	step += skin
	for at := goal; walls.count < maxPlanes; {
		stance := Stance{Feet: at.WithZ(from.Z)}
		highest, under := m.rest(at, foothold-step-m.Radius, foothold+step)
		if highest.found && (!under.found || highest.feet > under.feet+skin) && m.isStep(&highest, foothold+step) {
			under = highest
		}
		if under.found && under.point.Z >= foothold-step {
			stance = Stance{at.WithZ(under.feet), true, m.Holds(under.up), foothold, under.face, under.on}
			if stance.Firm {
				stance.Foothold = under.point.Z
			}
		}
		touch := m.deepest(stance.Feet)
		if touch.depth == 0 {
			return stance, true
		}
		across := touch.normal.XY().Length()
		if across < 0.1 {
			break // A ceiling.
		}
		walls.add(touch.normal.XY().Scale(1/across).WithZ(0), at.WithZ(0), touch.depth/across)
		at = walls.solve(goal.WithZ(0)).XY()
		if m.strayed(at.Sub(from.XY()).WithZ(0)) {
			break
		}
	}
	return Stance{}, false
}

// strayed reports whether a push is so long that it could have crossed a surface, which takes two radii.
func (m *Mover) strayed(by geom.Vec3) bool { return by.Dot(by) > 2*m.Radius*m.Radius }

// isStep reports whether a touch on a steep face is the top of a riser, or a bevel with a floor just behind it.
func (m *Mover) isStep(c *contact, limit float64) bool {
	if c.face.Z < upright || m.Holds(c.up) {
		return true
	}
	if c.on < 0 {
		return false
	}
	inward := c.face.XY().Scale(-1 / c.face.XY().Length())
	for _, depth := range [...]float64{m.Radius / 8, m.Radius} {
		if _, level := m.Surface(c.point.XY().Add(inward.Scale(depth)), c.point.Z-skin, limit); level {
			return true
		}
	}
	return false
}

// Surface returns the height of the topmost triangle at a point between two heights, or -Inf, and whether that is a floor.
func (m *Mover) Surface(at geom.Vec2, bottom, top float64) (height float64, level bool) {
	box := geom.Box{Min: at.WithZ(bottom), Max: at.WithZ(top)}
	height = math.Inf(-1)
	m.each(&box, func(f *floor.Facet) bool {
		if math.Abs(f.Normal.Z) >= upright && f.Over(at) {
			if z := f.HeightAt(at); z > height && z >= bottom && z <= top {
				height, level = z, m.Holds(math.Abs(f.Normal.Z))
			}
		}
		return true
	})
	return height, level
}

// planes are half-spaces that the feet must stay in.
type planes struct {
	normals [maxPlanes + 1]geom.Vec3
	offsets [maxPlanes + 1]float64
	count   int
}

// add has a plane that a point is some way behind.
func (p *planes) add(normal, point geom.Vec3, depth float64) {
	p.normals[p.count], p.offsets[p.count] = normal, normal.Dot(point)+depth+skin
	p.count++
}

// solve returns the point nearest to a goal that is behind no plane, by Gauss-Seidel with clamped pushes, as Box2D's mover does.
func (p *planes) solve(goal geom.Vec3) geom.Vec3 {
	var pushes [maxPlanes + 1]float64
	for range 24 {
		var change float64
		for i, normal := range p.normals[:p.count] {
			push := max(p.offsets[i]-normal.Dot(goal), -pushes[i])
			pushes[i], goal, change = pushes[i]+push, goal.Add(normal.Scale(push)), change+math.Abs(push)
		}
		if change < skin/4 {
			break
		}
	}
	return goal
}
