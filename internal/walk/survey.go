package walk

import (
	"cmp"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// hair is the metres within which two heights are the same.
const hair = 1e-6

// terrainLevel is that of the smallest squares into which the terrain's own slopes cut it.
const terrainLevel = 3

// patch is the floors of a square that lie between two heights, or its terrain.
type patch struct {
	square    square
	low, high float64
	terrain   bool
}

func (p patch) quarter(i int32) patch {
	p.square = square{2*p.square.x + i%2, 2*p.square.y + i/2, p.square.level - 1}
	return p
}

// find is a place, or else a patch that must be halved.
type find struct {
	place   Place
	patch   patch
	settled bool
}

// survey halves all patches together, so that if it must stop, the grain is the same everywhere.
func (b *builder) survey(patches []patch) {
	for level := uint8(tileLevel); len(patches) > 0 && b.err == nil; level-- {
		stop := level < tileLevel && len(b.Places)+3*len(patches) > b.MaxPlaces
		if stop {
			b.Grain, b.Coarse = b.width(level), true
		}
		finds := gather(b, len(patches), func(w *worker, i int, finds []find) []find {
			p := &patches[i]
			if level > 1 && w.isCrowded(p) {
				for quarter := range int32(4) {
					finds = w.storeys(finds, p.quarter(quarter))
				}
				return finds
			}
			facets := w.focus(p)
			if stop {
				return w.examine(finds, *p, facets, true)
			}
			for quarter := range int32(4) {
				finds = w.examine(finds, p.quarter(quarter), facets, level == 1)
			}
			return finds
		})
		patches = patches[:0]
		for i := range finds {
			if f := &finds[i]; f.settled {
				b.Places = append(b.Places, f.place)
			} else {
				patches = append(patches, f.patch)
			}
		}
	}
}

// focus returns all that a body on a patch could touch.
func (w *worker) focus(p *patch) []floor.Facet {
	w.facets = w.mover.Around(w.facets[:0], w.extent(p))
	return w.facets
}

// isCrowded holds for a patch with too many triangles to look at, so that it must be halved unseen.
func (w *worker) isCrowded(p *patch) bool {
	const most = 1 << 12
	clusters := 0
	w.ground.Clusters(w.extent(p), func(geom.Cluster) { clusters++ })
	return clusters > most
}

// storeys parts a patch where there is nothing at all between two heights. It goes by clusters, and reads no triangle.
func (w *worker) storeys(finds []find, p patch) []find {
	if p.terrain {
		return append(finds, find{patch: p})
	}
	var spans [][2]float64
	apart := w.StepHeight + askew.X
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
		for p.low, p.high = spans[0][0], spans[0][1]; len(spans) > 0 && spans[0][0] <= p.high+apart; spans = spans[1:] {
			p.high = max(p.high, spans[0][1])
		}
		finds = append(finds, find{patch: p})
	}
	return finds
}

func (w *worker) extent(p *patch) geom.Box {
	box := w.box(p.square, p.low, p.high)
	if p.terrain {
		lie := w.lieOf(box)
		box.Min.Z, box.Max.Z = lie.low, lie.high
	}
	return box
}

// examine sorts the floors of a patch into layers, and finds a place on each, unless it is worth halving.
func (w *worker) examine(finds []find, p patch, facets []floor.Facet, last bool) []find {
	box := w.box(p.square, p.low-hair, p.high+hair)
	if p.terrain {
		return w.examineTerrain(finds, p, box, facets, last)
	}
	w.pieces = w.pieces[:0]
	for i := range facets {
		if f := &facets[i]; f.Near(&box) && w.Holds(w.up(f)) {
			if piece := cut(f, &box); piece.area > hair*hair && piece.low <= box.Max.Z && piece.high >= box.Min.Z {
				w.pieces = append(w.pieces, piece)
			}
		}
	}
	slices.SortFunc(w.pieces, func(a, b piece) int { return cmp.Compare(a.low, b.low) })
	for rest := w.pieces; len(rest) > 0; {
		n := 0
		for p.low, p.high = rest[0].low, rest[0].high; n < len(rest) && rest[n].low <= p.high+w.StepHeight+askew.X; n++ {
			p.high = max(p.high, rest[n].high)
		}
		finds, rest = w.examineLayer(finds, p, rest[:n], facets, last), rest[n:]
	}
	return finds
}

