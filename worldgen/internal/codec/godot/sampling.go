package godot

import (
	"cmp"
	"encoding/json"

	"github.com/staffa-sim/staffa/geom"
)

// The values of a glTF sampler.
const (
	nearest  = 9728
	linear   = 9729
	clamped  = 33071
	mirrored = 33648
)

// The bits of BaseMaterial3D.TextureFilter.
const (
	filterLinear  = 1
	filterMipmaps = 2
)

type textureInfo struct {
	Index, TexCoord int
	Extensions      struct {
		Transform struct {
			Offset, Scale *geom.Vec2
			Rotation      float64
			TexCoord      *int
		} `json:"KHR_texture_transform"`
	}
}

// sampling is how a material reads its base colour. Godot scales and offsets in the material but cannot
// turn there, so a texture that is turned has its scale and its turn in the mesh's coordinates.
type sampling struct {
	picture       picture
	uvSet         int
	scale, offset *geom.Vec2
	turned        *[2]geom.Vec2 // Where the U and V axes go.
	filter        int
	clamped       bool
}

func (l *look) albedo(m *geom.Material) sampling {
	info := l.PBR.BaseColorTexture
	if info == nil {
		return sampling{}
	}
	transform := &info.Extensions.Transform
	s := sampling{uvSet: *cmp.Or(transform.TexCoord, &info.TexCoord), scale: transform.Scale, offset: transform.Offset}
	if transform.Rotation != 0 {
		sin, cos := geom.SinCos(transform.Rotation)
		scale := cmp.Or(s.scale, &geom.Vec2{X: 1, Y: 1})
		s.turned, s.scale = &[2]geom.Vec2{geom.Vec2{X: cos, Y: -sin}.Scale(scale.X), geom.Vec2{X: sin, Y: cos}.Scale(scale.Y)}, nil
	}
	if info.Index >= 0 && info.Index < len(m.Textures) {
		s.readSampler(m.Textures[info.Index])
	}
	return s
}

func (s *sampling) readSampler(t geom.Texture) {
	var sampler struct{ MagFilter, MinFilter, WrapS, WrapT int }
	_ = json.Unmarshal(t.Sampler, &sampler) // One that cannot be read is the default.
	if sampler.MagFilter != nearest {
		s.filter |= filterLinear
	}
	if sampler.MinFilter != nearest && sampler.MinFilter != linear {
		s.filter |= filterMipmaps
	}
	s.clamped = sampler.WrapS == clamped && sampler.WrapT == clamped
	s.picture = picture{t.Image, [2]bool{sampler.WrapS == mirrored, sampler.WrapT == mirrored}}
	if across, down := float64(copies(s.picture.mirrored[0])), float64(copies(s.picture.mirrored[1])); across*down > 1 {
		scale, offset := cmp.Or(s.scale, &geom.Vec2{X: 1, Y: 1}), cmp.Or(s.offset, &geom.Vec2{})
		s.scale, s.offset = &geom.Vec2{X: scale.X / across, Y: scale.Y / down}, &geom.Vec2{X: offset.X / across, Y: offset.Y / down}
	}
}

func (s *sampling) turn(uv [2]float32) [2]float32 {
	if s.turned == nil {
		return uv
	}
	p := s.turned[0].Scale(float64(uv[0])).Add(s.turned[1].Scale(float64(uv[1])))
	return [2]float32{float32(p.X), float32(p.Y)}
}

func (w *writer) sampling(texture string, s *sampling) {
	w.printf("albedo_texture = SubResource(%q)\n", texture)
	if s.scale != nil {
		w.printf("uv1_scale = Vector3(%s)\n", Numbers(s.scale.X, s.scale.Y, 1))
	}
	if s.offset != nil {
		w.printf("uv1_offset = Vector3(%s)\n", Numbers(s.offset.X, s.offset.Y, 0))
	}
	if s.filter != filterLinear|filterMipmaps {
		w.printf("texture_filter = %d\n", s.filter)
	}
	if s.clamped {
		w.printf("texture_repeat = false\n")
	}
}
