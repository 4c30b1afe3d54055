package built

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

// FuzzDescriptor mends the checksum of what it mutates, so as to reach the checks behind it.
func FuzzDescriptor(f *testing.F) {
	var seed [2][]byte
	for i, name := range []string{DescriptorName, ActorsName} {
		var err error
		seed[i], err = os.ReadFile(filepath.Join(testenv.Root(), "testdata", "frozen", "v1", "built", name))
		if err != nil {
			f.Fatal(err)
		}
	}
	f.Add(seed[0], seed[1])
	f.Fuzz(func(t *testing.T, descriptor, actors []byte) {
		var mutated Descriptor
		if json.Unmarshal(descriptor, &mutated) == nil {
			if mended, err := mutated.Encode(); err == nil {
				descriptor = mended
			}
		}
		d, err := Open("built", func(string, int64) ([]byte, error) { return descriptor, nil })
		if err != nil {
			if !strings.Contains(err.Error(), DescriptorName) {
				t.Errorf("%q does not name the file", err)
			}
			return
		}
		for _, file := range d.Files() {
			if !filepath.IsLocal(file.Path) {
				t.Errorf("it names %q, which is outside the folder", file.Path)
			}
		}
		level := d.decodeLevel(actors)
		if level == nil {
			return
		}
		// Each of these panics on an index that is out of range.
		for _, cell := range append(level.Cells, level.Persistent) {
			level.CellBytes(&cell)
			for _, actor := range cell.Actors {
				level.EffectiveID(int(actor))
			}
			for _, needed := range cell.Dependencies {
				level.CellBytes(&level.Cells[needed])
			}
		}
	})
}

func TestADescriptorNamesOnlyWhatABuildWrites(t *testing.T) {
	sum := Sum(nil)
	for path, want := range map[string]bool{
		"world.yaml": true, "masks.bin": true, "cells/z-3.glb": true, "proxies/x1_y2_z3.glb": true,
		"proxies/lod12/z0.glb": true, "props/7.glb": true, "textures/" + sum + ".ktx2": true,
		"cells/z3.glb.packed": true, "meshes/" + sum[:16] + ".bin": true, "meshes/rock.bin": false, "level.glb.packed": false,
		"": false, "level.glb": false, "descriptor.json": false, "../world.yaml": false, "/cells/z0.glb": false,
		"cells/../z0.glb": false, "cells//z0.glb": false, "cells/mine.glb": false, "cells/z0.glb.bak": false,
		"proxies/lod/z0.glb": false, "proxies/lod1/../z0.glb": false, "props/.glb": false,
		"textures/wood.png": false, "textures/" + sum: false, "textures/" + sum + ".a?b": false,
	} {
		if isBuildPath(path) != want {
			t.Errorf("%q: want %v", path, want)
		}
	}
}
