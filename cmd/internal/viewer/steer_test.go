package viewer

import (
	"math"
	"testing"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
)

func TestSteering(t *testing.T) {
	block := func(name string, low, high geom.Vec3) fixture.Actor {
		return fixture.Actor{Name: name, At: low, Solid: geom.BoxMesh(name, geom.Box{Max: high.Sub(low)}, nil)}
	}
	// It rises 0.6 m at 56°, which is under the knee and over the default max_slope.
	bank := &geom.Mesh{
		Surfaces: []geom.Surface{
			{Positions: [][3]float32{{-2, 0, 0}, {2, 0, 0}, {0, -0.4, 0.6}}, Indices: []uint32{0, 2, 1}},
		},
	}
	// The pawn starts in the middle of a floor 10 m wide, at a height of 5 m.
	world := fixture.Tower(1,
		block("wall", geom.Vec3{X: 2, Y: -1, Z: 5}, geom.Vec3{X: 3, Y: 1, Z: 8}),
		block("stair", geom.Vec3{X: -1, Y: 2, Z: 5}, geom.Vec3{X: 1, Y: 20, Z: 5.4}),
		block("porch", geom.Vec3{X: 4, Y: -1, Z: 4}, geom.Vec3{X: 30, Y: 1, Z: 5}),
		fixture.Actor{Name: "bank", At: geom.Vec3{Y: -2, Z: 5}, Solid: bank},
		block("cellar", geom.Vec3{X: -1, Y: 5, Z: -1}, geom.Vec3{X: 1, Y: 30, Z: 0}),
		block("yard", geom.Vec3{X: -40, Y: -5, Z: 0}, geom.Vec3{X: -5, Y: 5, Z: 1}))
	world.Start = geom.Vec3{Z: 5}
	for _, c := range []struct {
		name            string
		direction, want geom.Vec3
		destroy         string
	}{
		{"a wall stops it", geom.Vec3{X: 1}, geom.Vec3{X: 2, Z: 5}, ""},
		{"it takes a stair", geom.Vec3{Y: 1}, geom.Vec3{Y: 15, Z: 5.4}, ""},
		{"it falls off a ledge and walks on", geom.Vec3{X: -1}, geom.Vec3{X: -15, Z: 1}, ""},
		{"a wall that is gone does not", geom.Vec3{X: 1}, geom.Vec3{X: 15, Z: 5}, "wall"},
		{"nor does it climb what is too steep for a floor", geom.Vec3{Y: -1}, geom.Vec3{Y: -2, Z: 5}, ""},
		{"it falls where a floor is gone", geom.Vec3{Y: 1}, geom.Vec3{Y: 15}, "stair"},
		{"it climbs", geom.Vec3{Z: 1}, geom.Vec3{Z: 14}, ""},
	} {
		k := must(staffa.New(world, staffa.Options{}))(t)
		if c.destroy != "" {
			must(0, k.Do(components.DestroyActor{Actor: c.destroy}))(t)
		}
		if err := k.Settle(); err != nil {
			t.Fatal(err)
		}
		var pawn components.Pawn
		for range 3 * world.TickRate {
			pawn, _ = k.Pawn("")
			must(0, k.Do(steer(k, &pawn, c.direction)))(t)
			k.Step()
		}
		k.Close()
		if off := pawn.Position.Sub(c.want); off.XY().Length() > 0.8 || math.Abs(off.Z) > 0.1 {
			t.Errorf("%s: it is at %v, want %v", c.name, pawn.Position, c.want)
		}
	}
}

func TestAKeyBringsBackAPawnThatFellOffTheLevel(t *testing.T) {
	world := fixture.Tower(1)
	world.Start = geom.Vec3{Z: 5}
	k := must(staffa.New(world, staffa.Options{}))(t)
	falls := 0
	defer k.Close()
	for range 10 * world.TickRate {
		pawn, _ := k.Pawn("")
		must(0, k.Do(steer(k, &pawn, geom.Vec3{X: 1})))(t)
		k.Step()
		for _, event := range k.Events() {
			if event.Kind == components.PawnFellOut {
				falls++
			}
		}
	}
	if falls < 2 || falls > 4 {
		t.Errorf("it fell out %d times in 10 s, and each fall from the start takes about 3 s", falls)
	}
}

func TestThePawnStartsOnTheTerrain(t *testing.T) {
	s := serve(t, openWorld(t, "terrain: {flat: 70}"), Options{})
	if pawn := onHost(t, s, func(h *host) components.Pawn {
		return h.session.Kernel().Pawns()[0]
	}); pawn.Position.Z != 70 {
		t.Errorf("it starts at %v", pawn.Position)
	}
}
