package start

import (
	"cmp"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

const (
	// The columns of the lattice are finestPitch metres apart, or further if there would be over mostColumns of them.
	finestPitch = 0.5
	mostColumns = 1 << 16
	// terrainWeight is how many of those a column of terrain counts for, since it needs less detail.
	terrainWeight = 8
	// touching is the metres within which two surfaces are at one height.
	touching = 0.002
)

type column struct{ x, y int32 }

func (c column) compare(d column) int { return cmp.Or(cmp.Compare(c.y, d.y), cmp.Compare(c.x, d.x)) }

// crossing is where a column meets a triangle or the terrain.
type crossing struct {
	column
	z, up float64 // Up is the Z of its normal.
	actor int32   // floor.Terrain for the terrain.
}

// sample crosses the level and the terrain with columns, and keeps the crossings on which there is room to stand.
func (f *finder) sample() *lattice {
	boxes := f.placementBoxes()
	l := &lattice{pitch: f.pitchFor(boxes), height: f.body.Height}
	l.rise = f.body.StepHeight + float64(l.pitch*f.body.Steepest)
	var crossings []crossing
	for i, p := range f.ground.Placements {
		if low, high := l.columnsIn(boxes[i]); low.x <= high.x && low.y <= high.y {
			crossings = f.crossPlacement(crossings, l, p, f.World.Floors.Owners[i].Actor)
		}
	}
	if f.ground.HasTerrain() {
		crossings = f.crossTerrain(crossings, l)
	}
	slices.SortFunc(crossings, func(a, b crossing) int {
		if a.column != b.column {
			return a.compare(b.column)
		}
		return cmp.Or(cmp.Compare(a.z, b.z), cmp.Compare(a.up, b.up), cmp.Compare(a.actor, b.actor))
	})
	for len(crossings) > 0 {
		n := 1
		for n < len(crossings) && crossings[n].column == crossings[0].column {
			n++
		}
		f.keepFloors(l, crossings[:n])
		crossings = crossings[n:]
	}
	return l
}

// placementBounds returns a box round each placement.
func placementBounds(ground *floor.Ground) (boxes []geom.Box) {
	meshes := map[*geom.Mesh]geom.Box{}
	for _, p := range ground.Placements {
		box, known := meshes[p.Mesh]
		if !known {
			box = p.Mesh.Bounds(geom.Translation(geom.Vec3{}))
			meshes[p.Mesh] = box
		}
		boxes = append(boxes, p.Transform.Box(box))
	}
	return boxes
}

// placementBoxes returns a box round the part of each placement that is over or under the volume.
func (f *finder) placementBoxes() []geom.Box {
	boxes := placementBounds(&f.ground)
	for i := range boxes {
		boxes[i] = f.inFootprint(boxes[i])
	}
	return boxes
}

func (f *finder) inFootprint(box geom.Box) geom.Box {
	if v := f.Volume; v != nil {
		box.Min.X, box.Min.Y = max(box.Min.X, v.Min.X), max(box.Min.Y, v.Min.Y)
		box.Max.X, box.Max.Y = min(box.Max.X, v.Max.X), min(box.Max.Y, v.Max.Y)
	}
	return box
}

// pitchFor goes by whole actors, so that the cells that cut them change nothing.
func (f *finder) pitchFor(boxes []geom.Box) float64 {
	areaOf := func(box geom.Box) float64 {
		if box.Empty() {
			return 0
		}
		return float64(box.Size().X * box.Size().Y)
	}
	actors := slices.Repeat([]geom.Box{geom.EmptyBox()}, len(f.World.Level.Actors))
	for i, box := range boxes {
		if actor := f.World.Floors.Owners[i].Actor; !box.Empty() {
			actors[actor] = actors[actor].Union(box)
		}
	}
	var area float64
	for _, box := range actors {
		area += areaOf(box)
	}
	if f.ground.HasTerrain() {
		area += float64(terrainWeight * areaOf(f.inFootprint(f.Country)))
	}
	pitch := finestPitch
	for area > mostColumns*pitch*pitch {
		pitch = float64(pitch * 2)
	}
	return pitch
}

func (f *finder) crossPlacement(crossings []crossing, l *lattice, p geom.Placement, actor int32) []crossing {
	facing := math.Copysign(1, p.Transform.Determinant())
	if f.flipped[actor] {
		facing = -facing
	}
	for s := range p.Mesh.Surfaces {
		surface := &p.Mesh.Surfaces[s]
		for i := range len(surface.Indices) / 3 {
			var face floor.Face
			for k, corner := range surface.Triangle(i) {
				face.Triangle[k] = p.Transform.Point(corner)
			}
			low, high := l.columnsIn(f.inFootprint(face.Triangle.Bounds()))
			if low.x > high.x || low.y > high.y {
				continue
			}
			face.Normal = face.Triangle.Normal()
			if math.Abs(face.Normal.Z) < floor.Sheer {
				continue
			}
			for c := range columnsFrom(low, high) {
				if at := l.point(c); face.Over(at) {
					crossings = append(crossings, crossing{c, face.HeightAt(at), face.Normal.Z * facing, actor})
				}
			}
		}
	}
	return crossings
}

func (f *finder) crossTerrain(crossings []crossing, l *lattice) []crossing {
	const probe = 0.1
	var columns []column
	var xs, ys []float64
	for c := range columnsFrom(l.columnsIn(f.inFootprint(f.Country))) {
		at := l.point(c)
		columns = append(columns, c)
		xs = append(xs, at.X, at.X+probe, at.X)
		ys = append(ys, at.Y, at.Y, at.Y+probe)
	}
	zs := make([]float64, len(xs))
	f.ground.TerrainHeights(xs, ys, zs)
	for i, c := range columns {
		z, east, north := zs[3*i], zs[3*i+1], zs[3*i+2]
		if normal := (geom.Vec3{X: z - east, Y: z - north, Z: probe}); normal.Finite() {
			crossings = append(crossings, crossing{c, z, normal.Unit().Z, floor.Terrain})
		}
	}
	return crossings
}

// keepFloors takes the crossings of one column, from the lowest up.
func (f *finder) keepFloors(l *lattice, crossings []crossing) {
	terrain := math.Inf(-1)
	if i := slices.IndexFunc(crossings, func(c crossing) bool { return c.actor == floor.Terrain }); i >= 0 {
		terrain = crossings[i].z
	}
	var entered []int32 // The actors whose undersides have been passed, and not yet their tops.
	for len(crossings) > 0 {
		var top *crossing
		for z := crossings[0].z; len(crossings) > 0 && crossings[0].z <= z+touching; crossings = crossings[1:] {
			c := &crossings[0]
			if i := slices.Index(entered, c.actor); c.up < 0 && i < 0 {
				entered = append(entered, c.actor)
			} else if c.up > 0 && i >= 0 {
				entered = slices.Delete(entered, i, i+1)
			}
			if f.body.Holds(c.up) && (c.actor == floor.Terrain || !f.avoided[c.actor]) {
				top = c
			}
		}
		if top == nil || top.z < terrain-touching || !f.inPlay(l.point(top.column).WithZ(top.z)) {
			continue
		}
		if len(crossings) > 0 {
			above := &crossings[0]
			isInside := above.up > 0 && slices.Contains(entered, above.actor)
			if isInside || above.z-top.z < f.body.Height {
				continue
			}
		}
		l.samples = append(l.samples, sample{column: top.column, z: top.z, isTerrain: top.actor == floor.Terrain})
	}
}
