package walk

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/geom/clip"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
)

const (
	// longestWait is the most seconds for which loops of different lengths are watched, to see them meet.
	longestWait = 120
	// A platform's cycle is sampled every phaseMetres of its way, within these counts.
	phaseMetres               = 0.5
	leastPhases, mostPhases   = 16, 512
	seatsAcross, mostSurfaces = 8, 6
)

// Platform is a solid actor that a looping clip moves, and on which the body can stand.
// It has no places. In a search it is one node, numbered after them.
type Platform struct {
	Actor int32
	// Seats are points at which the body stands on it, in the level as authored.
	Seats []geom.Vec3
	// Seconds is the length of its cycle.
	Seconds float64

	animated *components.Animated
	home     geom.Box      // Round its collision, as authored.
	phases   []geom.Affine // From there to where it is, evenly through a cycle.
	spacing  float64       // Of its seats.
}

// Ground is the Platform of a [Spot] on a floor that stands still.
const Ground = -1

// Spot is a point of a floor. On a platform it is given in the level as authored.
type Spot struct {
	Platform int32 // Index into Graph.Platforms, or Ground.
	At       geom.Vec3
}

// PlatformOf returns the platform that a node is, or Ground for a place.
func (g *Graph) PlatformOf(node int32) int32 { return max(node-int32(len(g.Places)), Ground) }

// NodeOf returns the node of an actor, if that is a platform.
func (g *Graph) NodeOf(actor int32) (node int32, found bool) {
	i, found := slices.BinarySearchFunc(g.Platforms, actor, func(p Platform, actor int32) int {
		return int(p.Actor - actor)
	})
	return int32(len(g.Places) + i), found
}

func (g *Graph) nodes() int { return len(g.Places) + len(g.Platforms) }

// RegionOf returns a node's region. Each platform is one, numbered after those of the places.
func (g *Graph) RegionOf(node int32) int32 {
	if platform := g.PlatformOf(node); platform != Ground {
		return int32(len(g.regions)-len(g.Platforms)) + platform
	}
	return g.Places[node].Region
}

// SharedCycle is the seconds after which two loops are both back where they began, or else as long as is worth a wait.
func SharedCycle(a, b float64) float64 {
	const slack = 0.02 // Seconds.
	short, long := min(a, b), max(a, b)
	if short == 0 {
		return long
	}
	for seconds := long; seconds < longestWait; seconds += long {
		if math.Abs(seconds-float64(short*math.Round(seconds/short))) < slack {
			return seconds
		}
	}
	return max(long, longestWait)
}

// findLooping lists the solid actors that loops move, by actor. One that only trembles counts as standing still.
func findLooping(world *components.World, shape *mover.Shape) (looping []Platform) {
	if world.Floors == nil || len(world.Level.Animated) == 0 {
		return nil
	}
	homes := map[int32]geom.Box{}
	for i, placement := range world.Floors.Scene.Placements() {
		actor := world.Floors.Owners[i].Actor
		if world.Level.FindAnimated(actor) == nil {
			continue
		}
		box := placement.Mesh.Bounds(placement.Transform)
		if known, ok := homes[actor]; ok {
			box = box.Union(known)
		}
		homes[actor] = box
	}
	for i := range world.Level.Animated {
		a := &world.Level.Animated[i]
		home, solid := homes[a.Actor]
		p := Platform{Actor: a.Actor, Seconds: cycleOf(a.Joint), animated: a, home: home}
		if !solid || home.Empty() || p.Seconds == 0 {
			continue
		}
		p.samplePhases(world)
		if p.strays(shape.StepHeight / 2) {
			looping = append(looping, p)
		}
	}
	return looping
}

func cycleOf(joint *clip.Joint) (seconds float64) {
	for ; joint != nil; joint = joint.Parent {
		for i := range joint.Tracks {
			if track := &joint.Tracks[i]; track.Loops {
				seconds = SharedCycle(seconds, track.Seconds)
			}
		}
	}
	return seconds
}

func (p *Platform) samplePhases(world *components.World) {
	speeds := p.animated.Speeds
	metres := float64((speeds.Around + max(speeds.Up, speeds.Down)) * p.Seconds)
	// A multiple of four takes in the turning points of most loops.
	count := 4 * int(geom.FloorToInt(min(max(metres/phaseMetres, leastPhases), mostPhases)/4))
	unscaled := geom.Vec3{X: 1, Y: 1, Z: 1}
	authored := &world.Level.Actors[p.Actor]
	atHome := geom.Compose(authored.Position, authored.Rotation.Widen(), unscaled)
	back, _ := atHome.Inverse()
	for i := range count {
		tick := int64(geom.FloorToInt(p.Seconds * float64(world.TickRate*i) / float64(count)))
		position, rotation := world.Level.PoseAt(p.animated, clip.Time{Tick: tick, Rate: world.TickRate}, nil)
		posed := geom.Compose(position, rotation, unscaled)
		p.phases = append(p.phases, posed.Mul(back))
	}
}