func (w *worker) examineLayer(finds []find, p patch, pieces []piece, facets []floor.Facet, last bool) []find {
	box := w.box(p.square, p.low, p.high)
	lie := w.lieOf(box)
	if w.inVolume(box).Empty() || lie.whole && lie.low > p.high+hair {
		return finds // It is out of play, or buried.
	}
	var top *floor.Facet
	var area float64
	var moment geom.Vec3
	middle := box.Center().XY().WithZ(math.Inf(-1))
	for i := range pieces {
		piece := &pieces[i]
		area, moment = area+piece.area, moment.Add(piece.centre.Scale(piece.area))
		if f := piece.facet; f.Over(middle.XY()) && f.HeightAt(middle.XY()) > middle.Z {
			top, middle.Z = f, f.HeightAt(middle.XY())
		}
	}
	width := w.width(p.square.level)
	if top != nil && w.inVolume(box) == box && !(lie.high > p.low+w.StepHeight) {
		tilt := top.Normal.XY().Scale(-1 / top.Normal.Z)
		if w.isOpen(box, plane{middle, tilt}, facets) {
			place := Place{Feet: middle, Area: float32(width * width), Open: true, square: p.square, foothold: middle.Z, tilt: tilt}
			return append(finds, find{place: place, settled: true})
		}
	}
	if !last {
		if w.isRoofed(box, facets) {
			return finds
		}
		return append(finds, find{patch: p})
	}
	place, stands := Place{}, false
	if top != nil {
		place, stands = w.stand(p, middle)
	}
	if centre := moment.Scale(1 / area); !stands && (top == nil || centre.Sub(middle).Length() > w.Radius/8) {
		place, stands = w.stand(p, centre)
	}
	place.Area = float32(min(area, float64(width*width)))
	if stands {
		finds = append(finds, find{place: place, settled: true})
	}
	return finds
}

// stand tries the body at a point of a patch. Walls may push it aside, but not out of the patch.
func (w *worker) stand(p patch, at geom.Vec3) (Place, bool) {
	stance, ok := w.mover.Stand(at)
	feet := stance.Feet
	if !ok || w.squareAt(feet.XY(), p.square.level) != p.square || w.Volume != nil && !w.Volume.Contains(feet) {
		return Place{}, false
	}
	if onTerrain := stance.On == floor.Terrain; onTerrain != p.terrain || !onTerrain && w.facing[stance.On] == 0 || w.ground.TerrainAt(feet.XY()) > feet.Z+w.StepHeight {
		return Place{}, false
	}
	place := Place{Feet: feet, square: p.square, foothold: stance.Foothold, terrain: p.terrain}
	if !p.terrain && w.Holds(stance.Face.Z) {
		place.tilt = stance.Face.XY().Scale(-1 / stance.Face.Z)
	}
	return place, true
}

// lie is the terrain in a box, from a few samples. With none, low is above high.
type lie struct {
	low, high     float64
	whole         bool // Every sample found terrain.
	gentle, steep bool // Some slope between samples is a floor's, and some is not.
}

func (w *worker) lieOf(box geom.Box) lie {
	const samples = 4
	l := lie{low: math.Inf(1), high: math.Inf(-1), whole: w.ground.HasTerrain()}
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
				l.gentle, l.steep = l.gentle || gentle, l.steep || !gentle
			}
		}
	}
	return l
}

func (w *worker) examineTerrain(finds []find, p patch, box geom.Box, facets []floor.Facet, last bool) []find {
	lie := w.lieOf(box)
	box.Min.Z, box.Max.Z = lie.low, lie.high
	if !lie.gentle || common(box, w.Surroundings()).Empty() {
		return finds
	}
	room := box.Grow(w.Radius)
	room.Max.Z += w.Height
	crowded := false
	for i := 0; i < len(facets) && !crowded; i++ {
		if f := &facets[i]; f.Near(&room) {
			var shape polygon
			shape.clip(f, &room)
			least, most := shape.heightsOver(plane{})
			crowded = most > lie.low && least < room.Max.Z
		}
	}
	middle := box.Center()
	middle.Z = w.ground.TerrainAt(middle.XY())
	if !last && (crowded || p.square.level > terrainLevel && (lie.steep || w.inVolume(box) != box)) {
		return append(finds, find{patch: p})
	}
	place, stands := w.stand(p, middle)
	place.Open = !crowded && w.inVolume(box) == box
	if stands {
		finds = append(finds, find{place: place, settled: true})
	}
	return finds
}
