package proof

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// rider is a hostile player that the kernel moves, as a body. In every tick it holds
// the body to the envelope, and the kernel to the margins that were proved.
type rider struct {
	*hostile
	// ahead is how far the body has got ahead of one that keeps to the envelope, each way.
	ahead map[Way]float64
	// fastest is the body's top speed upward so far.
	fastest float64
}

// board puts a body on a platform, some way from its middle. It does so at the start of a cycle.
func board(t failer, world *worldgen.World, platform string, offset geom.Vec3) *rider {
	level := NewLevel(world)
	kernel, err := staffa.New(world.World, staffa.Options{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(kernel.Close)
	r := &rider{ahead: map[Way]float64{}, hostile: &hostile{
		t: t, kernel: kernel, world: world.World,
		envelope: &level.Envelope, proof: level.Prove(&world.Streaming, SlowestOf(world.World)),
		residentAt: map[components.CellID]int64{}, solidAt: map[components.CellID]int64{},
	}}
	pose, err := kernel.PoseAt(platform, 0)
	if err != nil {
		t.Fatal(err)
	}
	r.teleport(pose.Position.Add(offset))
	for kernel.Tick()%int64(cycleSeconds*world.TickRate) != 0 {
		r.step()
	}
	r.do(components.Run{})
	return r
}

// ride goes on for some seconds, or until the body is below all collision.
func (r *rider) ride(seconds float64) {
	for range int(math.Round(seconds / r.tickSeconds())) {
		if r.at.Z < r.envelope.Bottom {
			return
		}
		r.step()
		pawn, _ := r.kernel.Pawn(components.Player)
		r.checkSpeeds(pawn.Position)
		r.fastest = max(r.fastest, (pawn.Position.Z-r.at.Z)/r.tickSeconds())
		r.at, r.velocity = pawn.Position, pawn.Velocity
		r.checkTouches()
	}
}

// checkSpeeds allows a stair's jerk on top of each speed, as the proof does.
func (r *rider) checkSpeeds(to geom.Vec3) {
	e, seconds, way := r.envelope, r.tickSeconds(), to.Sub(r.at)
	check := func(name Way, metres, limit float64) {
		r.ahead[name] = max(r.ahead[name]+metres-limit*seconds, 0)
		if r.ahead[name] > e.Step+1e-3 {
			r.t.Fatalf("at tick %d the body goes from %v to %v, which is %v m/s %s, and the envelope allows %v",
				r.kernel.Tick(), r.at, to, metres/seconds, name, limit)
		}
	}
	check(Around, way.XY().Length(), e.SideSpeed(min(r.at.Z, to.Z)))
	check(Up, way.Z, e.upWithin(geom.Box{Min: r.at, Max: r.at}.Extend(to)))
	r.falling = min(max(min(-r.velocity.Z, r.falling), e.Down)+e.Gravity*seconds, e.freeFallSpeed(to.Z))
	check(Down, -way.Z, e.deflectedDown(r.falling))
	if to.Z > e.Top+e.Step {
		r.t.Fatalf("at tick %d the body is at %v, above the highest place, %v", r.kernel.Tick(), to, e.Top)
	}
}

// leave runs off at a walk, and jumps at once and whenever it has landed, or never.
func (r *rider) leave(heading geom.Vec2, jumps bool, seconds float64) {
	r.do(components.Run{Velocity: heading.Scale(r.world.Body.WalkSpeed)})
	for range int(seconds / r.tickSeconds()) {
		if jumps {
			r.do(components.Jump{})
		}
		r.ride(r.tickSeconds())
	}
}

// randomYard has platforms near each other, in a shaft of ledges, with a ramp and an overhang to be flung against.
func randomYard(random *rand.Rand) (world *worldgen.World, platforms []platform) {
	grid := components.Grid{Height: pick(random, 3.0, 5), Width: pick(random, 0.0, 0, 20)}
	speed := func() float64 { return pick(random, 2.0, 8, 20) }
	platforms = []platform{
		shuttle("Lift", geom.Vec3{Y: pick(random, 0.0, 7), Z: 1}, geom.Vec3{Z: speed()}, 0),
		shuttle("Slider", geom.Vec3{X: -12, Z: 4}, geom.Vec3{X: speed()}, pick(random, 0, 0.03, 0.25)),
		spinner("Spinner", geom.Vec3{X: 6, Y: -8, Z: 7}, pick(random, 0.3, 3), pick(random, 1, 3)),
	}
	random.Shuffle(len(platforms), func(i, j int) { platforms[i], platforms[j] = platforms[j], platforms[i] })
	platforms = platforms[:1+random.IntN(len(platforms))]
	if random.IntN(2) == 0 {
		at := geom.Vec3{X: 18, Z: pick(random, 2.0, 6, 9)}
		platforms = append(platforms, plough("Plough", at, pick[float32](random, -2, -1, 1, 2), speed()))
	}

	fixed := []fixture.Actor{
		incline("Ramp", geom.Vec3{X: pick(random, -6.0, 2, 12), Y: 1.5, Z: 3}, 1),
		incline("Overhang", geom.Vec3{X: pick(random, -6.0, 2, 12), Y: -7.5, Z: 10}, -1),
	}
	// A cell's two ledges are either side of the shaft, so the box round them lies across it.
	for slice := range int(60 / grid.Height) {
		z := (float64(slice) + pick(random, 0.01, 0.5)) * grid.Height
		for _, y := range []float64{-16, 16} {
			fixed = append(fixed, fixture.Floor(fmt.Sprint("Ledge_", slice, "_", y), geom.Vec3{Y: y, Z: z}))
		}
	}
	world = yard(grid, fixed, platforms...)
	if random.IntN(3) == 0 {
		world.Config.Soak.Links = []worldfile.Link{{To: geom.Vec3{X: pick(random, 5.0, 40), Z: pick(random, 0.0, 12)}, Launch: true}}
	}
	world.TickRate = pick(random, 30, 30, 60)
	world.Disk = components.Disk{Latency: pick(random, 0.02, 0.3), Bandwidth: 1e9}
	world.Streaming = randomSettings(random)
	if stronger, ok := NewLevel(world).Strengthen(world.Streaming, SlowestOf(world.World)); ok {
		world.Streaming = stronger
	}
	return world, platforms
}

// TestNoRiderBeatsTheProvedMargin has the kernel's own body ride lifts, sliders and spinners, and leave them.
func TestNoRiderBeatsTheProvedMargin(t *testing.T) {
	touches, lifted := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		world, platforms := randomYard(random)
		first := platforms[0]
		t.Logf("%s at %d ticks a second, %+v\n%+v\n%+v", first.Name, world.TickRate, world.Level.Grid, world.Streaming, world.Disk)
		r := board(t, world, first.Name, geom.Vec3{X: pick(random, 0, first.half+0.2)})

		// The worst moments are those of a step key, and of a lift's last tick on the way up.
		tick := r.tickSeconds()
		r.ride(pick(random, stepSeconds-tick, cycleSeconds/2-tick, cycleSeconds*random.Float64()))
		for _, link := range world.Config.Soak.Links {
			body := mover.ShapeOf(world.Body)
			r.do(components.Launch{Velocity: body.LaunchVelocity(link.To)})
			r.ride(2 * random.Float64())
		}
		r.leave(pick(random, geom.Vec2{}, geom.Vec2{X: 1}, geom.Vec2{X: 0.6, Y: 0.8}, geom.Vec2{Y: -1}), random.IntN(4) > 0, 2.5)
		touches += r.touches
		if first.Name == "Lift" && r.fastest > r.envelope.OwnUp+1 {
			lifted++
		}
	})
	if !t.Failed() && (touches < 3000 || lifted < 3) {
		t.Errorf("the body touched proved cells only %d times, and %d rides rose faster than it can alone", touches, lifted)
	}
}

