package testbed

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"
)

// slab is a textured triangle. Its buffer's URI leaves the world's folders and comes back.
const slab = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "Slab", "mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}], "images": [{"uri": "../maps/moss%20green.png"}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [4, 0, 4]},
  {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"}],
"bufferViews": [{"buffer": 0, "byteLength": 60}], "buffers": [{"uri": "../../game/art/slab.bin", "byteLength": 60}]}`

// The disk is so slow that floors come late, so a soak has findings.
const tower = `extends: ../base.yaml
level: {spiral: {height: 48, actors: 60}}
instances:
  - {name: slab, file: ../art/slab.gltf, at: [40, 0, 30]}
  - {name: camp, file: camp/camp.yaml, at: [-40, 0, 50]}
disk: {latency: 3}
meshes:
  slab: {file: ../art/slab.gltf}
  crate: {box: [1, 1, 1]}
layers:
  - {name: slabs, meshes: [{mesh: slab, range: [0, 1]}], biome: [0.45, 0.55], tile_size: 3, radius: 6, rotate: true}
  - {name: crates, meshes: [{mesh: crate, range: [0, 1]}], biome: [0.6, 0.62], pattern: square, tile_size: 1, radius: 6}
  - {name: reeds, meshes: [crate], tile_size: 6, radius: 3, jitter: [0, 1], spacing: 20, mask: ../maps/reeds.png, avoid: [{layer: slabs, distance: 2}]}
`

// WriteWorld writes into dir a world that reads a file in every way it can, and returns its world file.
func WriteWorld(t testing.TB, dir string) string {
	t.Helper()
	game := filepath.Join(dir, "game")
	picture := image.NewGray(image.Rect(0, 0, 16, 16))
	for i := range picture.Pix {
		picture.Pix[i] = byte(i * 7)
	}
	var heights, buffer bytes.Buffer
	err := errors.Join(png.Encode(&heights, picture), binary.Write(&buffer, binary.LittleEndian, []float32{
		0, 0, 0, 0, 0, 4, 4, 0, 0, 0, 0, 0, 1, 1, 0,
	}))
	for name, content := range map[string]string{
		"levels/tower.yaml": tower,
		"base.yaml": "terrain: {heightmap: {file: maps/höhe.png, origin: [-7500, -7500], spacing: 1000, " +
			"range: [-30, -10]}}",
		"levels/camp/camp.yaml": fmt.Sprintf("extends: %q\ninstances: [{name: tent, file: tent.json}]",
			filepath.Join(game, "base.yaml")),
		"levels/camp/tent.json": fmt.Sprintf(`{"level": {"file": %q}}`, filepath.Join(game, "art", "slab.gltf")),
		"art/slab.gltf":         slab,
		"art/slab.bin":          buffer.String(),
		"maps/höhe.png":         heights.String(),
		"maps/reeds.png":        heights.String(),
		"maps/moss green.png":   heights.String(),
	} {
		path := filepath.Join(game, filepath.FromSlash(name))
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600))
	}
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(game, "levels", "tower.yaml")
}
