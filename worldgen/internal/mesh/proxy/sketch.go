package proxy

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/flatten"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/simplify"
)

const (
	boxTriangles = 12
	// plainSpread is how much a texture may vary under a surface's triangles, for vertex colours to do.
	plainSpread = 3.0 / 255
	// flatCosine is how near its triangle's normal a vertex normal is, for flat shading to do.
	flatCosine = 0.995
)

// aim is what one level should come to.
type aim struct{ ratio, bound float64 }

// sketch is one level of some parts: simplified, but still without materials.
type sketch struct {
	drafts [layers]draft
	error  float64
}

func (s *sketch) triangles() (count int) {
	for i := range s.drafts {
		count += len(s.drafts[i].Indices) / 3
	}
	return count
}

// draft is one layer of a sketch.
type draft struct {
	simplify.Surface
	textures []texture // By Look.Texture.
	finish
}

// finish sums what a draw has only one of. Its numbers are weighted by area.
type finish struct {
	area, metallic, roughness, dullness, blended float64
}

func (f *finish) add(g finish) {
	*f = finish{f.area + g.area, f.metallic + g.metallic, f.roughness + g.roughness, f.dullness + g.dullness, f.blended + g.blended}
}

// workspace is the memory that one sketch needs and the next can use again.
type workspace struct {
	mesh       simplify.Mesh
	simplifier simplify.Simplifier
}

// sketch returns a level for each aim, each reduced from the one before.
func (b *Builder) sketch(parts []geom.Placement, origin geom.Vec3, cell geom.Box, aims []aim, textured bool) []sketch {
	return b.sketchWithin(findOverlays(parts), parts, origin, cell, aims, textured)
}

// sketchWithin is sketch, for parts whose overlays are known.
func (b *Builder) sketchWithin(
	overlays limits, parts []geom.Placement, origin geom.Vec3, cell geom.Box, aims []aim, textured bool,
) []sketch {
	w, ok := b.workspaces.Get().(*workspace)
	if !ok {
		w = &workspace{}
	}
	defer b.workspaces.Put(w)
	sketches, s := make([]sketch, len(aims)), &w.simplifier
	for _, l := range b.layersOf(parts) {
		w.mesh = simplify.Mesh{Positions: w.mesh.Positions[:0], Indices: w.mesh.Indices[:0], Looks: w.mesh.Looks[:0],
			Opaque: l&seeThrough == 0, Cell: geom.Box{Min: cell.Min.Sub(origin), Max: cell.Max.Sub(origin)}}
		d := b.gather(&w.mesh, parts, overlays, origin, l, textured)
		count := len(w.mesh.Indices) / 3
		if count == 0 {
			continue
		}
		s.Load(w.mesh)
		for i, a := range aims {
			// A cell that holds a single box shows it whole, and not as a shard.
			target := max(int(a.ratio*float64(count)), min(boxTriangles, count))
			s.Reduce(target, a.bound)
			if s.Triangles() > count {
				w.mesh.Unstitched = true
				s.Load(w.mesh)
				s.Reduce(target, a.bound)
			}
			d.Surface = s.Surface()
			sketches[i].drafts[l], sketches[i].error = d, max(sketches[i].error, s.Error())
		}
	}
	return sketches
}

// layersOf leaves out what is invisible.
func (b *Builder) layersOf(parts []geom.Placement) (used []layer) {
	for batch := range Batches(parts) {
		for i := range batch[0].Mesh.Surfaces {
			s := &batch[0].Mesh.Surfaces[i]
			if p := b.paintOf(s.Material); !p.invisible() && !slices.Contains(used, p.layerOf(s)) {
				used = append(used, p.layerOf(s))
			}
		}
	}
	return used
}

// gather flattens one layer of the parts into a mesh, and returns a draft that lacks only triangles.
func (b *Builder) gather(into *simplify.Mesh, parts []geom.Placement, overlays limits, origin geom.Vec3, l layer, textured bool) draft {
	d, coats := draft{textures: []texture{{}}}, map[*geom.Surface]*coat{}
	var normals [][3]float32
	for i := range parts {
		transform := relative(parts[i].Transform, origin)
		for k := range parts[i].Mesh.Surfaces {
			s := &parts[i].Mesh.Surfaces[k]
			p := b.paintOf(s.Material)
			if p.invisible() || p.layerOf(s) != l {
				continue
			}
			if coats[s] == nil {
				coats[s] = d.coat(s, p, textured)
			}
			c, first, start := coats[s], uint32(len(into.Positions)), len(into.Indices)
			into.Indices = flatten.Indices(into.Indices, s.Indices, first, &transform)
			into.Positions = flatten.Positions(into.Positions, s.Positions, &transform)
			into.Looks = append(into.Looks, c.looks...)
			if overlays != nil {
				into.Limits = pad(append(into.Limits, overlays[s]...), len(into.Positions), unlimited)
			}
			looks, indices, area := into.Looks[start:], into.Indices[start:], 0.0
			for n, flipped := 0, mirrored(&parts[i]); n < len(looks); n += 3 {
				if flipped {
					looks[n+1], looks[n+2] = looks[n+2], looks[n+1]
				}
				t := triangleOf(into.Positions, indices[n:])
				area += t.Area()
			}
			if c.smooth {
				normals = flatten.Normals(normals[:0], s.Normals, &transform)
				for n, v := range indices {
					looks[n].Normal = simplify.NewNormal(normals[v-first])
				}
			}
			f := finish{area, float64(area * float64(p.metallic)), float64(area * float64(p.roughness)), float64(area * float64(p.dullness)), 0}
			if p.blended || !textured {
				f.blended = area
			}
			d.add(f)
		}
	}
	return d
}

