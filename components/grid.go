package components

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"

	"github.com/staffa-sim/staffa/geom"
)

// CellID counts cells from world zero. In JSON it is [x, y, z].
type CellID struct{ X, Y, Z int32 }

// String gives the console's spelling, X,Y,Z.
func (c CellID) String() string { return fmt.Sprintf("%d,%d,%d", c.X, c.Y, c.Z) }

// Compare orders cells by Z, then Y, then X.
func (c CellID) Compare(d CellID) int {
	a, b := c.X, d.X
	if c.Z != d.Z {
		a, b = c.Z, d.Z
	} else if c.Y != d.Y {
		a, b = c.Y, d.Y
	}
	return cmp.Compare(a, b)
}

// MarshalJSON writes [x, y, z].
func (c CellID) MarshalJSON() ([]byte, error) { return json.Marshal([3]int32{c.X, c.Y, c.Z}) }

// UnmarshalJSON reads [x, y, z].
func (c *CellID) UnmarshalJSON(data []byte) error {
	var xyz [3]int32
	err := json.Unmarshal(data, &xyz)
	*c = CellID{xyz[0], xyz[1], xyz[2]}
	return err
}

// Grid cuts space into cells. With no Width they are slices, and X and Y are 0.
type Grid struct {
	Height float64 `json:"cell_height"`
	Width  float64 `json:"cell_width"`
}

// CellAt returns the cell that holds p. A border belongs to the cell above it.
func (g Grid) CellAt(p geom.Vec3) CellID {
	id := CellID{Z: geom.FloorToInt(p.Z / g.Height)}
	if g.Width > 0 {
		id.X, id.Y = geom.FloorToInt(p.X/g.Width), geom.FloorToInt(p.Y/g.Width)
	}
	return id
}

// Box returns the space that a cell covers. A slice is infinite in X and Y.
func (g Grid) Box(id CellID) geom.Box {
	var box geom.Box
	box.Min.X, box.Max.X = span(id.X, g.Width)
	box.Min.Y, box.Max.Y = span(id.Y, g.Width)
	box.Min.Z, box.Max.Z = span(id.Z, g.Height)
	return box
}

func span(index int32, size float64) (low, high float64) {
	if size == 0 {
		return math.Inf(-1), math.Inf(1)
	}
	return float64(float64(index) * size), float64(float64(index+1) * size)
}
