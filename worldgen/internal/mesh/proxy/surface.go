package proxy

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen/internal/base/flatten"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/simplify"
)

// placedSketch is a sketch on its way into a mesh.
type placedSketch struct {
	*sketch
	transform geom.Affine
}

// unbaked is a surface whose UVs and material wait for the atlas.
type unbaked struct {
	*geom.Surface
	finish
	layer    layer
	tinted   bool       // Its colours are in the atlas.
	color    [4]float32 // Of every vertex, if they have none of their own.
	placings []placing  // For each vertex, if it has UVs.
}

type placedDraft struct {
	*draft
	transform *geom.Affine
}

// drawsOf sorts drafts by layer. To keep to two draws, one-sided ones then join those with two sides.
func drawsOf(sketches []placedSketch) (draws [layers][]placedDraft) {
	count := 0
	for l := range layers {
		for i := range sketches {
			if d := &sketches[i].drafts[l]; len(d.Indices) > 0 {
				draws[l] = append(draws[l], placedDraft{d, &sketches[i].transform})
			}
		}
		count += min(len(draws[l]), 1)
	}
	for _, l := range []layer{seeThrough | unlit, seeThrough, unlit, 0} {
		if count > 2 && draws[l] != nil && draws[l|twoSided] != nil {
			draws[l], draws[l|twoSided], count = nil, append(draws[l|twoSided], draws[l]...), count-1
		}
	}
	return draws
}

// mesh joins sketches into a surface for each draw, and gives their textures room in the atlas.
func (a *atlas) mesh(sketches []placedSketch) (mesh *geom.Mesh, surfaces []unbaked) {
	mesh = &geom.Mesh{Name: meshName, Surfaces: make([]geom.Surface, 0, layers)} // It never moves.
	for l, drafts := range drawsOf(sketches) {
		if drafts == nil {
			continue
		}
		var smooth, textured bool
		for _, d := range drafts {
			textured = textured || len(d.textures) > 1
			smooth = smooth || slices.ContainsFunc(d.Looks, func(look simplify.Look) bool { return look.Normal != simplify.Normal{} })
		}
		mesh.Surfaces = append(mesh.Surfaces, geom.Surface{})
		u := unbaked{Surface: &mesh.Surfaces[len(mesh.Surfaces)-1], layer: layer(l), color: white, tinted: a.palette && hasFewColors(drafts)}
		if textured || u.tinted {
			u.UVs = make([][][2]float32, 1)
		}
		for _, d := range drafts {
			u.append(d.draft, d.transform, a, smooth)
		}
		if u.tinted {
			u.Colors = nil
		} else if !slices.ContainsFunc(u.Colors, func(c [4]float32) bool { return c != u.Colors[0] }) {
			u.color, u.Colors = u.Colors[0], nil
		}
		coarsen(u.Surface)
		surfaces = append(surfaces, u)
	}
	return mesh, surfaces
}

// coarsen rounds normals to about 2°, and colours to about what a screen shows. Numbers that repeat pack well.
func coarsen(s *geom.Surface) {
	const normalSteps, colorSteps = 20, 255
	for i, normal := range s.Normals {
		steps := geom.Widen(normal).Scale(normalSteps)
		rounded := geom.Vec3{X: math.Round(steps.X), Y: math.Round(steps.Y), Z: math.Round(steps.Z)}
		s.Normals[i] = flatten.Unit(rounded)
	}
	roundColors(s.Colors, colorSteps)
}

// roundColors takes steps that look about equal.
func roundColors(colors [][4]float32, steps float64) {
	for i := range colors {
		for k, channel := range colors[i] {
			root := math.Round(math.Sqrt(float64(channel))*steps) / steps
			colors[i][k] = float32(root * root)
		}
	}
}

// hasFewColors holds for a layer of several colours, but not many, where a fiftieth at most has more than one in a triangle.
func hasFewColors(drafts []placedDraft) bool {
	const most = 512
	var whole, graded float64
	colors, several := map[simplify.Color]bool{}, false
	for _, d := range drafts {
		for corners := range slices.Chunk(d.Indices, 3) {
			first, triangle := d.Looks[corners[0]].Color, triangleOf(d.Positions, corners)
			colors[swatch(first)] = true
			if len(colors) > most {
				return false
			}
			area := triangle.Area()
			if !first.Like(d.Looks[corners[1]].Color) || !first.Like(d.Looks[corners[2]].Color) {
				graded += area
			}
			whole, several = whole+area, several || first != drafts[0].Looks[0].Color
		}
	}
	return several && graded <= whole/50
}

