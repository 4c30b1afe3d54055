package mover_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/internal/testkit/blocks"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
)

func TestMain(m *testing.M) {
	testenv.SeedProperties()
	m.Run()
}

const tick = 1.0 / 60

func moverOn(body components.Body, solids ...geom.Placement) *mover.Mover {
	var ground floor.Ground
	ground.Reset(blocks.World(solids...), nil)
	return mover.New(body, &ground)
}

func TestWhatTheBodyGetsPast(t *testing.T) {
	for _, c := range blocks.Courses() {
		for _, jumps := range []bool{false, true} {
			m := moverOn(components.DefaultBody(), c.Solids...)
			s, flew := mover.State{Feet: c.From, Movement: mover.Movement{Wish: geom.Vec2{X: 5}}}, false
			for range 180 {
				s.Jumps = jumps
				if s.Feet.X < c.To.X {
					m.Step(&s, tick)
					flew = flew || s.Airborne
				}
			}
			if passed := s.Feet.X >= c.To.X; passed != (c.Walked || c.Jumped && jumps) || flew != jumps {
				t.Errorf("%s, with jumps %v: ends at %v, and left the ground: %v", c.Name, jumps, s.Feet, flew)
			}
		}
	}
}

func TestAJumpIsAsHighAsItIsSetAtAnyTickRate(t *testing.T) {
	for _, rate := range []float64{20, 60, 240} {
		m := moverOn(components.DefaultBody(), blocks.Box(-9, -9, -1, 9, 9, 0))
		s, top := mover.State{Movement: mover.Movement{Jumps: true}}, 0.0
		for !m.Step(&s, 1/rate) {
			top = max(top, s.Feet.Z)
		}
		if math.Abs(top-1.2) > 0.005 || math.Abs(s.Feet.Z) > 1e-3 {
			t.Errorf("at %v ticks a second it rises %v m, and lands at %v", rate, top, s.Feet)
		}
	}
}

func TestAFallKeepsToItsAirControlAndItsTerminalSpeed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		body := components.DefaultBody()
		body.AirControl, body.TerminalSpeed = rapid.Float64Range(0, 1).Draw(t, "air control"), rapid.Float64Range(1, 20).Draw(t, "terminal speed")
		m, s := moverOn(body, blocks.Box(-9, -9, -1, 9, 9, 0)), mover.State{Feet: geom.Vec3{Z: 1000}, Movement: mover.Movement{Airborne: true, Wish: geom.Vec2{Y: 5}}}
		for range 180 {
			m.Step(&s, tick)
		}
		if want := (geom.Vec3{Y: 5 * body.AirControl, Z: -body.TerminalSpeed}); s.Velocity.Sub(want).Length() > 1e-6 {
			t.Fatalf("it moves at %v, want %v", s.Velocity, want)
		}
	})
}

func TestAirAccelerationTurnsABodyRoundAtItsRateAndUpToItsWalk(t *testing.T) {
	body := components.DefaultBody()
	body.AirControl, body.AirAcceleration = 0, 6
	m := moverOn(body, blocks.Box(-9, -9, -1, 9, 9, 0))
	s := mover.State{Feet: geom.Vec3{Z: 1000}, Movement: mover.Movement{Airborne: true, Takeoff: geom.Vec2{X: 5}, Wish: geom.Vec2{X: -50}}}
	for _, want := range []float64{2, -1, -4, -5, -5} {
		for range 30 {
			m.Step(&s, tick)
		}
		if math.Abs(s.Velocity.X-want) > 1e-6 {
			t.Errorf("it moves at %v, want %v", s.Velocity.X, want)
		}
	}
}

func TestItWalksUpAKerbOfItsStepHeightAndNoHigher(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		body := components.DefaultBody()
		body.StepHeight = rapid.Float64Range(0.2, 0.8).Draw(t, "step")
		kerb := body.StepHeight * rapid.SampledFrom([]float64{0.3, 0.95, 1.05, 1.9}).Draw(t, "share")
		m, s := moverOn(body, blocks.Box(-9, -9, -1, 9, 9, 0), blocks.Box(1, -9, 0, 9, 9, kerb)), mover.State{Movement: mover.Movement{Wish: geom.Vec2{X: 5}}}
		for range 60 {
			m.Step(&s, tick)
		}
		if s.Feet.X > 2 != (kerb < body.StepHeight) {
			t.Fatalf("at a kerb of %v m it ends at %v", kerb, s.Feet)
		}
	})
}

func TestItClimbsAFloorAndNotACliff(t *testing.T) {
	for degrees, climbs := range map[float64]bool{20: true, 49: true, 55: false, 80: false} {
		sin, cos := geom.SinCos(geom.Radians(-degrees / 2))
		slope := blocks.Box(0, -9, -1, 40, 9, 0)
		slope.Transform = geom.Compose(geom.Vec3{}, geom.Quat{Y: sin, W: cos}, geom.Vec3{X: 1, Y: 1, Z: 1})
		m, s := moverOn(components.DefaultBody(), blocks.Box(-9, -9, -1, 9, 9, 0), slope), mover.State{Feet: geom.Vec3{X: -2}}
		for range 180 {
			s.Wish = geom.Vec2{X: 5}
			m.Step(&s, tick)
		}
		if s.Feet.Z > 0.5 != climbs {
			t.Errorf("on %v° it ends at %v", degrees, s.Feet)
		}
	}
}

