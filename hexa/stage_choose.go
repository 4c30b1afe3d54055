package hexa

import (
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/base/draw"
)

// tiles is what the layers of a chunk share.
type tiles struct {
	// A tile's centre is (x[column], rowStep × (r[row] + shear[column])).
	x, r, shear [rowSpots]float64
	rowStep     float64

	sampled Mask
	n       int
	spot    [ChunkSpots]Spot
	biome   column
}

// center is Grid.Center, to the bit.
func (t *tiles) center(spot Spot) (x, y float64) {
	column, row := spot%rowSpots, spot/rowSpots%rowSpots
	return t.x[column], float64(t.rowStep * (t.r[row] + t.shear[column]))
}

// enter starts work on a chunk.
func (p *Pipeline) enter(grid Grid, chunk Tile) {
	p.chunk, p.first = chunk, grid.TileIn(chunk, 0)
	t := &p.tiles
	column, row, shear := grid.steps()
	t.rowStep = row
	for i := range int32(rowSpots) {
		q := float64(p.first.Q + i)
		t.x[i], t.r[i], t.shear[i] = float64(column*q), float64(p.first.R+i), float64(shear*q)
	}
}

func (p *Pipeline) sampleBiome(wanted *Mask) {
	t := &p.tiles
	t.sampled, t.n = *wanted, listSpots(wanted, &t.spot)
	if t.n == 0 {
		return
	}
	for i, spot := range t.spot[:t.n] {
		p.xs[i], p.ys[i] = t.center(spot)
	}
	p.field.Biome.Values(p.xs[:t.n], p.ys[:t.n], t.biome[:t.n])
}

func listSpots(m *Mask, spots *[ChunkSpots]Spot) (n int) {
	for spot := range m.All() {
		spots[uint(n)%ChunkSpots] = spot
		n++
	}
	return n
}

// filterBiome starts the rows with the wanted tiles that are in the layer's band.
func (p *Pipeline) filterBiome(layer *rules, wanted *Mask) int {
	t, rows := &p.tiles, &p.rows
	if !layer.zoned() {
		rows.n = listSpots(wanted, &rows.spot)
		return rows.n
	}
	n, low, high := uint(0), layer.band[0], layer.band[1]
	for i, value := range t.biome[:t.n] {
		if value >= low && value < high && wanted.Has(t.spot[i]) {
			rows.spot[n%ChunkSpots] = t.spot[i]
			n++
		}
	}
	rows.n = int(n)
	return rows.n
}

// chooseMeshes draws a mesh for each row. Draws are coin tosses, so it keeps clear of branches.
func (p *Pipeline) chooseMeshes(layer *rules) int {
	const none = MaxMeshes
	rows, n := &p.rows, uint(0)
	for _, spot := range rows.spot[:rows.n] {
		key, mesh := draw.Mix(tileSeed(layer.key, p.first.Plus(spot))), uint(none)
		for i := len(layer.choices) - 1; i >= 0; i-- {
			c := layer.choices[i]
			if key>>11-c.low < c.width {
				mesh = uint(c.mesh)
			}
		}
		at := n % ChunkSpots
		rows.spot[at], rows.mesh[at], rows.form[at] = spot, uint16(mesh), form(key)
		n += 1 - mesh/none
	}
	rows.n = int(n)
	return rows.n
}

// transform turns each row's key into its form, and jitters its position.
func (p *Pipeline) transform(layer *rules) {
	rows, compass, jitter := &p.rows, p.compass, layer.jitter
	for i, spot := range rows.spot[:rows.n] {
		form := formOf(uint64(rows.form[i]))
		length, toward := jitter.at(form.length()), compass[form.direction()]
		x, y := p.tiles.center(spot)
		rows.form[i] = form
		rows.x[i], rows.y[i] = x+float64(length*float64(toward.cos)), y+float64(length*float64(toward.sin))
	}
}

// turn scales and yaws a point of row i's mesh.
func (p *Pipeline) turn(layer *rules, i int, point geom.Vec2) geom.Vec2 {
	form := p.rows.form[i]
	yaw := p.compass[2*(form.halfYaw()&layer.yawMask)]
	cos, sin := float64(yaw.cos), float64(yaw.sin)
	point = point.Scale(layer.scale.at(form.scale()))
	return geom.Vec2{X: float64(cos*point.X) - float64(sin*point.Y), Y: float64(sin*point.X) + float64(cos*point.Y)}
}

// area returns a rectangle round every position that the layer can have in the chunk.
func (p *Pipeline) area(layer *rules) Rect {
	return layer.grid.ChunkBounds(p.chunk).Grow(layer.Reach() + layer.TileSize)
}
