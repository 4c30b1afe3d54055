package biome

import (
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// Smooth is a biome whose value rises with a raw value that bends only so much.
// A few samples then show on which side of a bound most of a chunk's tiles are.
type Smooth interface {
	// Raw fills out with the raw value at each (x, y).
	Raw(xs, ys, out []float64)
	// Threshold returns the least raw value at which the biome's value is at least a bound.
	Threshold(bound float64) float64
	// MaxCurvature bounds the raw value's second derivative along any line.
	MaxCurvature() float64
	// MaxRounding bounds the error of a raw value, where neither coordinate is farther from zero than reach.
	MaxRounding(reach float64) float64
}

const (
	// block is the tiles from one sample to the next, along Q and along R.
	block   = 4
	blocks  = hexa.RowSpots / block
	corners = blocks + 1

	// An estimate pays only for so many tiles, and up to such an error. Raw values run from about -1 to 1.
	fewestTiles  = 2 * corners * corners
	largestError = 0.25
)

// estimate interpolates a smooth biome over a chunk, between the corners of blocks of tiles.
type estimate struct {
	raw       [corners * corners]float64 // By row, and then by column.
	low, high [blocks * blocks]float64   // Bounds on the raw values of each block.
	// errors bounds how far the estimate is off, by a tile's row and column in its block.
	errors [block][block]float64
}

// take samples the corners, and reports whether an estimate is worth having. It overwrites xs and ys.
func (e *estimate) take(biome Smooth, grid hexa.Grid, first hexa.Tile, xs, ys []float64) bool {
	worst := e.boundErrors(biome, grid, first)
	if !(worst < largestError) {
		return false
	}
	column, row, shear := grid.Steps()
	for c := range corners {
		q := float64(first.Q) + float64(block*c)
		for r := range corners {
			xs[r*corners+c] = column * q
			ys[r*corners+c] = row * (float64(first.R) + float64(block*r) + float64(shear*q))
		}
	}
	biome.Raw(xs[:len(e.raw)], ys[:len(e.raw)], e.raw[:])
	for b := range e.low {
		south, north := e.cornersOf(b)
		e.low[b] = min(south[0], south[1], north[0], north[1]) - worst
		e.high[b] = max(south[0], south[1], north[0], north[1]) + worst
	}
	return true
}

// boundErrors fills in the errors, and returns the largest. A chord is within
// curvature × ab/2 of its curve, at distances a and b from its ends; and the two directions add up.
func (e *estimate) boundErrors(biome Smooth, grid hexa.Grid, first hexa.Tile) float64 {
	alongQ, alongR := grid.Center(hexa.Tile{Q: 1}), grid.Center(hexa.Tile{R: 1})
	bend := func(step geom.Vec2) float64 { return biome.MaxCurvature() * step.Dot(step) / 2 }
	bendQ, bendR := bend(alongQ), bend(alongR)
	start := grid.Center(first)
	reach := math.Abs(start.X) + math.Abs(start.Y) + float64(3*hexa.RowSpots*grid.Size)
	rounding := float64(3 * biome.MaxRounding(reach)) // Of the corners, the tile and the interpolation.
	for r := range block {
		for q := range block {
			e.errors[r][q] = float64(bendQ*float64(q*(block-q))) + float64(bendR*float64(r*(block-r))) + rounding
		}
	}
	return e.errors[block/2][block/2]
}

// cornersOf returns the raw values at a block's corners, each pair from the west.
func (e *estimate) cornersOf(b int) (south, north *[2]float64) {
	at := b/blocks*corners + b%blocks
	return (*[2]float64)(e.raw[at:]), (*[2]float64)(e.raw[at+corners:])
}

// compare returns the tiles whose raw value is surely at least a threshold, and those that are too near it to tell.
func (e *estimate) compare(threshold float64) (above, unsure hexa.SpotSet) {
	const wholeBlock = (1<<block - 1) * (1 + 1<<hexa.RowSpots) // In a word, which holds two rows.
	for b := range e.low {
		word, shift := b/blocks*block/2, b%blocks*block
		switch {
		case e.low[b] >= threshold:
			above[word] |= wholeBlock << shift
			above[word+1] |= wholeBlock << shift
		case e.high[b] >= threshold:
			for r := range block {
				sure, possible := e.compareRow(b, r, threshold)
				above[word+r/2] |= sure << (shift + r%2*hexa.RowSpots)
				unsure[word+r/2] |= (possible &^ sure) << (shift + r%2*hexa.RowSpots)
			}
		}
	}
	return above, unsure
}

// compareRow returns a bit for each tile in a row of a block that is surely, or possibly, at least a threshold.
func (e *estimate) compareRow(b, r int, threshold float64) (sure, possible uint64) {
	value, step := e.row(b, r)
	value -= threshold
	for q, bound := range &e.errors[r] {
		sure |= bit(value >= bound) << q
		possible |= bit(value >= -bound) << q
		value += step
	}
	return sure, possible
}

// row returns the estimate at the first tile in a row of a block, and what each further tile adds.
func (e *estimate) row(b, r int) (first, step float64) {
	south, north := e.cornersOf(b)
	share := float64(r) / block
	west := south[0] + float64(share*(north[0]-south[0]))
	east := south[1] + float64(share*(north[1]-south[1]))
	return west, float64((east - west) / block)
}

// bit compiles to a flag read, where a branch would be mispredicted.
func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}