// strays reports whether it ever gets some metres from where it was authored.
func (p *Platform) strays(metres float64) bool {
	low, high := p.home.Min, p.home.Max
	for _, corner := range [...]geom.Vec3{low, high, low.XY().WithZ(high.Z), {X: high.X, Y: low.Y, Z: low.Z}} {
		for _, motion := range p.phases {
			if motion.Point(corner).Sub(corner).Length() > metres {
				return true
			}
		}
	}
	return false
}

// findSeats lays a grid over the platform, on a ground that holds no other actor.
func (p *Platform) findSeats(ground *floor.Ground, m *mover.Mover, grain float64) {
	const gap = 0.05 // Metres.
	size := p.home.Size()
	if min(size.X, size.Y) < 2*m.Radius {
		return
	}
	columns := min(1+geom.FloorToInt(size.X/grain), seatsAcross)
	rows := min(1+geom.FloorToInt(size.Y/grain), seatsAcross)
	step := geom.Vec2{X: size.X / float64(columns), Y: size.Y / float64(rows)}
	p.spacing = max(step.X, step.Y)
	for i := range columns * rows {
		at := p.home.Min.XY().Add(geom.Vec2{
			X: float64((float64(i%columns) + 0.5) * step.X),
			Y: float64((float64(i/columns) + 0.5) * step.Y),
		})
		top := p.home.Max.Z + gap
		for range mostSurfaces {
			hit, owner := ground.Cast(nil, at.WithZ(top), at.WithZ(p.home.Min.Z-gap-gap))
			if owner == nil {
				break
			}
			top = hit.Point.Z - gap
			footing, stands := m.Stand(hit.Point)
			if stands && footing.Centred && floor.IsActors(footing.On) && math.Abs(footing.FloorHeight-hit.Point.Z) < gap {
				p.Seats = append(p.Seats, footing.Feet)
			}
		}
	}
}

// leaveOutLooping takes what loops off the graph's ground, as it is not where it was authored for long.
func (b *builder) leaveOutLooping() {
	b.looping = findLooping(b.World, &b.Shape)
	if len(b.looping) == 0 {
		b.ground.Reset(b.World, nil)
		return
	}
	loops := make([]bool, len(b.World.Level.Actors))
	for i := range b.looping {
		loops[b.looping[i].Actor] = true
	}
	b.ground.Reset(b.World, func(actor int32) bool { return !loops[actor] })
}

// addPlatforms makes a node and a region of each looping actor that has a floor in play, and finds its hops.
func (b *builder) addPlatforms() {
	if len(b.looping) == 0 || b.err != nil {
		return
	}
	var only int32
	var ground floor.Ground
	ground.Reset(b.World, func(actor int32) bool { return actor == only })
	ground.OnlyPropsIn(geom.EmptyBox())
	m := mover.New(b.Body, &ground)
	for _, p := range b.looping {
		if b.Ignored != nil && b.Ignored(p.Actor) || b.inVolume(p.animated.Bounds).Empty() {
			continue
		}
		only = p.Actor
		m.Forget()
		p.findSeats(&ground, m, b.minWidth)
		if len(p.Seats) > 0 {
			b.Platforms = append(b.Platforms, p)
			b.regions = append(b.regions, region{})
		}
	}
	b.addHops()
}

// nodeUnder is [Graph.Under], unless a platform lies between the point and that floor as the loops begin.
func (g *Graph) nodeUnder(point geom.Vec3) (node int32, found bool) {
	height := math.Inf(-1)
	node, found = g.Under(point)
	if found {
		height = g.Nearest(&g.Places[node], point.XY()).Z
	}
	var seats []stop
	for i := range g.Platforms {
		seats, _ = g.seatsAt(seats, int32(i), 0)
		for _, seat := range seats {
			isOver := seat.now.Sub(point).XY().Length() <= g.Platforms[i].spacing && seat.now.Z <= point.Z+floor.Reach
			if isOver && seat.now.Z > height {
				node, found, height = seat.node, true, seat.now.Z
			}
		}
	}
	return node, found
}

// platformNear reports whether the travel of one platform is within some metres of all the points.
func (g *Graph) platformNear(metres float64, points ...geom.Vec3) bool {
	return slices.ContainsFunc(g.Platforms, func(p Platform) bool {
		return !slices.ContainsFunc(points, func(at geom.Vec3) bool { return p.animated.Bounds.Distance(at) > metres })
	})
}
