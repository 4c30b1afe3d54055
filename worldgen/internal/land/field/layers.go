package field

import (
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/hexa"
)

// checkLayer warns of rules that are valid but cannot do what they say.
func (b *builder) checkLayer(layer *hexa.Layer) {
	for _, hidden := range layer.HiddenMeshes() {
		choice, earlier := layer.Meshes[hidden.Choice], layer.Meshes[hidden.By]
		b.warn("hidden-mesh-range", "in layer %q, %.3g%% of the range %v of %q is hidden behind earlier ones, such as %v of %q; give each mesh a range of its own",
			layer.Name, 100*hidden.Share, show(choice.Range), choice.Mesh, show(earlier.Range), earlier.Mesh)
	}
	b.checkSizes(layer)
	b.checkFalloff(layer)
	b.checkSolids(layer)
	if layer.Enabled && layer.Room != nil && len(b.Field.Rooms) == 0 {
		b.warn("no-rooms", "layer %q keeps to rooms, but the world has none; add rooms, or remove the layer's room", layer.Name)
	}
}

func (b *builder) checkFalloff(layer *hexa.Layer) {
	check := func(key string, width float64, bounded bool) {
		if width > 0 && !bounded {
			b.warn("idle-falloff", "layer %q has falloff.%s, but no %[2]s to fade inside; give it one, or remove that falloff", layer.Name, key)
		}
	}
	if f := layer.Falloff; f != nil {
		check("biome", f.Biome, layer.Zoned())
		check("altitude", f.Altitude, layer.Altitude != nil)
		check("slope", f.Slope, layer.Slope != nil)
	}
}

func (b *builder) checkSolids(layer *hexa.Layer) {
	for i := range layer.Meshes {
		choice := &layer.Meshes[i]
		if layer.Solid == nil && b.Field.TooWideToBeSolid(layer, choice) {
			b.warn("too-wide-to-be-solid", "in layer %q, the colliders of %q reach over %d tiles, so it is not solid; "+
				"raise tile_size, or set solid: false", layer.Name, choice.Mesh, hexa.MaxSolidReach)
		}
	}
}

// AddLevel gives the field its level, and warns of each layer on floors that has nothing to stand on.
func (r *Result) AddLevel(level *hexa.Level) {
	r.Field.Level = level
	for i := range r.Field.Layers {
		layer := &r.Field.Layers[i]
		if !layer.Enabled || !layer.OnFloors() || slices.ContainsFunc(level.Pieces, func(p hexa.Piece) bool { return layer.StandsOn(&p) }) {
			continue
		}
		why := "the level has no solid, static actor; name a level, or name its floors under actors"
		if len(layer.Actors) > 0 && len(level.Pieces) > 0 {
			why = fmt.Sprintf("its actors, %q, leave no solid one; correct those globs", layer.Actors)
		}
		r.Warnings = append(r.Warnings, components.Warning{Kind: "no-floors", Message: fmt.Sprintf("layer %q is on floors and places nothing, as %s", layer.Name, why)})
	}
}

// checkSizes catches a prop that was saved in centimetres.
func (b *builder) checkSizes(layer *hexa.Layer) {
	const widestMetres, widestTiles = 50, 20
	for _, mesh := range b.Field.Meshes {
		size := mesh.Bounds.Size().Scale(layer.Scale[0])
		used := func(choice hexa.MeshChoice) bool { return choice.Mesh == mesh.Name }
		if width := max(size.X, size.Y); width > max(widestMetres, widestTiles*layer.TileSize) && slices.ContainsFunc(layer.Meshes, used) {
			b.warn("large-mesh", "layer %q places %q, %.0f m wide, on tiles of %g m; if the mesh is in centimetres, set the layer's scale to [0.01, 0.01]",
				layer.Name, mesh.Name, width, layer.TileSize)
		}
	}
}

func show(r hexa.Range) string { return fmt.Sprintf("[%g, %g]", r[0], r[1]) }
