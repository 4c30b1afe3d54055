package gltf

import (
	"slices"
	"strings"
)

// reference is where an extension holds an index, or a list of them, and which of the file's lists that points into.
type reference struct {
	path []string
	list string
}

func refer(path, list string) reference { return reference{strings.Split(path, "."), list} }

func listOf(extension, key string) string { return "/extensions/" + extension + "/" + key }

// needs returns the least share of a node that has the property.
func (r reference) needs() Share {
	if r.path[0] == "collider" || r.path[0] == "shape" {
		return Piece
	}
	return Whole
}

const (
	looseNodes      = "loose nodes"
	lightList       = "/extensions/KHR_lights_punctual/lights"
	variantList     = "/extensions/KHR_materials_variants/variants"
	omiShapeList    = "/extensions/OMI_physics_shape/shapes"
	omiColliderList = "/extensions/OMI_collider/colliders"
	khrShapeList    = "/extensions/KHR_implicit_shapes/shapes"
	khrAudio        = "KHR_audio_emitter"
	omiAudio        = "OMI_audio_emitter"
)

// references are those of each extension that we follow, by its name, and those in the elements of its lists, by the list's.
var references = map[string][]reference{
	lightsExtension:   {refer("light", lightList)},
	"EXT_lights_ies":  {refer("light", listOf("EXT_lights_ies", "lights"))},
	"KHR_xmp_json_ld": {refer("packet", listOf("KHR_xmp_json_ld", "packets"))},
	lodExtension:      {refer("ids", looseNodes)},

	"KHR_materials_variants": {refer("mappings.material", "/materials"), refer("mappings.variants", variantList)},

	omiBody: {
		refer("collider.shape", omiShapeList), refer("trigger.shape", omiShapeList), refer("trigger.nodes", "/nodes"),
		refer("collider.physicsMaterial", listOf(omiBody, "physicsMaterials")),
		refer("collider.collisionFilter", listOf(omiBody, "collisionFilters")),
		refer("trigger.collisionFilter", listOf(omiBody, "collisionFilters")),
	},
	omiShapes:       {refer("shape", omiShapeList)},
	omiShapeList:    {refer("trimesh.mesh", "/meshes"), refer("convex.mesh", "/meshes"), refer("hull.mesh", "/meshes")},
	omiColliders:    {refer("collider", omiColliderList)},
	omiColliderList: {refer("mesh", "/meshes"), refer("trimesh.mesh", "/meshes"), refer("hull.mesh", "/meshes")},
	"OMI_physics_joint": {
		refer("constraints", listOf("OMI_physics_joint", "constraints")), refer("nodeA", "/nodes"), refer("nodeB", "/nodes"),
		refer("joint", listOf("OMI_physics_joint", "physicsJoints")), refer("connectedNode", "/nodes"),
	},

	khrShapeList: {refer("mesh.mesh", "/meshes"), refer("trimesh.mesh", "/meshes"), refer("convex.mesh", "/meshes")},
	khronosBody: {
		refer("collider.geometry.shape", khrShapeList), refer("collider.geometry.mesh", "/meshes"), refer("collider.geometry.node", looseNodes),
		refer("trigger.geometry.shape", khrShapeList), refer("trigger.geometry.mesh", "/meshes"), refer("trigger.geometry.node", looseNodes),
		refer("collider.physicsMaterial", listOf(khronosBody, "physicsMaterials")),
		refer("collider.collisionFilter", listOf(khronosBody, "collisionFilters")),
		refer("trigger.collisionFilter", listOf(khronosBody, "collisionFilters")), refer("trigger.nodes", "/nodes"),
		refer("joint.joint", listOf(khronosBody, "physicsJoints")), refer("joint.connectedNode", "/nodes"),
		refer("collider.shape", khrShapeList), refer("trigger.shape", khrShapeList), // Early drafts had no geometry.
	},

	"MSFT_audio_emitter":                     {refer("emitters", listOf("MSFT_audio_emitter", "emitters"))},
	listOf("MSFT_audio_emitter", "emitters"): {refer("clips.clip", listOf("MSFT_audio_emitter", "clips"))},

	khrAudio:                     {refer("emitter", listOf(khrAudio, "emitters")), refer("emitters", listOf(khrAudio, "emitters"))},
	listOf(khrAudio, "emitters"): {refer("sources", listOf(khrAudio, "sources"))},
	listOf(khrAudio, "sources"):  {refer("audio", listOf(khrAudio, "audio"))},

	"KHR_audio":                     {refer("emitter", listOf("KHR_audio", "emitters")), refer("emitters", listOf("KHR_audio", "emitters"))},
	listOf("KHR_audio", "emitters"): {refer("sources", listOf("KHR_audio", "sources"))},
	listOf("KHR_audio", "sources"):  {refer("audio", listOf("KHR_audio", "audio"))},

	omiAudio:                          {refer("audioEmitter", listOf(omiAudio, "audioEmitters")), refer("audioEmitters", listOf(omiAudio, "audioEmitters"))},
	listOf(omiAudio, "audioEmitters"): {refer("source", listOf(omiAudio, "audioSources"))},
}

func isRenumbered(list string) bool {
	for _, all := range references {
		if slices.ContainsFunc(all, func(r reference) bool { return r.list == list }) {
			return true
		}
	}
	return false
}

// lengths are the distances that a node's scale leaves alone, and that level.scale must therefore change.
var lengths = map[string][][]string{
	lightList: {{"range"}},
	"/cameras": {
		{"perspective", "znear"}, {"perspective", "zfar"},
		{"orthographic", "znear"}, {"orthographic", "zfar"}, {"orthographic", "xmag"}, {"orthographic", "ymag"},
	},
	listOf(khrAudio, "emitters"):      {{"positional", "refDistance"}, {"positional", "maxDistance"}},
	listOf("KHR_audio", "emitters"):   {{"positional", "refDistance"}, {"positional", "maxDistance"}},
	listOf(omiAudio, "audioEmitters"): {{"refDistance"}, {"maxDistance"}},
}

// mediaTypes does not ask the system, whose answer differs between machines.
var mediaTypes = map[string]string{".mp3": "audio/mpeg", ".wav": "audio/wav", ".ogg": "audio/ogg", ".opus": "audio/opus", ".ies": "application/x-ies-lm-63"}
