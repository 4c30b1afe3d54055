package partition

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/worldgen/internal/base/digest"
	"github.com/staffa-sim/staffa/worldgen/internal/level"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/proxy"
)

// Proxy is what came of building one cell's proxies. It depends only on [CellHash.Proxy].
type Proxy struct {
	Chain        [][]geom.Placement // The parts of each level, finest first. Nothing in a Level needs it.
	Triangles    []int              // For each level, as are Draws and Errors.
	Draws        []int
	Errors       []float64           // In pixels.
	Shared       map[*geom.Mesh]bool // The meshes of the chain that other cells' proxies may have too.
	Bytes        int64
	SharesImages bool // It has the cell's own materials.
	Failure      string
}

// entersProxy holds for what always looks the same.
func entersProxy(a *level.Actor) bool {
	return a.Mesh != nil && a.Fixed() && a.Root < 0 && len(a.DataLayers) == 0
}

func (r *Result) proxyParts(cell int) []geom.Placement {
	parts := r.Geometry.Cells[cell]
	placements := make([]geom.Placement, 0, len(parts))
	for i := range parts {
		if parts[i].Mesh != nil && entersProxy(&r.source.Actors[parts[i].Actor]) {
			placements = append(placements, parts[i].Placement)
		}
	}
	return append(placements, r.standIns[cell]...)
}

func (r *Result) simplifies() bool { return r.settings.Proxy.Method != "merged" }

func (r *Result) proxyOptions(cell int) proxy.Options {
	grid, p := r.Level.Grid, &r.settings.Proxy
	return proxy.Options{
		Simplify: r.simplifies(), Ratios: p.Ratios, PixelError: p.PixelError, TextureSize: p.TextureSize,
		Distance: ProxyDistance(grid), Cell: grid.Box(r.Level.Cells[cell].ID), Kit: r.kit,
	}
}

// ProxyDistance is the nearest that a proxy shows, whatever the bands, so long as
// Full reaches a cell each way. No band can show a coarser level within twice that.
func ProxyDistance(grid components.Grid) float64 {
	if grid.Width > 0 {
		return min(grid.Height, grid.Width)
	}
	return grid.Height
}

// BuildProxy builds one cell's proxies. It is safe for concurrent use.
func (r *Result) BuildProxy(builder *proxy.Builder, cell int) Proxy {
	if r.Hashes[cell].Proxy == 0 {
		return Proxy{}
	}
	chain, err := builder.Build(r.proxyParts(cell), r.proxyOptions(cell))
	if err != nil {
		return Proxy{Failure: err.Error()}
	}
	built := Proxy{Bytes: chain.Bytes, SharesImages: chain.SharesImages, Shared: sharedMeshes(chain)}
	for _, l := range chain.Levels {
		built.Chain, built.Triangles = append(built.Chain, l.Parts), append(built.Triangles, proxy.Triangles(l.Parts))
		built.Draws, built.Errors = append(built.Draws, proxy.Draws(l.Parts)), append(built.Errors, math.Round(100*l.Error)/100)
	}
	return built
}

// BuildProxies returns a result of [Cut] with every cell's proxies added.
func (r *Result) BuildProxies(ctx context.Context, workers int) (*Result, error) {
	return r.buildProxies(ctx, workers, true)
}

// WeighProxies is [Result.BuildProxies], but keeps only their sizes. It holds one cell's meshes and atlas for each worker.
func (r *Result) WeighProxies(ctx context.Context, workers int) (*Result, error) {
	return r.buildProxies(ctx, workers, false)
}

func (r *Result) buildProxies(ctx context.Context, workers int, keepParts bool) (*Result, error) {
	builder, proxies := proxy.NewBuilder(), make([]Proxy, len(r.Level.Cells))
	err := parallel.For(ctx, workers, len(proxies), func(_, cell int) error {
		proxies[cell] = r.BuildProxy(builder, cell)
		if !keepParts {
			proxies[cell].Chain, proxies[cell].Shared = nil, nil
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return r.WithProxies(proxies), nil
}

// WithProxies returns a result of [Cut] with a proxy added for each cell, be it
// new or kept from an earlier build. Their warnings follow those that it had.
func (r *Result) WithProxies(proxies []Proxy) *Result {
	with, described, geometry := *r, *r.Level, *r.Geometry
	with.Level, with.Geometry, with.Warnings = &described, &geometry, slices.Clip(r.Warnings)
	described.Cells = slices.Clone(described.Cells)
	geometry.ProxyParts = make([][][]geom.Placement, len(proxies))
	with.draws = make([][]int, len(proxies))
	var h digest.Hasher
	h.Uint(described.Hash)
	for i, p := range proxies {
		cell := &described.Cells[i]
		h.Uint(uint64(p.Bytes))
		with.draws[i] = p.Draws
		if p.Failure != "" {
			with.Warnings = append(with.Warnings, noProxy(cell.ID, p.Failure))
		}
		if len(p.Triangles) > 0 {
			cell.ProxyTriangles, cell.ProxyBytes, geometry.ProxyParts[i] = p.Triangles, p.Bytes, p.Chain
		}
		if p.SharesImages {
			cell.ProxyAssets = r.proxyImages(i)
		}
	}
	described.Hash = h.Sum()
	return &with
}

// ProxyDraws returns the draws of each level of a cell's proxy.
func (r *Result) ProxyDraws(cell int) []int {
	if r.draws == nil {
		return nil
	}
	return r.draws[cell]
}

// proxyImages returns the images that a proxy can share with its cell.
func (r *Result) proxyImages(cell int) (assets []int32) {
	if len(r.images) == 0 {
		return nil
	}
	for _, part := range r.proxyParts(cell) {
		assets = r.appendImages(assets, part.Mesh)
	}
	return sortedSet(assets)
}

func noProxy(cell components.CellID, reason string) components.Warning {
	return components.Warning{Kind: ProxyFailed, Message: fmt.Sprintf("cell %s has no proxy, and shows nothing from afar: %s", cell, reason)}
}
