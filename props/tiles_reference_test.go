package props_test

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/draw"
)

// tileReference states the rules of hex layers naively, one tile at a time. It
// shares no code with the pipeline, not even the grid's, so that each checks the other.
// Its transforms are float64, and so match the kernel's only to float32's precision.
type tileReference struct {
	Field *hexa.Field
	Bans  []hexa.Ban // Those in force, in place of the field's.
}

// Live returns the tiles that a pass round some centres leaves, by Q and then by R.
func (ref tileReference) Live(layer *hexa.Layer, centers []hexa.Tile, removed map[hexa.Tile]bool) []components.TileStatus {
	inRange, n := map[hexa.Tile]bool{}, int32(layer.Radius)
	for _, center := range centers {
		for q := -n; q <= n; q++ {
			for r := -n; r <= n; r++ {
				if layer.Pattern == hexa.Square || max(q+r, -q-r) <= n {
					inRange[hexa.Tile{Q: center.Q + q, R: center.R + r}] = true
				}
			}
		}
	}
	live := []components.TileStatus{}
	for _, tile := range slices.SortedFunc(maps.Keys(inRange), func(a, b hexa.Tile) int {
		return cmp.Or(cmp.Compare(a.Q, b.Q), cmp.Compare(a.R, b.R))
	}) {
		if status, rejectedBy := ref.Tile(layer, tile); rejectedBy == "" && !removed[tile] {
			live = append(live, status)
		}
	}
	return live
}

// Tile returns a tile as it is placed, or the name of the filter that refuses it.
func (ref tileReference) Tile(layer *hexa.Layer, tile hexa.Tile) (placed components.TileStatus, rejectedBy string) {
	if !layer.Enabled {
		return placed, "disabled"
	}
	center := tileCenter(layer, tile)
	if low, high := layer.Biome[0], layer.Biome[1]; high != 0 && (low != 0 || high != 1) {
		if biome := sample(ref.Field.Biome.Values, center); biome < low || biome >= high && high != 1 {
			return placed, "biome"
		}
	}
	d := drawsOf(ref.Field.Seed, layer.Name, tile)
	choice := slices.IndexFunc(layer.Meshes, func(c hexa.MeshChoice) bool { return d.mesh >= c.Range[0] && d.mesh < c.Range[1] })
	if choice < 0 {
		return placed, "no_mesh"
	}
	p := prop{scale: between(layer.Scale, d.scale)}
	p.Mesh = ref.Field.Meshes[slices.IndexFunc(ref.Field.Meshes, func(m hexa.Mesh) bool { return m.Name == layer.Meshes[choice].Mesh })]
	p.at = center.Add(heading(d.direction).Scale(between(layer.Jitter, d.length) * layer.TileSize))
	if layer.Rotate {
		p.yaw = d.yaw
	}
	placed = components.TileStatus{Tile: tile, Mesh: p.Name, Scale: p.scale}
	placed.Ghost = slices.ContainsFunc(ref.Bans, func(b hexa.Ban) bool { return inBan(&b, p.at) })
	if placed.Ghost && !layer.Ghosts {
		return placed, "banned"
	}
	rejectedBy = ref.stand(layer, &p, &placed)
	if rejectedBy == "" && layer.Room != nil && !inRoom(ref.Field.Rooms, layer.Room, p.at) {
		rejectedBy = "room"
	}
	return placed, rejectedBy
}

func tileCenter(layer *hexa.Layer, tile hexa.Tile) geom.Vec2 {
	q, r, s := float64(tile.Q), float64(tile.R), layer.TileSize
	if layer.Pattern == hexa.Square {
		return geom.Vec2{X: q, Y: r}.Scale(s)
	}
	return geom.Vec2{X: float64(1.5 * s * q), Y: float64(math.Sqrt(3) * s * (r + float64(q/2)))}
}

// draws is a tile's random choices, each in [0, 1).
type draws struct{ mesh, direction, yaw, length, scale float64 }

func drawsOf(seed int64, layer string, tile hexa.Tile) draws {
	const golden = 0x9e3779b97f4a7c15
	key := draw.Mix(draw.Key(uint64(seed), draw.Name(layer)) + golden*uint64(int64(tile.R)*(1<<32)+int64(tile.Q)))
	form := draw.Mix(key + golden)
	field := func(first, bits int) float64 { return math.Ldexp(float64(form>>first&(1<<bits-1)), -bits) }
	return draws{draw.Unit(key), field(0, 12), field(12, 11), field(24, 20), field(44, 20)}
}

