package geom

import "math"

// Rotation returns the turn in a transform, without its scale, shear or mirror.
func (a *Affine) Rotation() Quat {
	x := a.X.Unit()
	if a.Determinant() < 0 {
		x = x.Scale(-1)
	}
	z := x.Cross(a.Y).Unit()
	if !(z.Dot(z) > 0.5) {
		return Quat{W: 1}
	}
	y := z.Cross(x)
	// Each row is the quaternion times four times one of its parts; the largest is the most exact (Shepperd, 1978).
	rows := [4][4]float64{
		{1 + x.X - y.Y - z.Z, x.Y + y.X, z.X + x.Z, y.Z - z.Y},
		{x.Y + y.X, 1 - x.X + y.Y - z.Z, y.Z + z.Y, z.X - x.Z},
		{z.X + x.Z, y.Z + z.Y, 1 - x.X - y.Y + z.Z, x.Y - y.X},
		{y.Z - z.Y, z.X - x.Z, x.Y - y.X, 1 + x.X + y.Y + z.Z},
	}
	best := 3
	for i := range 3 {
		if rows[i][i] > rows[best][best] {
			best = i
		}
	}
	row := &rows[best]
	length := math.Sqrt(4 * row[best])
	return Quat{X: row[0] / length, Y: row[1] / length, Z: row[2] / length, W: row[3] / length}
}
