package hexa

import "github.com/staffa-sim/staffa/geom"

// Instance is the transform of a placed tile's mesh.
type Instance struct {
	Offset   [3]float32 // From the origin of its batch.
	Rotation [4]float32 // A unit quaternion: x, y, z, w.
	Scale    float32
}

// Position returns where an instance's pivot is, given the origin of its batch.
func (i *Instance) Position(origin geom.Vec3) geom.Vec3 { return origin.Add(geom.Widen(i.Offset)) }

// Quat returns the instance's rotation.
func (i *Instance) Quat() geom.Quat { return geom.Quat32(i.Rotation).Widen() }

// Variation is what an [Instance] has besides, in a layer with stretch or tint. It is
// kept in a list of its own, parallel to the instances, so other layers pay nothing for it.
type Variation struct {
	// Stretch multiplies the scale along the mesh's own up axis, before the rotation. It is 1 without stretch.
	Stretch float32
	// Tint multiplies the base colour: linear red, green and blue. It is white without tint.
	Tint [3]float32
}

// StretchAndTint returns a variation as reports give it: zero and nil for what the layer does not have.
func (l *Layer) StretchAndTint(v Variation) (stretch float64, tint *Color) {
	if l.Stretched() {
		stretch = float64(v.Stretch)
	}
	if l.Tint != nil {
		tint = &Color{float64(v.Tint[0]), float64(v.Tint[1]), float64(v.Tint[2])}
	}
	return stretch, tint
}
