package actors

import (
	"fmt"
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/check"
)

// pose is where an actor is. A level that was made by hand may leave the rotation zero.
type pose struct {
	Position geom.Vec3 `json:"position"`
	Rotation geom.Quat `json:"rotation"`
}

func (p *pose) check() error {
	q := p.Rotation
	if q != (geom.Quat{}) && !(math.Abs(squaredLength(q)-1) < 1e-3) {
		return fmt.Errorf("rotation %v is not a unit quaternion; normalise it", q)
	}
	return check.Position(p.Position)
}

// turnTo is the turn that takes one pose's rotation to another's.
func (p pose) turnTo(to pose) geom.Quat {
	start, end := unit(p.Rotation), unit(to.Rotation)
	if start == end {
		return geom.Quat{W: 1}
	}
	back := geom.Quat{X: -start.X, Y: -start.Y, Z: -start.Z, W: start.W}
	return unit(end.Mul(back))
}

// motionTo is the motion that takes what is at one pose to another.
func (p pose) motionTo(to pose) geom.Affine {
	turn := p.turnTo(to)
	return geom.Compose(to.Position.Sub(turn.Rotate(p.Position)), turn, geom.Vec3{X: 1, Y: 1, Z: 1})
}

// carried returns where a pose goes when the one that it hangs from moves.
func (p pose) carried(from, to pose) pose {
	turn := from.turnTo(to)
	offset := turn.Rotate(p.Position.Sub(from.Position))
	return pose{to.Position.Add(offset), unit(turn.Mul(unit(p.Rotation)))}
}

func squaredLength(q geom.Quat) float64 {
	axis := geom.Vec3{X: q.X, Y: q.Y, Z: q.Z}
	return axis.Dot(axis) + float64(q.W*q.W)
}

func unit(q geom.Quat) geom.Quat {
	length := math.Sqrt(squaredLength(q))
	if length == 0 {
		return geom.Quat{W: 1}
	}
	return geom.Quat{X: q.X / length, Y: q.Y / length, Z: q.Z / length, W: q.W / length}
}
