package geom

import "math"

// Radians converts degrees.
func Radians(degrees float64) float64 { return float64(degrees * (math.Pi / 180)) }

// FloorToInt rounds down. Where a plain conversion differs by platform it does
// not: it saturates at ±2³⁰, which leaves room for sums, and NaN gives 0.
func FloorToInt(x float64) int32 {
	const limit = 1 << 30
	switch {
	case x > -limit && x < limit:
		return int32(math.Floor(x))
	case x > 0:
		return limit
	case x < 0:
		return -limit
	}
	return 0
}

// Taylor coefficients, highest power first. On [-π/4, π/4] the next terms are below 1e-16.
var (
	sinSeries = [...]float64{-1.0 / 1307674368000, 1.0 / 6227020800, -1.0 / 39916800, 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1}
	cosSeries = [...]float64{1.0 / 20922789888000, -1.0 / 87178291200, 1.0 / 479001600, -1.0 / 3628800, 1.0 / 40320, -1.0 / 720, 1.0 / 24, -1.0 / 2, 1}
)

// SinCos is math.Sincos with the same bits on every platform. It is accurate
// to about 1e-15 for angles up to a million radians.
func SinCos(radians float64) (sin, cos float64) {
	// π/2 in two parts, the first short enough for its multiples to be exact.
	const high = 0x1.921fb544p0
	const low = math.Pi/2 - high
	quarters := math.Floor(float64(radians*(2/math.Pi)) + 0.5)
	x := radians - float64(quarters*high) - float64(quarters*low)
	square := float64(x * x)
	sin, cos = float64(x*polynomial(sinSeries[:], square)), polynomial(cosSeries[:], square)
	switch FloorToInt(quarters) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

func polynomial(coefficients []float64, x float64) float64 {
	var sum float64
	for _, c := range coefficients {
		sum = float64(sum*x) + c
	}
	return sum
}
