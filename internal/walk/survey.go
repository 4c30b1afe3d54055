package walk

import (
	"cmp"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// epsilon is the metres within which two heights are the same.
const epsilon = 1e-6

// terrainScale is that of the smallest squares into which the terrain's own slopes cut it.
const terrainScale = 3

// patch is the floors of a square that lie between two heights, or its terrain.
type patch struct {
	square    square
	low, high float64
	terrain   bool
	sparse    bool // It is part of one that was not crowded.
}

func (p patch) quarter(i int32) patch {
	p.square = square{2*p.square.x + i%2, 2*p.square.y + i/2, p.square.scale - 1}
	return p
}

// surveyed is a place, or else a patch that must be halved.
type surveyed struct {
	place   Place
	patch   patch
	settled bool
}

func (s *surveyed) scale() uint8 {
	if s.settled {
		return s.place.square.scale
	}
	return s.patch.square.scale
}

func (w *worker) halve(found []surveyed, p patch) []surveyed {
	if w.isCrowded(&p) {
		for quarter := range int32(4) {
			found = w.splitByHeight(found, p.quarter(quarter))
		}
		return found
	}
	p.sparse = true
	w.mover.Around(&w.around, w.extent(&p))
	for quarter := range int32(4) {
		found = w.examine(found, p.quarter(quarter), p.square.scale == 1)
	}
	return found
}

// isCrowded holds for a patch with too many triangles to look at, so that it must be halved unseen.
func (w *worker) isCrowded(p *patch) bool {
	const most = 1 << 12
	if p.sparse || p.square.scale <= 1 {
		return false
	}
	clusters := 0
	w.ground.Clusters(w.extent(p), func(geom.Cluster) { clusters++ })
	return clusters > most
}

// splitByHeight cuts a patch where there is nothing at all between two heights.
// It goes by clusters, and reads no triangle.
func (w *worker) splitByHeight(found []surveyed, p patch) []surveyed {
	if p.terrain {
		return append(found, surveyed{patch: p})
	}
	var spans [][2]float64
	apart := w.StepHeight + gridOffset.X
	w.ground.Clusters(w.extent(&p), func(c geom.Cluster) {
		box := w.ground.Bounds(c)
		low, high := max(box.Min.Z, p.low), min(box.Max.Z, p.high)
		if n := len(spans) - 1; n >= 0 && low <= spans[n][1]+apart && high >= spans[n][0]-apart {
			spans[n] = [2]float64{min(low, spans[n][0]), max(high, spans[n][1])}
		} else if low <= high {
			spans = append(spans, [2]float64{low, high})
		}
	})
	slices.SortFunc(spans, func(a, b [2]float64) int { return cmp.Compare(a[0], b[0]) })
	for len(spans) > 0 {
		p.low, p.high = spans[0][0], spans[0][1]
		for len(spans) > 0 && spans[0][0] <= p.high+apart {
			p.high = max(p.high, spans[0][1])
			spans = spans[1:]
		}
		found = append(found, surveyed{patch: p})
	}
	return found
}

func (w *worker) extent(p *patch) geom.Box {
	box := w.box(p.square, p.low, p.high)
	if p.terrain {
		terrain := w.sampleTerrain(box)
		box.Min.Z, box.Max.Z = terrain.low, terrain.high
	}
	return box
}

// examine sorts the floors of a patch into storeys, and finds a place on each, unless it is worth halving.
func (w *worker) examine(found []surveyed, p patch, last bool) []surveyed {
	box := w.box(p.square, p.low-epsilon, p.high+epsilon)
	if p.terrain {
		return w.examineTerrain(found, p, box, last)
	}
	w.cutFloors(&box, last)
	for rest := w.pieces; len(rest) > 0; {
		n := 0
		p.low, p.high = rest[0].low, rest[0].high
		for n < len(rest) && rest[n].low <= p.high+w.StepHeight+gridOffset.X {
			p.high = max(p.high, rest[n].high)
			n++
		}
		found = w.examineStorey(found, p, rest[:n], last)
		rest = rest[n:]
	}
	return found
}

// cutFloors lists the pieces of floor in a box, from the lowest up. Unless all are wanted, it leaves out
// most of those that neither lie over the box's middle nor change the heights of a storey.
func (w *worker) cutFloors(box *geom.Box, all bool) {
	w.pieces = w.pieces[:0]
	middle := box.Center().XY()
	low, high := math.Inf(1), math.Inf(-1) // Heights that are known to be of one storey.
	for f := range w.around.LevelFaces(box) {
		isWithin := f.Bounds.Min.Z > low && f.Bounds.Max.Z < high
		if !all && isWithin && !f.Over(middle) || !w.Holds(w.up(f)) {
			continue
		}
		piece := cut(f, box)
		if !(piece.area > epsilon*epsilon && piece.low <= box.Max.Z && piece.high >= box.Min.Z) {
			continue
		}
		w.pieces = append(w.pieces, piece)
		if piece.low <= high+w.StepHeight && piece.high >= low-w.StepHeight {
			low, high = min(low, piece.low), max(high, piece.high)
		} else {
			low, high = piece.low, piece.high
		}
	}
	slices.SortFunc(w.pieces, func(a, b piece) int { return cmp.Compare(a.low, b.low) })
}

func (w *worker) examineStorey(found []surveyed, p patch, pieces []piece, last bool) []surveyed {
	box := w.box(p.square, p.low, p.high)
	terrain := noTerrainSamples()
	if !w.ground.IsAboveTerrain(p.low) {
		terrain = w.sampleTerrain(box)
	}
	if w.inVolume(box).Empty() || terrain.whole && terrain.low > p.high+epsilon {
		return found // It is out of play, or buried.
	}
	var top *floor.Face
	var area float64
	middle := box.Center().XY().WithZ(math.Inf(-1))
	for i := range pieces {
		piece := &pieces[i]
		area += piece.area
		if f := piece.face; f.Over(middle.XY()) && f.HeightAt(middle.XY()) > middle.Z {
			top = f
			middle.Z = f.HeightAt(middle.XY())
		}
	}
	width := w.width(p.square.scale)
	if top != nil && w.inVolume(box) == box && !(terrain.high > p.low+w.StepHeight) {
		tilt := top.Normal.XY().Scale(-1 / top.Normal.Z)
		if w.isOpen(box, plane{middle, tilt}) {
			place := Place{
				Feet: middle, Area: float32(width * width), Open: true,
				square: p.square, floorHeight: middle.Z, tilt: tilt,
			}
			return append(found, surveyed{place: place, settled: true})
		}
	}
	if !last {
		if w.isRoofed(box) {
			return found
		}
		return append(found, surveyed{patch: p})
	}
	place, stands := Place{}, false
	if top != nil {
		place, stands = w.stand(p, middle)
	}
	if !stands {
		centre := centroidOf(pieces, &box, area)
		if top == nil || centre.Sub(middle).Length() > w.Radius/8 {
			place, stands = w.stand(p, centre)
		}
	}
	place.Area = float32(min(area, float64(width*width)))
	if stands {
		found = append(found, surveyed{place: place, settled: true})
	}
	return found
}

// stand tries the body at a point of a patch. Walls may push it aside, but not out of the patch.
func (w *worker) stand(p patch, at geom.Vec3) (Place, bool) {
	footing, ok := w.mover.Stand(at)
	feet := footing.Feet
	if !ok || w.squareAt(feet.XY(), p.square.scale) != p.square || w.Volume != nil && !w.Volume.Contains(feet) {
		return Place{}, false
	}
	onTerrain := footing.On == floor.Terrain
	if footing.On == floor.Prop {
		onTerrain = p.terrain // One that the body steps onto counts as the floor that it lies on.
	}
	isIgnored := floor.IsActors(footing.On) && w.facing[footing.On] == 0
	isBuried := w.ground.TerrainAt(feet.XY()) > feet.Z+w.StepHeight
	if onTerrain != p.terrain || isIgnored || isBuried {
		return Place{}, false
	}
	place := Place{Feet: feet, square: p.square, floorHeight: footing.FloorHeight, terrain: p.terrain}
	if !p.terrain && w.Holds(footing.Normal.Z) {
		place.tilt = footing.Normal.XY().Scale(-1 / footing.Normal.Z)
	}
	return place, true
}

// terrainSamples describes the terrain in a box, from a few samples. With none, low is above high.
type terrainSamples struct {
	low, high     float64
	whole         bool // Every sample found terrain.
	gentle, steep bool // Some slope between samples is a floor's, and some is not.
}

func noTerrainSamples() terrainSamples { return terrainSamples{low: math.Inf(1), high: math.Inf(-1)} }

func (w *worker) sampleTerrain(box geom.Box) terrainSamples {
	const samples = 4
	l := noTerrainSamples()
	l.whole = w.ground.HasTerrain()
	if !l.whole {
		return l
	}
	var heights [samples][samples]float64
	apart := (box.Max.X - box.Min.X) / (samples - 1)
	for y := range samples {
		for x := range samples {
			z := w.ground.TerrainAt(box.Min.XY().Add(geom.Vec2{X: float64(x), Y: float64(y)}.Scale(apart)))
			heights[y][x] = z
			if math.IsNaN(z) {
				l.whole = false
				continue
			}
			l.low, l.high = min(l.low, z), max(l.high, z)
			if x > 0 && y > 0 {
				gentle := geom.Vec2{X: z - heights[y][x-1], Y: z - heights[y-1][x]}.Length() <= w.Steepest*apart
				l.gentle = l.gentle || gentle
				l.steep = l.steep || !gentle
			}
		}
	}
	return l
}

func (w *worker) examineTerrain(found []surveyed, p patch, box geom.Box, last bool) []surveyed {
	terrain := w.sampleTerrain(box)
	box.Min.Z, box.Max.Z = terrain.low, terrain.high
	if !terrain.gentle || intersection(box, w.Surroundings()).Empty() {
		return found
	}
	room := box.Grow(w.Radius)
	room.Max.Z += w.Height
	obstructed := false
	for f := range w.around.Faces(&room) {
		var shape polygon
		shape.clip(f, &room)
		if least, most := shape.heightsOver(plane{}); most > terrain.low && least < room.Max.Z {
			obstructed = true
			break
		}
	}
	middle := box.Center()
	middle.Z = w.ground.TerrainAt(middle.XY())
	if !last && (obstructed || p.square.scale > terrainScale && (terrain.steep || w.inVolume(box) != box)) {
		return append(found, surveyed{patch: p})
	}
	place, stands := w.stand(p, middle)
	place.Open = !obstructed && w.inVolume(box) == box
	if stands {
		found = append(found, surveyed{place: place, settled: true})
	}
	return found
}
