package spiral

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
)

var unscaled = geom.Vec3{X: 1, Y: 1, Z: 1}

// family adds n nodes, named Class_0001 and on from the bottom up.
func (t *tower) family(class string, n int, node func(i int) gltf.Node) {
	const zeros = "0000000"
	width := max(4, len(strconv.Itoa(n)))
	var digits []byte
	for i := range n {
		digits = strconv.AppendInt(digits[:0], int64(i+1), 10)
		made := node(i)
		made.Name, made.Index, made.Parent = class+"_"+zeros[:width-len(digits)]+string(digits), len(t.nodes), -1
		t.nodes = append(t.nodes, made)
	}
}

// tag returns extras that set a class and, after it, more keys.
func tag(class, more string) json.RawMessage {
	return fmt.Appendf(nil, `{"staffa":{"class":%q%s}}`, class, more)
}

// regionTags holds a tag for each third of the tower.
type regionTags [3]json.RawMessage

func tagRegions(class, more string) (tags regionTags) {
	for i, region := range []string{"lower", "middle", "upper"} {
		tags[i] = tag(class, fmt.Sprintf(`%s,"regions":[%q]`, more, region))
	}
	return tags
}

// of returns the tag for the i-th of n things that are spread up the tower.
func (r *regionTags) of(i, n int) json.RawMessage { return r[(2*i+1)*3/(2*n)] }

// beside returns a place at some steps along the ramp, with +X pointing away from the axis.
func beside(steps, radius, z float64, scale geom.Vec3) geom.Affine {
	turns := steps / stepsPerTurn
	return geom.Compose(polar(radius, turns, z), geom.Yaw(radians(turns)), scale)
}

func (t *tower) base() {
	t.family("Base", 1, func(int) gltf.Node {
		return gltf.Node{Mesh: baseMesh(), Transform: geom.Translation(geom.Vec3{}), Extras: tag("Base", "")}
	})
}

func (t *tower) ramp(length int) {
	n, extras := t.pieces(length), tag("Ramp", "")
	mesh := rampMesh(min(length, t.steps), t.rise)
	t.family("Ramp", n, func(i int) gltf.Node {
		first := i * length
		if first > 0 && first+length > t.steps {
			mesh = rampMesh(t.steps-first, t.rise)
		}
		return gltf.Node{Mesh: mesh, Transform: beside(float64(first), 0, t.z(float64(first)), unscaled), Extras: extras}
	})
}

func (t *tower) core(length int) {
	n, mesh, extras := t.pieces(length), coreMesh(nil), tag("Core", "")
	t.family("Core", n, func(i int) gltf.Node {
		low, high := t.z(float64(i*length)), t.z(float64((i+1)*length))
		if i == n-1 {
			// A top at the very height would lie in the cell above the tower.
			mesh, high = coreMesh(turf), high-baseHeight
		}
		return gltf.Node{Mesh: mesh, Transform: beside(0, 0, low, geom.Vec3{X: 1, Y: 1, Z: high - low}), Extras: extras}
	})
}

// ledges jut out at eight bearings, so that a fall from one lands on a wider one
// below, or passes them all to the base.
func (t *tower) ledges(n int) {
	const thickness = 0.25
	mesh, extras := columnMesh("ledge", basalts[2], turf), tag("Ledge", "")
	t.family("Ledge", n, func(i int) gltf.Node {
		steps := float64(3*int(spread(i, n, float64(t.steps/3)))) + 1.5
		radius := 1.6 + float64(1.6*draw.Unit(draw.Key(draw.Name("ledge"), uint64(i))))
		scale := geom.Vec3{X: radius, Y: radius, Z: thickness}
		return gltf.Node{Mesh: mesh, Transform: beside(steps, rampOuter+float64(0.5*radius), t.z(steps)-thickness, scale), Extras: extras}
	})
}

func (t *tower) coins(n int) {
	mesh, tags := coinMesh(), tagRegions("Coin", `,"kind":"gameplay","preset":"pickup"`)
	t.family("Coin", n, func(i int) gltf.Node {
		steps := spread(i, n, float64(t.steps-2))
		return gltf.Node{Mesh: mesh, Transform: beside(steps, (rampInner+rampOuter)/2.0, t.z(math.Floor(steps)+2.5), unscaled), Extras: tags.of(i, n)}
	})
}

// furniture stands n things on the ramp, at a distance from the axis.
func (t *tower) furniture(class string, n int, radius float64, model gltf.Node, tags regionTags) {
	t.family(class, n, func(i int) gltf.Node {
		steps := t.standing(i, n)
		model.Transform, model.Extras = beside(steps, radius, t.z(steps), unscaled), tags.of(i, n)
		return model
	})
}

func (t *tower) checkpoints(n int) {
	tags := tagRegions("Checkpoint", `,"kind":"gameplay","preset":"progress","solid":false`)
	t.furniture("Checkpoint", n, rampOuter-1, gltf.Node{Mesh: checkpointMesh()}, tags)
}

func (t *tower) crates(n int) {
	t.furniture("Crate", n, rampInner+0.5, gltf.Node{Mesh: crateMesh()}, tagRegions("Crate", `,"kind":"physics","preset":"prop"`))
}

func (t *tower) lamps(n int) {
	light := json.RawMessage(`{"type":"point","color":[1,0.8,0.5],"intensity":40,"range":12}`)
	extras := tag("Lamp", `,"stream":true`)
	t.furniture("Lamp", n, rampOuter-0.4, gltf.Node{Mesh: lampMesh(), Light: light}, regionTags{extras, extras, extras})
}

// decor clads the core in slender columns, which swell outwards in a slow
// spiral of their own. Every eighth is mossy, and in the data layer "moss".
func (t *tower) decor(n int) {
	meshes := make([]*geom.Mesh, len(basalts))
	for i, basalt := range basalts {
		meshes[i] = columnMesh("column", basalt, weathered)
	}
	bare := tag("Decor", `,"solid":false`)
	moss := gltf.Node{Mesh: columnMesh("mossy column", basalts[0], turf), Extras: tag("Decor", `,"solid":false,"data_layers":["moss"]`)}
	t.family("Decor", n, func(i int) gltf.Node {
		node := gltf.Node{Mesh: meshes[i%len(meshes)], Extras: bare}
		if i%8 == 0 {
			node = moss
		}
		node.Transform = t.cladding(i, n)
		return node
	})
}

func (t *tower) cladding(i, n int) geom.Affine {
	const goldenTurn = 0.3819660112501051
	draws := draw.Stream(draw.Key(draw.Name("decor"), uint64(i)))
	storey := math.Floor(spread(i, n, float64(t.pieces(stepsPerStorey))))
	low, high := t.z(storey*stepsPerStorey), t.z((storey+1)*stepsPerStorey)
	turns := float64(float64(i) * goldenTurn)
	swell := polar(1, turns+storey/11, 0).X
	out, radius := draws.Unit(), draws.Between(0.8, 1.3)
	distance := 5.6 + float64(out*(2.4+float64(1.5*swell)))
	scale := geom.Vec3{X: radius, Y: radius, Z: (high - low) * (1 - float64(0.6*out))}
	return geom.Compose(polar(distance, turns, low), geom.Quat{W: 1}, scale)
}
