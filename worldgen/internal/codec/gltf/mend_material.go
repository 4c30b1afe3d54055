package gltf

import (
	"encoding/json"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// rule is what the specifications allow for a number, or for a list of them.
type rule struct {
	length    int // 0 for a single number.
	low, high float64
}

const (
	huge = math.MaxFloat32
	tiny = 1e-6
)

var (
	share, color3, color4 = rule{0, 0, 1}, rule{3, 0, 1}, rule{4, 0, 1}
	amount, positive      = rule{0, 0, huge}, rule{0, tiny, huge}
	anyNumber, anyPair    = rule{0, -huge, huge}, rule{2, -huge, huge}
)

// rules holds the numeric properties of materials and lights, by "key" or by "parent.key".
var rules = map[string]rule{
	"baseColorFactor": color4, "metallicFactor": share, "roughnessFactor": share, "emissiveFactor": color3,
	"alphaCutoff": amount, "strength": share, "scale": anyNumber,
	"offset": anyPair, "rotation": anyNumber, "KHR_texture_transform.scale": anyPair,
	"diffuseFactor": color4, "KHR_materials_pbrSpecularGlossiness.specularFactor": color3, "glossinessFactor": share,
	"anisotropyStrength": share, "anisotropyRotation": anyNumber,
	"clearcoatFactor": share, "clearcoatRoughnessFactor": share,
	"dispersion": amount, "emissiveStrength": amount, "ior": {0, 1, huge},
	"iridescenceFactor": share, "iridescenceIor": {0, 1, huge}, "iridescenceThicknessMinimum": amount, "iridescenceThicknessMaximum": amount,
	"sheenColorFactor": color3, "sheenRoughnessFactor": share,
	"specularFactor": share, "specularColorFactor": {3, 0, huge}, "transmissionFactor": share,
	"thicknessFactor": amount, "attenuationDistance": positive, "attenuationColor": color3,
	"color": color3, "intensity": amount, "range": positive,
	"innerConeAngle": {0, 0, math.Pi/2 - 2*tiny}, "outerConeAngle": {0, tiny, math.Pi / 2},
}

// mend returns the nearest allowed value, or nil if there is none.
func (r rule) mend(value any) any {
	if r.length == 0 {
		number, ok := numberOf(value)
		switch {
		case !ok, number <= 0 && r == positive: // Exporters write 0 for "no limit".
			return nil
		case number < r.low || number > r.high:
			return json.Number(strconv.FormatFloat(max(r.low, min(r.high, number)), 'g', -1, 64))
		}
		return value
	}
	parts, _ := value.([]any)
	if len(parts) == 3 && r == color4 {
		parts = append(parts, json.Number("1"))
	}
	if len(parts) < r.length {
		return nil
	}
	for i := range r.length {
		parts[i] = (rule{0, r.low, r.high}).mend(parts[i])
		if parts[i] == nil {
			return nil
		}
	}
	return parts[:r.length]
}

var extensionName = regexp.MustCompile(`^[A-Z0-9]+_`)

// mendTree clamps the properties that it knows, and drops those of the wrong type.
func mendTree(name string, t tree) {
	for key, value := range t {
		t[key] = mendProperty(name, key, value)
		if t[key] == nil {
			delete(t, key)
		}
	}
}

func mendProperty(parent, key string, value any) any {
	if r, ok := rules[parent+"."+key]; ok {
		return r.mend(value)
	}
	child, isTree := value.(tree)
	number, isNumber := numberOf(value)
	valid := true
	switch r, known := rules[key]; {
	case key == "extras", key == "ior" && isNumber && number == 0: // 0 is a special value.
		return value
	case parent == "extensions":
		valid = isTree && extensionName.MatchString(key) && !strings.HasPrefix(key, "KHR_xmp")
		if !strings.HasPrefix(key, "KHR_") {
			isTree = false // Another vendor's words mean what it likes.
		}
	case known:
		return r.mend(value)
	case key == "extensions", key == "pbrMetallicRoughness", key == "spot":
		valid = isTree
	case key == "name":
		_, valid = value.(string)
	case key == "doubleSided":
		_, valid = value.(bool)
	case key == "alphaMode":
		valid = value == "OPAQUE" || value == "MASK" || value == "BLEND"
	case key == "texCoord":
		valid = indexOf(value) != none && number == math.Floor(number)
	}
	if !valid {
		return nil
	}
	if isTree {
		mendTree(key, child)
	}
	return value
}

func mendMaterial(material tree) {
	mendTree("", material)
	if material["alphaMode"] == nil {
		delete(material, "alphaCutoff")
	}
	extensions := subtree(material, "extensions")
	for name := range extensions {
		// Any other of Khronos's is out of place here, or points at something that we do not carry.
		if strings.HasPrefix(name, "KHR_") && (!strings.HasPrefix(name, "KHR_materials_") || name == "KHR_materials_variants") {
			delete(extensions, name)
		}
	}
}

// dropWhatNeedsTangents is for surfaces without them. A normal map lets a renderer make its own.
func dropWhatNeedsTangents(material tree) {
	if material["normalTexture"] == nil {
		delete(subtree(material, "extensions"), "KHR_materials_anisotropy")
		delete(subtree(material, "extensions", "KHR_materials_clearcoat"), "clearcoatNormalTexture")
	}
}

func mendLight(light tree) tree {
	delete(light, "extensions")
	mendTree("", light)
	if kind, _ := light["type"].(string); !slices.Contains([]string{"point", "spot", "directional"}, kind) {
		light["type"] = "point"
	}
	spot := subtree(light, "spot")
	delete(light, "spot")
	if light["type"] != "spot" {
		return light
	}
	inner, _ := numberOf(spot["innerConeAngle"])
	outer, ok := numberOf(spot["outerConeAngle"])
	if !ok {
		outer = math.Pi / 4
	}
	light["spot"] = tree{"innerConeAngle": min(inner, outer-tiny), "outerConeAngle": outer}
	return light
}
