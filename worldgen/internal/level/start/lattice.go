package start

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
)

// lattice is the points of floor that have room above them, on columns that are pitch metres apart.
type lattice struct {
	pitch   float64
	rise    float64  // The most that a body climbs from one column to the next.
	height  float64  // Of the body.
	samples []sample // Sorted by column, and then by height.
}

type sample struct {
	column
	z         float64
	isTerrain bool
	// neighbours are the samples that it leads to along each axis and back, or noSample.
	neighbours [4]int32
	// clearance is how many samples it is from an edge of its floor, where it is 1.
	clearance int32
}

const noSample = -1

func (l *lattice) point(c column) geom.Vec2 {
	return geom.Vec2{X: float64(c.x) + 0.5, Y: float64(c.y) + 0.5}.Scale(l.pitch)
}

// columnsIn returns the first and last columns that pass through a box. With none, the first is past the last.
func (l *lattice) columnsIn(box geom.Box) (low, high column) {
	last := func(metres float64) int32 { return geom.FloorToInt(metres/l.pitch - 0.5) }
	return column{last(box.Min.X) + 1, last(box.Min.Y) + 1}, column{last(box.Max.X), last(box.Max.Y)}
}

func columnsFrom(low, high column) iter.Seq[column] {
	return func(yield func(column) bool) {
		for y := low.y; y <= high.y; y++ {
			for x := low.x; x <= high.x; x++ {
				if !yield(column{x, y}) {
					return
				}
			}
		}
	}
}

// link finds each sample's neighbours: in each of the four columns beside it, the nearest that a body could walk to.
func (l *lattice) link() {
	for side, step := range [...]column{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
		first := 0 // It only goes forward, as the columns beside sorted columns are sorted too.
		for i := range l.samples {
			s := &l.samples[i]
			beside := column{s.x + step.x, s.y + step.y}
			for first < len(l.samples) {
				other := &l.samples[first]
				if order := other.compare(beside); order > 0 || order == 0 && other.z >= s.z-l.rise {
					break
				}
				first++
			}
			s.neighbours[side] = noSample
			least := l.rise
			for j := first; j < len(l.samples) && l.samples[j].column == beside && l.samples[j].z <= s.z+least; j++ {
				s.neighbours[side], least = int32(j), math.Abs(l.samples[j].z-s.z)
			}
		}
	}
}

// spread visits the samples that some lead to, nearest first. Enter reports whether a sample is new.
func (l *lattice) spread(queue []int32, enter func(from, to int32) bool) []int32 {
	for n := 0; n < len(queue); n++ {
		for _, next := range l.samples[queue[n]].neighbours {
			if next != noSample && enter(queue[n], next) {
				queue = append(queue, next)
			}
		}
	}
	return queue
}

func (l *lattice) measureClearance() {
	var edges []int32
	for i := range l.samples {
		if s := &l.samples[i]; slices.Contains(s.neighbours[:], noSample) {
			s.clearance, edges = 1, append(edges, int32(i))
		}
	}
	l.spread(edges, func(from, to int32) bool {
		isNew := l.samples[to].clearance == 0
		if isNew {
			l.samples[to].clearance = l.samples[from].clearance + 1
		}
		return isNew
	})
}

// floors returns the samples of each connected floor, the largest first. But a roof is larger
// than the rooms under it, so those that are at least half as large as the largest go lowest first.
func (l *lattice) floors() (floors [][]int32) {
	l.link()
	l.measureClearance()
	seen := make([]bool, len(l.samples))
	for i := range l.samples {
		if seen[i] {
			continue
		}
		seen[i] = true
		samples := l.spread([]int32{int32(i)}, func(_, to int32) bool {
			isNew := !seen[to]
			seen[to] = true
			return isNew
		})
		slices.SortFunc(samples, l.compareHeights)
		floors = append(floors, samples)
	}
	slices.SortStableFunc(floors, func(a, b []int32) int { return cmp.Compare(len(b), len(a)) })
	large := 0
	for large < len(floors) && 2*len(floors[large]) >= len(floors[0]) {
		large++
	}
	middle := func(samples []int32) float64 { return l.storey(samples[len(samples)/2]) }
	slices.SortStableFunc(floors[:large], func(a, b []int32) int { return cmp.Compare(middle(a), middle(b)) })
	return floors
}

func (l *lattice) compareHeights(a, b int32) int {
	return cmp.Or(cmp.Compare(l.samples[a].z, l.samples[b].z), cmp.Compare(a, b))
}

// storey is a sample's height in bodies. It is a little askew, since levels are built on round numbers.
func (l *lattice) storey(i int32) float64 { return math.Floor(l.samples[i].z/l.height + 0.137) }

// likelyPlaces returns some points of a floor, the best first: clear of its edges, on the level
// and not the terrain, low, and then as far from the edges as can be.
func (l *lattice) likelyPlaces(samples []int32, most int) (points []geom.Vec3) {
	const clearMetres = 2
	enough := max(geom.FloorToInt(clearMetres/l.pitch), 2)
	onTerrain := func(s *sample) int {
		if s.isTerrain {
			return 1
		}
		return 0
	}
	slices.SortFunc(samples, func(i, j int32) int {
		a, b := &l.samples[i], &l.samples[j]
		return cmp.Or(
			cmp.Compare(min(b.clearance, enough), min(a.clearance, enough)),
			cmp.Compare(onTerrain(a), onTerrain(b)),
			cmp.Compare(l.storey(i), l.storey(j)),
			cmp.Compare(b.clearance, a.clearance),
			cmp.Compare(i, j),
		)
	})
	// Whatever spoils one place is likely to spoil those beside it, so they are taken ever further apart.
	for i := 0; i < len(samples) && len(points) < most; i += 1 + i/2 {
		s := &l.samples[samples[i]]
		points = append(points, l.point(s.column).WithZ(s.z))
	}
	return points
}
