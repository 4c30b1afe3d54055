package built

import (
	"encoding/binary"
	"math"

	"github.com/staffa-sim/staffa/geom"
)

// AppendFloats adds numbers as a Cursor reads them.
func AppendFloats(out []byte, values ...float64) []byte {
	for _, value := range values {
		out = binary.LittleEndian.AppendUint64(out, math.Float64bits(value))
	}
	return out
}

// Cursor reads binary data, and zeros after a flaw.
type Cursor struct {
	data   []byte
	flawed bool
}

// NewCursor starts at the beginning.
func NewCursor(data []byte) *Cursor { return &Cursor{data: data} }

// Flawed reports whether the data has run out, or has held a wrong value.
func (c *Cursor) Flawed() bool { return c.flawed }

// below reads a number that must be less than limit.
func (c *Cursor) below(limit int) int {
	value, size := binary.Uvarint(c.data)
	if size <= 0 || value >= uint64(max(limit, 0)) {
		c.flawed = true
		return 0
	}
	c.data = c.data[size:]
	return int(value)
}

func (c *Cursor) text() string {
	length := c.below(len(c.data))
	if length > len(c.data) {
		c.flawed = true
		return ""
	}
	text := string(c.data[:length])
	c.data = c.data[length:]
	return text
}

func (c *Cursor) float() float64 {
	if len(c.data) < 8 {
		c.flawed = true
		return 0
	}
	value := math.Float64frombits(binary.LittleEndian.Uint64(c.data))
	c.data = c.data[8:]
	c.flawed = c.flawed || math.IsNaN(value) || math.IsInf(value, 0)
	return value
}

// single reads a finite number of 32 bits.
func (c *Cursor) single() float64 {
	if len(c.data) < 4 {
		c.flawed = true
		return 0
	}
	value := float64(math.Float32frombits(binary.LittleEndian.Uint32(c.data)))
	c.data = c.data[4:]
	c.flawed = c.flawed || math.IsNaN(value) || math.IsInf(value, 0)
	return value
}

// Vec reads three finite numbers.
func (c *Cursor) Vec() geom.Vec3 { return geom.Vec3{X: c.float(), Y: c.float(), Z: c.float()} }
