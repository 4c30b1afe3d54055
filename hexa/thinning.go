package hexa

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// Mask names a picture that multiplies a layer's density, and says where it lies. Its values are in [Field.Masks].
type Mask struct {
	File string `json:"file"`
	// Origin and Spacing place it as they do a heightmap. Without them it lies over the terrain's.
	Origin  *geom.Vec2 `json:"origin,omitzero"`
	Spacing float64    `json:"spacing,omitzero"`
	Channel string     `json:"channel,omitzero"` // r, g, b or a; empty is r.
	Invert  bool       `json:"invert,omitzero"`
	Flip    *bool      `json:"flip,omitzero"` // Its first row is the southernmost. Nil is as the terrain's heightmap.
}

// Painting is the values of a [Mask]. It must be pure and safe for concurrent use.
type Painting interface {
	// Values fills out with a value in [0, 1] for each (x, y).
	Values(xs, ys, out []float64)
	// Bounds returns a rectangle beyond which every value is 0.
	Bounds() Rect
}

// Clump gathers a layer into patches, which cover about half the ground.
type Clump struct {
	Size     float64 `json:"size"`     // About how many metres a patch is across.
	Strength float64 `json:"strength"` // The share of the tiles between patches that it takes away.
}

// Falloff says how far inside each of a layer's bounds its density fades. Zero is a sharp edge.
type Falloff struct {
	Biome    float64 `json:"biome,omitzero"`
	Altitude float64 `json:"altitude,omitzero"` // Metres.
	Slope    float64 `json:"slope,omitzero"`    // Degrees.
	Ban      float64 `json:"ban,omitzero"`      // Metres outside a ban.
}

func (l *Layer) validateThinning() error {
	err := checkShare("density", l.Density)
	if m := l.Mask; m != nil && !slices.Contains([]string{"", "r", "g", "b", "a"}, m.Channel) {
		return refuse("mask.channel", "is %q; use r, g, b or a", m.Channel)
	}
	if c := l.Clump; c != nil {
		err = cmp.Or(err, checkNumber("clump.size", c.Size, MinTileSize, MaxCoordinate), checkShare("clump.strength", &c.Strength))
	}
	if f := l.Falloff; f != nil {
		err = cmp.Or(err, checkShare("falloff.biome", &f.Biome), checkNumber("falloff.altitude", f.Altitude, 0, MaxCoordinate),
			checkNumber("falloff.slope", f.Slope, 0, 90), checkNumber("falloff.ban", f.Ban, 0, MaxCoordinate))
	}
	return err
}
