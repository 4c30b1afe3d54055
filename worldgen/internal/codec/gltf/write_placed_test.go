package gltf

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestStreamGivesOneFileWhetherOrNotTheJSONFitsItsRoom(t *testing.T) {
	batch := make([]Instance, 3*placedBuffer/poseBytes)
	for i := range batch {
		batch[i] = Instance{Position: [3]float32{float32(i)}, Rotation: [4]float32{3: 1}, Scale: [3]float32{1, 1, 1}}
	}
	object := Object{Mesh: cube, Transform: identity, Batch: batch}
	more := func(add func(Object) error) error { return add(object) }
	exact := int64(littleEndian.Uint32(mustWrite(t, Document{Nodes: []Object{object}})[glbHeader:]))
	for _, room := range []int64{4, exact - 4, exact, exact + 4, exact + 2*placedBuffer} {
		file, err := os.Create(filepath.Join(t.TempDir(), "placed.glb"))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = file.Close() })
		var piped bytes.Buffer
		errFile, errPipe := Stream(file, Document{}, room, more), Stream(&piped, Document{}, room, more)
		placed, err := os.ReadFile(file.Name())
		if err != nil || errFile != nil || errPipe != nil || !bytes.Equal(placed, piped.Bytes()) {
			t.Fatalf("room %d: the files differ (%v, %v, %v)", room, err, errFile, errPipe)
		}
		json := int64(littleEndian.Uint32(placed[glbHeader:]))
		if json != max(room, exact) || len(mustDecode(t, placed, nil).Nodes[0].Instances) != len(batch) {
			t.Errorf("room %d: the JSON has %d bytes, or instances are lost", room, json)
		}
	}
}
