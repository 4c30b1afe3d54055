package gltf

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

const lodExtension = "MSFT_lod"

// material is for the primitive that is being written.
func (x *excerpt) material(index int) int {
	stored := x.carryMaterial(index)
	x.surface.uvSets = max(x.surface.uvSets, stored.uvSets)
	return stored.index
}

func (x *excerpt) carryMaterial(index int) storedMaterial {
	materials := x.From.reader.decodedMaterials
	if index == none {
		return storedMaterial{index: none}
	}
	if index >= len(materials) || materials[index] == nil {
		x.lose(fmt.Sprintf("materials[%d]", index), "it is absent or damaged; "+exportAgain)
		return storedMaterial{index: none}
	}
	it, use := item{"/materials", index}, materialUse{materials[index], x.surface.tangents}
	stored, known := x.e.materialsOf[use]
	if !known {
		x.e.materialsOf[use] = storedMaterial{index: none} // This ends a cycle of coarser forms.
		stored = x.e.addMaterial(use, x.linksOf(it, define(use.material)))
	}
	x.animate(it, stored.index)
	return stored
}

// linksOf carries a material's coarser forms, and reports the references that cannot be followed.
func (x *excerpt) linksOf(it item, definition tree) materialLinks {
	links := materialLinks{animated: len(x.From.channels[it]) > 0}
	ids, _ := subtree(definition, "extensions", lodExtension)["ids"].([]any)
	for _, id := range ids {
		coarser := x.carryMaterial(indexOf(id))
		if coarser.index != none {
			links.coarser = append(links.coarser, coarser)
		}
	}
	for _, name := range referringExtensions(definition) {
		x.lose(name, cannotFollow)
	}
	return links
}

// referringExtensions lists those of a material that name something of their file's, other than a texture.
// It takes the textures out of the definition.
func referringExtensions(definition tree) (names []string) {
	filterTextures(definition, func(tree) bool { return false })
	extensions := subtree(definition, "extensions")
	for _, name := range slices.Sorted(maps.Keys(extensions)) {
		if !strings.HasPrefix(name, "KHR_") && refers("", extensions[name]) {
			names = append(names, name)
		}
	}
	return names
}
