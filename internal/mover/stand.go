package mover

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// Footing is a place where the capsule touches nothing but what it stands on.
type Footing struct {
	Feet    geom.Vec3
	OnFloor bool // Otherwise there is no floor, and the rest is unset.
	// Centred means that the floor is under the middle of the foot. Otherwise the body is on the edge of a step.
	Centred     bool
	FloorHeight float64
	Normal      geom.Vec3 // The floor's, upward.
	On          int32
}

// Stand finds where a body would stand on a floor at about a point. Walls may push it aside.
func (m *Mover) Stand(at geom.Vec3) (Footing, bool) {
	m.checkUnderground(at)
	m.ahead = geom.Vec3{}
	footing, ok := m.fit(at, at.XY(), at.Z, max(m.StepHeight, m.Radius))
	return footing, ok && footing.OnFloor
}

// maxPlanes is the most walls that one stride may meet.
const maxPlanes = 5

// fit puts the capsule on the highest floor within a step of a height,
// as near to a goal as walls let it come.
func (m *Mover) fit(from geom.Vec3, goal geom.Vec2, floorHeight, step float64) (Footing, bool) {
	var walls planes
	step += skin
	for at := goal; walls.count < maxPlanes; {
		footing := Footing{Feet: at.WithZ(from.Z)}
		highest, under := m.rest(at, floorHeight-step-m.Radius, floorHeight+step)
		if highest.found && (!under.found || highest.feet > under.feet+skin) && m.isStep(&highest, floorHeight+step) {
			under = highest
		}
		if under.found && under.point.Z >= floorHeight-step {
			footing = Footing{
				Feet:        at.WithZ(under.feet),
				OnFloor:     true,
				Centred:     m.Holds(under.up),
				FloorHeight: floorHeight,
				Normal:      under.normal,
				On:          under.on,
			}
			if footing.Centred {
				footing.FloorHeight = under.point.Z
			}
		}
		inside := m.deepest(footing.Feet)
		if inside.depth == 0 {
			return footing, true
		}
		across := inside.normal.XY().Length()
		if across < 0.1 {
			break // A ceiling.
		}
		walls.add(inside.normal.XY().Scale(1/across).WithZ(0), at.WithZ(0), inside.depth/across)
		at = walls.solve(goal.WithZ(0)).XY()
		if m.isPushTooLong(at.Sub(from.XY()).WithZ(0)) {
			break
		}
	}
	return Footing{}, false
}

// isPushTooLong reports whether a push is so long that it could have crossed a surface, which takes two radii.
func (m *Mover) isPushTooLong(by geom.Vec3) bool { return by.Dot(by) > 2*m.Radius*m.Radius }

// isStep reports whether a contact with a steep face is the top of a riser, or a bevel with a floor just behind it.
func (m *Mover) isStep(c *contact, limit float64) bool {
	if c.normal.Z < sheerWall || m.Holds(c.up) {
		return true
	}
	if c.on == floor.Terrain {
		return false
	}
	inward := c.normal.XY().Scale(-1 / c.normal.XY().Length())
	for _, depth := range [...]float64{m.Radius / 8, m.Radius} {
		if m.isFloorAt(c.point.XY().Add(inward.Scale(depth)), c.point.Z-skin, limit) {
			return true
		}
	}
	return false
}

// isFloorAt reports whether the topmost triangle at a point, between two heights, is a floor.
func (m *Mover) isFloorAt(at geom.Vec2, bottom, top float64) (isFloor bool) {
	box := geom.Box{Min: at.WithZ(bottom), Max: at.WithZ(top)}
	highest := math.Inf(-1)
	m.each(&box, func(f *floor.Face) bool {
		up := math.Abs(f.Normal.Z)
		if up < sheerWall || !f.Over(at) {
			return true
		}
		if z := f.HeightAt(at); z > highest && z >= bottom && z <= top {
			highest = z
			isFloor = m.Holds(up)
		}
		return true
	})
	return isFloor
}

// planes are half-spaces that the feet must stay in.
type planes struct {
	normals [maxPlanes + 1]geom.Vec3
	offsets [maxPlanes + 1]float64
	count   int
}

// add has a plane that a point is some way behind.
func (p *planes) add(normal, point geom.Vec3, depth float64) {
	p.normals[p.count] = normal
	p.offsets[p.count] = normal.Dot(point) + depth + skin
	p.count++
}

// solve returns the point nearest to a goal that is behind no plane,
// by Gauss-Seidel with clamped pushes, as Box2D's mover does.
func (p *planes) solve(goal geom.Vec3) geom.Vec3 {
	var pushes [maxPlanes + 1]float64
	for range 24 {
		var change float64
		for i, normal := range p.normals[:p.count] {
			push := max(p.offsets[i]-normal.Dot(goal), -pushes[i])
			pushes[i] += push
			goal = goal.Add(normal.Scale(push))
			change += math.Abs(push)
		}
		if change < skin/4 {
			break
		}
	}
	return goal
}
