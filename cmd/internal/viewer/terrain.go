package viewer

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen"
)

const (
	// The mesh has this many rings of samples, each twice as coarse and as wide as the last.
	terrainRings = 7
	// ringSteps is how many of its own steps a ring reaches from the middle.
	ringSteps = 24
	// terrainDrop keeps the ground from flickering through a floor that lies on it.
	terrainDrop = 0.03
)

// terrain makes meshes of the ground.
type terrain struct {
	ground    hexa.Ground // Nil is level at 0.
	biome     hexa.Biome
	low, high float64 // Of the heights round the start, for shading.
}

// newTerrain returns nil for a world with nothing on the ground, or whose ground is its level.
func newTerrain(world *worldgen.World) *terrain {
	field := world.Field
	bare := len(field.Layers)+len(field.Bans)+len(field.Rooms) == 0
	if world.Terrain == nil && (bare || world.Config.Terrain.Level) {
		return nil
	}
	t := &terrain{ground: world.Terrain, biome: field.Biome, low: math.Inf(1), high: math.Inf(-1)}
	xs, ys := lattice(world.Start.XY(), 1)
	for _, height := range heights(t.ground, xs, ys) {
		if !math.IsNaN(height) {
			t.low, t.high = min(t.low, height), max(t.high, height)
		}
	}
	return t
}

func heights(ground hexa.Ground, xs, ys []float64) []float64 {
	out := make([]float64, len(xs))
	if ground != nil {
		ground.Heights(xs, ys, out)
	}
	return out
}

// heightAt is NaN where there is no ground.
func heightAt(ground hexa.Ground, at geom.Vec2) float64 {
	return heights(ground, []float64{at.X}, []float64{at.Y})[0]
}

// lattice returns a square of points, row by row, that thins out away from its middle.
func lattice(middle geom.Vec2, step float64) (xs, ys []float64) {
	columns := stations(middle.X, step)
	rows := stations(middle.Y, step)
	for _, y := range rows {
		xs = append(xs, columns...)
		ys = append(ys, slices.Repeat([]float64{y}, len(columns))...)
	}
	return xs, ys
}

// stations lie on multiples of their ring's step, so that far hills keep their shape as the middle moves.
func stations(middle, step float64) []float64 {
	var along []float64
	for range terrainRings {
		center := math.Round(middle / step)
		for i := -ringSteps; i <= ringSteps; i++ {
			along = append(along, (center+float64(i))*step)
		}
		step *= 2
	}
	slices.Sort(along)
	return slices.Compact(along)
}

// mesh returns the ground relative to middle. A vertex's u is its biome, and its v its share of the relief.
func (t *terrain) mesh(middle geom.Vec2, step float64) *geom.Mesh {
	xs, ys := lattice(middle, step)
	zs := heights(t.ground, xs, ys)
	biome := slices.Repeat([]float64{0.5}, len(xs))
	if t.biome != nil {
		t.biome.Values(xs, ys, biome)
	}
	surface := geom.Surface{Positions: make([][3]float32, len(xs)), UVs: [][][2]float32{make([][2]float32, len(xs))}}
	for i, z := range zs {
		share := 0.5
		if t.high > t.low {
			share = min(max((z-t.low)/(t.high-t.low), 0), 1)
		}
		surface.Positions[i] = geom.Vec3{X: xs[i] - middle.X, Y: ys[i] - middle.Y, Z: z - terrainDrop}.Narrow()
		surface.UVs[0][i] = [2]float32{float32(biome[i]), float32(share)}
	}
	surface.Indices = triangulate(zs, len(stations(middle.X, step)))
	surface.Normals = smoothNormals(&surface)
	return &geom.Mesh{Surfaces: []geom.Surface{surface}}
}

// triangulate leaves out the squares that have a corner with no ground.
func triangulate(zs []float64, columns int) []uint32 {
	indices := make([]uint32, 0, 6*len(zs))
	for i := range len(zs) - columns {
		if (i+1)%columns == 0 || math.IsNaN(zs[i]+zs[i+1]+zs[i+columns]+zs[i+columns+1]) {
			continue
		}
		south := uint32(i)
		north := uint32(i + columns)
		indices = append(indices, south, south+1, north+1, south, north+1, north)
	}
	return indices
}

func smoothNormals(surface *geom.Surface) [][3]float32 {
	sums := make([]geom.Vec3, len(surface.Positions))
	for i := range len(surface.Indices) / 3 {
		triangle := surface.Triangle(i)
		normal := triangle.Normal()
		for _, corner := range surface.Indices[3*i : 3*i+3] {
			sums[corner] = sums[corner].Add(normal)
		}
	}
	normals := make([][3]float32, len(sums))
	for i, sum := range sums {
		normals[i] = sum.Unit().Narrow()
	}
	return normals
}

// cast returns the share of the way at which a segment first goes under the ground.
func (t *terrain) cast(from, to geom.Vec3) (float64, bool) {
	under := func(share float64) bool {
		p := from.Lerp(to, share)
		return p.Z < heightAt(t.ground, p.XY())
	}
	// Strides grow with distance, as the pixels do.
	above := 0.0
	seenSky := false
	for share := 1e-8; share <= 1; share *= 1.004 {
		if !under(share) {
			above = share
			seenSky = true
		} else if seenSky {
			for range 30 {
				if middle := (above + share) / 2; under(middle) {
					share = middle
				} else {
					above = middle
				}
			}
			return share, true
		}
	}
	return 0, false
}
