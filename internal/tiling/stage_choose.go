package tiling

import (
	"math"
	"math/bits"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/draw"
)

// tiles is what the layers of a chunk share.
type tiles struct {
	// A tile's centre is (x[column], rowStep × (r[row] + shear[column])).
	x, r, shear [rowSpots]float64
	rowStep     float64

	sampled Mask
	n       int
	spot    [hexa.ChunkSpots]hexa.Spot
	biome   column
}

// center is Grid.Center, to the bit.
func (t *tiles) center(spot hexa.Spot) (x, y float64) {
	column, row := spot%rowSpots, spot/rowSpots%rowSpots
	return t.x[column], float64(t.rowStep * (t.r[row] + t.shear[column]))
}

// enter starts work on a chunk.
func (p *Pipeline) enter(grid Grid, chunk hexa.Tile) {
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
	if t.n == hexa.ChunkSpots {
		t.allCenters(&p.xs, &p.ys)
	} else {
		for i, spot := range t.spot[:t.n] {
			p.xs[i], p.ys[i] = t.center(spot)
		}
	}
	p.field.Biome.Values(p.xs[:t.n], p.ys[:t.n], t.biome[:t.n])
}

func (t *tiles) allCenters(xs, ys *column) {
	step := t.rowStep
	for row, r := range &t.r {
		copy(xs[row*rowSpots:], t.x[:])
		line := (*[rowSpots]float64)(ys[row*rowSpots:])
		for column, shear := range &t.shear {
			line[column] = step * (r + shear)
		}
	}
}

var everySpot = func() (spots [hexa.ChunkSpots]hexa.Spot) {
	for i := range spots {
		spots[i] = hexa.Spot(i)
	}
	return spots
}()

// listSpots copies runs of neighbours, which is what discs and areas are made of.
func listSpots(m *Mask, spots *[hexa.ChunkSpots]hexa.Spot) (n int) {
	for i, word := range m {
		for word != 0 {
			start := bits.TrailingZeros64(word)
			length := bits.TrailingZeros64(^(word >> start))
			n += copy(spots[n:], everySpot[64*i+start:][:length])
			word &= word + 1<<start // The carry clears the run.
		}
	}
	return n
}

// filterBiome starts the rows with the wanted tiles that are in the layer's band.
func (p *Pipeline) filterBiome(layer *rules, wanted *Mask) int {
	t, rows := &p.tiles, &p.rows
	if !layer.Zoned() {
		rows.n = listSpots(wanted, &rows.spot)
		return rows.n
	}
	rows.n = t.inBand(layer.band, &rows.spot)
	if *wanted != t.sampled {
		rows.n = len(slices.DeleteFunc(rows.spot[:rows.n], func(spot hexa.Spot) bool { return !wanted.Has(spot) }))
	}
	return rows.n
}

// inBand copies runs too: the biome changes slowly from tile to tile.
func (t *tiles) inBand(band hexa.Range, spots *[hexa.ChunkSpots]hexa.Spot) (n int) {
	values, low, high := t.biome[:t.n], band[0], band[1]
	for i := 0; i < len(values); {
		start := i
		switch {
		case values[i] >= high:
			for i++; i < len(values) && values[i] >= high; {
				i++
			}
		case values[i] >= low:
			for i++; i < len(values) && values[i] >= low && values[i] < high; {
				i++
			}
			n += copy(spots[n:], t.spot[start:i])
		default:
			for i++; i < len(values) && values[i] < low; {
				i++
			}
		}
	}
	return n
}

// chooseMeshes draws a mesh for each row. Draws are coin tosses, so it keeps clear of branches.
func (p *Pipeline) chooseMeshes(layer *rules) int {
	rows, seed := &p.rows, tileSeed(layer.key, p.first)
	if len(layer.choices) == 1 {
		rows.n = rows.chooseOne(seed, layer.choices[0])
		return rows.n
	}
	n := uint(0)
	for _, spot := range rows.spot[:rows.n] {
		const none = hexa.MaxMeshes
		key, mesh := draw.Mix(seed+seedSteps[spot%hexa.ChunkSpots]), uint(none)
		for i := len(layer.choices) - 1; i >= 0; i-- {
			c := &layer.choices[i]
			mesh ^= (mesh ^ uint(c.mesh)) & -c.holds(key)
		}
		at := n % hexa.ChunkSpots
		rows.spot[at], rows.mesh[at], rows.form[at] = spot, uint16(mesh), form(key)
		n += 1 - mesh/none
	}
	rows.n = int(n)
	return rows.n
}

