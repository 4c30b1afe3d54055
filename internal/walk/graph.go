// Package walk makes the walk graph: where a body can stand, and how it gets from one place to another.
//
// The floors are cut into squares, and a square is halved until the floor in it is open (whole, nearly flat and
// clear all round) or it is little wider than the body. The mover itself tries each small square, and each
// way out of one. Nothing depends on how a surface is meshed, and the cost follows the floors' outlines.
package walk

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
)

// Site is all that a graph depends on. Cells and streaming are not among it.
type Site struct {
	World *components.World
	// Ground is the world's as it now is. Nil is the level as authored.
	Ground  *floor.Ground
	Volume  *geom.Box              // Nil is everywhere.
	Ignored func(actor int32) bool // Its floors are left out. It may be nil.
	Links   []Link
	// Visits are points, off the level, round which routes must mind the solid props.
	Visits []geom.Vec3
	// MaxPlaces bounds the graph, which is coarser if it must be. 0 is DefaultMaxPlaces.
	MaxPlaces int
}

// Link is a one-way ladder or portal, a straight ride at Speed, or the arc of a Launch.
type Link struct {
	From, To geom.Vec3
	Speed    float64
	Launch   bool
}

// StrayLink is a link that cannot be used, and those of its ends that are on no floor which stands still.
type StrayLink struct {
	Link
	FromStrays, ToStrays bool
}

// DefaultMaxPlaces holds about 15 km of walls and ledges at the finest grain.
const DefaultMaxPlaces = 150_000

// Place is a square of floor on which the body can stand.
type Place struct {
	Feet geom.Vec3
	// Area is in square metres, seen from above. The terrain's places have none, as it never streams.
	Area float32
	// Region is shared by the places between which the body walks.
	Region int32
	// Open means that it can stand anywhere in the square, and go straight across.
	Open bool
	// Ledge is the index of the first flight that starts here, plus 1.
	Ledge int32

	terrain     bool
	joined      uint8 // A bit for each of the sides over which it walks.
	square      square
	metre       int32 // The height of its feet, as metreAt gives it.
	floorHeight float64
	tilt        geom.Vec2 // The rise of its floor along each axis.
}

// Move is a way from one place to another.
type Move uint8

// The moves.
const (
	Walk Move = iota
	Step
	Jump
	Drop
	Ride     // One of the site's links.
	Transfer // A hop onto a platform, or off one.
)

func (m Move) String() string { return [...]string{"walk", "step", "jump", "drop", "link", "hop"}[m] }

// Way leads to a node, which is a place or a platform.
// Index is into Flights for a jump or a drop, into Links for a ride, and into Hops for a transfer.
type Way struct {
	To, Index int32
	Move      Move
	metres    float32 // What a search takes it to cost.
}

// Graph is read-only, and safe for concurrent use.
type Graph struct {
	mover.Shape
	Places []Place
	// Flights are the falls from the ledges, and then the jumps that were aimed at other regions.
	Flights []Flight
	Links   []Link
	// Platforms are by actor. A graph on a kernel's ground has none: there each counts as standing where it now is.
	Platforms []Platform
	Hops      []Hop
	// Stray are the site's links of which an end is on no floor.
	Stray []StrayLink
	// Ledges is how many points along the ledges flights start from, of AllLedges that are Spacing metres apart.
	Ledges, AllLedges int
	Spacing           float64
	// Grain is the width of the smallest squares. Coarse means that MaxPlaces kept it from being the body's.
	Grain  float64
	Coarse bool
	// PlacesNeeded is, for a coarse graph, a MaxPlaces that should be enough. It is estimated, with a margin.
	PlacesNeeded int
	// Partial means that it has only the flights which [Scout] or [Sparse] needed. Its routes are real, but it lacks others.
	Partial bool

	lattice
	flightPlan
	waist       float64 // Half the height, at which casts look for walls.
	ground      floor.Ground
	buckets     [topScale + 1]map[[2]int32]span // By scale, and then by X and Y.
	firstWay    []int32                         // Of each node, and then their number.
	ways        []Way
	regions     []region
	marks       []int32 // The first of each place, and then their number.
	floorPlaces []int32
}

