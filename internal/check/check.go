// Package check refuses values that the kernel could not hold, whether a command or a save brings them.
package check

import (
	"errors"
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

const (
	// MaxSpeed is in metres a second.
	MaxSpeed = 1e4
	// MaxTick is 146 years at the highest tick rate, and far from overflow.
	MaxTick = 1 << 42

	maxTextSize = 1 << 16
	// maxCellIndex keeps sums of cell indices from overflowing.
	maxCellIndex = 1 << 30
)

// Within reports whether no part of a vector is beyond a limit. NaN is beyond any.
func Within(v geom.Vec3, limit float64) bool {
	return math.Abs(v.X) <= limit && math.Abs(v.Y) <= limit && math.Abs(v.Z) <= limit
}

// IsCell reports whether a cell can have an id.
func IsCell(id components.CellID) bool {
	return min(id.X, id.Y, id.Z) >= -maxCellIndex && max(id.X, id.Y, id.Z) <= maxCellIndex
}

// Position refuses a point outside the world.
func Position(p geom.Vec3) error {
	if Within(p, components.MaxCoordinate) {
		return nil
	}
	return fmt.Errorf("position (%v, %v, %v) is outside the world; keep each coordinate within ±%d m",
		p.X, p.Y, p.Z, int(components.MaxCoordinate))
}

// Velocity refuses one that is too fast.
func Velocity(v geom.Vec3) error {
	if Within(v, MaxSpeed) {
		return nil
	}
	return fmt.Errorf("velocity (%v, %v, %v) is too fast; keep each part within ±%d m/s", v.X, v.Y, v.Z, int(MaxSpeed))
}

// Pitch refuses an angle past the vertical.
func Pitch(degrees float64) error {
	if math.Abs(degrees) <= 90 {
		return nil
	}
	return fmt.Errorf("pitch %v is impossible; give degrees from -90 (down) to 90 (up)", degrees)
}

// Text refuses what a save could not store exactly.
func Text(texts ...string) error {
	for _, text := range texts {
		if len(text) > maxTextSize {
			return fmt.Errorf("a name or value has %d bytes; keep it within %d", len(text), maxTextSize)
		}
		if !utf8.ValidString(text) {
			return fmt.Errorf("%q is not UTF-8; encode it as text", text)
		}
	}
	return nil
}

// Name is [Text] that is not empty.
func Name(name string) error {
	if name == "" {
		return errors.New("the name is empty; give one")
	}
	return Text(name)
}
