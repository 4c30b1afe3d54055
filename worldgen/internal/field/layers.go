package field

import (
	"cmp"
	"slices"

	"github.com/staffa-sim/staffa/hexa"
)

// checkLayer warns of rules that are valid but cannot do what they say.
func (b *builder) checkLayer(layer *hexa.Layer) {
	for i, choice := range layer.Meshes {
		if hidden(choice.Range, layer.Meshes[:i]) {
			b.warn("hidden-mesh-range", "layer %q never places %q from its range [%g, %g], which earlier meshes cover; give each mesh a range of its own, such as [0, 0.5] and [0.5, 1]",
				layer.Name, choice.Mesh, choice.Range[0], choice.Range[1])
		}
	}
	if layer.Enabled && layer.Room != nil && len(b.Field.Rooms) == 0 {
		b.warn("no-rooms", "layer %q keeps to rooms, but the world has none; add rooms, or remove the layer's room", layer.Name)
	}
}

// hidden reports whether earlier choices take every draw in a range that has some.
func hidden(r hexa.Range, earlier []hexa.MeshChoice) bool {
	byLow := func(a, b hexa.MeshChoice) int { return cmp.Compare(a.Range[0], b.Range[0]) }
	reached := r[0]
	for _, choice := range slices.SortedFunc(slices.Values(earlier), byLow) {
		if choice.Range[0] <= reached {
			reached = max(reached, choice.Range[1])
		}
	}
	return r[0] < r[1] && reached >= r[1]
}
