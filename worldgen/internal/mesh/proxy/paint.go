package proxy

import (
	"cmp"
	"encoding/json"
	"math"

	"github.com/staffa-sim/staffa/geom"
)

// paint is what a proxy keeps of a material.
type paint struct {
	factor              [4]float32
	texture             texture
	mapping             mapping
	metallic, roughness float32
	dullness            float32 // The share of the usual highlight that it lacks.
	layer               layer
	blended             bool
}

// layer is the surfaces that are drawn alike.
type layer uint8

const (
	seeThrough layer = 1 << iota
	unlit
	twoSided
	layers
)

// texture is all of a paint that vertex colours cannot hold. The zero value is white, and does not glow.
type texture struct {
	base, glow *picture
	emissive   [3]float32 // With its strength, so it may pass 1.
	sampler
}

// strength is what the glow must be divided by to fit in a colour.
func (t *texture) strength() float32 { return max(1, t.emissive[0], t.emissive[1], t.emissive[2]) }

// definition is the part of a glTF material that a proxy depends on.
type definition struct {
	AlphaMode       string
	AlphaCutoff     float32
	EmissiveFactor  [3]float32
	EmissiveTexture *textureInfo
	PBR             struct {
		BaseColorTexture, MetallicRoughnessTexture *textureInfo
		MetallicFactor, RoughnessFactor            float32
	} `json:"pbrMetallicRoughness"`
	Extensions struct {
		Glossy   *struct{ DiffuseTexture *textureInfo } `json:"KHR_materials_pbrSpecularGlossiness"`
		Unlit    *struct{}                              `json:"KHR_materials_unlit"`
		Strength struct{ EmissiveStrength float32 }     `json:"KHR_materials_emissive_strength"`
		Specular specular                               `json:"KHR_materials_specular"`
	}
}

type specular struct {
	SpecularFactor      float32
	SpecularColorFactor [3]float32
}

// dullness is 0 by default, and below that for a highlight that is brighter.
func (s specular) dullness() float32 {
	return 1 - float32(s.SpecularFactor*(s.SpecularColorFactor[0]+s.SpecularColorFactor[1]+s.SpecularColorFactor[2])/3)
}

type textureInfo struct {
	Index      int
	TexCoord   int
	Extensions struct {
		Transform textureTransform `json:"KHR_texture_transform"`
	}
}

type textureTransform struct {
	Offset   geom.Vec2
	Rotation float64
	Scale    *geom.Vec2
	TexCoord *int
}

// definitionOf fills in glTF's defaults, and drops the textures that have no image.
func definitionOf(m *geom.Material) (d definition) {
	d.AlphaCutoff, d.PBR.MetallicFactor, d.PBR.RoughnessFactor, d.Extensions.Strength.EmissiveStrength = 0.5, 1, 1, 1
	d.Extensions.Specular = specular{1, [3]float32{1, 1, 1}}
	if m == nil {
		return d
	}
	if len(m.Definition) == 0 {
		d.PBR.MetallicFactor = 0 // As it is written.
	}
	_ = json.Unmarshal(m.Definition, &d) // What is missing or broken keeps its default.
	if glossy := d.Extensions.Glossy; glossy != nil {
		d.PBR.BaseColorTexture, d.PBR.MetallicFactor = cmp.Or(glossy.DiffuseTexture, d.PBR.BaseColorTexture), 0
	}
	for _, info := range []**textureInfo{&d.PBR.BaseColorTexture, &d.PBR.MetallicRoughnessTexture, &d.EmissiveTexture} {
		if *info != nil && ((*info).Index < 0 || (*info).Index >= len(m.Textures) || m.Textures[(*info).Index].Image == nil) {
			*info = nil
		}
	}
	return d
}

func (b *Builder) paintOf(m *geom.Material) *paint { return b.paints.Get(m, b.readPaint) }

func (b *Builder) readPaint(m *geom.Material) *paint {
	d := definitionOf(m)
	p := &paint{factor: white, metallic: d.PBR.MetallicFactor, roughness: d.PBR.RoughnessFactor, dullness: d.Extensions.Specular.dullness(), blended: d.AlphaMode == "BLEND"}
	if m == nil {
		return p
	}
	p.factor = m.BaseColor
	if m.DoubleSided {
		p.layer = twoSided
	}
	read := func(info *textureInfo, alpha alphaRule) *picture {
		if info == nil {
			return nil
		}
		return b.pictures.Get(pictureKey{m.Textures[info.Index].Image, alpha}, decodePicture)
	}
	alpha := p.settleAlpha(&d)
	p.texture.base = read(d.PBR.BaseColorTexture, alpha)
	if p.factor[3] < 1 || p.texture.base != nil && p.texture.base.mean[3] < 1 {
		p.layer |= seeThrough
	}
	if d.Extensions.Unlit != nil {
		p.layer |= unlit
	} else if d.EmissiveFactor != [3]float32{} {
		// Without its texture, the factor would light the whole surface.
		p.texture.glow = read(d.EmissiveTexture, alphaRule{})
		if p.texture.glow != nil || d.EmissiveTexture == nil {
			for i, channel := range d.EmissiveFactor {
				p.texture.emissive[i] = min(max(channel, 0), 1) * max(d.Extensions.Strength.EmissiveStrength, 0)
			}
		}
	}
	if p.metallic > 0 {
		if finish := read(d.PBR.MetallicRoughnessTexture, alphaRule{}); finish != nil {
			stored := func(channel int) float32 { return float32(encode(finish.mean[channel])) / math.MaxUint8 }
			p.roughness, p.metallic = p.roughness*stored(1), p.metallic*stored(2)
		}
	}
	if p.texture.base != nil {
		p.mapBy(m, d.PBR.BaseColorTexture)
	} else if p.texture.glow != nil {
		p.mapBy(m, d.EmissiveTexture)
	}
	return p
}

// settleAlpha leaves the factor an alpha that simply multiplies, and says how to read the texture's.
func (p *paint) settleAlpha(d *definition) (rule alphaRule) {
	switch alpha := p.factor[3]; {
	case p.blended:
		return alphaRule{counts: true}
	case d.AlphaMode != "MASK" || d.AlphaCutoff <= 0:
		p.factor[3] = 1
	case alpha < d.AlphaCutoff:
		p.factor[3] = 0
	default:
		p.factor[3], rule = 1, alphaRule{true, uint8(math.Ceil(float64(d.AlphaCutoff / alpha * math.MaxUint8)))}
	}
	return rule
}

func (p *paint) mapBy(m *geom.Material, info *textureInfo) {
	p.mapping = newMapping(info)
	_ = json.Unmarshal(m.Textures[info.Index].Sampler, &p.texture.sampler) // An empty or broken sampler repeats.
}

func (p *paint) invisible() bool {
	return p.factor[3] <= 0 || p.texture.base != nil && p.texture.base.mean[3] == 0
}

// layerOf allows for a blended material whose alpha is in the vertices.
func (p *paint) layerOf(s *geom.Surface) layer {
	for i := 0; p.blended && i < len(s.Colors); i++ {
		if s.Colors[i][3] < 1 {
			return p.layer | seeThrough
		}
	}
	return p.layer
}

func tint(a, b [4]float32) [4]float32 {
	return [4]float32{float32(a[0] * b[0]), float32(a[1] * b[1]), float32(a[2] * b[2]), float32(a[3] * b[3])}
}