func between(r hexa.Range, share float64) float64 { return r[0] + float64((r[1]-r[0])*share) }

func within(r *hexa.Range, value, slack float64) bool {
	return r == nil || value >= r[0]-slack && value <= r[1]+slack
}

// heading is the direction a share of a turn from +X, to float32's precision.
func heading(turns float64) geom.Vec2 {
	sin, cos := geom.SinCos(float64(turns * 2 * math.Pi))
	return geom.Vec2{X: float64(float32(cos)), Y: float64(float32(sin))}
}

func sample(values func(xs, ys, out []float64), at geom.Vec2) float64 {
	out := []float64{0}
	values([]float64{at.X}, []float64{at.Y}, out)
	return out[0]
}

// prop is a mesh on its way to the ground.
type prop struct {
	hexa.Mesh
	at         geom.Vec2
	scale, yaw float64 // The yaw is in turns.
}

// under returns where a point of the base is, given as shares of its width and depth.
func (p *prop) under(u, v float64) geom.Vec2 {
	low, high, forward := p.Bounds.Min, p.Bounds.Max, heading(p.yaw)
	x, y := between(hexa.Range{low.X, high.X}, u), between(hexa.Range{low.Y, high.Y}, v)
	return p.at.Add(forward.Scale(x).Add(geom.Vec2{X: -forward.Y, Y: forward.X}.Scale(y)).Scale(p.scale))
}

func (ref tileReference) height(at geom.Vec2) float64 {
	if ref.Field.Ground == nil {
		return 0
	}
	return sample(ref.Field.Ground.Heights, at)
}

func (ref tileReference) gradient(at, axis geom.Vec2) float64 {
	for _, step := range []float64{0.125, -0.125} {
		if rise := ref.height(at.Add(axis.Scale(step))) - ref.height(at); !math.IsNaN(rise) {
			return rise / step
		}
	}
	return 0
}

// stand is the fifth filter.
func (ref tileReference) stand(layer *hexa.Layer, p *prop, placed *components.TileStatus) (rejectedBy string) {
	points := [][2]float64{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {0.5, 0}, {0.5, 1}, {0, 0.5}, {1, 0.5}}
	points = points[:map[hexa.Grounding]int{hexa.FourPoint: 4, hexa.EightPoint: 8}[p.Ground]]
	center, ground := p.under(0.5, 0.5), math.Inf(1)
	for _, point := range points {
		ground = min(ground, ref.height(p.under(point[0], point[1])))
	}
	if len(points) == 0 {
		ground = ref.height(center)
	}
	gradient := geom.Vec2{X: ref.gradient(center, geom.Vec2{X: 1}), Y: ref.gradient(center, geom.Vec2{Y: 1})}
	base := ground
	if layer.AlignToSlope && len(points) > 0 {
		base = math.Inf(1)
		for _, point := range points {
			at := p.under(point[0], point[1])
			base = min(base, ref.height(at)-gradient.Dot(at.Sub(center)))
		}
	}
	maxDrop := p.MaxDrop
	if maxDrop == 0 {
		maxDrop = max(0.001, p.Bounds.Size().Z*p.scale)
	}
	if math.IsNaN(ground) || math.IsNaN(ref.height(center)) || ref.height(center)-base > maxDrop {
		return "no_ground"
	}
	if !within(layer.Altitude, ground, 0) {
		return "altitude"
	}
	slope := math.Atan(gradient.Length())
	if !within(layer.Slope, float64(slope*180/math.Pi), 1e-6) {
		return "slope"
	}
	placed.Rotation = geom.Yaw(float64(p.yaw * 2 * math.Pi))
	lift := float64(-p.Bounds.Min.Z * p.scale)
	if layer.AlignToSlope && slope > 0 {
		sin, cos := geom.SinCos(float64(slope / 2))
		axis := geom.Vec3{X: gradient.Y, Y: -gradient.X}.Unit().Scale(sin)
		placed.Rotation = geom.Quat{X: axis.X, Y: axis.Y, W: cos}.Mul(placed.Rotation)
		lift = lift/placed.Rotation.Rotate(geom.Vec3{Z: 1}).Z + gradient.Dot(p.at.Sub(center))
	}
	placed.Position = p.at.WithZ(base + lift - (p.Bounds.Max.Z-p.Bounds.Min.Z)*p.scale*p.SinkPercent/100)
	return ""
}
