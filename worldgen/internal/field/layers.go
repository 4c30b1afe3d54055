package field

import (
	"fmt"

	"github.com/staffa-sim/staffa/hexa"
)

// checkLayer warns of rules that are valid but cannot do what they say.
func (b *builder) checkLayer(layer *hexa.Layer) {
	for _, hidden := range layer.HiddenMeshes() {
		choice, earlier := layer.Meshes[hidden.Choice], layer.Meshes[hidden.By]
		b.warn("hidden-mesh-range", "in layer %q, %.3g%% of the range %v of %q is hidden behind earlier ones, such as %v of %q; give each mesh a range of its own",
			layer.Name, 100*hidden.Share, show(choice.Range), choice.Mesh, show(earlier.Range), earlier.Mesh)
	}
	if layer.Enabled && layer.Room != nil && len(b.Field.Rooms) == 0 {
		b.warn("no-rooms", "layer %q keeps to rooms, but the world has none; add rooms, or remove the layer's room", layer.Name)
	}
}

func show(r hexa.Range) string { return fmt.Sprintf("[%g, %g]", r[0], r[1]) }
