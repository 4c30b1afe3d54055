package floor

import (
	"slices"
	"sync/atomic"

	"github.com/staffa-sim/staffa/geom"
)

const (
	// lanes is how many faces one vector holds.
	lanes = 8
	// asksBeforeSieve is how often a group is asked before it is worth a sieve.
	asksBeforeSieve = 6
)

// sieve rules out faces that are too far from a vertical segment, eight at a time, by their bounds, their planes
// and the planes through their edges. It works in float32 and allows for that, so it changes speed and no answer.
type sieve struct {
	asks   atomic.Int32
	ready  atomic.Bool
	centre geom.Vec3 // All else is measured from here.
	margin float64   // More than float32 can be wrong by, within the group.
	bounds laneBoxes // Of the blocks.
	blocks []sieveBlock
}

// The layouts of these types are also in sieve_amd64.s.
type (
	laneBoxes  struct{ low, high [3][lanes]float32 }
	lanePlanes struct{ x, y, z, offset [lanes]float32 }
	sieveBlock struct {
		bounds laneBoxes
		planes [4]lanePlanes // The face's own, and then its edges', which face outward.
	}
	sieveQuery struct{ x, y, low, high, reachSquared float32 }
)

// NearAxis has a bit for at least each face that is within a reach of a vertical segment.
// The group must have a face, and its bounds must be about that near.
func (g *FaceGroup) NearAxis(at geom.Vec2, low, high, reach float64) uint64 {
	s := &g.sieve
	if hasSieve && !s.ready.Load() && s.asks.Add(1) == asksBeforeSieve {
		s.build(g) // Other goroutines go by the slabs meanwhile.
		s.ready.Store(true)
	}
	if !hasSieve || !s.ready.Load() {
		const rounding = 1e-6
		box := geom.Box{Min: at.WithZ(low), Max: at.WithZ(high)}.Grow(reach + rounding)
		return g.Near(&box)
	}
	reach += s.margin + float64(reach*1e-5)
	query := sieveQuery{
		float32(at.X - s.centre.X), float32(at.Y - s.centre.Y), float32(low - s.centre.Z), float32(high - s.centre.Z),
		float32(reach * reach),
	}
	return sift(&s.bounds, &s.blocks[0], &query)
}

// reset keeps its memory.
func (s *sieve) reset() { *s = sieve{blocks: s.blocks} }

func (s *sieve) build(g *FaceGroup) {
	s.centre = g.Bounds.Center()
	s.margin = float64(1e-6 * (1 + g.Bounds.Size().Length()))
	count := (len(g.Faces) + lanes - 1) / lanes
	s.blocks = slices.Grow(s.blocks[:0], count)[:count]
	clear(s.blocks)
	const far = 1e18
	nowhere := geom.Box{Min: geom.Vec3{X: far}, Max: geom.Vec3{X: far}}
	for n := range lanes {
		s.bounds.set(n, &nowhere, geom.Vec3{})
	}
	for n := range s.blocks {
		block, all := &s.blocks[n], geom.EmptyBox()
		for lane := range lanes {
			if n*lanes+lane >= len(g.Faces) {
				block.bounds.set(lane, &nowhere, geom.Vec3{})
				continue
			}
			f := &g.Faces[n*lanes+lane]
			block.set(lane, f, s.centre)
			extend(&all, &f.Bounds.Min, &f.Bounds.Max)
		}
		s.bounds.set(n, &all, s.centre)
	}
}

func (b *laneBoxes) set(lane int, box *geom.Box, centre geom.Vec3) {
	low, high := box.Min.Sub(centre), box.Max.Sub(centre)
	b.low[0][lane], b.low[1][lane], b.low[2][lane] = float32(low.X), float32(low.Y), float32(low.Z)
	b.high[0][lane], b.high[1][lane], b.high[2][lane] = float32(high.X), float32(high.Y), float32(high.Z)
}

func (b *sieveBlock) set(lane int, f *Face, centre geom.Vec3) {
	b.bounds.set(lane, &f.Bounds, centre)
	t := &f.Triangle
	ab, ac := t[1].Sub(t[0]), t[2].Sub(t[0])
	if across := ab.Cross(ac); across.Dot(across) < 1e-10*ab.Dot(ab)*ac.Dot(ac) {
		return // The normal of such a sliver is mostly rounding. Planes of zeros rule nothing out.
	}
	b.planes[0].set(lane, f.Normal, t[0].Sub(centre))
	for i := range t {
		outward := t[(i+1)%3].Sub(t[i]).Cross(f.Normal)
		b.planes[1+i].set(lane, outward.Scale(1/outward.Length()), t[i].Sub(centre))
	}
}

func (p *lanePlanes) set(lane int, normal, through geom.Vec3) {
	p.x[lane], p.y[lane], p.z[lane] = float32(normal.X), float32(normal.Y), float32(normal.Z)
	p.offset[lane] = float32(normal.Dot(through))
}