var slices5 = components.Grid{Height: 5}

func TestAJumpAtASmallStepKeyGainsNoSpeed(t *testing.T) {
	slider := shuttle("Slider", geom.Vec3{Z: 1}, geom.Vec3{X: 20}, 0.25)
	r := board(t, yard(slices5, nil, slider), "Slider", geom.Vec3{})
	r.ride(stepSeconds - r.tickSeconds())
	r.leave(geom.Vec2{}, true, 0.5)
	if r.at.X < 25 || r.at.Z > 1.25+r.world.Body.JumpHeight+0.01 {
		t.Errorf("at the top of its jump the body is at %v", r.at)
	}
}

func TestASpinnerFlingsNoFasterThanItsRim(t *testing.T) {
	r := board(t, yard(slices5, nil, spinner("Spinner", geom.Vec3{Z: 1}, 0.3, 3)), "Spinner", geom.Vec3{X: 0.5})
	r.ride(0.1)
	rim := r.world.Level.Animated[0].Speeds.Around
	if speed := r.velocity.XY().Length(); math.Abs(speed-rim) > 1e-3 {
		t.Errorf("the body goes at %v m/s, and the rim at %v", speed, rim)
	}
}

func TestASlopeDoesNotTurnAFlingUpOrDown(t *testing.T) {
	for name, slope := range map[string]fixture.Actor{
		"a ramp":      incline("Ramp", geom.Vec3{X: 16, Z: 5}, 1),
		"an overhang": incline("Overhang", geom.Vec3{X: 16, Z: 3}, -1),
	} {
		t.Run(name, func(t *testing.T) {
			slider := shuttle("Slider", geom.Vec3{Z: 1}, geom.Vec3{X: 20}, 0)
			r := board(t, yard(slices5, []fixture.Actor{slope}, slider), "Slider", geom.Vec3{})
			r.ride(0.5)
			r.leave(geom.Vec2{X: 1}, true, r.tickSeconds())
			r.ride(0.4)
			if r.at.X < 11 || r.velocity.X > r.world.Body.WalkSpeed+1e-6 {
				t.Errorf("the body is at %v, and goes at %v", r.at, r.velocity)
			}
		})
	}
}