func triangleOf(positions [][3]float32, indices []uint32) geom.Triangle {
	return geom.Triangle{geom.Widen(positions[indices[0]]), geom.Widen(positions[indices[1]]), geom.Widen(positions[indices[2]])}
}

// coat is a painted surface, wherever it is placed.
type coat struct {
	looks  []simplify.Look // For each index, without normals.
	smooth bool
}

// coat gives each triangle its texture's mean there, unless that would show.
func (d *draft) coat(s *geom.Surface, p *paint, textured bool) *coat {
	c, t := &coat{looks: make([]simplify.Look, len(s.Indices)), smooth: p.layer&unlit == 0 && isSmooth(s)}, p.texture
	var uvs []geom.Vec2
	var means [][4]float32
	if t.base != nil || t.glow != nil {
		uvs = p.mapping.uvs(s)
	}
	textured = textured && len(d.textures) < math.MaxUint16
	if t.base != nil {
		if !textured || (p.blended || t.base.mean[3] == 1) && t.isPlain(s, uvs) {
			means, t.base = t.means(s, uvs), nil
		}
	}
	var glow [4]float32
	if !textured {
		copy(glow[:], t.emissive[:])
		for i := range t.emissive {
			glow[i] /= t.strength() // A colour ends at 1, and to cut it there would change its hue.
		}
		if t.glow != nil {
			glow = tint(glow, t.glow.mean)
		}
		t = texture{}
	}
	if t.base == nil && t.glow == nil {
		t.sampler, uvs = sampler{}, nil
	}
	number := slices.Index(d.textures, t)
	if number < 0 {
		number, d.textures = len(d.textures), append(d.textures, t)
	}
	var last [4]float32
	var converted simplify.Color
	for i, v := range s.Indices {
		color := p.factor
		if means != nil {
			color = tint(color, means[i/3])
		}
		if len(s.Colors) > 0 {
			own := s.Colors[v]
			if !p.blended {
				own[3] = 1
			}
			color = tint(color, own)
		}
		if color != last {
			last = color
			converted = simplify.NewColor([4]float32{color[0] + glow[0], color[1] + glow[1], color[2] + glow[2], color[3]})
		}
		c.looks[i] = (simplify.Look{Color: converted, Texture: uint16(number)})
		if uvs != nil {
			c.looks[i].UV = [2]float32{float32(uvs[v].X), float32(uvs[v].Y)}
		}
	}
	return c
}

// means returns the base colour's mean under each triangle.
func (t *texture) means(s *geom.Surface, uvs []geom.Vec2) (means [][4]float32) {
	for corners := range slices.Chunk(s.Indices, 3) {
		mean, _ := t.mean(t.base, uvs[corners[0]], uvs[corners[1]], uvs[corners[2]])
		means = append(means, mean)
	}
	return means
}

// isPlain reports whether the base colour hardly varies under triangles that are spread evenly over a surface's area.
func (t *texture) isPlain(s *geom.Surface, uvs []geom.Vec2) bool {
	const probes = 64
	var whole, passed, varied float64
	for i := range len(s.Indices) / 3 {
		triangle := s.Triangle(i)
		whole += triangle.Area()
	}
	for i := 0; whole > 0 && i < len(s.Indices)/3; i++ {
		triangle, corners, before := s.Triangle(i), s.Indices[3*i:], math.Round(passed)
		passed += triangle.Area() * probes / whole
		if math.Round(passed) > before {
			_, spread := t.mean(t.base, uvs[corners[0]], uvs[corners[1]], uvs[corners[2]])
			varied += float64(spread * (math.Round(passed) - before))
		}
	}
	return varied <= plainSpread*probes
}

// isSmooth reports whether a surface needs its normals: whether flat shading would change a fiftieth of it.
func isSmooth(s *geom.Surface) bool {
	var whole, curved float64
	for i := 0; len(s.Normals) > 0 && i < len(s.Indices)/3; i++ {
		triangle := s.Triangle(i)
		normal, area := triangle.Normal(), triangle.Area()
		whole += area
		if slices.ContainsFunc(s.Indices[3*i:3*i+3], func(v uint32) bool { return geom.Widen(s.Normals[v]).Dot(normal) < flatCosine }) {
			curved += area
		}
	}
	return curved > whole/50
}
