// Package perch finds the places in a level where a pawn can stand.
package perch

import (
	"iter"
	"slices"
	"sync"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/floor"
)

// Perch is the upper side of a floor's triangle, with headroom.
type Perch struct {
	Point     geom.Vec3 // Its centre.
	Triangle  geom.Triangle
	Placement int // Index into the floors.
}

// Site is what decides where the perches are.
type Site struct {
	Floors  *components.Floors // Nil has none.
	Terrain hexa.Ground        // What lies under it is buried. It may be nil.
	Body    components.Body
	Volume  *geom.Box // Nil is everywhere.
	// Ignored says which actors to keep off. It may be nil.
	Ignored func(actor int32) bool
}

// Finder finds a site's perches. It is safe for concurrent use.
type Finder struct {
	Site
	placements []geom.Placement
	slope      floor.Slope
	// facing is 1 for a placement whose fronts may be walked on, -1 for its backs and 0 for neither.
	facing  []int8
	upright []bool    // By actor: whether any of it faces up.
	lows    []float64 // At or below each placement.
	top     float64
	lottery func() *lottery
	all     func() []Perch
}

// New looks over a site's placements, though not yet over their triangles.
func New(site Site) *Finder {
	f := &Finder{Site: site, slope: floor.SlopeOf(&site.Body)}
	f.lottery = sync.OnceValue(f.newLottery)
	f.all = sync.OnceValue(func() []Perch { return slices.Collect(f.All()) })
	if site.Floors != nil {
		f.placements = site.Floors.Scene.Placements()
		f.survey()
	}
	return f
}

// survey turns over an actor with nothing that faces up, as a floor wound the
// wrong way. It goes by actor, because a piece of a split one may be all underside.
func (f *Finder) survey() {
	f.facing, f.lows = make([]int8, len(f.placements)), make([]float64, len(f.placements))
	f.top = geom.EmptyBox().Max.Z
	var actors int32
	for _, owner := range f.Floors.Owners {
		actors = max(actors, owner.Actor+1)
	}
	upright, uprights, bounds := make([]bool, actors), floor.Uprights{}, map[*geom.Mesh]geom.Box{}
	for i := range f.placements {
		p, actor := &f.placements[i], f.Floors.Owners[i].Actor
		box, known := bounds[p.Mesh]
		if !known {
			box = p.Mesh.Bounds(geom.Translation(geom.Vec3{}))
			bounds[p.Mesh] = box
		}
		box = p.Transform.Box(box)
		f.lows[i], f.top = box.Min.Z, max(f.top, box.Max.Z)
		upright[actor] = upright[actor] || uprights.FacesUp(p)
		if (f.Volume == nil || f.Volume.Overlaps(box)) && (f.Ignored == nil || !f.Ignored(actor)) {
			f.facing[i] = 1
		}
	}
	f.upright = upright
	for i, owner := range f.Floors.Owners {
		if !upright[owner.Actor] {
			f.facing[i] = -f.facing[i]
		}
	}
}

// IsTurned reports whether a solid actor is taken to be wound the wrong way.
func (f *Finder) IsTurned(actor int32) bool { return !f.upright[actor] }

func triangles(p *geom.Placement) iter.Seq[geom.Triangle] {
	return func(yield func(geom.Triangle) bool) {
		for i := range p.Mesh.Surfaces {
			surface := &p.Mesh.Surfaces[i]
			for t := range len(surface.Indices) / 3 {
				if !yield(p.Transform.Triangle(surface.Triangle(t))) {
					return
				}
			}
		}
	}
}

// All yields every perch, in the order of the floors.
func (f *Finder) All() iter.Seq[Perch] {
	return func(yield func(Perch) bool) {
		for i := range f.placements {
			if f.facing[i] == 0 {
				continue
			}
			for t := range triangles(&f.placements[i]) {
				if p, ok := f.on(i, t); ok && !yield(p) {
					return
				}
			}
		}
	}
}

func (f *Finder) on(placement int, t geom.Triangle) (Perch, bool) {
	p := Perch{t.Center(), t, placement}
	return p, f.Holds(geom.Hit{Placement: placement, Point: p.Point, Normal: t.Normal()})
}

// Holds reports whether a pawn can stand at a point on the floors.
func (f *Finder) Holds(at geom.Hit) bool {
	if at.Placement < 0 || at.Placement >= len(f.facing) || !f.slope.Holds(at.Normal.Z*float64(f.facing[at.Placement])) {
		return false
	}
	return (f.Volume == nil || f.Volume.Contains(at.Point)) && !f.buried(at.Point) && f.hasHeadroom(at)
}

// skin is how near two surfaces are when they touch.
const skin = 0.002

func (f *Finder) buried(p geom.Vec3) bool {
	if f.Terrain == nil {
		return false
	}
	ground := []float64{0}
	f.Terrain.Heights([]float64{p.X}, []float64{p.Y}, ground)
	return ground[0] > p.Z+skin
}

func (f *Finder) hasHeadroom(at geom.Hit) bool {
	feet := at.Point.Add(geom.Vec3{Z: skin})
	above, covered := f.Floors.Scene.Cast(feet, feet.XY().WithZ(max(f.top, feet.Z)+1), nil)
	if !covered {
		return true
	}
	if above.Point.Z-at.Point.Z < f.Body.Height {
		return false
	}
	// Under the back of a top and just over the back of a bottom is inside a solid, as where blocks are stacked.
	if above.Normal.Z < 0 || f.facing[above.Placement] < 0 {
		return true
	}
	below, found := f.Floors.Scene.Cast(feet, feet.Sub(geom.Vec3{Z: f.Body.Height}), func(i int) bool { return i == above.Placement })
	return !found || below.Normal.Z > 0
}
