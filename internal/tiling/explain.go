package tiling

import (
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/draw"
)

// Explain evaluates one tile of the layer with that index, and measures it even
// past the filter that refused it. On floors it gives the highest.
func (p *Pipeline) Explain(layer int, tile hexa.Tile) hexa.Explanation {
	all := p.ExplainAll(layer, tile)
	return all[len(all)-1]
}

// ExplainAll is [Pipeline.Explain] for each floor of a tile, from the lowest. It gives one answer for a tile that reaches no floor.
func (p *Pipeline) ExplainAll(layer int, tile hexa.Tile) []hexa.Explanation {
	rules := &p.layers[layer]
	chunk, spot := rules.grid.Locate(tile)
	jobs := []Job{{Layer: layer}}
	job := &jobs[0]
	job.Tiles.Add(spot)
	p.Evaluate(chunk, jobs)

	e := hexa.Explanation{Tile: tile, Center: rules.grid.Center(tile), Draw: draw.Unit(draw.Mix(tileSeed(rules.key, tile)))}
	if p.field.Biome != nil {
		p.sampleBiome(&job.Tiles)
		e.Biome = p.tiles.biome[0]
	}
	if rules.OnFloors() && rules.Enabled && job.Rejected[hexa.WrongBiome] == 0 {
		if floors := p.explainFloors(rules, job, e); len(floors) > 0 {
			return floors
		}
	}
	p.explainVerdict(rules, job, &job.Result, &e)
	p.rows.n = listSpots(&job.Tiles, &p.rows.spot)
	if !rules.OnFloors() && p.chooseMeshes(rules) == 1 {
		p.transform(rules)
		p.explainMesh(rules, &e)
	}
	return []hexa.Explanation{e}
}

func (p *Pipeline) explainFloors(layer *rules, of *Job, tile hexa.Explanation) (floors []hexa.Explanation) {
	_, spot := layer.grid.Locate(tile.Tile)
	for _, slab := range layer.floors.slabs {
		for _, sheet := range slices.Backward(p.findSheets(layer, &of.Tiles, slab, nil)) {
			e, job, landing := tile, &Job{}, &sheet.at[spot]
			job.Filtered = make([]int, len(p.field.Filters))
			p.runSheet(layer, sheet, job)
			e.Floor, e.Actor = new(floorAt(landing.z)), p.field.Level.Pieces[landing.placement].Actor
			e.Draw = draw.Unit(draw.Mix(p.seedOf(layer, spot)))
			placed := &job.Result
			if len(job.Storeys) > 0 {
				placed = &job.Storeys[0].Result
			}
			if p.explainVerdict(layer, job, placed, &e); p.board(layer, sheet) == 1 {
				p.explainMesh(layer, &e)
			}
			floors = append(floors, e)
		}
	}
	return floors
}

func (p *Pipeline) explainVerdict(layer *rules, job *Job, placed *Result, e *hexa.Explanation) {
	if reason := slices.Index(job.Rejected[:], 1); reason >= 0 {
		e.RejectedBy = new(hexa.Reason(reason))
		if filter := slices.Index(job.Filtered, 1); filter >= 0 {
			e.Filter = p.field.Filters[filter].Name
		}
		return
	}
	e.Placed, e.Ghost = true, !placed.Ghosts.Empty()
	e.Position, e.Rotation = new(placed.Instances[0].Position(placed.Origin)), new(placed.Instances[0].Quat())
	for _, v := range placed.Variations {
		e.Stretch, e.Tint = Spell(layer.Layer, v)
	}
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
		if layer.Headroom > 0 && layer.Enabled {
			if room := layer.floors.headroom(p.foot(layer, 0), max(layer.Headroom, tallestSolid)); finite(room) {
				e.Headroom = &room
			}
		}
	}
	p.explainRoom(e)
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
	case *e.RejectedBy == hexa.Crowded && layer.OnFloors():
		e.Neighbor = p.helper().rivalOf(layer, e.Tile, p.foot(layer, 0))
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