// The room's floor, walls and roof are 1 cm thick, and it holds boxes at any angle. The oracle is each box's own space.
func TestTheBodyNeverEndsATickInsideASolidNorPassesAThinFloor(t *testing.T) {
	room := []geom.Placement{
		blocks.Box(-6, -6, -0.01, 6, 6, 0), blocks.Box(-6, -6, 30, 6, 6, 30.01),
		blocks.Box(-6.01, -6, 0, -6, 6, 30), blocks.Box(6, -6, 0, 6.01, 6, 30), blocks.Box(-6, -6.01, 0, 6, -6, 30), blocks.Box(-6, 6, 0, 6, 6.01, 30),
	}
	rapid.Check(t, func(t *rapid.T) {
		between := func(low, high float64) float64 {
			return low + (high-low)*float64(rapid.IntRange(0, 1000).Draw(t, "share")*617%1001)/1000
		}
		body, solids := components.DefaultBody(), room[:len(room):len(room)]
		body.Radius, body.StepHeight, body.JumpHeight = between(0.1, 0.6), between(0, 0.6), between(0, 3)
		for range rapid.IntRange(0, 25).Draw(t, "boxes") {
			half := geom.Vec3{X: between(0.005, 2), Y: between(0.005, 2), Z: between(0.005, 1)}
			sin, cos := geom.SinCos(between(0, 1.5) * float64(rapid.IntRange(0, 1).Draw(t, "tilted")))
			box := blocks.Box(-half.X, -half.Y, -half.Z, half.X, half.Y, half.Z)
			at := geom.Vec3{X: between(-6, 6), Y: between(-6, 6), Z: between(0, 4)}
			box.Transform = geom.Compose(at, geom.Yaw(between(0, 6)).Mul(geom.Quat{X: sin, W: cos}), geom.Vec3{X: 1, Y: 1, Z: 1})
			solids = append(solids, box)
		}
		m, seconds := moverOn(body, solids...), 1/rapid.SampledFrom([]float64{10, 30, 60, 144}).Draw(t, "rate")
		s := mover.State{Feet: geom.Vec3{X: between(-5, 5), Y: between(-5, 5), Z: 20}, Movement: mover.Movement{Airborne: true, Rise: -between(0, body.TerminalSpeed)}}
		for i := range 400 {
			if i%20 == 0 {
				speed := rapid.SampledFrom([]float64{5, 5, body.TerminalSpeed}).Draw(t, "speed")
				s.Wish, s.Jumps = geom.Vec2{X: between(-speed, speed), Y: between(-speed, speed)}, rapid.Bool().Draw(t, "jumps")
			}
			m.Step(&s, seconds)
			if s.Feet.Z < -0.001 || max(math.Abs(s.Feet.X), math.Abs(s.Feet.Y)) > 6 {
				t.Fatalf("at tick %d it is out of the room, at %v", i, s.Feet)
			}
			for n, solid := range solids {
				inverse, _ := solid.Transform.Inverse()
				box := solid.Mesh.Bounds(geom.Translation(geom.Vec3{}))
				for z := body.Radius; z <= body.Height-body.Radius; z += (body.Height - 2*body.Radius) / 4.001 {
					if depth := body.Radius - box.Distance(inverse.Point(s.Feet.Add(geom.Vec3{Z: z}))); depth > 0.002 {
						t.Fatalf("at tick %d it is %v m inside solid %d, as %+v", i, depth, n, s)
					}
				}
			}
		}
	})
}

// A kernel that has loaded a save has a fresh mover, and must go on to the last bit as the one that saved.
func TestNoStepDependsOnWhereTheMoverHasBeen(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := draw.Stream(rapid.Uint64().Draw(t, "seed"))
		within := func(reach float64) geom.Vec3 {
			return geom.Vec3{X: random.Between(-reach, reach), Y: random.Between(-reach, reach), Z: random.Between(-reach, reach)}
		}
		var shards geom.Surface
		// They are enough for several groups, so that which faces are known depends on where it has been.
		for range 300 {
			for at, corner := within(12).Add(geom.Vec3{Z: random.Between(-40, 0)}), 0; corner < 3; corner++ {
				shards.Indices = append(shards.Indices, uint32(len(shards.Positions)))
				shards.Positions = append(shards.Positions, at.Add(within(1)).Add(geom.Vec3{X: 9 * float64(corner-1)}).Narrow())
			}
		}
		turned := geom.Compose(geom.Vec3{}, geom.Yaw(random.Between(0, 3)), geom.Vec3{X: 1, Y: 1, Z: 1})
		var ground floor.Ground
		ground.Reset(blocks.World(geom.Placement{Mesh: &geom.Mesh{Surfaces: []geom.Surface{shards}}, Transform: turned}), nil)
		warm := mover.New(components.DefaultBody(), &ground)
		s := mover.State{Feet: within(8).XY().WithZ(20), Movement: mover.Movement{Airborne: true, Rise: -15, Wish: within(5).XY()}}
		for i := range 150 {
			twin := s
			mover.New(components.DefaultBody(), &ground).Step(&twin, tick)
			warm.Step(&s, tick)
			if s != twin {
				t.Fatalf("at tick %d it is %+v, and with a fresh mover %+v", i, s, twin)
			}
		}
	})
}
