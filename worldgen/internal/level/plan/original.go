package plan

import (
	"context"
	"slices"

	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/worldgen/internal/base/digest"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
	"github.com/staffa-sim/staffa/worldgen/internal/level"
)

// original is a level file that packages copy from.
type original struct {
	*gltf.Original
	others  uint64   // The hash of the files that it names.
	lineage []uint64 // For each node of the scene, the hash of it and its ancestors.
}

// Originals has each container's file, or nil if it has none. Copies of an instance share one.
type Originals []*original

// Reopen reads a level's files again, for all that packages copy from them.
func Reopen(ctx context.Context, l *level.Level, workers int) (Originals, error) {
	originals, known := make(Originals, len(l.Containers)), map[*gltf.Scene]*original{}
	var scenes []*gltf.Scene
	for i := range originals {
		scene := l.Scene(int32(i))
		if scene != nil && known[scene] == nil {
			known[scene], scenes = &original{}, append(scenes, scene)
		}
		originals[i] = known[scene]
	}
	return originals, parallel.For(ctx, workers, len(scenes), func(_, i int) error { return known[scenes[i]].open(scenes[i]) })
}

func (o *original) open(scene *gltf.Scene) (err error) {
	o.Original, err = gltf.Reopen(scene)
	if err != nil {
		return err
	}
	o.lineage = make([]uint64, len(scene.Nodes))
	var h digest.Hasher
	for place := range scene.Nodes {
		if parent := scene.Nodes[place].Parent; parent >= 0 {
			h.Uint(o.lineage[parent])
		}
		h.Bytes(o.NodeText(place))
		o.lineage[place] = h.Sum()
	}
	return nil
}

// named returns the files that the level file names.
func (o *original) named() []string { return slices.Concat(o.Scene.Files[1:], o.Files[1:]) }

// NoteSums takes the sum of each file, so that a package changes with those that its level file names.
func (all Originals) NoteSums(sums map[string]string) {
	for _, o := range all {
		if o == nil || o.others != 0 {
			continue
		}
		var h digest.Hasher
		for _, path := range o.named() {
			h.String(sums[path])
		}
		o.others = h.Sum() | 1
	}
}

// WithFiles adds to a world's files those that only packages need, such as sounds.
func (all Originals) WithFiles(files []string) []string {
	paths, listed := slices.Clone(files), map[string]bool{}
	for _, path := range paths {
		listed[path] = true
	}
	for _, o := range all {
		for i := 0; o != nil && i < len(o.Files); i++ {
			if path := o.Files[i]; !listed[path] {
				listed[path], paths = true, append(paths, path)
			}
		}
	}
	return paths
}
