package scatter

import (
	"fmt"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/hexa"
)

func TestLayersThatWouldFillMemoryAreRefused(t *testing.T) {
	layers := func(count int, density float64) (all []hexa.Layer) {
		for i := range count {
			l := hexa.NewLayer(fmt.Sprint("l", i))
			l.Radius, l.Density, l.Meshes = hexa.MaxRadius, &density, []hexa.MeshChoice{{Range: hexa.Range{0, 1}}}
			all = append(all, l)
		}
		return all
	}
	if err := checkLive(layers(hexa.MaxLayers, 1)); err == nil || !strings.Contains(err.Error(), `806 million`) || !strings.Contains(err.Error(), "radius") {
		t.Errorf("got %v", err)
	}
	if dense, sparse := checkLive(layers(5, 1)), checkLive(layers(40, 0.1)); dense != nil || sparse != nil {
		t.Errorf("got %v and %v", dense, sparse)
	}
}
