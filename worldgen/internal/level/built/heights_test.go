package built

import (
	"reflect"
	"testing"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/heightmap"
	"github.com/staffa-sim/staffa/worldgen/internal/land/terrain"
)

func TestHeightsComeBackWhole(t *testing.T) {
	for _, m := range []*heightmap.Map{
		{Width: 2, Height: 2, Top: 255, Samples: []uint16{1, 2, 3, 4}},
		{Width: 2, Height: 2, Top: 1, Floats: []float32{-1.5, 2, 3, 400.25}},
	} {
		want := &terrain.Heightmap{Map: m, Spacing: 2, EastSpacing: 1.5, Range: hexa.Range{0, 1}}
		if got, fits := decodeHeights(EncodeHeights(want)); !fits || !reflect.DeepEqual(got, want) {
			t.Errorf("%+v did not come back", m)
		}
	}
}
