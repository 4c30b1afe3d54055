package proxy

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// PixelAngle is the width of a pixel at a distance of 1, in the middle of a 60° view that is 1080 high.
const PixelAngle = 2 * 0.5773502691896257 / 1080

// instancing lists the copies from which a mesh stays instanced, as the cell's bytes get tighter.
var instancing = [...]int{math.MaxInt, 16, 2}

// savesEnough holds for a level that has at most four fifths of the triangles of the one before.
func savesEnough(triangles, before int) bool { return 5*int64(triangles) <= 4*int64(before) }

func checkRatios(ratios []float64) error {
	if len(ratios) == 0 {
		return errors.New("a simplified proxy needs a ratio, such as 0.25")
	}
	for _, ratio := range ratios {
		if !(ratio > 0 && ratio <= 1) {
			return fmt.Errorf("proxy ratio %g is out of range; give a share above 0 and at most 1", ratio)
		}
	}
	return nil
}

// pixel is the width of one where a level first shows.
func (o *Options) pixel(level int) float64 { return float64(min(level+1, 2)) * o.Distance * PixelAngle }

// job is one cell's proxy in the making.
type job struct {
	*Builder
	Options
	groups []group
	origin geom.Vec3
	aims   []aim
	budget int64 // What the parts cost their cell.
}

// aims has one for each ratio, finest first.
func (o *Options) aims() (aims []aim) {
	for _, ratio := range slices.Backward(slices.Sorted(slices.Values(o.Ratios))) {
		aims = append(aims, aim{ratio, o.PixelError * o.pixel(len(aims))})
	}
	return aims
}

// simplified tries the forms with the fewest draws first, until one costs no more than the parts, given their assets' bytes.
func (b *Builder) simplified(parts []geom.Placement, origin geom.Vec3, o Options, assetBytes int64) (Chain, error) {
	j := &job{
		Builder: b, Options: o, groups: groupsOf(parts), origin: origin, aims: o.aims(),
		budget: assetBytes + PartBytes*int64(len(parts)),
	}
	for i, fewest := range instancing {
		if i > 0 && !slices.ContainsFunc(j.groups, func(g group) bool { return len(g) >= fewest && len(g) < instancing[i-1] && !g.isCrowd() }) {
			continue
		}
		plans, err := j.plan(fewest)
		if err != nil {
			return Chain{}, err
		}
		chain, fits := j.assemble(plans, Triangles(parts), false)
		if !fits && o.TextureSize > 0 {
			chain, fits = j.assemble(plans, Triangles(parts), true)
		}
		if fits && len(chain.Levels) == 0 && len(b.layersOf(parts)) > 0 {
			return chain, errors.New("every triangle is too small to see beside the size of the cell's content")
		} else if fits {
			return chain, nil
		}
	}
	return b.verbatim(j.groups, j.budget), nil
}

// plan is a level before it has meshes.
type plan struct {
	merged    []placedSketch
	instanced []instanced
	error     float64
}

type instanced struct {
	*sketch
	copies group
}

// plan simplifies the cell for each aim.
func (j *job) plan(fewest int) ([]plan, error) {
	plans, textured := make([]plan, len(j.aims)), j.TextureSize > 0
	isInstanced := func(g group) bool { return len(g) >= fewest || g.isCrowd() }
	overlays := findOverlays(slices.Concat(slices.DeleteFunc(slices.Clone(j.groups), isInstanced)...))
	var rest []geom.Placement
	for _, g := range j.groups {
		apart, mesh := isInstanced(g), g[0].Mesh
		if !apart && (mesh.Triangles() < largeMesh || j.endsOnPlane(g, j.Cell) || overlays.covers(mesh)) {
			rest = append(rest, g...)
			continue
		}
		sketches := j.model(g, j.aims, textured)
		for i := range plans {
			p := &plans[i]
			p.error = max(p.error, sketches[i].error)
			if apart {
				p.instanced = append(p.instanced, instanced{&sketches[i], g})
				continue
			}
			for _, part := range g {
				p.merged = append(p.merged, placedSketch{&sketches[i], relative(part.Transform, j.origin)})
			}
		}
	}
	if err := j.checkSize(rest); err != nil {
		return nil, err
	}
	sketches := j.sketchWithin(overlays, rest, j.origin, j.Cell, j.aims, textured)
	for i := range plans {
		plans[i].merged, plans[i].error = append(plans[i].merged, placedSketch{&sketches[i], identity}), max(plans[i].error, sketches[i].error)
	}
	return plans, nil
}

// level makes a plan's meshes.
func (j *job) level(p *plan, a *atlas) (parts []geom.Placement, surfaces []unbaked) {
	mesh, surfaces := a.mesh(p.merged)
	if len(surfaces) > 0 {
		parts = append(parts, geom.Placement{Mesh: mesh, Transform: geom.Translation(j.origin)})
	}
	for _, model := range p.instanced {
		mesh, more := a.mesh([]placedSketch{{model.sketch, identity}})
		surfaces = append(surfaces, more...)
		for i := 0; len(more) > 0 && i < len(model.copies); i++ {
			parts = append(parts, geom.Placement{Mesh: mesh, Transform: narrowed(model.copies[i].Transform, j.origin)})
		}
	}
	return parts, surfaces
}

// narrowed keeps as much of a transform as a GPU instance does. The other digits would double a proxy's download.
func narrowed(t geom.Affine, origin geom.Vec3) geom.Affine {
	narrow := func(v geom.Vec3) geom.Vec3 { return geom.Widen(v.Narrow()) }
	return geom.Affine{X: narrow(t.X), Y: narrow(t.Y), Z: narrow(t.Z), Origin: origin.Add(narrow(t.Origin.Sub(origin)))}
}

// assemble keeps the levels that are worth their bytes, and bakes their atlas.
func (j *job) assemble(plans []plan, triangles int, palette bool) (chain Chain, fits bool) {
	a, last := &atlas{byKey: map[patchKey]*patch{}, palette: palette}, triangles
	var waiting []unbaked
	for i := range plans {
		parts, surfaces := j.level(&plans[i], a)
		if len(parts) == 0 {
			break
		}
		bytes, room := chain.Bytes+geometryBytes(parts), j.budget
		if i == 0 && bytes > room {
			return chain, false
		}
		if len(a.patches) > 0 {
			room -= (room - chain.Bytes) / 2 // The atlas needs some.
		}
		if i == 0 || bytes <= room && savesEnough(Triangles(parts), last) {
			chain.Levels, chain.Bytes = append(chain.Levels, Level{parts, plans[i].error / j.pixel(i)}), bytes
			waiting, last = append(waiting, surfaces...), Triangles(parts)
		}
	}
	if len(a.patches) > 0 {
		// An atlas is not worth its bytes where it saves neither triangles nor draws.
		if !savesEnough(last, triangles) {
			if own := j.verbatim(j.groups, j.budget); Draws(own.Levels[0].Parts) <= max(2, Draws(chain.Levels[0].Parts)) {
				return own, true
			}
		}
		if !j.bake(a, j.TextureSize, j.budget-chain.Bytes) {
			return chain, false
		}
		chain.Bytes += a.bytes()
	}
	for i := range waiting {
		a.complete(&waiting[i])
	}
	return chain, true
}
