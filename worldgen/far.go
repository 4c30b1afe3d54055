package worldgen

import (
	"context"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/far"
	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/worldgen/internal/level/built/packages"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/proxy"
)

// FarParts makes or reads the whole far view: the parts of each group, as [components.FarGroup] numbers them.
// It is nil with NoGeometry, and for a folder before version 3. A game streams them with a loader.
func (w *World) FarParts(ctx context.Context, workers int) ([][][]geom.Placement, error) {
	if folder := w.content.folder; folder != nil && len(folder.Far) > 0 {
		library := packages.NewLibrary(folder)
		groups := make([][][]geom.Placement, len(folder.Far))
		return groups, parallel.For(ctx, workers, len(groups), func(_, i int) (err error) {
			groups[i], err = library.Far(i)
			return err
		})
	}
	if w.content.cut == nil {
		return nil, nil
	}
	tree, builder := far.NewTree(w.Level), proxy.NewBuilder()
	groups := make([][][]geom.Placement, len(tree.Groups))
	partsOf := func(group int32) ([][]geom.Placement, error) { return groups[group], nil }
	for first, tier := range tree.Tiers {
		err := parallel.For(ctx, workers, len(tier), func(_, i int) (err error) {
			groups[first+i], err = w.content.cut.BuildFar(builder, tree, &tier[i], partsOf)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return groups, nil
}
