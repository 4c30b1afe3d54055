package simplify

import "math"

// Look is what a corner of a triangle shows.
type Look struct {
	Color   Color
	Normal  Normal
	Texture uint16 // The caller's number for it; 0 is none.
	UV      [2]float32
}

// Color holds the square roots of linear red, green, blue and alpha, in which equal
// differences look about equal.
type Color [4]uint16

// Normal is a unit vector in fixed point, or zero for flat shading.
type Normal [3]int16

// alike is the contrast up to which two corners count as one.
const alike = 0.04

// NewColor converts linear RGBA, clamped to [0, 1].
func NewColor(linear [4]float32) (c Color) {
	for i, channel := range linear {
		if channel > 0 {
			c[i] = uint16(float32(sqrt(min(channel, 1))*math.MaxUint16) + 0.5)
		}
	}
	return c
}

// Linear is the inverse of [NewColor].
func (c Color) Linear() (rgba [4]float32) {
	for i, channel := range c {
		root := float32(channel) / math.MaxUint16
		rgba[i] = float32(root * root)
	}
	return rgba
}

// Like reports whether two colours count as one.
func (c Color) Like(d Color) bool { return (&Look{Color: c}).contrast(&Look{Color: d}) <= 2*alike }

// NewNormal converts a unit vector.
func NewNormal(unit [3]float32) Normal {
	return Normal{int16(unit[0] * math.MaxInt16), int16(unit[1] * math.MaxInt16), int16(unit[2] * math.MaxInt16)}
}

// Direction is not of unit length.
func (n Normal) Direction() [3]float32 {
	return [3]float32{float32(n[0]), float32(n[1]), float32(n[2])}
}

// contrast is the greatest difference in a channel, from 0 to 1. Normals 10° apart shade about alike.
func (l *Look) contrast(m *Look) float32 {
	var most int32
	for i := range l.Color {
		d := int32(l.Color[i]) - int32(m.Color[i])
		most = max(most, d, -d)
	}
	for i := range l.Normal {
		d := (int32(l.Normal[i]) - int32(m.Normal[i])) / 2
		most = max(most, d, -d)
	}
	return float32(float32(most) * (1.0 / math.MaxUint16))
}

// joins reports whether there is no seam between two corners at one place.
func (l *Look) joins(m *Look) bool {
	const sameUV = 1e-4
	u, v := l.UV[0]-m.UV[0], l.UV[1]-m.UV[1]
	return *l == *m || l.Texture == m.Texture && max(u, -u, v, -v) <= sameUV && l.contrast(m) <= alike
}

// mix returns the look at a point of a triangle, given the weights of its corners.
func mix(corners *[3]Look, weights vector) Look {
	l, a, b, c := corners[0], &corners[0], &corners[1], &corners[2]
	for i := range l.Color {
		l.Color[i] = uint16(min(max(weights.dot(vector{float32(a.Color[i]), float32(b.Color[i]), float32(c.Color[i])})+0.5, 0), math.MaxUint16))
	}
	for i := range l.Normal {
		l.Normal[i] = int16(min(max(weights.dot(vector{float32(a.Normal[i]), float32(b.Normal[i]), float32(c.Normal[i])}), -math.MaxInt16), math.MaxInt16))
	}
	for i := range l.UV {
		l.UV[i] = weights.dot(vector{a.UV[i], b.UV[i], c.UV[i]})
	}
	return l
}
