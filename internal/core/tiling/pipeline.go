package tiling

import (
	"github.com/staffa-sim/staffa/hexa"
)

// Pipeline evaluates the tiles of a field. Once warm it allocates nothing. It
// is for one goroutine at a time: give each worker a [Pipeline.Clone].
type Pipeline struct {
	*compiled
	chunk, first hexa.Tile
	tiles        tiles
	rows         rows
	sizes        column // By spot: the mesh's own scale, in a layer that has any.

	// Scratch for ground samples, bans and rooms.
	xs, ys, zs column
	owners     [hexa.ChunkSpots]uint16
	probe      [3]float64
	edges      []edge
	nearRooms  []*hexa.Room
	nearWalls  []hexa.Rect
}

// compiled is what clones share.
type compiled struct {
	field     *hexa.Field
	layers    []rules
	footings  []footing
	banBounds []hexa.Rect
	walls     func() []hexa.Rect
	compass   *[directions]direction
}

type column [hexa.ChunkSpots]float64

// NewPipeline validates a field and prepares its rules.
func NewPipeline(f *hexa.Field) (*Pipeline, error) {
	if err := f.Validate(); err != nil {
		return nil, err
	}
	c := &compiled{field: f, compass: compass(), walls: lazyWalls(f.Rooms)}
	for i := range f.Meshes {
		c.footings = append(c.footings, newFooting(&f.Meshes[i]))
	}
	for i := range f.Layers {
		c.layers = append(c.layers, newRules(f, &f.Layers[i], c.footings))
	}
	for i := range f.Bans {
		c.banBounds = append(c.banBounds, BanBounds(&f.Bans[i]))
	}
	return &Pipeline{compiled: c}, nil
}

// Clone returns a pipeline for another goroutine. It may be called while p is in use.
func (p *Pipeline) Clone() *Pipeline { return &Pipeline{compiled: p.compiled} }

// Evaluate fills in the Result of each job. Their layers must be on one grid,
// as they share the chunk and its biome values; it panics if they are not.
func (p *Pipeline) Evaluate(chunk hexa.Tile, jobs []Job) {
	if len(jobs) == 0 {
		return
	}
	grid := p.layers[jobs[0].Layer].grid
	var zoned Mask
	for i := range jobs {
		layer := &p.layers[jobs[i].Layer]
		if layer.grid != grid {
			panic("tiling: the layers of one Evaluate must be on the same grid")
		}
		if layer.Enabled && layer.Zoned() {
			zoned = zoned.Or(jobs[i].Tiles)
		}
	}
	p.enter(grid, chunk)
	p.sampleBiome(&zoned)
	for i := range jobs {
		p.run(&jobs[i])
	}
}

// run takes one job through the filters.
func (p *Pipeline) run(job *Job) {
	layer, out := &p.layers[job.Layer], &job.Result
	out.Reset()
	for range p.field.Filters {
		out.Filtered = append(out.Filtered, 0)
	}
	left := job.Tiles.Count()
	// leaves counts the tiles that a filter took, and reports whether it left any.
	leaves := func(reason hexa.Reason, survivors int) bool {
		out.Rejected[reason] += left - survivors
		left = survivors
		return left > 0
	}
	if !layer.Enabled {
		leaves(hexa.Disabled, 0)
		return
	}
	wanted := job.Tiles.Without(job.Removed)
	if leaves(hexa.Removed, wanted.Count()) &&
		leaves(hexa.WrongBiome, p.filterBiome(layer, &wanted)) &&
		leaves(hexa.NoMesh, p.chooseMeshes(layer)) &&
		leaves(hexa.Banned, p.transformAndBan(layer, &out.Ghosts)) &&
		leaves(hexa.NoGround, p.findGround(layer)) &&
		leaves(hexa.WrongAltitude, p.filterAltitude(layer)) &&
		leaves(hexa.WrongSlope, p.filterSlope(layer)) &&
		leaves(hexa.WrongRoom, p.filterRooms(layer)) &&
		leaves(hexa.Filtered, p.filterByGame(layer, out.Filtered)) {
		p.place(layer, out)
	}
	out.Ghosts = out.Ghosts.And(out.Placed)
}
