package proof

import (
	"cmp"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/geom/clip"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// Every platform loops in cycleSeconds. A shuttle's step key comes at stepSeconds.
const (
	cycleSeconds = 4
	stepSeconds  = 1.0
)

// platform is a square deck that one curve moves. Its top is at At when a cycle starts.
type platform struct {
	Name  string
	At    geom.Vec3
	half  float64 // Of its width.
	curve clip.Curve
	solid *geom.Mesh // In place of the deck, unless it is nil.
}

// shuttle goes out at a velocity for half a cycle, and comes back. On the way out, a step key jerks it up.
func shuttle(name string, at, velocity geom.Vec3, jerk float64) platform {
	key := func(time float64, to geom.Vec3) clip.Key {
		return clip.Key{Time: time, Value: clip.Value{to.X, to.Y, to.Z}}
	}
	up := geom.Vec3{Z: jerk}
	return platform{Name: name, At: at, half: 2, curve: clip.Curve{Property: clip.Translation, Keys: []clip.Key{
		key(0, geom.Vec3{}),
		key(stepSeconds, velocity.Scale(stepSeconds)),
		key(stepSeconds, velocity.Scale(stepSeconds).Add(up)),
		key(cycleSeconds/2, velocity.Scale(cycleSeconds/2).Add(up)),
		key(cycleSeconds, geom.Vec3{}),
	}}}
}

// spinner turns some times in a cycle.
func spinner(name string, at geom.Vec3, half float64, turns int) platform {
	curve := clip.Curve{Property: clip.Rotation}
	for quarter := range 4*turns + 1 {
		sin, cos := geom.SinCos(float64(quarter) * math.Pi / 4)
		time := cycleSeconds * float64(quarter) / float64(4*turns)
		curve.Keys = append(curve.Keys, clip.Key{Time: time, Value: clip.Value{0, 0, sin, cos}})
	}
	return platform{Name: name, At: at, half: half, curve: curve}
}

// incline is a thin slab, 8 m long and 4 m wide, that rises along X by some metres for each metre.
func incline(name string, at geom.Vec3, gradient float32) fixture.Actor {
	actor := fixture.Floor(name, at)
	actor.Solid = geom.BoxMesh(name, geom.Box{Min: geom.Vec3{X: -4, Y: -2, Z: -0.1}, Max: geom.Vec3{X: 4, Y: 2}}, nil)
	positions := actor.Solid.Surfaces[0].Positions
	for i := range positions {
		positions[i][2] += gradient * positions[i][0]
	}
	return actor
}

// plough is an incline that comes along X at a speed, towards the origin and past it.
func plough(name string, at geom.Vec3, gradient float32, speed float64) platform {
	p := shuttle(name, at, geom.Vec3{X: -speed}, 0)
	p.solid = incline(name, at, gradient).Solid
	return p
}

// yard builds a world with platforms. Each is in the highest cell of its travel, which spans the rest.
func yard(grid components.Grid, fixed []fixture.Actor, platforms ...platform) *worldgen.World {
	actors := slices.Clone(fixed)
	animated := map[string]components.Animated{}
	for _, p := range platforms {
		deck := geom.Box{Min: geom.Vec3{X: -p.half, Y: -p.half, Z: -0.2}, Max: geom.Vec3{X: p.half, Y: p.half}}
		solid := cmp.Or(p.solid, geom.BoxMesh(p.Name, deck, nil))
		a := p.animated(solid.Bounds(geom.Translation(geom.Vec3{})))
		animated[p.Name] = a
		// It is authored in that cell, and its loop takes it from there.
		home := p.At.XY().WithZ(a.Bounds.Max.Z)
		actors = append(actors, fixture.Actor{
			Name: p.Name, At: home, Solid: solid, Traits: components.Traits{Kind: components.Gameplay},
		})
	}
	world := &worldgen.World{World: fixture.World(grid, actors), Config: &worldfile.Config{}}
	level := world.Level
	for i, actor := range level.Actors {
		a, moves := animated[actor.Name]
		if !moves {
			continue
		}
		a.Actor = int32(i)
		level.Animated = append(level.Animated, a)
		world.Travels = append(world.Travels, a.Travel)
		level.Bounds = level.Bounds.Union(a.Bounds)
		home, _ := level.FindCell(grid.CellAt(actor.Position))
		span(&level.Cells[home], grid, a.Bounds)
	}
	return world
}

func (p *platform) animated(deck geom.Box) components.Animated {
	whole, frame, still := clip.Clip{Name: "Loop", Seconds: cycleSeconds}, geom.Translation(p.At), geom.Translation(geom.Vec3{})
	rest := [3]clip.Value{clip.Scale: {1, 1, 1}, clip.Rotation: {3: 1}}
	node := &clip.Node{Frame: frame, Rest: rest, Channels: []clip.Channel{{Clip: whole, Curve: &p.curve}}}
	bounds, speeds := new(clip.Bounder).Travel(node, deck, still)
	return components.Animated{
		Travel: components.Travel{Bounds: bounds, Speeds: speeds},
		Joint:  &clip.Joint{Frame: frame, Rest: rest, Tracks: []clip.Track{{Clip: whole, Curve: &p.curve, Loops: true}}},
		Offset: still,
	}
}

// span widens a cell's span to hold a travel.
func span(cell *components.CellInfo, grid components.Grid, travel geom.Box) {
	id, low, high := cell.ID, grid.CellAt(travel.Min), grid.CellAt(travel.Max)
	before, after := &cell.Span.Before, &cell.Span.After
	*before = components.CellID{X: max(before.X, id.X-low.X), Y: max(before.Y, id.Y-low.Y), Z: max(before.Z, id.Z-low.Z)}
	*after = components.CellID{X: max(after.X, high.X-id.X), Y: max(after.Y, high.Y-id.Y)}
	cell.Bounds = cell.Bounds.Union(travel)
}
