package gltf

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/staffa-sim/staffa/internal/text"
)

// writtenMaterials is what a GLB says of its materials.
type writtenMaterials struct {
	Materials []struct {
		Name       string
		Extensions map[string]struct{ IDs []int }
	}
	Meshes     []struct{ Primitives []struct{ Material int } }
	Animations []struct {
		Channels []struct {
			Target struct {
				Extensions map[string]struct{ Pointer string }
			}
		}
	}
}

func materialsIn(t *testing.T, glb []byte) (written writtenMaterials) {
	t.Helper()
	if err := json.Unmarshal(glb[20:][:binary.LittleEndian.Uint32(glb[12:])], &written); err != nil {
		t.Fatal(err)
	}
	return written
}

// carryAll copies every node of a file, and returns the copy's materials and what was not kept.
func carryAll(t *testing.T, data []byte) (writtenMaterials, []string) {
	t.Helper()
	scene, err := Read("level.gltf", Options{From: text.Files{FS: fstest.MapFS{"level.gltf": {Data: data}}}})
	if err != nil {
		t.Fatal(err)
	}
	original, err := Reopen(scene)
	if err != nil {
		t.Fatal(err)
	}
	all := Excerpt{From: original}
	for place := range scene.Nodes {
		all.Picks = append(all.Picks, Pick{Place: place, Instance: none, Share: Whole})
	}
	composer := NewComposer(Document{})
	composer.Carry(all)
	glb, notKept, err := composer.Finish()
	if err != nil {
		t.Fatal(err)
	}
	return materialsIn(t, glb.Data), notKept
}

const meshWithMaterial = `{"primitives":[{"attributes":{"POSITION":0},"material":%d}]}`

func TestAMaterialsCoarserFormsAreRenumbered(t *testing.T) {
	// The coarsest form names the finest, which must not send the copy round in a circle.
	data := sketch(`"meshes":[`+meshWithMaterial+`],"materials":[{"name":"unused"},
		{"name":"low","extensions":{"MSFT_lod":{"ids":[3]}}},{"name":"middle"},
		{"name":"high","extensions":{"MSFT_lod":{"ids":[2,1]}}}]`, 3)
	written, notKept := carryAll(t, data)
	finest := written.Materials[written.Meshes[0].Primitives[0].Material]
	names := []string{finest.Name}
	for _, id := range finest.Extensions[lodExtension].IDs {
		names = append(names, written.Materials[id].Name)
	}
	if !slices.Equal(names, []string{"high", "middle", "low"}) || len(written.Materials) != 3 || len(notKept) > 0 {
		t.Errorf("got %q of %v, without %q", names, written.Materials, notKept)
	}

	mesh := mustDecode(t, data, nil).Nodes[0].Mesh
	alone := materialsIn(t, mustWrite(t, Document{Nodes: []Object{{Transform: identity, Mesh: mesh}}}))
	if len(alone.Materials) != 1 || len(alone.Materials[0].Extensions) > 0 {
		t.Errorf("a mesh written by itself has %v", alone.Materials)
	}
}

func TestAMaterialsReferenceThatCannotBeFollowedIsReported(t *testing.T) {
	written, notKept := carryAll(t, sketch(`"meshes":[`+meshWithMaterial+`],
		"materials":[{"extensions":{"ACME_wet":{"material":7},"ACME_gloss":{"amount":2}}}]`, 0))
	extensions := written.Materials[0].Extensions
	if _, kept := extensions["ACME_gloss"]; !kept || len(extensions) != 1 || len(notKept) != 1 {
		t.Errorf("got %v, without %q", extensions, notKept)
	}
}

func TestAnAnimatedMaterialStaysApartFromAnEqualOne(t *testing.T) {
	const pointer = "/materials/%d/alphaCutoff"
	for animated := range 2 {
		written, _ := carryAll(t, sketch(`"scenes":[{"nodes":[0,1]}],"nodes":[{"mesh":0},{"mesh":1}],
			"meshes":[`+meshWithMaterial+`,`+meshWithMaterial+`],"materials":[{"name":"white"},{"name":"white"}],
			"accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":3},
				{"bufferView":0,"componentType":5126,"type":"SCALAR","count":1}],
			"animations":[{"samplers":[{"input":1,"output":1}],"channels":[{"sampler":0,
				"target":{"path":"pointer","extensions":{"KHR_animation_pointer":{"pointer":"`+pointer+`"}}}}]}]`, 0, 1, animated))
		own, other := written.Meshes[animated].Primitives[0].Material, written.Meshes[1-animated].Primitives[0].Material
		got := written.Animations[0].Channels[0].Target.Extensions[pointerExtension].Pointer
		if own == other || got != fmt.Sprintf(pointer, own) {
			t.Errorf("%s drives meshes with the materials %d and %d", got, own, other)
		}
	}
}