// flightPlan is what flights are traced from. Only a partial graph keeps it.
type flightPlan struct {
	site    Site
	borders []border
	aims    []*aim // The easiest first.
}

type span struct{ from, to int32 }

// New makes a graph. Its error is that of [Site.Check], or the context's.
func New(ctx context.Context, site Site, workers int) (*Graph, error) {
	return build(ctx, site, workers, (*builder).addFlightsAndDives)
}

// build finds the places and the walks, and then has fly add flights.
func build(ctx context.Context, site Site, workers int, fly func(*builder)) (*Graph, error) {
	b := newBuilder(ctx, site, workers)
	topSquares, err := b.topSquares()
	if err != nil {
		return nil, err
	}
	b.meter.start(ctx)
	defer b.meter.end()
	b.survey(topSquares)
	b.index()
	b.meter.headFor(shareJoined)
	b.join()
	b.findRegions()
	if b.joinNarrowDoors() {
		b.findRegions()
	}
	b.addPlatforms()
	b.addLinks()
	b.borders = b.findBorders()
	b.aims = byCost(b.findAims())
	fly(b)
	return b.finish()
}

// Ways returns those out of a place.
func (g *Graph) Ways(place int32) []Way { return g.ways[g.firstWay[place]:g.firstWay[place+1]] }

// A square of some scale is 2 to that power times as wide as the smallest.
const (
	bucketScale = 2 // Smaller places are listed by the square of this scale that holds them.
	topScale    = 7 // The survey starts with these. Their quarters are the largest places.
)

type square struct {
	x, y  int32
	scale uint8
}

func (s square) within(scale uint8) square {
	if scale <= s.scale {
		return s
	}
	return square{s.x >> (scale - s.scale), s.y >> (scale - s.scale), scale}
}

func (s square) compare(t square) int {
	return cmp.Or(cmp.Compare(s.scale, t.scale), cmp.Compare(s.y, t.y), cmp.Compare(s.x, t.x))
}

// lattice places the squares.
type lattice struct{ minWidth float64 }

// gridOffset keeps the squares off the round numbers on which levels are built.
var gridOffset = geom.Vec2{X: 0.0137, Y: 0.0291}

func (l lattice) width(scale uint8) float64 { return float64(l.minWidth * float64(int(1)<<scale)) }

func (l lattice) squareAt(p geom.Vec2, scale uint8) square {
	p = p.Sub(gridOffset)
	return square{geom.FloorToInt(p.X / l.width(scale)), geom.FloorToInt(p.Y / l.width(scale)), scale}
}

func (l lattice) box(s square, bottom, top float64) geom.Box {
	corner := func(x, y int32) geom.Vec2 {
		return geom.Vec2{X: float64(x), Y: float64(y)}.Scale(l.width(s.scale)).Add(gridOffset)
	}
	return geom.Box{Min: corner(s.x, s.y).WithZ(bottom), Max: corner(s.x+1, s.y+1).WithZ(top)}
}

// Square returns a place's square, at the height of its feet.
func (g *Graph) Square(p *Place) geom.Box { return g.box(p.square, p.Feet.Z, p.Feet.Z) }

// Nearest returns the point of a place that is nearest to another from above. Only an open place has more than one.
func (g *Graph) Nearest(p *Place, to geom.Vec2) geom.Vec3 {
	if !p.Open {
		return p.Feet
	}
	return g.inSquare(p, to)
}

// NearestFloor returns the point of any place that is nearest to another. It looks at them all.
func (g *Graph) NearestFloor(to geom.Vec3) (nearest geom.Vec3, found bool) {
	least := math.Inf(1)
	for i := range g.Places {
		at := g.Nearest(&g.Places[i], to.XY())
		if distance := at.Sub(to).Length(); distance < least {
			nearest, least = at, distance
		}
	}
	return nearest, len(g.Places) > 0
}

func (g *Graph) inSquare(p *Place, to geom.Vec2) geom.Vec3 {
	box := g.Square(p)
	at := geom.Vec2{X: min(max(to.X, box.Min.X), box.Max.X), Y: min(max(to.Y, box.Min.Y), box.Max.Y)}
	if p.terrain && p.Open {
		ground := g.ground // Asking the terrain writes to it.
		if z := ground.TerrainAt(at); !math.IsNaN(z) {
			return at.WithZ(z)
		}
	}
	return at.WithZ(p.Feet.Z + p.tilt.Dot(at.Sub(p.Feet.XY())))
}

