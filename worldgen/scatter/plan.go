package scatter

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// plan puts an export's chunks in the order of the file: grid by grid, then by Q, then by R.
type plan struct {
	area   hexa.Rect
	groups []group
	tiles  int64
	steps  int64
	weight int64 // Of all its steps.
}

// group is the layers that share a grid, and so the biome values of each chunk.
type group struct {
	grid   hexa.Grid
	layers []int
}

// step is one chunk of one group. It weighs as much as the group has layers.
type step struct {
	group int
	chunk hexa.Tile
}

func newPlan(f *hexa.Field, spec Spec) (plan, error) {
	p := plan{area: spec.Area}
	if err := checkArea(spec.Area); err != nil {
		return p, err
	}
	var tiles float64
	for i := range f.Layers {
		grid := f.Layers[i].Grid()
		at := slices.IndexFunc(p.groups, func(g group) bool { return g.grid == grid })
		if at < 0 {
			at, p.groups = len(p.groups), append(p.groups, group{grid: grid})
		}
		p.groups[at].layers = append(p.groups[at].layers, i)
		tiles += estimateTiles(grid, spec.Area)
	}
	if limit := spec.Format.maxTiles(); tiles > limit {
		return p, tooManyTiles(tiles, spec.Format)
	}
	p.tiles = int64(tiles)
	for _, g := range p.groups {
		for range g.grid.Chunks(p.area) {
			p.steps++
			p.weight += int64(len(g.layers))
		}
	}
	return p, nil
}

func inReach(p geom.Vec2) bool {
	return math.Abs(p.X) <= hexa.MaxCoordinate && math.Abs(p.Y) <= hexa.MaxCoordinate
}

var reach = humanize.Comma(hexa.MaxCoordinate)

func checkArea(area hexa.Rect) error {
	corners := fmt.Sprintf("%.10g,%.10g,%.10g,%.10g", area.Min.X, area.Min.Y, area.Max.X, area.Max.Y)
	switch {
	case !inReach(area.Min) || !inReach(area.Max):
		return fmt.Errorf("the area %s is past the limit; keep it within %s m of the origin", corners, reach)
	case area.Min.X >= area.Max.X || area.Min.Y >= area.Max.Y:
		return fmt.Errorf("the area %s is empty; give X0,Y0,X1,Y1 with X0 below X1 and Y0 below Y1", corners)
	}
	return nil
}

// estimateTiles counts a thin area as one tile wide, since that is the work it takes.
func estimateTiles(grid hexa.Grid, area hexa.Rect) float64 {
	pitch, size := geom.Vec2{X: grid.Center(hexa.Tile{Q: 1}).X, Y: grid.Center(hexa.Tile{R: 1}).Y}, area.Max.Sub(area.Min)
	return math.Round(max(size.X/pitch.X, 1) * max(size.Y/pitch.Y, 1))
}

func tooManyTiles(tiles float64, format Format) error {
	limit, fix := format.maxTiles(), "export it in smaller areas, or raise tile_size"
	if tiles <= MaxTiles {
		fix = fmt.Sprintf("%s files are loaded whole, so export smaller areas, or use csv", format)
	}
	return fmt.Errorf("the area holds about %s tiles over all layers, past the limit of %s; %s", humanize.Commaf(tiles), humanize.Commaf(limit), fix)
}

// share yields the steps of one of several nearly equal runs.
func (p *plan) share(piece, pieces int) iter.Seq[step] {
	from, to := p.weight*int64(piece)/int64(pieces), p.weight*int64(piece+1)/int64(pieces)
	return func(yield func(step) bool) {
		var passed int64
		for i, g := range p.groups {
			for chunk := range g.grid.Chunks(p.area) {
				if passed >= to || passed >= from && !yield(step{i, chunk}) {
					return
				}
				passed += int64(len(g.layers))
			}
		}
	}
}
