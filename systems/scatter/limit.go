package scatter

import (
	"fmt"

	"github.com/staffa-sim/staffa/hexa"
)

// maxLive is the most instances that the layers may keep round one pawn. They take about 1.5 GB.
const maxLive = 16_000_000

// checkLive goes by what a layer's settings allow on any ground.
func checkLive(layers []hexa.Layer) error {
	var all, most float64
	var largest *hexa.Layer
	for i := range layers {
		live := mostLive(&layers[i])
		all += live
		if live > most {
			most, largest = live, &layers[i]
		}
	}
	if all <= maxLive {
		return nil
	}
	return fmt.Errorf("they could keep %.0f million instances round each pawn, past the limit of %d million; "+
		"lower radius, first that of %q, which is %d",
		all/1e6, maxLive/1_000_000, largest.Name, largest.Radius)
}

func mostLive(l *hexa.Layer) float64 {
	if !l.Enabled {
		return 0
	}
	across := float64(2*l.Radius + 1)
	tiles, tileArea := 0.75*across*across, 2.6*l.TileSize*l.TileSize
	if l.Pattern == hexa.Square {
		tiles, tileArea = across*across, l.TileSize*l.TileSize
	}
	var share float64
	for _, choice := range l.Meshes {
		share += choice.Range[1] - choice.Range[0]
	}
	share = min(share, 1)
	if l.Spacing > 0 {
		share = min(share, tileArea/l.Spacing/l.Spacing)
	}
	if l.Density != nil {
		share *= *l.Density
	}
	return float64(tiles * share)
}
