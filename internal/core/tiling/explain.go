package tiling

import (
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/base/draw"
)

// Explain evaluates one tile of the layer with that index, and measures it
// even past the filter that refused it.
func (p *Pipeline) Explain(layer int, tile hexa.Tile) hexa.Explanation {
	rules := &p.layers[layer]
	chunk, spot := rules.grid.Locate(tile)
	jobs := []Job{{Layer: layer}}
	job := &jobs[0]
	job.Tiles.Add(spot)
	p.Evaluate(chunk, jobs)

	e := hexa.Explanation{Tile: tile, Center: rules.grid.Center(tile), Draw: draw.Unit(draw.Mix(tileSeed(rules.key, tile)))}
	if reason := slices.Index(job.Rejected[:], 1); reason >= 0 {
		e.RejectedBy = new(hexa.Reason(reason))
		if filter := slices.Index(job.Filtered, 1); filter >= 0 {
			e.Filter = p.field.Filters[filter].Name
		}
	} else {
		e.Placed, e.Ghost = true, job.Ghosts.Has(spot)
		e.Position, e.Rotation = new(job.Instances[0].Position(job.Origin)), new(job.Instances[0].Quat())
		for _, v := range job.Variations {
			e.Stretch, e.Tint = Spell(rules.Layer, v)
		}
	}
	if p.field.Biome != nil {
		p.sampleBiome(&job.Tiles)
		e.Biome = p.tiles.biome[0]
	}
	p.rows.n = listSpots(&job.Tiles, &p.rows.spot)
	if p.chooseMeshes(rules) == 1 {
		p.transform(rules)
		p.explainMesh(rules, &e)
		p.explainRoom(&e)
	}
	return e
}

func (p *Pipeline) explainMesh(layer *rules, e *hexa.Explanation) {
	rows := &p.rows
	e.Mesh, e.At = p.field.Meshes[rows.mesh[0]].Name, new(rows.position(0))
	e.Scale = p.scale(layer, 0)
	e.Yaw = layer.yawDegrees(rows.form[0])
	for _, ban := range p.bans {
		if ban.AppliesTo(layer.Name) && BanContains(ban.Ban, *e.At) {
			e.Bans = append(e.Bans, ban.Name)
		}
	}
	if p.findGround(layer) == 1 {
		p.measureSlope(layer)
		gradient := geom.Vec2{X: rows.east[0], Y: rows.north[0]}
		e.Altitude, e.Slope = new(rows.ground[0]), new(slopeDegrees(gradient.Dot(gradient)))
		p.explainThinning(layer, e)
		p.explainNeighbor(layer, e)
	}
}

func (p *Pipeline) explainThinning(layer *rules, e *hexa.Explanation) {
	if layer.Density != nil || layer.Clump != nil || layer.Falloff != nil {
		e.Density = new(p.densities(layer)[0])
		if len(e.Bans) == 0 {
			*e.Density *= p.banShares(layer, p.bans, &Mask{})[0]
		}
	}
	if layer.mask != nil {
		e.Mask = new(p.paint(layer)[0])
	}
}

func (p *Pipeline) explainNeighbor(layer *rules, e *hexa.Explanation) {
	switch {
	case e.Placed:
	case *e.RejectedBy == hexa.Avoided:
		e.Neighbor = p.objector(layer, layer.avoid)
	case *e.RejectedBy == hexa.NotNear:
		e.Neighbor = p.objector(layer, layer.near)
	case *e.RejectedBy == hexa.Crowded:
		e.Neighbor = p.helper().rivalOf(layer, e.Tile, e.At.WithZ(0))
	}
}

func (p *Pipeline) explainRoom(e *hexa.Explanation) {
	var rooms []*hexa.Room
	for i := range p.field.Rooms {
		rooms = append(rooms, &p.field.Rooms[i])
	}
	part := partAt(rooms, *e.At)
	if part == outside {
		return
	}
	e.Room, e.WallDistance = part.roomType(), new(part.wallDistance(p.walls(), *e.At))
	for _, room := range rooms {
		if partOf(room, *e.At) == part {
			e.Tags = append(e.Tags, room.Tags...)
		}
	}
	slices.Sort(e.Tags)
	e.Tags = slices.Compact(e.Tags)
}

// slopeDegrees inverts squaredGradient by halving, as math.Atan differs between platforms.
func slopeDegrees(squared float64) float64 {
	degrees := 0.0
	for step := 64.0; step > 1e-9; step = float64(step / 2) {
		if squaredGradient(degrees+step) <= squared {
			degrees += step
		}
	}
	return degrees
}
