package samples

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
)

// Georeference is what a survey's file says of its samples.
type Georeference struct {
	// A sample times Scale, plus Offset, is metres. Scale is 0 if the unit is not known.
	Scale, Offset float64
	// Spacing is the metres between samples, eastward and northward.
	// It is nil if the file has none, and zero if it has one that cannot be turned into metres.
	Spacing *geom.Vec2
}

// EarthRadius is that of WGS 84's equator, in metres.
const EarthRadius = 6_378_137

// DegreesToMetres returns the lengths, at a latitude, of a step east and a step north on WGS 84's ellipsoid.
func DegreesToMetres(step geom.Vec2, latitude float64) geom.Vec2 {
	const eccentricitySquared = 0.00669437999014
	sin, cos := geom.SinCos(geom.Radians(latitude))
	squeeze := 1 - float64(eccentricitySquared*sin*sin)
	eastRadius := EarthRadius / math.Sqrt(squeeze)
	northRadius := eastRadius * (1 - eccentricitySquared) / squeeze
	return geom.Vec2{X: geom.Radians(step.X) * eastRadius * cos, Y: geom.Radians(step.Y) * northRadius}
}
