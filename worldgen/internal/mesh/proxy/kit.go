package proxy

import (
	"fmt"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// Kit is the meshes that many of a level's cells place. Each is simplified once for the level, and stays
// instanced in every proxy, so that a game downloads it once.
type Kit map[*geom.Mesh]bool

// kitLevel is one level of a kit's mesh.
type kitLevel struct {
	mesh         *geom.Mesh
	error        float64 // In the mesh's own units.
	sharesImages bool
}

// withKit makes the proxies of a cell: the copies of the kit's meshes, beside a proxy of all else.
func (b *Builder) withKit(parts []geom.Placement, origin geom.Vec3, o Options) (Chain, error) {
	isOfKit := func(p geom.Placement) bool { return o.Kit[p.Mesh] }
	rest := slices.DeleteFunc(slices.Clone(parts), isOfKit)
	meshBytes, imageBytes := weigh(rest)
	if len(rest) == len(parts) {
		return b.simplified(rest, origin, o, meshBytes+imageBytes)
	}
	copies, sharesImages := b.copiesOfKit(parts, origin, o)
	if sharesImages {
		imageBytes = 0 // The proxy will have the cell's images, so an atlas would not stand in for them.
	}
	var chain Chain
	if Triangles(rest) > 0 {
		var err error
		chain, err = b.simplified(rest, origin, o, meshBytes+imageBytes)
		if err != nil {
			return chain, err
		}
	}
	chain.SharesImages = chain.SharesImages || sharesImages
	cellBytes, _ := weigh(parts)
	return joined(chain, copies, cellBytes+PartBytes*int64(len(parts))), nil
}

// joined adds the levels of some copies to a chain, and makes it longer where that saves enough within a budget.
func joined(rest Chain, copies []Level, budget int64) Chain {
	chain := Chain{Bytes: rest.Bytes, SharesImages: rest.SharesImages, OfKit: map[*geom.Mesh]bool{}}
	for i, level := range copies {
		for _, part := range level.Parts {
			chain.OfKit[part.Mesh] = true
		}
		var bytes int64
		if len(level.Parts) > 0 {
			bytes = geometryBytes(level.Parts)
		}
		if len(rest.Levels) > 0 {
			beside := rest.Levels[min(i, len(rest.Levels)-1)]
			level = Level{Parts: slices.Concat(beside.Parts, level.Parts), Error: max(beside.Error, level.Error)}
		}
		if len(level.Parts) == 0 {
			break
		}
		if i > 0 {
			finer := chain.Levels[len(chain.Levels)-1]
			if chain.Bytes+bytes > budget || !isWorthItsDraws(level.Parts, finer.Parts) {
				continue
			}
		}
		chain.Levels = append(chain.Levels, level)
		chain.Bytes += bytes
	}
	return chain
}

// isWorthItsDraws holds for a level that is cheaper to draw than the finer one. Where each mesh has only
// a few small copies, the draw calls are all the cost, and the level would be one more file to fetch for nothing.
func isWorthItsDraws(parts, finer []geom.Placement) bool {
	const manyDraws, trianglesPerDraw = 16, 64
	triangles, before := Triangles(parts), Triangles(finer)
	return savesEnough(triangles, before) && before-triangles >= trianglesPerDraw*(Draws(parts)-manyDraws)
}

// copiesOfKit returns a level for each of the options' aims.
func (b *Builder) copiesOfKit(parts []geom.Placement, origin geom.Vec3, o Options) (levels []Level, sharesImages bool) {
	aims := o.aims()
	levels = make([]Level, len(aims))
	for i := range levels {
		levels[i].Parts = make([]geom.Placement, 0, len(parts))
	}
	for _, g := range groupsOf(parts) {
		if !o.Kit[g[0].Mesh] {
			continue
		}
		stretch := g.roundStretch()
		for i, model := range b.kitLevels(g[0].Mesh, within(aims, stretch), o.TextureSize > 0) {
			if len(model.mesh.Surfaces) == 0 {
				continue
			}
			sharesImages = sharesImages || model.sharesImages
			levels[i].Error = max(levels[i].Error, model.error*stretch/o.pixel(i))
			for _, part := range g {
				levels[i].Parts = append(levels[i].Parts, geom.Placement{Mesh: model.mesh, Transform: narrowed(part.Transform, origin)})
			}
		}
	}
	return levels, sharesImages
}

// roundStretch is a power of two, so that cells with copies of many sizes still share their models.
func (g group) roundStretch() float64 {
	mantissa, exponent := math.Frexp(g.stretch())
	if mantissa == 0.5 {
		exponent--
	}
	return math.Ldexp(1, exponent)
}

// kitLevels returns a level for each aim. One that would need an atlas, or would save nothing, is the level before it.
func (b *Builder) kitLevels(mesh *geom.Mesh, aims []aim, textured bool) []kitLevel {
	return b.kits.Get(modelKey{mesh, fmt.Sprint(aims, textured)}, func(modelKey) (levels []kitLevel) {
		level := kitLevel{mesh: b.visible(mesh)}
		_, imageBytes := weigh(alone(level.mesh))
		level.sharesImages = imageBytes > 0
		sketches := b.sketch(alone(mesh), geom.Vec3{}, everywhere, aims, textured)
		for i := range sketches {
			simpler, ok := withoutAtlas(&sketches[i])
			if ok && simpler.mesh.Bytes() <= mesh.Bytes() && savesEnough(simpler.mesh.Triangles(), level.mesh.Triangles()) {
				level = simpler
			}
			levels = append(levels, level)
		}
		return levels
	})
}

// withoutAtlas makes the mesh of a sketch that has vertex colours alone, or shows just one of the source's textures.
func withoutAtlas(s *sketch) (level kitLevel, ok bool) {
	a := &atlas{byKey: map[patchKey]*patch{}}
	mesh, surfaces := a.mesh([]placedSketch{{s, identity}})
	var only texture
	if len(a.patches) > 0 {
		only = a.patches[0].texture
		isOther := func(p *patch) bool { return p.texture != only }
		if only.base == nil || only.emissive != [3]float32{} || slices.ContainsFunc(a.patches, isOther) {
			return level, false
		}
	}
	for i := range surfaces {
		var textures []geom.Texture
		if surfaces[i].UVs != nil {
			textures = []geom.Texture{{Image: only.base.image, Sampler: only.json()}}
		}
		surfaces[i].setMaterial(textures, 1)
	}
	return kitLevel{mesh: mesh, error: s.error, sharesImages: only.base != nil}, true
}
