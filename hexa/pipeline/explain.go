package pipeline

import (
	"slices"

	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/biome"
	"github.com/staffa-sim/staffa/hexa/filter"
	"github.com/staffa-sim/staffa/hexa/internal/candidate"
	"github.com/staffa-sim/staffa/hexa/internal/floors"
	"github.com/staffa-sim/staffa/hexa/internal/random"
	"github.com/staffa-sim/staffa/internal/draw"
)

// Explain evaluates one tile of the layer with an index, and finds every rule that refuses it.
// On floors it gives an answer for each, from the lowest, or one if the tile reaches no floor.
func (p *Pipeline) Explain(layer int, tile hexa.Tile) []hexa.Explanation {
	var all []hexa.Explanation
	for _, e := range p.inspect(layer, tile) {
		if !e.Placed {
			p.blame(layer, &e)
		}
		all = append(all, e.Explanation)
	}
	return all
}

// inspection is an explanation whose rivals have not been looked at yet.
type inspection struct {
	hexa.Explanation
	rivals []*hexa.Neighbor // If spacing refused it.
}

// inspect measures a tile, even past the filter that refused it.
func (p *Pipeline) inspect(layer int, tile hexa.Tile) []inspection {
	x := explainer{chain: p.chain(layer), pipeline: p}
	grid := x.layer.Grid()
	chunk, spot := grid.Locate(tile)
	jobs := []Job{{Layer: layer}}
	job := &jobs[0]
	job.Tiles.Add(spot)
	p.Evaluate(chunk, jobs)

	e := hexa.Explanation{Tile: tile, Center: grid.Center(tile)}
	e.Draw = draw.Unit(draw.Mix(random.TileSeed(x.layer.Seed, tile)))
	if p.field.Biome != nil {
		e.Biome = biome.At(p.field.Biome, e.Center)
	}
	if x.layer.OnFloors() && x.layer.Enabled && job.InBiome.Has(spot) {
		onFloors := x.eachFloor(e)
		if len(onFloors) > 0 {
			return onFloors
		}
	}
	x.verdict(job, &e)
	if x.layer.OnFloors() {
		return []inspection{{Explanation: e}}
	}
	x.start = func() { x.table.Start(x.layer, chunk, &job.Tiles) }
	return []inspection{x.examine(e)}
}

// explainer asks a layer's filters about one tile, which is the only row of their table.
type explainer struct {
	*chain
	pipeline *Pipeline
	start    func() // Makes the tile the table's only row again.
}

func (x explainer) eachFloor(tile hexa.Explanation) (all []inspection) {
	chunk, spot := x.layer.Grid().Locate(tile.Tile)
	var only hexa.SpotSet
	only.Add(spot)
	for _, slab := range x.layer.Level.Slabs {
		for _, storey := range slices.Backward(x.findStoreys(chunk, &only, slab, nil)) {
			var job Job
			job.reset(len(x.layer.Field.Filters))
			x.startOn(chunk, storey)
			if x.apply(x.steps, &job.Result) {
				job.fill(x.table)
			}
			e, floor := tile, &storey.Floors[spot]
			e.Floor = new(floors.Centimetres(floor.Z))
			e.Actor = x.layer.Level.Pieces[floor.Placement].Actor
			e.Draw = draw.Unit(draw.Mix(x.table.Seed(spot)))
			x.verdict(&job, &e)
			x.start = func() { x.startOn(chunk, storey) }
			all = append(all, x.examine(e))
		}
	}
	return all
}

// verdict notes what became of the job's one tile.
func (x explainer) verdict(job *Job, e *hexa.Explanation) {
	reason := slices.Index(job.Rejected[:], 1)
	if reason >= 0 {
		e.CountedAs = new(hexa.Reason(reason))
		return
	}
	e.Placed = true
	e.Ghost = !job.Ghosts.Empty()
	e.Position = new(job.Instances[0].Position(job.Origin))
	e.Rotation = new(job.Instances[0].Quat())
	if len(job.Variations) > 0 {
		e.Stretch, e.Tint = x.layer.StretchAndTint(job.Variations[0])
	}
}

// measure notes every value that the tile has a mesh and ground for.
func (x explainer) measure(e *hexa.Explanation) {
	t, layer := x.table, x.layer
	x.start()
	filter.Mesh{}.Apply(t)
	if t.Len == 0 {
		return
	}
	e.Mesh = layer.Field.Meshes[t.Mesh[0]].Name
	e.At = new(t.Position(0))
	e.Scale = t.Scale(0)
	e.Yaw = layer.YawDegrees(t.Draws[0])
	for _, ban := range x.pipeline.bans {
		if ban.AppliesTo(layer.Name) && filter.BanContains(ban.Ban, *e.At) {
			e.Bans = append(e.Bans, ban.Name)
		}
	}
	x.pipeline.floorPlan.Explain(e)

	filter.Ground{}.Apply(t)
	if t.Len == 0 {
		return
	}
	filter.MeasureSlope(t)
	e.Altitude = new(t.GroundZ[0])
	e.Slope = new(filter.SlopeDegrees(t.Gradient(0)))
	if layer.Headroom > 0 && layer.Enabled {
		headroom := layer.Level.Headroom(t.Foot(0), max(layer.Headroom, floors.TallestSolid))
		if candidate.Finite(headroom) {
			e.Headroom = &headroom
		}
	}
	x.measureThinning(e)
}

func (x explainer) measureThinning(e *hexa.Explanation) {
	t, layer := x.table, x.layer
	if layer.Density != nil || layer.Clump != nil || layer.Falloff != nil {
		e.Density = new(filter.Densities(t)[0])
	}
	if filter.ThinsAtBans(layer.Layer) && len(e.Bans) == 0 {
		falloff := filter.BanFalloff{Bans: x.pipeline.bans}
		*e.Density *= falloff.Shares(t)[0]
	}
	if layer.Mask != nil {
		e.Mask = new(filter.MaskValues(t)[0])
	}
}
