package tiling

import (
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/draw"
)

// runFloors takes each floor under the rows through the filters. A tile with none has no ground.
func (p *Pipeline) runFloors(layer *rules, job *Job) {
	tiles, slabs := maskOf(p.rows.spot[:p.rows.n]), layer.floors.slabs
	if job.slabs != nil {
		slabs = job.slabs
	}
	bare := tiles
	for _, slab := range slabs {
		for _, sheet := range p.findSheets(layer, &tiles, slab, job.Cells) {
			bare = bare.Without(sheet.tiles)
			p.runSheet(layer, sheet, job)
		}
	}
	job.Rejected[hexa.NoGround] += bare.Count()
}

func (p *Pipeline) runSheet(layer *rules, sheet *sheet, job *Job) {
	s, out := &sieve{counts: &job.Rejected, left: sheet.tiles.Count()}, job.addStorey(sheet.id)
	unbanned := func() bool { return s.leaves(hexa.Banned, p.filterBans(layer, &out.Ghosts)) }
	if s.leaves(hexa.NoMesh, p.board(layer, sheet)) && (layer.gap > 0 || unbanned()) && p.filterGround(layer, s) && p.filterSurroundings(layer, s) &&
		(layer.gap == 0 || s.leaves(hexa.Crowded, p.filterRivals(layer)) && unbanned()) {
		p.finish(layer, s, &out.Result, job.Filtered)
	}
	out.Ghosts = out.Ghosts.And(out.Placed)
	for _, spot := range out.Spots {
		out.Floors[spot] = floorAt(sheet.at[spot].z)
	}
	if len(out.Spots) == 0 {
		job.Storeys = job.Storeys[:len(job.Storeys)-1]
	}
}

// seedOf is what a tile's draws start from. Each floor has draws of its own, but for the jitter that found it.
func (p *Pipeline) seedOf(layer *rules, spot hexa.Spot) uint64 {
	seed := tileSeed(layer.key, p.first.Plus(spot))
	if layer.OnFloors() {
		return draw.Key(seed, uint64(floorAt(p.sheet.at[spot].z)))
	}
	return seed
}

// board makes the rows those of a sheet that have a mesh.
func (p *Pipeline) board(layer *rules, sheet *sheet) int {
	p.sheet = sheet
	p.locate(layer, p.chunk, &sheet.tiles)
	rows := &p.rows
	for i, spot := range rows.spot[:rows.n] {
		key := draw.Mix(p.seedOf(layer, spot))
		choice := layer.choose(key)
		if choice == nil {
			rows.refuse(i)
			continue
		}
		rows.mesh[i], rows.form[i] = choice.mesh, formOf(key)
		p.sizes[spot] = choice.scale.at(rows.form[i].share(forSize))
		rows.east[i], rows.north[i] = sheet.at[spot].gradient.X, sheet.at[spot].gradient.Y
	}
	return rows.compact()
}

// planeAt returns the height at a point of the plane of a row's floor.
func (p *Pipeline) planeAt(i int, at geom.Vec2) float64 {
	landing := &p.sheet.at[p.rows.spot[i]]
	return landing.z + landing.gradient.Dot(at.Sub(p.rows.position(i)))
}

// foot returns where a row stands.
func (p *Pipeline) foot(layer *rules, i int) geom.Vec3 {
	if layer.OnFloors() {
		return p.rows.position(i).WithZ(p.sheet.at[p.rows.spot[i]].z)
	}
	return p.rows.position(i).WithZ(p.rows.center[i])
}

func (p *Pipeline) pointOf(layer *rules, i int) point {
	return point{p.foot(layer, i), rankOf(p.rows.form[i], p.first.Plus(p.rows.spot[i]))}
}

func (p *Pipeline) filterHeadroom(layer *rules) int {
	if layer.Headroom == 0 {
		return p.rows.n
	}
	const slack = 1e-4 // A ceiling that was built at exactly the headroom leaves enough.
	for i := range p.rows.n {
		if layer.floors.headroom(p.foot(layer, i), layer.Headroom) < layer.Headroom-slack {
			p.rows.refuse(i)
		}
	}
	return p.rows.compact()
}

// surveyFloors lists the candidates for spacing among the rows' floors in a slab.
func (p *Pipeline) surveyFloors(layer *rules, slab int32) (candidates []point) {
	for _, sheet := range p.findSheets(layer, new(maskOf(p.rows.spot[:p.rows.n])), slab, nil) {
		s := &sieve{counts: &Rejections{}}
		if p.board(layer, sheet) > 0 && p.filterGround(layer, s) && p.filterSurroundings(layer, s) {
			for i := range p.rows.n {
				candidates = append(candidates, p.pointOf(layer, i))
			}
		}
	}
	return candidates
}

// filterRivals is spacing for the rows of a sheet.
func (p *Pipeline) filterRivals(layer *rules) int {
	kept := p.helper().winnersOf(unit{layer.index, p.chunk, slabOf(p.foot(layer, 0).Z)}).ranks
	for i := range p.rows.n {
		if _, found := slices.BinarySearch(kept, p.pointOf(layer, i).rank); !found {
			p.rows.refuse(i)
		}
	}
	return p.rows.compact()
}
