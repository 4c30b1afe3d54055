package hexa

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Layer is the rules for one kind of scatter. Its JSON names are the world file's keys.
type Layer struct {
	Name         string       `json:"name"`
	Meshes       []MeshChoice `json:"meshes"`
	Enabled      bool         `json:"enabled"`
	Pattern      Pattern      `json:"pattern"`
	TileSize     float64      `json:"tile_size"`
	Radius       int          `json:"radius"`
	Biome        Range        `json:"biome"`
	Rotate       bool         `json:"rotate"`
	Scale        Range        `json:"scale"`
	Jitter       Range        `json:"jitter"`
	AlignToSlope bool         `json:"align_to_slope"`
	Altitude     *Range       `json:"altitude"`
	Slope        *Range       `json:"slope"`
	Room         *RoomFilter  `json:"room"`
	Cull         *Range       `json:"cull"`
	Ghosts       bool         `json:"ghosts"`
	CastShadow   bool         `json:"cast_shadow"`
	Regions      []string     `json:"regions"`

	// Align is the share of the way to the slope that a mesh tilts. If it is set, AlignToSlope is not read.
	Align   *float64  `json:"align,omitzero"`
	Lean    float64   `json:"lean,omitzero"`    // The most degrees of random tilt.
	Stretch *Range    `json:"stretch,omitzero"` // A random factor on height alone.
	Tint    *[2]Color `json:"tint,omitzero"`    // Two colours to draw between.

	// These thin the layer after its spacing, so they move nothing.
	Density *float64 `json:"density,omitzero"` // The share of tiles kept. Nil is 1.
	Mask    *Mask    `json:"mask,omitzero"`
	Clump   *Clump   `json:"clump,omitzero"`
	Falloff *Falloff `json:"falloff,omitzero"`

	Spacing float64 `json:"spacing,omitzero"` // The least metres between two of its pivots.
	Avoid   []Avoid `json:"avoid,omitempty"`
	Near    *Near   `json:"near,omitzero"`

	Surface  Surface  `json:"surface,omitzero"`
	Actors   []string `json:"actors,omitempty"`  // Globs: only the floors of these, and none of those that follow a "!".
	Headroom float64  `json:"headroom,omitzero"` // The least metres from its pivot's ground up to the level.

	// Solid says whether its props stop pawns. Nil is auto: those do whose collision is Marked.
	Solid *bool `json:"solid,omitzero"`
}

// Color is linear red, green and blue, each from 0 to 1.
type Color [3]float64

// NewLayer returns a layer with the default rules and no meshes.
func NewLayer(name string) Layer {
	return Layer{Name: name, Enabled: true, Pattern: Hex, TileSize: 1.5, Radius: 40, Scale: Range{1, 1}, CastShadow: true}
}

// MeshChoice places a mesh on the tiles whose draw falls in [low, high).
type MeshChoice struct {
	Mesh  string `json:"mesh"`
	Range Range  `json:"range"`
	Scale *Range `json:"scale,omitzero"` // A random factor on the layer's scale.
}

// Grid returns the grid that the layer's tiles are on.
func (l *Layer) Grid() Grid { return Grid{l.Pattern, l.TileSize} }

// Reach is the farthest, in metres, that jitter moves a mesh from its tile's centre.
func (l *Layer) Reach() float64 { return float64(l.Jitter[1] * l.TileSize) }

// Zoned reports whether the biome decides anything.
func (l *Layer) Zoned() bool { return l.Biome != Range{} && l.Biome != Range{0, 1} }

// Stretched reports whether any [Variation] of the layer may have a Stretch other than 1.
func (l *Layer) Stretched() bool { return l.Stretch != nil && *l.Stretch != Range{1, 1} }

// Varied reports whether the layer's instances each have a [Variation].
func (l *Layer) Varied() bool { return l.Stretched() || l.Tint != nil }

// Validate reports the first rule that is out of bounds, as a *RuleError.
func (l *Layer) Validate() error {
	switch {
	case l.Name == "":
		return refuse("name", "is empty; give the layer a name")
	case l.Pattern != Hex && l.Pattern != Square:
		return refuse("pattern", "is %q; use hex or square", l.Pattern)
	case len(l.Meshes) > MaxChoices:
		return refuse("meshes", "has %d entries; the limit is %d", len(l.Meshes), MaxChoices)
	case slices.Contains(l.Regions, ""):
		return refuse("regions", "has an empty name; remove it")
	}
	for i := range l.Meshes {
		choice, key := &l.Meshes[i], fmt.Sprintf("meshes[%d].", i)
		if err := cmp.Or(checkRange(key+"range", &choice.Range, 0, 1), checkRange(key+"scale", choice.Scale, MinScale, MaxScale)); err != nil {
			return err
		}
	}
	return cmp.Or(
		checkNumber("tile_size", l.TileSize, MinTileSize, MaxTileSize),
		checkNumber("radius", float64(l.Radius), 0, MaxRadius),
		checkRange("biome", &l.Biome, 0, 1),
		checkRange("scale", &l.Scale, MinScale, MaxScale),
		checkRange("jitter", &l.Jitter, 0, MaxJitter),
		checkRange("altitude", l.Altitude, math.Inf(-1), math.Inf(1)),
		checkRange("slope", l.Slope, 0, 90),
		checkRange("cull", l.Cull, 0, math.MaxFloat64),
		l.Room.validate(),
		l.validateVariation(),
		l.validateThinning(),
		l.validateNeighbors(),
		l.validateSurface(),
	)
}

func (l *Layer) validateVariation() error {
	err := cmp.Or(checkShare("align", l.Align), checkNumber("lean", l.Lean, 0, 90), checkRange("stretch", l.Stretch, MinScale, MaxScale))
	if l.Tint != nil {
		for _, channel := range slices.Concat(l.Tint[0][:], l.Tint[1][:]) {
			err = cmp.Or(err, checkNumber("tint", channel, 0, 1))
		}
	}
	return err
}
