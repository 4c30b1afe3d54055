package spiral

import (
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/geom/clip"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
)

// The course, in metres and seconds.
const (
	// The pad lies on the base, below this step of the ramp and between two ledges.
	padSteps, padRadius = 9, 21
	deckRadius          = 2
	deckThickness       = 0.3
	liftRise            = 8
	// Each platform waits at either end, for as long as this, and takes travelSeconds between them.
	pauseSeconds, travelSeconds = 1, 4
)

// WithCourse adds to a tower's nodes a bounce pad at its foot. At its top it adds a lift to a landing,
// and from there a sliding platform that is the only way to a summit beyond the core.
func WithCourse(nodes []gltf.Node, height float64) []gltf.Node {
	t := newTower(height)
	t.nodes = nodes
	top := float64(t.steps)
	deck := func(class string, paint *geom.Material, steps, radius, z float64) gltf.Node {
		mesh := sculpt(class).prism(prism{
			foot: geom.Vec3{Z: -deckThickness}, radius: deckRadius, height: deckThickness,
			side: iron, top: paint, bottom: iron,
		}).mesh
		return gltf.Node{Mesh: mesh, Transform: beside(steps, radius, z, unscaled), Extras: tag(class, "")}
	}
	add := func(class string, node gltf.Node) { t.family(class, 1, func(int) gltf.Node { return node }) }

	pad := sculpt("pad").prism(prism{radius: 1.2, height: baseHeight, side: iron, top: pennant}).mesh
	add("Pad", gltf.Node{Mesh: pad, Transform: beside(padSteps, padRadius, baseHeight, unscaled), Extras: tag("Pad", "")})

	const middle = (rampInner + rampOuter) / 2.0
	high := height + liftRise
	add("Lift", shuttling(deck("Lift", gold, top+0.6, middle, height), geom.Vec3{Z: liftRise}))
	add("Landing", deck("Landing", sandstone, top+1.7, middle+1, high))
	const sliderFrom, sliderTo = middle - 3.2, -7.0
	slider := deck("Slider", gold, top+1.7, sliderFrom, high)
	add("Slider", shuttling(slider, beside(top+1.7, sliderTo, high, unscaled).Origin.Sub(slider.Transform.Origin)))
	add("Summit", deck("Summit", turf, top+1.7, sliderTo-4.2, high))
	return t.nodes
}

// shuttling has a node go some way and back, over and over.
func shuttling(node gltf.Node, way geom.Vec3) gltf.Node {
	const half = pauseSeconds + travelSeconds
	toOwn, _ := node.Transform.Inverse()
	own := toOwn.Direction(way)
	far := clip.Value{own.X, own.Y, own.Z}
	curve := &clip.Curve{Property: clip.Translation, Keys: []clip.Key{
		{Time: 0}, {Time: pauseSeconds}, {Time: half, Value: far}, {Time: half + pauseSeconds, Value: far}, {Time: 2 * half},
	}}
	moving := clip.Fixed(nil, node.Transform)
	moving.Channels = []clip.Channel{{Clip: clip.Clip{Name: "Shuttle", Seconds: 2 * half}, Curve: curve}}
	node.Animation = &gltf.Animation{Node: moving}
	node.Animated = true
	node.Moves = true
	return node
}
