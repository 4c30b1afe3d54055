package floor

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// FaceGroup is the faces of a [geom.Group], where they now are. It finds those near a box without looking at any:
// its bounds are cut into slabs along each axis, and each slab has a bit for every face.
type FaceGroup struct {
	Bounds geom.Box
	Faces  []Face
	// Level has a bit for each face that is level enough to be a floor, on one side or the other.
	Level   uint64
	x, y, z slabs
	sieve   sieve
}

const slabCount = 16

// slabs cut a group along one axis.
type slabs struct {
	origin, perMetre float64
	// begun has the faces that begin in each slab or before it, and unended those that end in it or after it.
	begun, unended [slabCount]uint64
}

// Near has a bit for at least each face whose bounds overlap a box, which must be finite.
func (g *FaceGroup) Near(box *geom.Box) uint64 {
	return g.z.unended[g.z.at(box.Min.Z)] & g.z.begun[g.z.at(box.Max.Z)] &
		g.x.unended[g.x.at(box.Min.X)] & g.x.begun[g.x.at(box.Max.X)] &
		g.y.unended[g.y.at(box.Min.Y)] & g.y.begun[g.y.at(box.Max.Y)]
}

// at returns the slab nearest to a coordinate.
func (s *slabs) at(v float64) int64 { return min(max(int64((v-s.origin)*s.perMetre), 0), slabCount-1) }

func (s *slabs) reset(low, high float64) {
	const thinnest = 1e-3 // Metres. It keeps the number of any slab within an integer.
	*s = slabs{origin: low, perMetre: slabCount / (high - low + thinnest)}
}

func (s *slabs) add(face uint64, low, high float64) {
	s.begun[s.at(low)] |= face
	s.unended[s.at(high)] |= face
}

// spread carries each face from the slabs of its ends into the others.
func (s *slabs) spread() {
	var begun, unended uint64
	for i := range slabCount {
		begun |= s.begun[i]
		s.begun[i] = begun
		unended |= s.unended[slabCount-1-i]
		s.unended[slabCount-1-i] = unended
	}
}

// Fill gives a face group the faces of a group. It reuses the memory that it has.
func (g *Ground) Fill(into *FaceGroup, group geom.Group) {
	var buffer [geom.GroupSize]geom.Triangle
	triangles := g.floors.Scene.GroupTriangles(group, &buffer)
	if moved := g.movedOf(group.Placement); moved != nil {
		for i, t := range triangles {
			triangles[i] = moved.by.Triangle(t)
		}
	}
	into.fill(triangles, group.Placement, g.Slope)
}

func (g *FaceGroup) fill(triangles []geom.Triangle, placement int32, slope Slope) {
	faces := slices.Grow(g.Faces[:0], len(triangles))[:len(triangles)]
	g.Bounds = geom.EmptyBox()
	count := 0
	for i := range triangles {
		f := &faces[count]
		if f.set(&triangles[i], placement) {
			extend(&g.Bounds, &f.Bounds.Min, &f.Bounds.Max)
			count++
		}
	}
	g.Faces = faces[:count]
	g.index(slope)
}

func (g *FaceGroup) index(slope Slope) {
	g.Level = 0
	g.sieve.reset()
	g.x.reset(g.Bounds.Min.X, g.Bounds.Max.X)
	g.y.reset(g.Bounds.Min.Y, g.Bounds.Max.Y)
	g.z.reset(g.Bounds.Min.Z, g.Bounds.Max.Z)
	for i := range g.Faces {
		box, bit := &g.Faces[i].Bounds, uint64(1)<<(i%geom.GroupSize)
		g.x.add(bit, box.Min.X, box.Max.X)
		g.y.add(bit, box.Min.Y, box.Max.Y)
		g.z.add(bit, box.Min.Z, box.Max.Z)
		if slope.Holds(math.Abs(g.Faces[i].Normal.Z)) {
			g.Level |= bit
		}
	}
	g.x.spread()
	g.y.spread()
	g.z.spread()
}

// AppendGroups is [Ground.Clusters] for groups.
func (g *Ground) AppendGroups(groups []geom.Group, box *geom.Box) []geom.Group {
	if g.floors == nil {
		return groups
	}
	groups = g.floors.Scene.AppendGroups(groups, box, g.accept)
	var few [16]*movedActor
	for _, s := range g.appendMoved(few[:0], box) {
		isOwn := func(placement int) bool { return g.floors.Owners[placement].Actor == s.actor }
		home := s.back.Box(*box)
		groups = g.floors.Scene.AppendGroups(groups, &home, isOwn)
	}
	return groups
}
