package bake

import (
	"context"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/far"
	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/worldgen/internal/base/digest"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/packages"
	"github.com/staffa-sim/staffa/worldgen/internal/level/partition"
)

// farBuilder makes the far view. A group is made from the files of the tier below, and never from what is
// in memory. So a build holds a few groups at a time, and one that keeps most of them leaves the same bytes.
type farBuilder struct {
	*builder
	tree   *far.Tree
	groups []built.Product
	before map[string]built.Product // By path.
}

func (b *builder) bakeFar(ctx context.Context, tree *far.Tree) ([]built.Product, error) {
	f := farBuilder{b, tree, make([]built.Product, len(tree.Groups)), map[string]built.Product{}}
	for _, group := range b.old.Far {
		f.before[group.Files[0].Path] = group
	}
	for first, tier := range tree.Tiers {
		err := parallel.For(ctx, b.options.Workers, len(tier), func(_, i int) error { return f.bake(first + i) })
		if err != nil {
			return nil, err
		}
	}
	return f.groups, nil
}

// bake keeps or makes a group.
func (f *farBuilder) bake(index int) error {
	group, product := &f.tree.Groups[index], &f.groups[index]
	path := built.FarPath(f.Level.Grid, group.Tier, group.ID)
	product.Input = f.packageHash(path, f.hashOf(group))
	if !f.options.Force && !f.options.OnlyProxies && f.canKeep(f.before[path], product.Input) {
		*product = f.before[path]
		return nil
	}
	parts, err := f.cut.BuildFar(f.proxies, f.tree, group, f.partsOf)
	if err != nil {
		return err
	}
	f.rebuiltFar.Add(1)
	tolerance := roundingPixels * partition.FarPixel(f.tree, group.Tier)
	return f.addFile(product, path, &packages.Proxy{Copyright: f.LevelCopyright, Parts: parts, Tolerance: tolerance})
}

func (f *farBuilder) hashOf(group *far.Group) uint64 {
	var h digest.Hasher
	h.Float(f.cut.FarBound(f.tree, group.Tier), f.tree.Nearest(group.Tier))
	for _, part := range group.Parts {
		if group.Tier == 0 {
			h.Uint(f.cut.Hashes[part.Index].Proxy)
		} else {
			h.String(f.groups[part.Index].Files[0].Sum)
		}
	}
	return h.Sum()
}

func (f *farBuilder) partsOf(group int32) ([][]geom.Placement, error) {
	file := f.groups[group].Files[0]
	data, err := f.readBack(file)
	if err != nil {
		return nil, err
	}
	return packages.DecodeProxy(file.Path, data, nil)
}
