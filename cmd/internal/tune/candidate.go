package tune

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// candidate is all that the search may change.
type candidate struct {
	grid      components.Grid
	streaming components.Streaming
}

// config shares what it leaves alone.
func (c candidate) config(input *worldfile.Config) *worldfile.Config {
	config := *input
	config.Partition.CellHeight = c.grid.Height
	config.Partition.CellWidth = c.grid.Width
	config.Streaming = c.streaming
	return &config
}

// The request budget from which the search starts, as loads or unloads an update and seconds
// between updates. More could hitch a real game, so it takes more only where the proof needs it.
const (
	usualRequests = 8
	minInterval   = 0.05
)

// leanest returns the narrowest bands that keep tune's promises in a grid: a Full band of one cell, and
// the input's proxy reach in metres.
func leanest(input *worldgen.World, grid components.Grid) components.Streaming {
	was := input.Level.Grid
	s := input.Streaming
	cells := func(metres, size float64) int { return int(math.Ceil(metres/size - 1e-9)) }
	s.HLOD.Below = cells(float64(s.HLOD.Below)*was.Height, grid.Height)
	s.HLOD.Above = cells(float64(s.HLOD.Above)*was.Height, grid.Height)
	switch {
	case grid.Width > 0 && was.Width > 0:
		s.HLOD.Around = cells(float64(s.HLOD.Around)*was.Width, grid.Width)
	case grid.Width > 0:
		s.HLOD.Around = cells(breadth(input), grid.Width) // A slice shows from end to end.
	}
	s.Full = components.Band{Below: 1, Above: 1, Around: 1}
	s.Preload = s.Full
	s.Unload = components.Band{
		Below:  max(s.HLOD.Below, 1) + s.HysteresisCells,
		Above:  max(s.HLOD.Above, 1) + s.HysteresisCells,
		Around: max(s.HLOD.Around, 1) + s.HysteresisCells,
	}
	s.MaxLoadsPerUpdate = usualRequests
	s.MaxUnloadsPerUpdate = usualRequests
	s.UpdateInterval = min(s.UpdateInterval, minInterval)
	s.PredictionSeconds = 0
	s.KeepBelowOnFall = false
	return s
}

// breadth is the level's longer side, seen from above.
func breadth(world *worldgen.World) float64 {
	size := world.Level.Bounds.Size()
	return max(size.X, size.Y)
}

// heights lists the cell heights to try: the input's, and round ones up to a quarter of the level.
func heights(input *worldgen.World) []float64 {
	own := max(input.Level.Grid.Height, MinCellSize)
	tallest := min(max(input.Level.Bounds.Size().Z/4, MinCellSize), 2*own)
	list := []float64{own}
	for _, height := range []float64{2, 2.5, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 80, 120} {
		if height <= tallest && height >= own/8 {
			list = append(list, height)
		}
	}
	slices.Sort(list)
	return slices.Compact(list)
}

// widths lists the cell widths to try beside the input's: whole slices, and up to 16 cells across the level.
func widths(input *worldgen.World) []float64 {
	list := []float64{0}
	for _, across := range []float64{8, 16} {
		if width := math.Ceil(breadth(input) / across); width >= MinCellSize {
			list = append(list, width)
		}
	}
	return slices.DeleteFunc(list, func(width float64) bool { return width == input.Level.Grid.Width })
}

// predictions lists the seconds of prediction to try in a grid. They stop short
// of a whole cell at the pace of a climb or a run, which would make pacing thrash.
func predictions(input *worldgen.World, grid components.Grid) (list []float64) {
	const steps = 25
	longest := grid.Height / input.Body.ClimbSpeed
	if grid.Width > 0 {
		longest = min(longest, grid.Width/input.Body.WalkSpeed)
	}
	longest = min(0.9*longest, 2)
	for step := 1; step <= steps; step++ {
		list = append(list, math.Floor(100*longest*float64(step)/steps)/100)
	}
	return slices.Compact(list)
}
