package floor

import (
	"math"
	"slices"
	"sync"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

const (
	finestStep = 0.5 // Metres.
	// maxBricks keeps a map within a few kilobytes, as a game fetches every cell's before it starts.
	// A cell with more collision gets larger voxels.
	maxBricks = 1024
	// BoundsPerMetre is the grid to which a map's bounds are rounded outward, so that they are small to store.
	BoundsPerMetre = 64
	skin           = 1e-6 // A triangle on the face of a voxel marks both sides.
)

// Maps returns the [components.World.FloorMap] of a level's floors. It makes each map when it is first asked for.
func Maps(floors *components.Floors, level *components.Level) func(cell int) *components.FloorMap {
	members := sync.OnceValue(func() map[int32][]int32 {
		byCell := map[int32][]int32{}
		for i, owner := range floors.Owners {
			byCell[owner.Cell] = append(byCell[owner.Cell], int32(i))
		}
		return byCell
	})
	maps := make([]func() *components.FloorMap, len(level.Cells))
	for cell := range maps {
		maps[cell] = sync.OnceValue(func() *components.FloorMap {
			actors := level.Cells[cell].Actors
			collision := make([][]geom.Placement, len(actors))
			for _, i := range members()[int32(cell)] {
				nth, listed := slices.BinarySearch(actors, floors.Owners[i].Actor)
				if !listed {
					return Unmapped(cell)
				}
				collision[nth] = append(collision[nth], floors.Scene.Placements()[i])
			}
			return MapOf(collision)
		})
	}
	return func(cell int) *components.FloorMap { return maps[cell]() }
}

var unmapped components.FloorMap

// Unmapped is a [components.World.FloorMap] by which the whole bounds of each cell count as collision.
func Unmapped(int) *components.FloorMap { return &unmapped }

// MapOf maps the collision of each of one cell's actors, with the finest voxels that keep it small.
func MapOf(actors [][]geom.Placement) *components.FloorMap {
	p := voxelizers.Get().(*voxelizer)
	defer voxelizers.Put(p)
	p.FloorMap = components.FloorMap{Step: finestStep, Bounds: geom.EmptyBox()}
	collision := slices.Concat(actors...)
	for !p.add(collision) {
		p.Step *= 2
	}
	p.Bricks = p.bricks.sorted()
	p.Actors = slices.Grow(p.Actors, len(actors))
	for _, placements := range actors {
		box := roundedBounds(placements)
		p.Actors = append(p.Actors, box)
		p.Bounds = p.Bounds.Union(box)
	}
	return new(p.FloorMap)
}

func roundedBounds(placements []geom.Placement) geom.Box {
	box := geom.EmptyBox()
	for _, p := range placements {
		box = box.Union(p.Mesh.Bounds(p.Transform))
	}
	if box.Empty() {
		return box
	}
	round := func(v geom.Vec3, whole func(float64) float64) geom.Vec3 {
		v = v.Scale(BoundsPerMetre)
		return geom.Vec3{X: whole(v.X), Y: whole(v.Y), Z: whole(v.Z)}.Scale(1.0 / BoundsPerMetre)
	}
	return geom.Box{Min: round(box.Min, math.Floor), Max: round(box.Max, math.Ceil)}
}

type voxelizer struct {
	components.FloorMap
	bricks brickSet
}

var voxelizers = sync.Pool{New: func() any { return new(voxelizer) }}

// add gives up as soon as the map is too large.
func (p *voxelizer) add(collision []geom.Placement) (fits bool) {
	p.bricks.clear()
	for i := range collision {
		placement := &collision[i]
		for s := range placement.Mesh.Surfaces {
			surface := &placement.Mesh.Surfaces[s]
			for t := range len(surface.Indices) / 3 {
				if !p.triangle(placement.Transform.Triangle(surface.Triangle(t))) {
					return false
				}
			}
		}
	}
	return true
}

// triangle marks, in each column that a triangle enters, the heights that it may have there.
func (p *voxelizer) triangle(t geom.Triangle) (fits bool) {
	box := t.Bounds().Grow(skin)
	low, high := p.VoxelAt(box.Min), p.VoxelAt(box.Max)
	heights := heightsOf(t, p.Step)
	for y := low.Y; y <= high.Y; y++ {
		first, last := low.X, high.X
		if high.Y-low.Y > 1 {
			west, east := rowSpan(&t, y, p.Step)
			first, last = geom.FloorToInt((west-skin)/p.Step), geom.FloorToInt((east+skin)/p.Step)
		}
		for x := first; x <= last; x++ {
			bottom, top := low.Z, high.Z
			if high.Z > low.Z {
				least, most := heights.in(x, y)
				bottom = max(bottom, p.layerAt(least-skin))
				top = min(top, p.layerAt(most+skin))
			}
			if !p.column(x, y, bottom, top) {
				return false
			}
		}
	}
	return true
}

// layerAt is the Z of [components.FloorMap.VoxelAt].
func (p *voxelizer) layerAt(z float64) int32 { return geom.FloorToInt(2 * z / p.Step) }

// heights bounds a triangle's height in a column: by its plane,
// or if it is steep by its outlines from the east and the south.
type heights struct {
	step                float64
	steep               bool
	corner              geom.Vec3
	rise                geom.Vec2
	fromEast, fromSouth outline
}

func heightsOf(t geom.Triangle, step float64) heights {
	const steepest = 4 // Metres of rise for each metre across.
	normal := t[1].Sub(t[0]).Cross(t[2].Sub(t[0]))
	if float64(steepest*math.Abs(normal.Z)) > math.Abs(normal.X)+math.Abs(normal.Y) {
		return heights{step: step, corner: t[0], rise: geom.Vec2{X: -normal.X / normal.Z, Y: -normal.Y / normal.Z}}
	}
	h := heights{step: step, steep: true}
	for i, corner := range t {
		h.fromEast.Triangle[i] = geom.Vec3{X: corner.Z, Y: corner.Y}
		h.fromSouth.Triangle[i] = geom.Vec3{X: corner.Z, Y: corner.X}
	}
	return h
}

func (h *heights) in(x, y int32) (least, most float64) {
	if h.steep {
		least, most = h.fromEast.in(y, h.step)
		bottom, top := h.fromSouth.in(x, h.step)
		return max(least, bottom), min(most, top)
	}
	middle := geom.Vec2{X: float64(x) + 0.5, Y: float64(y) + 0.5}.Scale(h.step)
	z := h.corner.Z + h.rise.Dot(middle.Sub(h.corner.XY()))
	swing := float64((math.Abs(h.rise.X) + math.Abs(h.rise.Y)) * h.step / 2)
	return z - swing, z + swing
}

// outline is a triangle as seen from one side, with its height in X. It remembers the row that was last asked for.
type outline struct {
	geom.Triangle
	known       bool
	row         int32
	least, most float64
}

func (o *outline) in(row int32, step float64) (least, most float64) {
	if !o.known || row != o.row {
		o.known, o.row = true, row
		o.least, o.most = rowSpan(&o.Triangle, row, step)
	}
	return o.least, o.most
}

func (p *voxelizer) column(x, y, bottom, top int32) (fits bool) {
	for z := bottom; z <= top; {
		brick := components.CellID{X: x >> 2, Y: y >> 2, Z: z >> 2}
		var bits uint64
		for ; z <= top && z>>2 == brick.Z; z++ {
			bits |= 1 << (x&3 + 4*(y&3) + 16*(z&3))
		}
		if !p.bricks.mark(brick, bits) {
			return false
		}
	}
	return true
}

// rowSpan returns how far west and east a triangle reaches in a row of voxels.
func rowSpan(t *geom.Triangle, row int32, step float64) (west, east float64) {
	south := float64(float64(row)*step) - skin
	north := float64(float64(row+1)*step) + skin
	west, east = math.Inf(1), math.Inf(-1)
	for i, from := range t {
		to := t[(i+1)%3]
		if from.Y >= south && from.Y <= north {
			west, east = min(west, from.X), max(east, from.X)
		}
		for _, y := range [2]float64{south, north} {
			if (from.Y < y) != (to.Y < y) {
				x := from.Lerp(to, (y-from.Y)/(to.Y-from.Y)).X
				west, east = min(west, x), max(east, x)
			}
		}
	}
	return west, east
}
