package bindings

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// litLevel has every type of light, a hidden lamp, a skin, and morphs that loop or wait.
const litLevel = `{"asset": {"version": "2.0"}, "extensionsUsed": ["KHR_lights_punctual", "KHR_node_visibility"],
"extensions": {"KHR_lights_punctual": {"lights": [
	{"type": "directional", "intensity": 1}, {"type": "point", "color": [1, 0.2, 0], "intensity": 40, "range": 9},
	{"type": "spot", "color": [0, 0.3, 1], "intensity": 90, "spot": {"innerConeAngle": 0.2, "outerConeAngle": 0.5}}]}},
"scenes": [{"nodes": [0, 1, 2, 3, 4, 5, 7, 8, 10, 11, 12, 13]}],
"nodes": [
	{"name": "Floor", "mesh": 0, "scale": [11, 1, 11]},
	{"name": "Sun", "rotation": [-0.6, 0, 0, 0.8], "extensions": {"KHR_lights_punctual": {"light": 0}}},
	{"name": "Torch", "translation": [6, 2, -6], "extensions": {"KHR_lights_punctual": {"light": 1}}},
	{"name": "Lantern", "translation": [6, 2, 6], "extensions": {"KHR_lights_punctual": {"light": 1}}},
	{"name": "Spot", "translation": [-6, 5, 9], "rotation": [-0.6, 0, 0, 0.8],
		"extensions": {"KHR_lights_punctual": {"light": 2}}},
	{"name": "Hidden", "children": [6], "extensions": {"KHR_node_visibility": {"visible": false}}},
	{"name": "Unseen", "mesh": 0, "translation": [0, 3, 0], "extensions": {"KHR_lights_punctual": {"light": 1}}},
	{"name": "Flag", "mesh": 1, "skin": 0},
	{"name": "Pole", "translation": [-8, 1, -1], "children": [9]},
	{"name": "Tip"},
	{"name": "Blob", "mesh": 2, "translation": [0, 1, -8]},
	{"name": "Lid", "mesh": 2, "translation": [0, 1, -4], "weights": [0.5]},
	{"name": "Fan", "mesh": 2, "translation": [0, 1, 2]},
	{"name": "Trap", "mesh": 2, "translation": [0, 1, 8]}],
"materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}},
	{"pbrMetallicRoughness": {"metallicFactor": 0, "baseColorFactor": [0, 1, 0, 1]}}],
"meshes": [
	{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]},
	{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}, "material": 1}]},
	{"primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}], "material": 1}]}],
"skins": [{"joints": [8, 9]}],
"animations": [
	{"name": "Wave", "samplers": [{"input": 3, "output": 4}, {"input": 3, "output": 5}, {"input": 3, "output": 6}],
		"channels": [{"sampler": 0, "target": {"node": 9, "path": "translation"}},
			{"sampler": 1, "target": {"node": 3, "path": "translation"}},
			{"sampler": 2, "target": {"node": 10, "path": "weights"}}]},
	{"name": "Waits as it is open", "samplers": [{"input": 3, "output": 3}],
		"channels": [{"sampler": 0, "target": {"node": 11, "path": "weights"}}]},
	{"name": "Loops by a rule", "samplers": [{"input": 3, "output": 3}],
		"channels": [{"sampler": 0, "target": {"node": 12, "path": "weights"}}]},
	{"name": "Waits by a rule", "samplers": [{"input": 3, "output": 6}],
		"channels": [{"sampler": 0, "target": {"node": 13, "path": "weights"}}]}],
%s}`

const litWorld = `level: {file: lit.gltf}
pawn: {start: [0, 0, 0]}
actors:
  - {match: Torch, preset: pickup, regions: [hall]}
  - {match: Flag, preset: permanent}
  - {match: Fan, play: loop}
  - {match: Trap, play: false}
`

// litAccessors returns the level's accessors, each with a buffer of its own.
func litAccessors() string {
	const float, unsignedByte = `"componentType": 5126, `, `"componentType": 5121, `
	var accessors, views, buffers []string
	add := func(fields string, numbers any) {
		data, i := must(binary.Append(nil, binary.LittleEndian, numbers)), len(views)
		accessors = append(accessors, fmt.Sprintf(`{"bufferView": %d, %s}`, i, fields))
		views = append(views, fmt.Sprintf(`{"buffer": %d, "byteLength": %d}`, i, len(data)))
		buffers = append(buffers, fmt.Sprintf(`{"byteLength": %d, "uri": "data:application/octet-stream;base64,%s"}`,
			len(data), base64.StdEncoding.EncodeToString(data)))
	}
	add(float+`"type": "VEC3", "count": 6, "min": [-1, 0, -1], "max": [1, 0, 1]`,
		[]float32{-1, 0, -1, -1, 0, 1, 1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, -1})
	add(unsignedByte+`"type": "VEC4", "count": 6`, []uint8{8: 1, 16: 1, 20: 1, 23: 0})
	add(float+`"type": "VEC4", "count": 6`, []float32{0: 1, 4: 1, 8: 1, 12: 1, 16: 1, 20: 1, 23: 0})
	add(float+`"type": "SCALAR", "count": 3, "min": [0], "max": [2]`, []float32{0, 1, 2})
	add(float+`"type": "VEC3", "count": 3`, []float32{0, 0, 0, 3, 0, 0, 0, 0, 0})
	add(float+`"type": "VEC3", "count": 3`, []float32{6, 2, 6, 8, 3, 4, 6, 2, 6})
	add(float+`"type": "SCALAR", "count": 3`, []float32{0, 1, 0})
	return fmt.Sprintf(`"accessors": [%s], "bufferViews": [%s], "buffers": [%s]`,
		strings.Join(accessors, ","), strings.Join(views, ","), strings.Join(buffers, ","))
}

// buildLit writes lit.gltf into root, and builds the folder "lit" there.
func buildLit(t *testing.T, root string) {
	world := filepath.Join(root, "lit.yaml")
	check(t, os.WriteFile(filepath.Join(root, "lit.gltf"), fmt.Appendf(nil, litLevel, litAccessors()), 0o666))
	check(t, os.WriteFile(world, []byte(litWorld), 0o666))
	must(bake.Build(t.Context(), must(worldfile.Read(world)), filepath.Join(root, "lit"), bake.Options{}))
}
