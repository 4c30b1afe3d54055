package proof

import (
	"math"
	"math/rand/v2"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// failer is a test, or one case of a property.
type failer interface {
	Fatal(args ...any)
	Fatalf(format string, args ...any)
	Cleanup(func())
}

// hostile is a player that does whatever the envelope allows, and ignores obstacles.
// After every move it holds the kernel to the margins that were proved.
type hostile struct {
	t        failer
	random   *rand.Rand
	kernel   *staffa.Kernel
	world    *components.World
	envelope *Envelope
	proof    *Proof
	silent   bool // It sends no velocity, so the kernel takes that from its moves.

	at, velocity geom.Vec3
	// falling is how fast it descends by itself. An overhang adds to that only while they touch.
	falling    float64
	deflected  bool // It slides along the worst overhang whenever the streamer is not looking.
	releasedAt int64
	// The ticks at which each cell became resident and solid. A cell that is not so is absent.
	residentAt, solidAt map[components.CellID]int64
	touches             int
}

func (h *hostile) do(command components.Command) {
	if _, declares := command.(components.SetVelocity); declares && h.silent {
		return
	}
	if err := h.kernel.Do(command); err != nil {
		h.t.Fatal(err)
	}
}

func (h *hostile) tickSeconds() float64 { return 1 / float64(h.world.TickRate) }

func (h *hostile) step() {
	h.kernel.Step()
	for _, event := range h.kernel.Events() {
		switch {
		case event.Proxy:
		case event.Kind == components.LoadFinished:
			h.residentAt[event.Cell] = h.kernel.Tick()
		case event.Kind == components.Unloaded:
			delete(h.residentAt, event.Cell)
		case event.Kind == components.CellShown:
			h.solidAt[event.Cell] = h.kernel.Tick()
		case event.Kind == components.CellHidden:
			delete(h.solidAt, event.Cell)
		}
	}
}

// move goes for one tick at a velocity, cut down to what the envelope allows. Jerk is a stair's.
func (h *hostile) move(wish geom.Vec3, jerk float64) {
	e, seconds := h.envelope, h.tickSeconds()
	falling := h.fall()
	if h.deflected && !h.updatesNext() {
		falling = e.deflectedDown(falling)
	}
	side := e.SideSpeed(h.at.Z)
	v := geom.Vec3{X: min(max(wish.X, -side), side), Y: min(max(wish.Y, -side), side), Z: min(max(wish.Z, -falling), e.Up)}
	to := h.at.Add(v.Scale(seconds))
	to.Z = min(max(to.Z+jerk, e.Bottom), e.Top)
	if to.Z == h.at.Z {
		v.Z = 0
	}
	h.at, h.velocity = to, v
	h.do(components.SetVelocity{Velocity: v})
	h.do(components.MovePawn{To: to})
	h.checkTouches()
	h.step()
}

// fall returns the fastest that the pawn can descend by itself in the next tick.
func (h *hostile) fall() float64 {
	e := h.envelope
	kept := max(min(-h.velocity.Z, h.falling), e.Down)
	h.falling = min(kept+e.Gravity*h.tickSeconds(), e.freeFallSpeed(h.at.Z))
	return h.falling
}

// checkTouches runs before the tick, as a game's physics does.
func (h *hostile) checkTouches() {
	body := &h.world.Body
	// The proof allows for a floor within reach of the feet, which is more than a stair's jerk.
	reach := geom.Box{
		Min: h.at.Sub(geom.Vec3{X: body.Radius, Y: body.Radius, Z: floor.Reach - h.envelope.Step}),
		Max: h.at.Add(geom.Vec3{X: body.Radius, Y: body.Radius, Z: body.Height}),
	}
	for i := range h.proof.Cells {
		cell := &h.proof.Cells[i]
		if cell.Open() || !cell.Solid.Overlaps(reach) {
			continue
		}
		h.touches++
		h.checkMargin(cell, "solid", h.solidAt, cell.Margin())
		h.checkMargin(cell, "resident", h.residentAt, cell.Load.Margin())
	}
}

func (h *hostile) checkMargin(cell *Cell, state string, since map[components.CellID]int64, proved float64) {
	tick, ready := since[cell.ID]
	if !ready {
		h.t.Fatalf("at tick %d the pawn at %v touches a cell that is not %s: %+v", h.kernel.Tick(), h.at, state, cell)
	}
	played := float64(h.kernel.Tick()+1-tick) * h.tickSeconds()
	// What the hold waited for has no margin to keep.
	if tick > h.releasedAt && played < proved-1e-9 {
		h.t.Fatalf("at tick %d the pawn at %v touches a cell that has been %s for %v s, and %v s was proved: %+v",
			h.kernel.Tick(), h.at, state, played, proved, cell)
	}
}

// teleport returns the moment that the hold ends.
func (h *hostile) teleport(to geom.Vec3) {
	to.Z = min(max(to.Z, h.envelope.Bottom), h.envelope.Top)
	h.at, h.velocity = to, geom.Vec3{}
	h.do(components.SetVelocity{})
	h.do(components.Teleport{To: to})
	for held := true; held; {
		h.step()
		pawn, _ := h.kernel.Pawn(components.Player)
		held = pawn.Held
	}
	h.releasedAt = h.kernel.Tick()
}

// updatesNext reports whether the next tick is one on which the streamer looks at the pawn.
func (h *hostile) updatesNext() bool {
	every := max(int64(math.Round(h.world.Streaming.UpdateInterval*float64(h.world.TickRate))), 1)
	return h.kernel.Tick()%every == 0
}

const flatOut = 1e9

// heading is an axis and a way along it.
func (h *hostile) heading() geom.Vec3 {
	headings := []geom.Vec3{{Z: -1}, {Z: -1}, {Z: 1}, {X: 1}, {X: -1}, {Y: 1}, {X: 1, Y: -1}, {X: -1, Z: -1}}
	if h.world.Level.Grid.Width == 0 {
		headings = headings[:3]
	}
	return headings[h.random.IntN(len(headings))]
}

// creepToBorder goes slowly as far past the next border as it can without changing cell.
func (h *hostile) creepToBorder(heading geom.Vec3) {
	pawn, _ := h.kernel.Pawn(components.Player)
	box := h.world.Level.Grid.Box(pawn.Cell).Grow(h.world.Streaming.HysteresisDistance - 1e-6)
	edge := func(at, way, low, high float64) float64 {
		switch {
		case way > 0:
			return high
		case way < 0:
			return low
		}
		return at
	}
	goal := geom.Vec3{
		X: edge(h.at.X, heading.X, box.Min.X, box.Max.X),
		Y: edge(h.at.Y, heading.Y, box.Min.Y, box.Max.Y),
		Z: min(max(edge(h.at.Z, heading.Z, box.Min.Z, box.Max.Z), h.envelope.Bottom), h.envelope.Top),
	}
	for goal.Sub(h.at).Length() > 1e-9 {
		way := goal.Sub(h.at)
		h.move(way.Unit().Scale(min(h.world.Body.ClimbSpeed, way.Length()/h.tickSeconds())), 0)
	}
}

// dash goes flat out. If it sneaks, it stands still whenever the streamer looks, but for a fall.
func (h *hostile) dash(heading geom.Vec3, seconds float64, sneaks bool) {
	jerk := heading.Z * h.envelope.Step
	for range int(seconds / h.tickSeconds()) {
		wish := heading.Scale(flatOut)
		if sneaks && h.updatesNext() {
			wish = geom.Vec3{Z: min(wish.Z, 0)}
		}
		h.move(wish, jerk)
		jerk = 0
	}
	h.move(geom.Vec3{}, 0)
}

// ambush waits at a border until the streamer has just looked, and then dashes across.
func (h *hostile) ambush(heading geom.Vec3) {
	h.creepToBorder(heading)
	for looked := false; !looked; {
		looked = h.updatesNext()
		h.move(geom.Vec3{}, 0)
	}
	h.dash(heading, 0.5+3*h.random.Float64(), h.random.IntN(2) == 0)
}

// pace turns round again and again, and nods, to keep the queue full of loads that it does not need.
func (h *hostile) pace(heading geom.Vec3) {
	leg := 1 + h.random.IntN(20)
	for turn := range 8 {
		heading = heading.Scale(-1)
		h.do(components.SetPitch{Degrees: float64(60 - 120*(turn%2))})
		for range leg {
			h.move(heading.Scale(flatOut), 0)
		}
	}
	h.do(components.SetPitch{})
}

// somewhere is a corner of a cell near the pawn or near any collision, from where the next cell is closest.
func (h *hostile) somewhere() geom.Vec3 {
	grid := h.world.Level.Grid
	near := h.at
	if h.random.IntN(2) == 0 {
		near = h.proof.Cells[h.random.IntN(len(h.proof.Cells))].Solid.Center()
	}
	corner := func(at, size float64, most int) float64 {
		if size == 0 {
			return 0
		}
		border := size * (math.Round(at/size) + float64(h.random.IntN(2*most+1)-most))
		return border + []float64{-1e-6, 1e-6, size / 2}[h.random.IntN(3)]
	}
	return geom.Vec3{X: corner(near.X, grid.Width, 2), Y: corner(near.Y, grid.Width, 0), Z: corner(near.Z, grid.Height, 4)}
}

func (h *hostile) play(moves int) {
	h.teleport(h.somewhere())
	for range moves {
		h.deflected = h.random.IntN(3) > 0
		switch heading := h.heading(); h.random.IntN(6) {
		case 0:
			h.teleport(h.somewhere())
			h.dash(heading, 2*h.random.Float64(), false)
		case 1:
			h.teleport(h.somewhere().XY().WithZ(h.envelope.Top - 3*h.random.Float64()))
			h.dash(geom.Vec3{Z: -1}, 6, false)
		case 2:
			h.pace(heading)
			h.ambush(heading)
		case 3:
			h.teleport(h.somewhere())
			h.ambush(heading)
		default:
			h.ambush(heading)
		}
	}
}
