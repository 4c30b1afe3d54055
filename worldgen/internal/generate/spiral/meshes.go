package spiral

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/draw"
)

func paint(name string, r, g, b float32) *geom.Material {
	return &geom.Material{Name: name, BaseColor: [4]float32{r, g, b, 1}}
}

var (
	basalts   = []*geom.Material{paint("basalt", 0.13, 0.15, 0.19), paint("dark basalt", 0.08, 0.095, 0.125), paint("pale basalt", 0.2, 0.22, 0.26)}
	weathered = paint("weathered basalt", 0.34, 0.36, 0.38)
	sandstone = paint("sandstone", 0.72, 0.56, 0.34)
	ochre     = paint("ochre", 0.42, 0.27, 0.13)
	turf      = paint("turf", 0.17, 0.38, 0.09)
	gold      = paint("gold", 1, 0.68, 0.06)
	iron      = paint("iron", 0.03, 0.03, 0.035)
	flame     = paint("flame", 1, 0.88, 0.5)
	timber    = paint("timber", 0.38, 0.17, 0.06)
	pennant   = paint("pennant", 0.8, 0.07, 0.05)
)

// rampMesh is a run of wedges that climbs anticlockwise from +X. Each has a
// flat underside, so that none reaches into the storey below its own.
func rampMesh(steps int, rise float64) *geom.Mesh {
	s := sculpt("ramp")
	for i := range steps {
		from, to := float64(i)/stepsPerTurn, float64(i+1)/stepsPerTurn
		low, high := float64(float64(i)*rise), float64(float64(i+1)*rise)
		innerStart, outerStart := polar(rampInner, from, low), polar(rampOuter, from, low)
		innerEnd, outerEnd := polar(rampInner, to, high), polar(rampOuter, to, high)
		innerHeel, outerHeel := polar(rampInner, to, low), polar(rampOuter, to, low)
		s.face(sandstone, innerStart, outerStart, outerEnd)
		s.face(sandstone, innerStart, outerEnd, innerEnd)
		s.face(ochre, innerStart, innerHeel, outerHeel, outerStart)
		s.face(ochre, outerStart, outerHeel, outerEnd)
		s.face(ochre, innerStart, innerEnd, innerHeel)
		s.face(ochre, outerHeel, innerHeel, innerEnd, outerEnd)
	}
	return s.mesh
}

// honeycomb visits the feet of the columns that lie between two distances from the axis.
func honeycomb(near, far float64, visit func(foot geom.Vec3, basalt *geom.Material)) {
	const rings = 7
	for q := -rings; q <= rings; q++ {
		for r := -rings; r <= rings; r++ {
			foot := geom.Vec3{X: float64(1.5 * columnRadius * float64(q)), Y: float64(math.Sqrt(3) * columnRadius / 2 * float64(2*r+q))}
			if distance := foot.Length(); distance >= near && distance < far {
				visit(foot, basalts[draw.Key(uint64(q), uint64(r))%uint64(len(basalts))])
			}
		}
	}
}

// coreMesh is seven columns, 1 m high. Only the summit has tops.
func coreMesh(top *geom.Material) *geom.Mesh {
	s := sculpt("core")
	honeycomb(0, coreRadius, func(foot geom.Vec3, basalt *geom.Material) {
		s.prism(prism{foot: foot, radius: columnRadius, height: 1, side: basalt, top: top})
	})
	return s.mesh
}

func baseMesh() *geom.Mesh {
	s := sculpt("base")
	honeycomb(coreRadius, baseRadius, func(foot geom.Vec3, basalt *geom.Material) {
		s.prism(prism{foot: foot, radius: columnRadius, height: baseHeight, side: basalt, top: basalt})
	})
	return s.mesh
}

// columnMesh is 1 m high and 1 m from axis to corner.
func columnMesh(name string, side, top *geom.Material) *geom.Mesh {
	return sculpt(name).prism(prism{radius: 1, height: 1, side: side, top: top, bottom: side}).mesh
}

func coinMesh() *geom.Mesh { return sculpt("coin").gem(gold, geom.Vec3{}, 0.27).mesh }

func crateMesh() *geom.Mesh {
	return geom.BoxMesh("crate", geom.Box{Min: geom.Vec3{X: -0.4, Y: -0.4}, Max: geom.Vec3{X: 0.4, Y: 0.4, Z: 0.8}}, timber)
}

func lampMesh() *geom.Mesh {
	return sculpt("lamp").prism(prism{radius: 0.07, height: 1.6, side: iron}).gem(flame, geom.Vec3{Z: 1.8}, 0.3).mesh
}

func checkpointMesh() *geom.Mesh {
	s := sculpt("checkpoint").prism(prism{radius: 0.08, height: 2.2, side: weathered, top: weathered})
	a, b, tip := geom.Vec3{Z: 1.2}, geom.Vec3{Z: 2.2}, geom.Vec3{Y: -1.8, Z: 1.7}
	s.face(pennant, a, b, tip)
	s.face(pennant, b, a, tip)
	return s.mesh
}