// append splits a draft's vertex wherever its triangles differ in their place in the atlas, or in their flat normal.
func (u *unbaked) append(d *draft, transform *geom.Affine, a *atlas, smooth bool) {
	type variant struct {
		placing
		normal simplify.Normal
	}
	type vertex struct {
		variant
		previous int32 // The one before it from the same vertex of the draft, plus one.
	}
	const maxVariants = 8
	var vertices []vertex
	var positions, normals [][3]float32
	latest, indices := make([]int32, len(d.Positions)), make([]uint32, 0, len(d.Indices))
	for corners := range slices.Chunk(d.Indices, 3) {
		var wanted variant
		if u.UVs != nil {
			wanted.placing = a.place(d, corners, u.tinted)
		}
		for _, v := range corners {
			look, at := &d.Looks[v], latest[v]
			wanted.normal = look.Normal
			if smooth && wanted.normal == (simplify.Normal{}) {
				triangle := triangleOf(d.Positions, corners)
				wanted.normal = simplify.NewNormal(flatten.Unit(triangle.Normal()))
				for i := range wanted.normal {
					wanted.normal[i] = wanted.normal[i] / 64 * 64 // So that the triangles of a plane agree.
				}
			}
			for tries := 0; at != 0 && vertices[at-1].variant != wanted; tries++ {
				at = vertices[at-1].previous
				if tries == maxVariants {
					at = 0
				}
			}
			if at == 0 {
				vertices, positions, u.Colors = append(vertices, vertex{wanted, latest[v]}), append(positions, d.Positions[v]), append(u.Colors, look.Color.Linear())
				at, latest[v] = int32(len(vertices)), int32(len(vertices))
				if smooth {
					normals = append(normals, wanted.normal.Direction())
				}
				if u.UVs != nil {
					u.UVs[0], u.placings = append(u.UVs[0], look.UV), append(u.placings, wanted.placing)
				}
			}
			indices = append(indices, uint32(at-1))
		}
	}
	u.Indices = flatten.Indices(u.Indices, indices, uint32(len(u.Positions)), transform)
	u.Positions, u.Normals = flatten.Positions(u.Positions, positions, transform), flatten.Normals(u.Normals, normals, transform)
	u.add(d.finish)
}

// complete gives a surface its UVs in the atlas, and its material.
func (a *atlas) complete(u *unbaked) {
	if u.UVs == nil {
		u.setMaterial(nil, 1)
		return
	}
	for i, where := range u.placings {
		u.UVs[0][i] = a.uv(where, u.UVs[0][i])
	}
	clamped := sampler{WrapS: clampToEdge, WrapT: clampToEdge, MagFilter: nearestTexel}
	if slices.ContainsFunc(a.patches, func(p *patch) bool { return p.base != nil && (p.MagFilter != nearestTexel || p.mip > 0) }) {
		clamped.MagFilter = linearTexel
	}
	textures := []geom.Texture{{Image: a.base, Sampler: clamped.json()}}
	if a.glow != nil && u.layer&unlit == 0 {
		textures = append(textures, geom.Texture{Image: a.glow, Sampler: clamped.json()})
	}
	u.setMaterial(textures, a.strength())
}

// setMaterial takes no texture, or that of the base colour, or that and then a glow of some strength.
func (u *unbaked) setMaterial(textures []geom.Texture, strength float32) {
	m := &geom.Material{Name: meshName, BaseColor: u.color, DoubleSided: u.layer&twoSided != 0, Textures: textures}
	var base, more string
	var extensions []string
	if len(textures) > 0 {
		base = `"baseColorTexture":{"index":0},`
	}
	if len(textures) > 1 {
		more = `,"emissiveFactor":[1,1,1],"emissiveTexture":{"index":1}`
	}
	if len(textures) > 1 && strength > 1 {
		extensions = append(extensions, fmt.Sprintf(`"KHR_materials_emissive_strength":{"emissiveStrength":%v}`, strength))
	}
	if u.layer&seeThrough != 0 && 2*u.blended > u.area {
		more += `,"alphaMode":"BLEND"`
	} else if u.layer&seeThrough != 0 {
		more += `,"alphaMode":"MASK"`
	}
	mean := func(sum float64) float64 {
		return min(max(math.Round(100*sum/max(u.area, math.SmallestNonzeroFloat64))/100, 0), 1)
	}
	if u.layer&unlit != 0 {
		extensions = append(extensions, `"KHR_materials_unlit":{}`)
	} else if mean(u.dullness) > 0 {
		factor := mean(u.area - u.dullness)
		extensions = append(extensions, fmt.Sprintf(`"KHR_materials_specular":{"specularFactor":%v}`, factor))
	}
	if extensions != nil {
		more += `,"extensions":{` + strings.Join(extensions, ",") + "}"
	}
	m.Definition = fmt.Appendf(nil, `{"name":"proxy","pbrMetallicRoughness":{"baseColorFactor":[%v,%v,%v,%v],%s"metallicFactor":%v,"roughnessFactor":%v},"doubleSided":%t%s}`,
		u.color[0], u.color[1], u.color[2], u.color[3], base, mean(u.metallic), mean(u.roughness), m.DoubleSided, more)
	u.Material = m
}
