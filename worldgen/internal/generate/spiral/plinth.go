package spiral

import (
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
)

// The jetty leaves the ramp at this step, between two ledges, and ends so many metres from the axis.
const jettySteps, jettyEnd = 12, 31

// WithPlinth adds to a tower's nodes a plinth to stand on in uneven terrain, and a jetty above the plinth's stairs.
// It also marks a start beside the pad, as the start would otherwise be found down on the terrain.
func WithPlinth(nodes []gltf.Node, height float64) []gltf.Node {
	t := newTower(height)
	t.nodes = nodes
	add := func(class string, node gltf.Node) { t.family(class, 1, func(int) gltf.Node { return node }) }
	// Like the terrain in which it stands, the plinth never streams.
	add("Plinth", gltf.Node{Mesh: plinthMesh(), Transform: beside(0, 0, 0, unscaled), Extras: tag("Plinth", `,"exclude":true`)})
	add("Jetty", t.jetty())
	add("PlayerStart", gltf.Node{Transform: beside(padSteps-0.8, padRadius, baseHeight, unscaled)})
	return t.nodes
}

// plinthMesh is a round stair that leads down from the base, into ground that is lower than the tower's foot.
func plinthMesh() *geom.Mesh {
	const sides, stairs, tread, riser = 24, 10, 0.45, 0.3
	const underBase = 12 // The treads by which its top reaches in, to fill the base's jagged edge.
	s := sculpt("plinth")
	corner := func(side, stair, level int) geom.Vec3 {
		radius := baseRadius + columnRadius + float64(tread*float64(stair))
		return polar(radius, float64(side)/sides, -riser*float64(level))
	}
	for i := range sides {
		s.face(weathered, corner(i, -underBase, 0), corner(i, 0, 0), corner(i+1, 0, 0), corner(i+1, -underBase, 0))
		for n := range stairs {
			s.face(basalts[2], corner(i, n, n+1), corner(i+1, n, n+1), corner(i+1, n, n), corner(i, n, n))
			s.face(weathered, corner(i, n, n+1), corner(i, n+1, n+1), corner(i+1, n+1, n+1), corner(i+1, n, n+1))
		}
	}
	return s.mesh
}

// jetty is a floor with only air above and below its end, where its origin is. A late floor shows best there.
func (t *tower) jetty() gltf.Node {
	const halfWidth = 1.2
	planks := geom.Box{
		Min: geom.Vec3{X: rampOuter - jettyEnd + halfWidth/2, Y: -halfWidth, Z: -deckThickness},
		Max: geom.Vec3{X: halfWidth, Y: halfWidth},
	}
	return gltf.Node{
		Mesh:      geom.BoxMesh("jetty", planks, timber),
		Transform: beside(jettySteps, jettyEnd-halfWidth, t.z(jettySteps), unscaled),
		Extras:    tag("Jetty", ""),
	}
}