// The body hops up the ramp until the plough comes back and shoves it. The rider checks its speed in each tick.
func TestTheEnvelopeAllowsForBeingPushedUpARamp(t *testing.T) {
	ramp := incline("Ramp", geom.Vec3{X: -6, Y: 1.5, Z: 3}, 1)
	slider := shuttle("Slider", geom.Vec3{X: -12, Z: 4}, geom.Vec3{X: 2}, 0.25)
	world := yard(slices5, []fixture.Actor{ramp}, slider, plough("Plough", geom.Vec3{X: 18, Z: 6}, -1, 20))
	r := board(t, world, "Slider", geom.Vec3{X: 2.2})
	r.ride(stepSeconds - r.tickSeconds())
	r.leave(geom.Vec2{X: 1}, true, 2.5)
	if r.fastest < 2*r.envelope.OwnUp {
		t.Errorf("the body was not pushed: it rose at %v m/s", r.fastest)
	}
}

// The body runs into a long overhang all the way down it. The rider checks its speed in each tick.
func TestTheEnvelopeAllowsForAnOverhangThatSpeedsAFall(t *testing.T) {
	overhang := incline("Overhang", geom.Vec3{X: 10, Z: -6}, -2)
	bottom := fixture.Floor("Bottom", geom.Vec3{Z: -60})
	world := yard(slices5, []fixture.Actor{overhang, bottom}, shuttle("Deck", geom.Vec3{}, geom.Vec3{}, 0))
	world.Body.WalkSpeed, world.Body.MaxSlope = 20, 10
	r := board(t, world, "Deck", geom.Vec3{})
	r.do(components.Run{Velocity: geom.Vec2{X: 20}})
	gained := 0.0
	for range r.world.TickRate {
		r.ride(r.tickSeconds())
		gained = max(gained, -r.velocity.Z-r.falling)
	}
	if gained < 2 {
		t.Errorf("the overhang added only %v m/s to the fall", gained)
	}
}