// index sorts the places by bucket and height, which also makes their order one of shape alone.
func (g *Graph) index() {
	for i := range g.Places {
		g.Places[i].metre = metreAt(g.Places[i].Feet.Z)
	}
	slices.SortFunc(g.Places, func(a, b Place) int {
		if order := a.square.within(bucketScale).compare(b.square.within(bucketScale)); order != 0 {
			return order
		}
		return cmp.Or(
			cmp.Compare(a.metre, b.metre),
			a.square.compare(b.square),
			cmp.Compare(a.Feet.Z, b.Feet.Z),
			cmp.Compare(a.Area, b.Area),
		)
	})
	g.fillBuckets()
}

func (g *Graph) fillBuckets() {
	for scale := range g.buckets {
		g.buckets[scale] = map[[2]int32]span{}
	}
	for from, to := 0, 0; from < len(g.Places); from = to {
		bucket := g.Places[from].square.within(bucketScale)
		for to < len(g.Places) && g.Places[to].square.within(bucketScale) == bucket {
			to++
		}
		g.buckets[bucket.scale][[2]int32{bucket.x, bucket.y}] = span{int32(from), int32(to)}
	}
}

// metreAt is a height to the metre, so that rounding does not reorder a flat floor.
func metreAt(z float64) int32 { return geom.FloorToInt(z + gridOffset.X) }

// near visits at least the places that have a point in a box.
func (g *Graph) near(box geom.Box, visit func(i int32, p *Place)) {
	for scale := uint8(bucketScale); scale < topScale; scale++ {
		if len(g.buckets[scale]) == 0 {
			continue
		}
		low, high := g.squareAt(box.Min.XY(), scale), g.squareAt(box.Max.XY(), scale)
		rise := float64(g.width(scale) * g.Steepest * 0.75)
		bottom, top := metreAt(box.Min.Z-rise), metreAt(box.Max.Z+rise)
		for y := low.y; y <= high.y; y++ {
			for x := low.x; x <= high.x; x++ {
				s := g.buckets[scale][[2]int32{x, y}]
				for s.to-s.from > 16 && g.Places[s.from+16].metre < bottom {
					s.from += 16
				}
				for i := s.from; i < s.to && g.Places[i].metre <= top; i++ {
					if g.Places[i].metre >= bottom {
						visit(i, &g.Places[i])
					}
				}
			}
		}
	}
}

// Locate returns the place on which a body stands, if its feet are at about a point.
func (g *Graph) Locate(feet geom.Vec3) (place int32, found bool) {
	reach := g.Grain + g.Radius
	least := math.Inf(1)
	rise := floor.Reach + g.StepHeight + float64((g.Grain-g.minWidth)*g.Steepest)
	box := geom.Box{Min: feet, Max: feet}.Grow(reach)
	box.Min.Z, box.Max.Z = feet.Z-rise, feet.Z+rise
	waist := geom.Vec3{Z: g.waist}
	g.near(box, func(i int32, p *Place) {
		at := g.Nearest(p, feet.XY())
		across, up := at.Sub(feet).XY().Length(), math.Abs(at.Z-feet.Z)
		distance := across + up + up
		if across > reach || up > rise || distance >= least {
			return
		}
		// Nothing fits between two bodies that are less than a radius apart.
		if across > g.Radius {
			if _, wall := g.ground.Cast(nil, feet.Add(waist), at.Add(waist)); wall != nil {
				return
			}
		}
		place, found = i, true
		least = distance
	})
	return place, found
}

// Under is Locate, or else the place on which a body that is let go at a point lands.
func (g *Graph) Under(point geom.Vec3) (int32, bool) {
	if place, found := g.Locate(point); found {
		return place, true
	}
	ground := g.ground
	fall := Flight{From: point}
	fall.trace(mover.New(g.Body, &ground), &ground, 1.0/30, flightRules{})
	if fall.Lands {
		return g.Locate(fall.To)
	}
	return 0, false
}
