package bot

import (
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/soak/roam"
)

// habits are the ways in which a bot moves a pawn. None is faster than a player.
var habits = []action{
	{do: setOut(trek{}), weight: 3, always: true},
	{do: setOut(trek{rise: 1}), weight: 5},
	{do: setOut(trek{rise: -1}), weight: 2},
	{do: setOut(trek{seeksLedge: true}), weight: 12},
	{do: setOut(trek{rise: 1, seeksBorder: true}), weight: 1},
	{do: setOut(trek{rise: -1, seeksBorder: true}), weight: 1},
	{do: (*Bot).ride, weight: 2},
	{do: (*Bot).hop, weight: 1},
	{do: (*Bot).idle, weight: 2},
	{do: (*Bot).nudge, weight: 1},
	{do: (*Bot).teleport, weight: 6},
}

// pacingLegs is enough to show a thrash, and even, so that the pawn ends where it began.
const pacingLegs = 10

// trek is a run of strides with one purpose.
type trek struct {
	strides                 int // That are left.
	heading                 float64
	rise                    float64 // 1 to gain height, -1 to lose it.
	seeksLedge, seeksBorder bool
}

func setOut(purpose trek) func(*Bot, *walker) {
	return func(b *Bot, w *walker) {
		w.trek = purpose
		w.strides, w.heading = 2+b.random.Below(12), b.random.Between(0, 2*math.Pi)
		b.stride(w)
	}
}

func (b *Bot) stride(w *walker) {
	w.strides--
	if w.seeksLedge && b.stepOff(w) {
		w.strides = 0
		return
	}
	stride, ok := b.bestStride(w)
	if !ok {
		b.teleport(w)
		return
	}
	way := []geom.Vec3{w.at, stride.To}
	if stride.Climbs {
		way = slices.Insert(way, 1, stride.Corner)
	}
	legs := 1
	if grid := b.world.Level.Grid; w.seeksBorder && grid.CellAt(w.at) != grid.CellAt(stride.To) {
		legs, w.strides = pacingLegs+b.random.Below(6), 0
	}
	w.pace(way, legs)
}

// pace goes along a way and back again, for a number of legs.
func (w *walker) pace(way []geom.Vec3, legs int) {
	for range legs {
		for _, point := range way[1:] {
			w.walkTo(point)
		}
		slices.Reverse(way)
	}
}

// bestStride looks ahead first, and further round as it finds the way blocked.
func (b *Bot) bestStride(w *walker) (best roam.Stride, found bool) {
	const tries = 16
	wanted, ahead := 1, w.heading
	if w.rise != 0 {
		wanted = 4
	}
	for try := 0; try < tries && wanted > 0; try++ {
		turn := min(float64(0.5*float64(try+1)), math.Pi)
		heading := ahead + b.random.Between(-turn, turn)
		offset := roam.Heading(heading).Scale(b.random.Between(float64(b.ground.Gap/4), b.ground.Gap))
		stride, ok := b.ground.Stride(w.at, offset, w.rise > 0)
		if !ok {
			continue
		}
		wanted--
		if !found || w.rise*(stride.To.Z-best.To.Z) > 0.01 {
			best, found, w.heading = stride, true, heading
		}
	}
	return best, found
}

// stepOff drops from a ledge nearby, at rest or at a run.
func (b *Bot) stepOff(w *walker) bool {
	if b.ground.Floorless() {
		return false
	}
	for range 6 {
		direction := roam.Heading(b.random.Between(0, 2*math.Pi))
		if off, ok := b.ground.Ledge(w.at, direction); ok {
			w.walkTo(off)
			drop := components.Drop{Pawn: w.name}
			if b.chance(0.6) {
				drop.Velocity = direction.Scale(b.random.Between(0, b.world.Body.WalkSpeed))
			}
			w.plan(drop)
			return true
		}
	}
	return false
}

// hop jumps on the spot, again and again if that crosses a border.
func (b *Bot) hop(w *walker) {
	top := roam.Raised(w.at, b.world.Body.Height/3+b.ground.Knee)
	_, standing := b.ground.Footing(w.at.XY(), w.at.Z+b.ground.Knee, w.at.Z-b.ground.Knee)
	switch grid := b.world.Level.Grid; {
	case !standing:
	case grid.CellAt(top) != grid.CellAt(w.at):
		w.pace([]geom.Vec3{w.at, top}, pacingLegs)
	default:
		w.walkTo(top)
		w.plan(components.Drop{Pawn: w.name})
	}
}

// ride paces up and down across the nearest border in open air, as on a ladder or a lift.
// Without it, a level of flat floors would never show a thrash.
func (b *Bot) ride(w *walker) {
	if b.world.Level.Bounds.Empty() || b.rideFrom(w, w.at) {
		return
	}
	for range 4 {
		if off, ok := b.ground.Ledge(w.at, roam.Heading(b.random.Between(0, 2*math.Pi))); ok && b.rideFrom(w, off) {
			return
		}
	}
}

func (b *Bot) rideFrom(w *walker, foot geom.Vec3) bool {
	const maxRide = 12 // Metres to the border.
	height := b.world.Level.Grid.Height
	swing := min(1, height/4)
	for _, border := range []float64{math.Round(foot.Z / height), math.Floor(foot.Z/height) + 1} {
		middle := foot.XY().WithZ(float64(border * height))
		low, high := roam.Raised(middle, -swing), roam.Raised(middle, swing)
		if math.Abs(middle.Z-foot.Z) <= maxRide && b.ground.Shaft(foot, low) && b.ground.Shaft(foot, high) {
			w.walkTo(foot)
			w.walkTo(low)
			w.pace([]geom.Vec3{low, high}, pacingLegs)
			w.walkTo(foot)
			w.walkTo(w.at)
			return true
		}
	}
	return false
}

func (b *Bot) idle(w *walker) { w.restUntil = b.after(b.random.Between(0.1, 4)) }

// nudge moves the pawn for one tick as a game that moves its own would.
func (b *Bot) nudge(w *walker) {
	velocity := roam.Heading(w.heading).Scale(b.world.Body.WalkSpeed)
	if stride, ok := b.ground.Stride(w.at, velocity.Scale(1/float64(b.world.TickRate)), false); ok && !stride.Climbs {
		w.plan(
			components.SetVelocity{Pawn: w.name, Velocity: velocity.WithZ(0)},
			components.MovePawn{Pawn: w.name, To: stride.To},
			components.SetVelocity{Pawn: w.name},
		)
	}
}

func (b *Bot) teleport(w *walker) {
	w.forget()
	w.plan(components.Teleport{Pawn: w.name, To: b.ground.Anywhere(&b.random)})
}
