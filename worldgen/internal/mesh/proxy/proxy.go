// Package proxy builds the stand-ins that are shown for distant cells.
package proxy

import (
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/worldgen/internal/base/flatten"
)

// maxElements bounds both the triangles and the vertices of a cell, with its instances flattened.
const maxElements = 1 << 25

const meshName = "proxy"

// Options choose the kind of proxy.
type Options struct {
	// Simplify gives up to one level for each ratio. Otherwise there is one
	// level, with every triangle and the original materials.
	Simplify bool
	// Ratios are the shares of the triangles to aim for, each in (0, 1].
	Ratios []float64
	// PixelError bounds the error, as seen from Distance for the finest level, and from twice that for the others.
	PixelError, Distance float64
	// TextureSize is the longest side of an atlas; 0 gives vertex colours.
	TextureSize int
	// Cell holds the cell's planes, ±Inf where it has none. Vertices on them are locked.
	Cell geom.Box
	Kit  Kit
}

// Level is one form of a proxy.
type Level struct {
	// Parts are what to draw. Copies of one mesh stand together, with the mirrored ones last.
	Parts []geom.Placement
	Error float64 // In pixels.
}

// Chain is a cell's proxies.
type Chain struct {
	Levels []Level // Finest first; none if nothing can be seen.
	Bytes  int64   // Without the cell's own images.
	// SharesImages says that it has the cell's own materials.
	SharesImages bool
	// OfKit are the meshes that stand for the kit's.
	OfKit map[*geom.Mesh]bool
}

// Builder builds proxies, and keeps what cells can share: decoded textures, simplified
// meshes and recent atlases. It is safe for concurrent use.
type Builder struct {
	paints     parallel.Memo[*geom.Material, *paint]
	pictures   parallel.Memo[pictureKey, *picture]
	summaries  parallel.Memo[*geom.Mesh, summary]
	models     parallel.Memo[modelKey, []sketch]
	kits       parallel.Memo[modelKey, []kitLevel]
	farModels  parallel.Memo[modelKey, *farModel]
	atlases    atlasCache
	workspaces sync.Pool
}

// NewBuilder returns a Builder.
func NewBuilder() *Builder { return &Builder{} }

// Build returns the proxies for the parts of a cell.
func (b *Builder) Build(parts []geom.Placement, o Options) (Chain, error) {
	bounds, err := b.measure(parts)
	if err != nil {
		return Chain{}, err
	}
	if o.Simplify {
		if err := checkRatios(o.Ratios); err != nil {
			return Chain{}, err
		}
		return b.withKit(parts, originOf(bounds), o)
	}
	if err := b.checkSize(parts); err != nil {
		return Chain{}, err
	}
	whole := flattened(parts)
	return Chain{Levels: []Level{{Parts: []geom.Placement{whole}}}, Bytes: whole.Mesh.Bytes(), SharesImages: true}, nil
}

// flattened returns parts as one mesh, with a surface for each material, measured from a point near them.
func flattened(parts []geom.Placement) geom.Placement {
	bounds, own := geom.EmptyBox(), map[*geom.Mesh]geom.Box{}
	for i := range parts {
		mesh := parts[i].Mesh
		if _, known := own[mesh]; !known {
			own[mesh] = mesh.Bounds(identity)
		}
		bounds = bounds.Union(parts[i].Transform.Box(own[mesh]))
	}
	origin := originOf(bounds)
	return geom.Placement{Mesh: merge(parts, origin), Transform: geom.Translation(origin)}
}

var (
	identity   = geom.Translation(geom.Vec3{})
	everywhere = geom.Box{Min: geom.Vec3{X: math.Inf(-1), Y: math.Inf(-1), Z: math.Inf(-1)}, Max: geom.Vec3{X: math.Inf(1), Y: math.Inf(1), Z: math.Inf(1)}}
)

// alone places a mesh in its own space.
func alone(mesh *geom.Mesh) []geom.Placement {
	return []geom.Placement{{Mesh: mesh, Transform: identity}}
}

func originOf(content geom.Box) geom.Vec3 { return flatten.Origin(everywhere.Min, content) }

type summary struct {
	bounds              geom.Box
	triangles, vertices int64
	flaw                error
}

func (b *Builder) summaryOf(mesh *geom.Mesh) summary {
	return b.summaries.Get(mesh, func(mesh *geom.Mesh) summary {
		if err := flatten.Check(mesh); err != nil {
			return summary{flaw: err}
		}
		s := summary{bounds: mesh.Bounds(identity), triangles: int64(mesh.Triangles())}
		for i := range mesh.Surfaces {
			s.vertices += int64(len(mesh.Surfaces[i].Positions))
		}
		return s
	})
}

// measure checks the parts and returns a box round them.
func (b *Builder) measure(parts []geom.Placement) (geom.Box, error) {
	bounds := geom.EmptyBox()
	for i := range parts {
		one := b.summaryOf(parts[i].Mesh)
		if one.flaw != nil {
			return bounds, one.flaw
		}
		bounds = bounds.Union(parts[i].Transform.Box(one.bounds))
	}
	switch {
	case Triangles(parts) == 0:
		return bounds, errors.New("there are no triangles to stand in for")
	case !(bounds.Size().Length() < math.MaxFloat32/4):
		return bounds, errors.New("the geometry is too large for float32; check the transforms")
	}
	return bounds, nil
}

// checkSize refuses parts that are too many to flatten.
func (b *Builder) checkSize(parts []geom.Placement) error {
	var triangles, vertices int64
	for i := range parts {
		one := b.summaryOf(parts[i].Mesh)
		triangles, vertices = triangles+one.triangles, vertices+one.vertices
	}
	if max(triangles, vertices) > maxElements {
		return fmt.Errorf("%d triangles and %d vertices are too many for one proxy, which takes %d of each; use smaller cells", triangles, vertices, maxElements)
	}
	return nil
}

// relative returns a transform that measures from origin.
func relative(transform geom.Affine, origin geom.Vec3) geom.Affine {
	transform.Origin = transform.Origin.Sub(origin)
	return transform
}
