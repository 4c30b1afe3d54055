package walk

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/internal/parallel"
)

// How far, in metres, the terrain is in play: from a level, and from the start where there is none.
const (
	levelSurroundings = 60
	openCountry       = 400
)

// propSurroundings is how many metres round what matters the solid props are in play.
const propSurroundings = 24

// builder is a graph in the making. After an error its steps do nothing.
type builder struct {
	*Graph
	Site
	ctx     context.Context
	err     error
	workers []*worker
	meter   meter
	// facing is 1 for a placement whose fronts are floors, -1 for its backs and 0 for neither.
	facing      []int8
	flipped     []bool     // By actor; see [floor.Ground.Flipped].
	doubleSided []bool     // By placement.
	actorBounds []geom.Box // Round the collision of each that is in play.
	edges       []edge     // The walks and the flights.
	rides       []edge     // The hops and the links.
	looping     []Platform // With or without a floor.
}

type edge struct {
	from int32
	Way
}

// worker is what one goroutine has to itself.
type worker struct {
	*builder
	ground   floor.Ground
	mover    *mover.Mover
	around   mover.Surroundings // Of the patch that it surveys.
	pieces   []piece
	covers   []cover
	covering []*floor.Face
}

func newBuilder(ctx context.Context, site Site, workers int) *builder {
	g := &Graph{Shape: mover.ShapeOf(site.World.Body)}
	// Bodies on neighbouring squares then overlap, and a door that the body fits has a square in it.
	g.minWidth = max(g.Radius, 0.14) / 0.7
	g.waist = float64(g.Height / 2)
	g.Grain = g.minWidth
	site.MaxPlaces = cmp.Or(site.MaxPlaces, DefaultMaxPlaces)
	b := &builder{Graph: g, Site: site, ctx: ctx}
	if site.Ground != nil {
		g.ground = *site.Ground
	} else {
		b.leaveOutLooping()
	}
	g.ground.OnlyPropsIn(site.PropsInPlay())
	g.site = site
	b.addWorkers(workers)
	return b
}

func (b *builder) addWorkers(workers int) {
	library := floor.NewLibrary(&b.ground)
	for range parallel.Workers(workers) {
		w := &worker{builder: b, ground: b.ground}
		w.mover = mover.New(b.Body, &w.ground)
		w.mover.Library = library
		b.workers = append(b.workers, w)
	}
}

// batchOf is how many jobs in a row a worker takes. Those lie close together, and share their triangles.
func (b *builder) batchOf(jobs int) int {
	const most, eachWorker = 32, 16
	return min(1+jobs/(eachWorker*len(b.workers)), most)
}

// each runs jobs on the workers.
func (b *builder) each(jobs int, job func(w *worker, i int)) {
	if b.err != nil {
		return
	}
	batch := b.batchOf(jobs)
	b.err = parallel.For(b.ctx, len(b.workers), (jobs+batch-1)/batch, func(worker, n int) error {
		for i := n * batch; i < min(jobs, (n+1)*batch) && b.ctx.Err() == nil; i++ {
			job(b.workers[worker], i)
		}
		b.meter.advance(min(float64((n+1)*batch)/float64(jobs), 1))
		return nil
	})
}

// gather runs jobs on the workers, and returns what they made in the jobs' order.
func gather[T any](b *builder, jobs int, job func(w *worker, i int, made []T) []T) []T {
	batch := b.batchOf(jobs)
	batches := make([][]T, (jobs+batch-1)/batch)
	b.each(jobs, func(w *worker, i int) { batches[i/batch] = job(w, i, batches[i/batch]) })
	return slices.Concat(batches...)
}

// Surroundings is the part of the terrain that is in play, from the lowest height to the highest.
func (s *Site) Surroundings() geom.Box {
	const edge = components.MaxCoordinate
	box := s.World.Level.Bounds.Extend(s.World.Start).Grow(levelSurroundings)
	if s.World.Level.Bounds.Empty() {
		centre := s.World.Start
		if s.Volume != nil && !s.Volume.Contains(centre) {
			centre = s.Volume.Center()
		}
		box = geom.Box{Min: centre, Max: centre}.Grow(openCountry)
	}
	box.Min.Z, box.Max.Z = -edge, edge
	return s.inVolume(intersection(box, geom.Box{}.Grow(edge)))
}

