package candidate

import "github.com/staffa-sim/staffa/hexa"

// Centers gives the centres of one chunk's tiles from small tables. They are hexa.Grid.Center's, to the bit.
type Centers struct {
	grid  hexa.Grid
	first hexa.Tile

	// A tile's centre is (x[column], rowStep × (r[row] + shear[column])).
	x, r, shear [hexa.RowSpots]float64
	rowStep     float64
}

// MoveTo fills the tables for the chunk with a first tile.
func (c *Centers) MoveTo(grid hexa.Grid, first hexa.Tile) {
	if c.first == first && c.grid == grid {
		return
	}
	c.grid, c.first = grid, first
	column, row, shear := grid.Steps()
	c.rowStep = row
	for i := range int32(hexa.RowSpots) {
		q := float64(first.Q + i)
		c.x[i] = float64(column * q)
		c.r[i] = float64(first.R + i)
		c.shear[i] = float64(shear * q)
	}
}

// At returns the centre of the tile at a spot.
func (c *Centers) At(spot hexa.Spot) (x, y float64) {
	column, row := spot%hexa.RowSpots, spot/hexa.RowSpots%hexa.RowSpots
	return c.x[column], float64(c.rowStep * (c.r[row] + c.shear[column]))
}

// List writes the centres of some different spots, which are in rising order.
func (c *Centers) List(spots []hexa.Spot, xs, ys *Column) {
	if len(spots) < hexa.ChunkSpots {
		for i, spot := range spots {
			xs[i], ys[i] = c.At(spot)
		}
		return
	}
	step := c.rowStep
	for row, r := range &c.r {
		copy(xs[row*hexa.RowSpots:], c.x[:])
		line := (*[hexa.RowSpots]float64)(ys[row*hexa.RowSpots:])
		for column, shear := range &c.shear {
			line[column] = step * (r + shear)
		}
	}
}