// A wall at 45 degrees comes from the side, and adds its speed to that of a body that runs on a slider.
func TestTheEnvelopeAllowsForASlantedWallThatShovesARider(t *testing.T) {
	wall := shuttle("Wall", geom.Vec3{X: 25, Y: 20, Z: 1}, geom.Vec3{Y: -20}, 0)
	wall.solid = geom.BoxMesh("Wall", geom.Box{Min: geom.Vec3{X: -12, Z: -3}, Max: geom.Vec3{X: 12, Y: 2, Z: 4}}, nil)
	for positions, i := wall.solid.Surfaces[0].Positions, 0; i < len(positions); i++ {
		positions[i][1] -= positions[i][0]
	}
	slider := shuttle("Slider", geom.Vec3{Z: 1}, geom.Vec3{X: 20}, 0)
	slider.half = 12
	r := board(t, yard(slices5, nil, slider, wall), "Slider", geom.Vec3{})
	r.do(components.Run{Velocity: geom.Vec2{X: r.world.Body.WalkSpeed}})
	fastest := 0.0
	for range 2 * r.world.TickRate {
		from := r.at
		r.ride(r.tickSeconds())
		fastest = max(fastest, r.at.Sub(from).XY().Length()/r.tickSeconds())
	}
	if fastest < r.envelope.Around+2 {
		t.Errorf("the body was not shoved: it went at %v m/s", fastest)
	}
}

// The bands reach far down, so the rise is each ledge's closest race. The rider checks the margin as it passes them.
func TestALiftsRiderKeepsTheMarginOfTheLedgesThatItPasses(t *testing.T) {
	var ledges []fixture.Actor
	for _, y := range []float64{-16, 16} {
		ledges = append(ledges, fixture.Floor(fmt.Sprint("Ledge_", y), geom.Vec3{Y: y, Z: 32}))
	}
	world := yard(slices5, ledges, shuttle("Lift", geom.Vec3{Z: 1}, geom.Vec3{Z: 20}, 0))
	world.Disk = components.Disk{Latency: 0.02, Bandwidth: 1e9}
	bands := &world.Streaming
	bands.Full = components.Band{Below: 20, Above: 3}
	bands.Preload = components.Band{Below: 20, Above: 4}
	bands.Unload = components.Band{Below: 22, Above: 6}
	bands.MaxLoadsPerUpdate = 0
	r := board(t, world, "Lift", geom.Vec3{})
	r.ride(cycleSeconds / 2)
	if cell := r.proof.Find(components.CellID{Z: 6}); cell.Open() || cell.Closest().From != Below || r.at.Z < 40 {
		t.Errorf("the body rose to %v, and the ledges' cell is %+v", r.at, cell)
	}
}

func TestAHoldAtTheFootOfALiftWaitsForIt(t *testing.T) {
	world := yard(slices5, nil, shuttle("Lift", geom.Vec3{Z: 1}, geom.Vec3{Z: 20}, 0))
	world.Disk = components.Disk{Latency: 1, Bandwidth: 1e9}
	r := board(t, world, "Lift", geom.Vec3{})
	if solidAt, isSolid := r.solidAt[components.CellID{Z: 8}]; !isSolid || solidAt > r.releasedAt {
		t.Errorf("the hold ended at tick %d, and the cells became solid at %v", r.releasedAt, r.solidAt)
	}
}

func TestAPlatformsSpeedAddsToADash(t *testing.T) {
	world := yard(slices5, nil, shuttle("Escalator", geom.Vec3{Z: 1}, geom.Vec3{X: 6, Z: 4}, 0))
	world.Config.Pawn.TopSpeed = components.Speeds{Around: 18, Up: 12}
	if e := NewLevel(world).Envelope; math.Abs(e.Around-24) > 1e-6 || math.Abs(e.Up-16) > 1e-6 || e.OwnUp != 12 {
		t.Errorf("the envelope is %+v", e)
	}
}

func TestALiftReachesAsFarAsTheKernelMovesIt(t *testing.T) {
	world := yard(slices5, nil, shuttle("Lift", geom.Vec3{Z: 1}, geom.Vec3{Z: 4}, 0))
	played := &world.Level.Animated[0].Bounds
	*played = played.Grow(50) // As for an actor that its clip would shrink.
	e := NewLevel(world).Envelope
	if edge := (geom.Box{Min: played.Max, Max: played.Max}); e.upWithin(edge) != e.Up {
		t.Errorf("at its edge a pawn may rise at %v m/s, want %v", e.upWithin(edge), e.Up)
	}
}