func (r *rows) chooseOne(seed uint64, only choice) int {
	n := uint(0)
	for _, spot := range r.spot[:r.n] {
		key, at := draw.Mix(seed+seedSteps[spot%hexa.ChunkSpots]), n%hexa.ChunkSpots
		r.spot[at], r.mesh[at], r.form[at] = spot, only.mesh, form(key)
		n += only.holds(key)
	}
	return int(n)
}

// transform turns each row's key into its form, and jitters its position.
func (p *Pipeline) transform(layer *rules) {
	if layer.sized {
		p.drawSizes(layer)
	}
	p.jitter(layer)
}

// locate makes the rows some tiles of a chunk, with their forms and positions but no meshes.
func (p *Pipeline) locate(layer *rules, chunk hexa.Tile, tiles *Mask) {
	p.enter(layer.grid, chunk)
	p.rows.n = listSpots(tiles, &p.rows.spot)
	p.rows.chooseOne(tileSeed(layer.key, p.first), choice{width: 1 << 53})
	p.jitter(layer)
}

func (p *Pipeline) jitter(layer *rules) {
	if layer.Spacing > 0 && layer.Jitter[1] >= 1 {
		p.spreadEvenly(layer)
		return
	}
	rows, compass, jitter := &p.rows, p.compass, layer.jitter
	for i, spot := range rows.spot[:rows.n] {
		form := formOf(uint64(rows.form[i]))
		length, toward := jitter.at(form.length()), compass[form.direction()]
		x, y := p.tiles.center(spot)
		rows.form[i] = form
		rows.x[i], rows.y[i] = x+float64(length*float64(toward.cos)), y+float64(length*float64(toward.sin))
	}
}

// spreadEvenly is jitter that makes every point of a tile equally likely. Any other leaves peaks of the lattice
// in the spectrum, as a direction and a length favour the centre. A hexagon is three rhombi, and a square is one.
func (p *Pipeline) spreadEvenly(layer *rules) {
	size, rows := layer.TileSize, &p.rows
	a, b, c := geom.Vec2{X: size}, geom.Vec2{X: -0.5, Y: math.Sqrt(0.75)}.Scale(size), geom.Vec2{X: -0.5, Y: -math.Sqrt(0.75)}.Scale(size)
	sides, rhombi, corner := [4]geom.Vec2{a, b, c, a}, uint64(3), 0.0
	if layer.Pattern == hexa.Square {
		sides[1], rhombi, corner = geom.Vec2{Y: size}, 1, float64(-size/2)
	}
	for i, spot := range rows.spot[:rows.n] {
		form := formOf(uint64(rows.form[i]))
		along := rhombi * uint64(form>>24%shares)
		u, v := float64(float64(int64(along%shares))/shares), float64((float64(int64(form.direction()))+0.5)/directions)
		first, second := &sides[along/shares%4], &sides[(along/shares+1)%4]
		x, y := p.tiles.center(spot)
		rows.form[i] = form
		rows.x[i], rows.y[i] = x+corner+float64(u*first.X)+float64(v*second.X), y+corner+float64(u*first.Y)+float64(v*second.Y)
	}
}

// turn scales and yaws a point of row i's mesh.
func (p *Pipeline) turn(layer *rules, i int, point geom.Vec2) geom.Vec2 {
	form := p.rows.form[i]
	yaw := p.compass[2*(form.halfYaw()&layer.yawMask)]
	cos, sin := float64(yaw.cos), float64(yaw.sin)
	point = point.Scale(p.scale(layer, i))
	return geom.Vec2{X: float64(cos*point.X) - float64(sin*point.Y), Y: float64(sin*point.X) + float64(cos*point.Y)}
}

// area returns a rectangle round every position that the layer can have in the chunk.
func (p *Pipeline) area(layer *rules) hexa.Rect {
	return layer.grid.ChunkBounds(p.chunk).Grow(layer.Reach() + layer.TileSize)
}