// PropsInPlay is where the graph sees solid props: round the level, the start, the links and the visits.
// Farther out they would multiply its places, on terrain that never streams.
func (s *Site) PropsInPlay() geom.Box {
	box := s.World.Level.Bounds.Extend(s.World.Start)
	for _, link := range s.Links {
		box = box.Extend(link.From).Extend(link.To)
	}
	for _, visit := range s.Visits {
		box = box.Extend(visit)
	}
	box = box.Grow(propSurroundings)
	box.Min.Z, box.Max.Z = -components.MaxCoordinate, components.MaxCoordinate
	return box
}

func (s *Site) inVolume(box geom.Box) geom.Box {
	if s.Volume == nil {
		return box
	}
	return intersection(box, *s.Volume)
}

func intersection(a, b geom.Box) geom.Box {
	return geom.Box{
		Min: geom.Vec3{X: max(a.Min.X, b.Min.X), Y: max(a.Min.Y, b.Min.Y), Z: max(a.Min.Z, b.Min.Z)},
		Max: geom.Vec3{X: min(a.Max.X, b.Max.X), Y: min(a.Max.Y, b.Max.Y), Z: min(a.Max.Z, b.Max.Z)},
	}
}

// Check refuses a level whose floors are too wide for MaxPlaces even at the coarsest grain. It is quick.
func (s *Site) Check() error {
	_, err := newBuilder(context.Background(), *s, 1).topSquares()
	return err
}

// topSquares returns a patch for each square of the top scale that a solid actor in play overlaps,
// and one for each of the terrain's.
func (b *builder) topSquares() ([]patch, error) {
	most := b.MaxPlaces / 4
	fits := true
	add := func(squares map[square]geom.Box, box geom.Box) {
		box = b.inVolume(box)
		if box.Empty() || !fits {
			return
		}
		low, high := b.squareAt(box.Min.XY(), topScale), b.squareAt(box.Max.XY(), topScale)
		fits = float64(high.x-low.x+1)*float64(high.y-low.y+1) <= float64(most)
		for y := low.y; y <= high.y && fits; y++ {
			for x := low.x; x <= high.x; x++ {
				s := square{x, y, topScale}
				if known, ok := squares[s]; ok {
					squares[s] = box.Union(known)
				} else {
					squares[s] = box
				}
			}
		}
		fits = fits && len(squares) <= most
	}
	solid, terrain := map[square]geom.Box{}, map[square]geom.Box{}
	b.findFacings(func(box geom.Box) { add(solid, box) })
	if b.ground.HasTerrain() {
		add(terrain, b.Surroundings())
	}
	if !fits {
		squareKilometres := float64(most) * b.width(topScale) * b.width(topScale) / 1e6
		return nil, fmt.Errorf("the level is too large for the walk graph: its floors spread over more than %.0f km²; "+
			"set soak.volume to the part to test, or raise soak.max_places from %d", squareKilometres, b.MaxPlaces)
	}
	var patches []patch
	for _, s := range slices.SortedFunc(maps.Keys(solid), square.compare) {
		patches = append(patches, patch{square: s, low: solid[s].Min.Z, high: solid[s].Max.Z})
	}
	for _, s := range slices.SortedFunc(maps.Keys(terrain), square.compare) {
		patches = append(patches, patch{square: s, terrain: true})
	}
	return patches, nil
}

// findFacings decides which side of each placement is a floor, and visits the bounds of those in play.
func (b *builder) findFacings(visit func(geom.Box)) {
	floors := b.World.Floors
	if floors == nil {
		return
	}
	b.flipped = b.ground.Flipped()
	b.facing = make([]int8, len(floors.Owners))
	b.doubleSided = make([]bool, len(floors.Owners))
	b.actorBounds = slices.Repeat([]geom.Box{geom.EmptyBox()}, len(b.flipped))
	bounds := map[*geom.Mesh]geom.Box{}
	for i, p := range b.ground.Placements {
		actor := floors.Owners[i].Actor
		if b.Ignored != nil && b.Ignored(actor) {
			continue
		}
		b.facing[i] = 1
		if b.flipped[actor] {
			b.facing[i] = -1
		}
		b.doubleSided[i] = isDoubleSided(p.Mesh)
		box, known := bounds[p.Mesh]
		if !known {
			box = p.Mesh.Bounds(geom.Translation(geom.Vec3{}))
			bounds[p.Mesh] = box
		}
		if !box.Empty() {
			box = p.Transform.Box(box)
			b.actorBounds[actor] = b.actorBounds[actor].Union(box)
			visit(box)
		}
	}
}

