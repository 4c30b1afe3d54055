package gltf

import (
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strconv"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/parallel"
)

type materialUse struct {
	material *geom.Material
	tangents bool // The surface has them.
}

type storedMaterial struct{ index, uvSets int }

// materialLinks are a material's ties to the rest of its file, which only an excerpt keeps.
type materialLinks struct {
	animated bool
	coarser  []storedMaterial
}

type storedImage struct {
	index     int
	extension string
}

func (e *encoder) material(use materialUse) storedMaterial {
	if use.material == nil {
		return storedMaterial{index: none}
	}
	if stored, known := e.materialsOf[use]; known {
		return stored
	}
	return e.addMaterial(use, materialLinks{})
}

// Materials spares the files of a level from each working out the same materials. Its zero value is ready.
// It is safe for concurrent use.
type Materials struct {
	untextured parallel.Memo[materialKey, materialText]
}

// materialKey is all that the text of a material depends on, if it has no textures or links.
type materialKey struct {
	name, definition      string
	color                 [4]float32
	doubleSided, tangents bool
}

type materialText struct {
	json       []byte
	extensions []string
	uvSets     int
}

func (e *encoder) addMaterial(use materialUse, links materialLinks) storedMaterial {
	var text materialText
	if m := use.material; e.doc.Materials != nil && len(m.Textures) == 0 && links.coarser == nil {
		key := materialKey{m.Name, string(m.Definition), m.BaseColor, m.DoubleSided, use.tangents}
		text = e.doc.Materials.untextured.Get(key, func(materialKey) materialText { return e.materialText(use, nil) })
	} else {
		text = e.materialText(use, links.coarser)
	}
	for _, name := range text.extensions {
		e.use(name, false)
	}
	stored := storedMaterial{uvSets: text.uvSets}
	if links.animated {
		stored.index = e.materials.addRaw(text.json) // An equal one must not change with it.
	} else {
		stored.index = e.materials.internRaw(text.json)
	}
	e.materialsOf[use] = stored
	return stored
}

// materialText adds the textures that the text names.
func (e *encoder) materialText(use materialUse, coarser []storedMaterial) (text materialText) {
	definition := define(use.material)
	mendMaterial(definition)
	// These hold indices of the file that the material came from.
	extensions := subtree(definition, "extensions")
	if len(extensions) > 0 {
		for _, name := range append(referringExtensions(define(use.material)), lodExtension) {
			delete(extensions, name)
		}
	}
	var ids []int
	for _, form := range coarser {
		ids = append(ids, form.index)
		text.uvSets = max(text.uvSets, form.uvSets)
	}
	if ids != nil {
		extensions[lodExtension] = tree{"ids": ids}
	}
	filterTextures(definition, func(info tree) bool {
		source, index := indexOf(info["index"]), none
		set := max(0, indexOf(info["texCoord"]), indexOf(subtree(info, "extensions", "KHR_texture_transform")["texCoord"]))
		if source != none && source < len(use.material.Textures) && set < maxUVSets {
			index = e.texture(use.material.Textures[source])
		}
		info["index"] = index
		if index != none {
			text.uvSets = max(text.uvSets, set+1)
		}
		return index != none
	})
	if !use.tangents {
		dropWhatNeedsTangents(definition)
	}
	text.extensions = extensionsIn(definition)
	text.json = openObject(definition).close()
	return text
}

// define returns a material as glTF. One without a Definition is matt, and takes its colour from its first texture.
func define(m *geom.Material) tree {
	if len(m.Definition) > 0 {
		return parseTree(m.Definition)
	}
	factor := make([]any, len(m.BaseColor))
	for i, part := range m.BaseColor {
		factor[i] = json.Number(strconv.FormatFloat(float64(clamp(part, 0, 1)), 'g', -1, 32))
	}
	definition := tree{"pbrMetallicRoughness": tree{"baseColorFactor": factor, "metallicFactor": json.Number("0"), "baseColorTexture": tree{"index": json.Number("0")}}}
	if m.Name != "" {
		definition["name"] = m.Name
	}
	if m.DoubleSided {
		definition["doubleSided"] = true
	}
	if m.BaseColor[3] < 1 {
		definition["alphaMode"] = "BLEND"
	}
	return definition
}

// extensionsIn lists those of a tree and of all within it, in no order.
func extensionsIn(t tree) []string {
	names := slices.Collect(maps.Keys(subtree(t, "extensions")))
	for key, value := range t {
		if child, ok := value.(tree); ok && key != "extras" {
			names = append(names, extensionsIn(child)...)
		}
	}
	return names
}

// texture returns none for one without a sound image.
func (e *encoder) texture(t geom.Texture) int {
	stored := e.image(t.Image)
	if stored.index == none {
		return none
	}
	definition := tree{"source": stored.index}
	if stored.extension != "" {
		e.use(stored.extension, true)
		definition = tree{"extensions": tree{stored.extension: definition}}
	}
	if len(t.Sampler) > 0 {
		sampler := parseTree(t.Sampler)
		maps.DeleteFunc(sampler, func(key string, value any) bool { return !slices.Contains(samplerValues[key], indexOf(value)) })
		definition["sampler"] = e.samplers.intern(sampler)
	}
	return e.textures.intern(definition)
}

var (
	wrapModes     = []int{33071, 33648, 10497}
	samplerValues = map[string][]int{"magFilter": {9728, 9729}, "minFilter": {9728, 9729, 9984, 9985, 9986, 9987}, "wrapS": wrapModes, "wrapT": wrapModes}
)

func (e *encoder) image(picture *geom.Image) storedImage {
	stored, ok := e.imageIndex[picture]
	if ok {
		return stored
	}
	stored.index = none
	if picture == nil {
		return stored
	}
	if f, err := formatOf(picture.Data); err == nil {
		definition := tree{"mimeType": f.mediaType}
		if picture.Name != "" {
			definition["name"] = picture.Name
		}
		var outside url.URL
		if e.doc.ImageURI != nil {
			outside.Path = e.doc.ImageURI(picture)
		}
		if outside.Path == "" {
			definition["bufferView"] = e.view(picture.Data, 0, 0)
		} else {
			definition["uri"] = outside.String()
		}
		stored = storedImage{e.images.intern(definition), f.extension}
	}
	e.imageIndex[picture] = stored
	return stored
}
