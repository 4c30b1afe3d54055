// Package clip holds the node animations of a level, as glTF defines them but in our axes, and plays them.
// It also bounds what they do. Every result has the same bits on every machine.
package clip

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
)

// Property is the part of a node's transform that a curve sets.
type Property uint8

// The properties, in the order in which they apply to a point.
const (
	Scale Property = iota
	Rotation
	Translation
)

// Value is a vector in its first three numbers, or a quaternion as x, y, z and w.
type Value [4]float64

// Interpolation is how a curve gets from one key to the next.
type Interpolation uint8

// The interpolations.
const (
	Linear Interpolation = iota // A rotation turns evenly, the shorter way round.
	Step                        // It jumps at each key.
	Cubic                       // A Hermite spline. A rotation is normalised afterwards.
)

// Key is a value at a time in seconds. Only a cubic curve uses In and Out, its rates of change on either side.
type Key struct {
	Time           float64
	In, Value, Out Value
}

// Curve has at least one key. Times never fall, and two keys with the same time are a jump.
type Curve struct {
	Property      Property
	Interpolation Interpolation
	Keys          []Key
}

// Channel is a curve of one clip. Nodes may share the curve.
type Channel struct {
	Clip Clip
	*Curve
}

// Node is one that moves, by its own channels or by an ancestor's.
// A point of it is scaled, rotated and translated, and then placed by Frame in its parent.
type Node struct {
	Parent   *Node // Nil where Frame leads to the scene.
	Frame    geom.Affine
	Rest     [3]Value // By Property: what holds while no clip sets it.
	Channels []Channel
}

// Fixed returns a node with no channels of its own, which a parent carries.
func Fixed(parent *Node, frame geom.Affine) *Node {
	return &Node{Parent: parent, Frame: frame, Rest: [3]Value{Scale: {1, 1, 1}, Rotation: {3: 1}}}
}

// Above returns the nearest ancestor that has channels of its own, if any has, and the
// transform from the space in which this node moves to that one's, or else to the scene.
func (n *Node) Above() (ancestor *Node, frame geom.Affine) {
	ancestor, frame = n.Parent, n.Frame
	for ; ancestor != nil && len(ancestor.Channels) == 0; ancestor = ancestor.Parent {
		frame = ancestor.Frame.Mul(frame)
	}
	return ancestor, frame
}

func (v Value) vector() geom.Vec3 { return geom.Vec3{X: v[0], Y: v[1], Z: v[2]} }

func (v Value) quat() geom.Quat {
	q := v.unit()
	return geom.Quat{X: q[0], Y: q[1], Z: q[2], W: q[3]}
}

func (v Value) plus(w Value) Value { return Value{v[0] + w[0], v[1] + w[1], v[2] + w[2], v[3] + w[3]} }

func (v Value) minus(w Value) Value { return v.plus(w.times(-1)) }

func (v Value) times(s float64) Value {
	return Value{float64(v[0] * s), float64(v[1] * s), float64(v[2] * s), float64(v[3] * s)}
}

func (v Value) dot(w Value) float64 {
	return float64(v[0]*w[0]) + float64(v[1]*w[1]) + float64(v[2]*w[2]) + float64(v[3]*w[3])
}

func (v Value) length() float64 { return math.Sqrt(v.dot(v)) }

// unit takes a quaternion of no length for no rotation.
func (v Value) unit() Value {
	length := v.length()
	if length == 0 {
		return Value{3: 1}
	}
	return v.times(1 / length)
}

// transform returns what a value of the property does to a point.
func (p Property) transform(v Value) geom.Affine {
	switch p {
	case Translation:
		return geom.Translation(v.vector())
	case Scale:
		return geom.Compose(geom.Vec3{}, geom.Quat{W: 1}, v.vector())
	}
	return geom.Compose(geom.Vec3{}, v.quat(), geom.Vec3{X: 1, Y: 1, Z: 1})
}