// addLinks joins the places at the ends of the site's links.
func (b *builder) addLinks() {
	for _, link := range b.Site.Links {
		isOnPlatform := b.isOnPlatform(link.From) || b.isOnPlatform(link.To)
		if isOnPlatform && b.platformNear(b.hopReach(), link.From, link.To) && !link.Launch && link.Speed == 0 {
			continue // It names the platform, whose hops do its work.
		}
		from, leaves := b.Under(link.From)
		to, arrives := b.Under(link.To)
		if !leaves || !arrives || isOnPlatform {
			stray := StrayLink{link, !leaves || b.isOnPlatform(link.From), !arrives || b.isOnPlatform(link.To)}
			b.Stray = append(b.Stray, stray)
			continue
		}
		b.rides = append(b.rides, edge{from, Way{To: to, Index: int32(len(b.Graph.Links)), Move: Ride}})
		link.From = b.Nearest(&b.Places[from], link.From.XY())
		link.To = b.Nearest(&b.Places[to], link.To.XY())
		b.Graph.Links = append(b.Graph.Links, link)
	}
}

// isOnPlatform reports whether the only floor at a point is one that comes and goes.
func (g *Graph) isOnPlatform(point geom.Vec3) bool {
	_, found := g.Locate(point)
	return !found && g.platformNear(floor.Reach, point)
}

// finish lists the ways by place, and the regions that each region leads to.
func (b *builder) finish() (*Graph, error) {
	if b.err != nil {
		return nil, b.err
	}
	if !b.Partial {
		b.flightPlan = flightPlan{}
	}
	for i := range b.regions {
		b.regions[i].leadsTo = nil
	}
	b.edges = append(b.edges, b.rides...)
	b.firstWay = make([]int32, b.nodes()+1)
	b.ways = make([]Way, len(b.edges))
	for _, e := range b.edges {
		b.firstWay[e.from+1]++
	}
	for i := range b.nodes() {
		b.firstWay[i+1] += b.firstWay[i]
	}
	next := slices.Clone(b.firstWay)
	for _, e := range b.edges {
		if e.Move != Transfer {
			e.metres = b.metresOf(&e)
		}
		b.ways[next[e.from]] = e.Way
		next[e.from]++
		if from, to := b.RegionOf(e.from), b.RegionOf(e.To); from != to {
			b.regions[from].leadsTo = append(b.regions[from].leadsTo, to)
		}
	}
	for i := range b.regions {
		r := &b.regions[i]
		slices.Sort(r.leadsTo)
		r.leadsTo = slices.Clone(slices.Compact(r.leadsTo))
	}
	b.countMarks()
	return b.Graph, nil
}

func (b *builder) metresOf(e *edge) float32 {
	metres := float32(rounded(b.Places[e.To].Feet.Sub(b.Places[e.from].Feet).Length()))
	if e.Move > Step {
		metres += flightCost
	}
	return metres
}

// unionFind has disjoint sets of numbers.
type unionFind []int32

func newUnionFind(n int) unionFind {
	s := make(unionFind, n)
	for i := range s {
		s[i] = int32(i)
	}
	return s
}

// find returns the least member of a set.
func (s unionFind) find(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

func (s unionFind) unite(a, b int32) {
	a, b = s.find(a), s.find(b)
	s[max(a, b)] = min(a, b)
}

// rounded drops the last digits of a length, in which two meshes of one shape differ.
func rounded(metres float64) float64 { return math.Round(metres*roundedPerMetre) / roundedPerMetre }

const roundedPerMetre = 1024
