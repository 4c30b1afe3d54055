package hexa

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// Grounding says where under a mesh the ground is measured.
type Grounding string

// The groundings.
const (
	SinglePoint Grounding = "single_point"
	FourPoint   Grounding = "four_point"
	EightPoint  Grounding = "eight_point"
)

// Mesh is what placing a prop needs to know of it.
type Mesh struct {
	Name        string
	Bounds      geom.Box // Round its pivot, before scale and rotation.
	Ground      Grounding
	SinkPercent float64
	// MaxDrop refuses a tile whose grounding would put the mesh more than this
	// many metres below the ground under its centre. Zero is the instance's own height.
	MaxDrop float64
	// AnyDrop lifts that bound.
	AnyDrop bool
}

// Ground gives heights. It must be pure and safe for concurrent use.
type Ground interface {
	// Heights fills out with the height at each (x, y), or NaN where there is no ground.
	Heights(xs, ys, out []float64)
}

// Biome zones the ground. It must be pure and safe for concurrent use.
type Biome interface {
	// Values fills out with a value in [0, 1] for each (x, y).
	Values(xs, ys, out []float64)
}

// Field is everything that decides a tile. It is read-only once in use.
type Field struct {
	Seed   int64
	Layers []Layer
	Meshes []Mesh // Sorted by name.
	// Collision is parallel to Meshes. If it is nil, a layer that is Solid stops pawns by its meshes' Bounds.
	Collision []Collision
	Bans      []Ban // Those in force at the start.
	Rooms     []Room
	Ground    Ground // Nil is level ground at 0.
	Biome     Biome
	// Masks has, by the layer's name, the values of each layer that has a Mask.
	Masks map[string]Painting
	// Level is needed only by layers on floors or with headroom.
	Level *Level
	// Filters are a game's own rules. They run after the built-in ones.
	Filters []Filter
}

// Validate reports a grounding, a sinking, a drop or a size that is out of bounds, as a *RuleError.
func (m *Mesh) Validate() error {
	if !slices.Contains([]Grounding{"", SinglePoint, FourPoint, EightPoint}, m.Ground) {
		return refuse("ground", "is %q; use single_point, four_point or eight_point", m.Ground)
	}
	if !m.Bounds.Min.Finite() || !m.Bounds.Max.Finite() || max(m.Bounds.Min.Length(), m.Bounds.Max.Length()) > MaxCoordinate {
		return refuse("bounds", "are empty or too large; keep the mesh within %.0f m of its pivot", MaxCoordinate)
	}
	return cmp.Or(checkNumber("sink_percent", m.SinkPercent, -100, 100), checkNumber("max_drop", m.MaxDrop, 0, MaxCoordinate))
}

// Validate checks every part of the field, and that the parts fit together.
func (f *Field) Validate() error {
	err := cmp.Or(
		checkList("layers", f.Layers, MaxLayers, (*Layer).Validate, func(l *Layer) string { return l.Name }),
		checkList("meshes", f.Meshes, MaxMeshes, (*Mesh).Validate, func(m *Mesh) string { return m.Name }),
		checkList("bans", f.Bans, MaxBans, (*Ban).Validate, func(b *Ban) string { return b.Name }),
		checkList("rooms", f.Rooms, MaxRooms, (*Room).Validate, nil),
		checkList("filters", f.Filters, MaxFilters, f.checkFilter, func(f *Filter) string { return f.Name }),
	)
	if err != nil {
		return err
	}
	for i := range f.Layers {
		layer := &f.Layers[i]
		if layer.Zoned() && f.Biome == nil {
			return refuse(fmt.Sprintf("layers[%d].biome", i), "is set, but the field has no Biome; give it one")
		}
		if layer.NeedsLevel() && (f.Level == nil || f.Level.Scene == nil || len(f.Level.Pieces) != len(f.Level.Scene.Placements())) {
			return refuse(fmt.Sprintf("layers[%d]", i), "is on floors or has headroom; give the field a Level, with a Piece for each placement")
		}
		if layer.Mask != nil && f.Masks[layer.Name] == nil {
			return refuse(fmt.Sprintf("layers[%d].mask", i), "is set, but the field's Masks lack %q; add its Painting", layer.Name)
		}
		for j, choice := range layer.Meshes {
			if f.MeshIndex(choice.Mesh) < 0 {
				return refuse(fmt.Sprintf("layers[%d].meshes[%d].mesh", i, j), "is %q; add it to meshes", choice.Mesh)
			}
		}
	}
	return cmp.Or(f.validateSolids(), ValidateLinks(f.Layers, f.Bans))
}

// MeshIndex returns the index of the mesh with a name, or -1.
func (f *Field) MeshIndex(name string) int {
	return slices.IndexFunc(f.Meshes, func(m Mesh) bool { return m.Name == name })
}
