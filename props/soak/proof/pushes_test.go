package proof

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// TestNoSurfaceDeflectsAPawnPastItsBounds slides a pawn along planes of every slant, which move every way.
func TestNoSurfaceDeflectsAPawnPastItsBounds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		speed := func() float64 { return pick(random, 0.0, 2, 5, 20) }
		direction := func() geom.Vec3 {
			return geom.Vec3{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}.Unit()
		}
		sideways := func(speed float64) geom.Vec2 { return direction().XY().WithZ(0).Unit().Scale(speed).XY() }
		platforms := components.Speeds{Around: speed(), Up: speed(), Down: speed()}
		e := Envelope{Speeds: components.Speeds{Around: speed()}, pushes: pushes{platforms: platforms, slide: 0.5}}
		falling := speed()

		for range 1000 {
			pawn := sideways(e.Around).WithZ(-falling)
			surface := sideways(platforms.Around).WithZ(pick(random, platforms.Up, 0, -platforms.Down))
			normal := direction()
			into := min(pawn.Sub(surface).Dot(normal), 0)
			slid := pawn.Sub(normal.Scale(into))
			if -slid.Z > e.deflectedDown(falling)+1e-9 || slid.XY().Length() > e.deflectedAround(falling)+1e-9 {
				t.Fatalf("a surface that faces %v and goes at %v turns %v into %v; the bounds are %v down and %v around",
					normal, surface, pawn, slid, e.deflectedDown(falling), e.deflectedAround(falling))
			}
		}
	})
}
