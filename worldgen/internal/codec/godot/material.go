package godot

import (
	"cmp"
	"encoding/json"
	"math"
	"strconv"

	"github.com/staffa-sim/staffa/geom"
)

type materialUse struct {
	material *geom.Material
	colored  bool // The surface has vertex colours, or its instances have tints.
}

// look is the part of a glTF material that is carried over.
type look struct {
	AlphaMode   string
	AlphaCutoff float64
	PBR         struct {
		BaseColorTexture                *textureInfo
		MetallicRoughnessTexture        *textureInfo
		MetallicFactor, RoughnessFactor float64
	} `json:"pbrMetallicRoughness"`
	Extensions struct {
		Glossy *struct{ DiffuseTexture *textureInfo } `json:"KHR_materials_pbrSpecularGlossiness"`
		Unlit  *struct{}                              `json:"KHR_materials_unlit"`
	}
}

func readLook(m *geom.Material) *look {
	l := &look{AlphaCutoff: 0.5}
	l.PBR.RoughnessFactor = 1
	if m == nil || len(m.Definition) == 0 {
		return l
	}
	l.PBR.MetallicFactor = 1
	_ = json.Unmarshal(m.Definition, l) // A value that cannot be read keeps its default.
	if l.Extensions.Glossy != nil {
		l.PBR.BaseColorTexture = cmp.Or(l.Extensions.Glossy.DiffuseTexture, l.PBR.BaseColorTexture)
	}
	if l.Extensions.Glossy != nil || l.PBR.MetallicRoughnessTexture != nil {
		// The factor means little without its texture, and most of a prop is not metal.
		l.PBR.MetallicFactor = 0
	}
	return l
}

// material writes a StandardMaterial3D, once, and returns its id.
func (w *writer) material(use materialUse) string {
	if id, ok := w.materials[use]; ok {
		return id
	}
	id := "StandardMaterial3D_" + strconv.Itoa(len(w.materials))
	w.materials[use] = id
	m, l := cmp.Or(use.material, &geom.Material{BaseColor: [4]float32{1, 1, 1, 1}}), readLook(use.material)
	albedo := l.albedo(m)
	texture := w.texture(albedo.picture)
	w.open("StandardMaterial3D", id)
	w.printf("resource_name = %s\n", Quote(m.Name))
	w.switches(m, l, use.colored)
	c := m.BaseColor
	w.printf("albedo_color = Color(%s)\n", Numbers(encodeSRGB(c[0]), encodeSRGB(c[1]), encodeSRGB(c[2]), unitRange(c[3])))
	w.printf("metallic = %s\nroughness = %s\n", Numbers(l.PBR.MetallicFactor), Numbers(l.PBR.RoughnessFactor))
	if texture != "" {
		w.sampling(texture, &albedo)
	}
	return id
}

func (w *writer) switches(m *geom.Material, l *look, colored bool) {
	switch l.AlphaMode {
	case "BLEND":
		w.printf("transparency = 1\n")
	case "MASK":
		w.printf("transparency = 2\nalpha_scissor_threshold = %s\n", Numbers(l.AlphaCutoff))
	}
	if m.DoubleSided {
		w.printf("cull_mode = 2\n")
	}
	if l.Extensions.Unlit != nil {
		w.printf("shading_mode = 0\n")
	}
	if colored {
		w.printf("vertex_color_use_as_albedo = true\n")
	}
}

// encodeSRGB does without math.Pow, whose last bits differ by platform: the power 1/2.4 is a cube root times its fourth root.
func encodeSRGB(channel float32) float64 {
	linear := unitRange(channel)
	if linear <= 0.0031308 {
		return 12.92 * linear
	}
	root := 1.0
	for range 20 {
		root = (float64(2*root) + linear/(root*root)) / 3
	}
	return float64(1.055*root*math.Sqrt(math.Sqrt(root))) - 0.055
}
