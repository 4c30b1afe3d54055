// Package partition deals a level's actors out to cells, and weighs the cells.
package partition

import (
	"context"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/level"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/proxy"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// The limits on a partition.
const (
	MaxCells     = 1_000_000 // With content.
	MaxPieces    = 1_000_000 // Of split actors.
	MaxFragments = 6_000_000 // That splitting adds. They take about 1.5 GB.
)

// Result is a partitioned level. It never changes.
type Result struct {
	Level    *components.Level
	Geometry *components.Geometry
	Warnings []components.Warning
	// Hashes are parallel to Level.Cells, and PersistentHash covers the persistent rest.
	Hashes         []CellHash
	PersistentHash uint64

	source   *level.Level
	settings worldfile.Partition
	homes    []int32            // For each actor: an index of cells, components.Persistent or severalCells.
	standIns [][]geom.Placement // For each cell, pieces of persistent actors that only its proxy holds.
	images   map[*geom.Image]int32
	kit      proxy.Kit
	draws    [][]int // For each cell, those of each level of its proxy.
}

// CellHash changes with what one cell holds, and never with another cell.
type CellHash struct {
	Full  uint64 // Of its parts.
	Proxy uint64 // Of all that its proxy is made from; 0 if it can have none.
}

// cutter holds what the steps of one partition pass on to each other.
type cutter struct {
	Result
	ctx     context.Context
	workers int
	grid    components.Grid
	actors  []level.Actor

	splits []split // In the order of their actors.
	cells  cellTable
	// travels are of the actors that are placed by where clips take them, and spans of their cells.
	travels map[int32]geom.Box
	spans   map[components.CellID]components.Span
	rough   map[components.CellID]int64 // What [cutter.roughBytes] has found, or nil.
}

// Cut partitions a level. The result has no proxies; see [Result.BuildProxies].
func Cut(ctx context.Context, l *level.Level, settings worldfile.Partition, workers int) (*Result, error) {
	c := &cutter{ctx: ctx, workers: workers, grid: gridFor(l.Bounds, settings), actors: l.Actors}
	c.source, c.settings, c.Warnings = l, settings, slices.Clone(l.Warnings)
	c.Level = &components.Level{Grid: c.grid, Bounds: l.Bounds, Containers: l.Containers, FormerNames: l.FormerNames}
	for _, step := range []func() error{c.place, c.split, c.gather, c.link, c.weigh} {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := step(); err != nil {
			return nil, err
		}
	}
	c.review()
	result := c.Result

	return &result, nil
}

func gridFor(bounds geom.Box, settings worldfile.Partition) components.Grid {
	grid := components.Grid{Height: settings.CellHeight, Width: settings.CellWidth}
	if grid.Height == 0 {
		grid.Height = 4
		if !bounds.Empty() {
			grid.Height = max(4, math.Round(bounds.Size().Z/16))
		}
	}
	return grid
}
