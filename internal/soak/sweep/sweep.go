// Package sweep lists the falls from every ledge of a level, so that the worst
// of them does not depend on a bot's luck.
package sweep

import (
	"context"
	"iter"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/soak/roam"
	"github.com/staffa-sim/staffa/worldgen"
)

const (
	// MaxLedges is the most points that are sampled along a level's ledges.
	MaxLedges = 10_000
	// maxProbes is the most points on the edges of perches that are tested for a drop.
	maxProbes  = 300_000
	minSpacing = 0.25
)

// Fall is a step from Stand to Off, which is past a ledge, and a drop from there.
type Fall struct {
	Stand, Off geom.Vec3
	Velocity   geom.Vec2
}

// Sweep is a level's distinct falls.
type Sweep struct {
	Ledges  int     // Points sampled.
	Spacing float64 // Metres of ledge for each of them.
	Falls   []Fall
	Stage   *Stage // Nil with no floors.
}

// New drops from each ledge at rest and at a run, and keeps one of the falls that streaming cannot tell apart.
func New(ctx context.Context, world *worldgen.World, workers int) (*Sweep, error) {
	if world.Floors == nil {
		return &Sweep{}, nil
	}
	ledges, spacing, err := findLedges(ctx, world)
	if err != nil {
		return nil, err
	}
	falls := make([]Fall, 0, 2*len(ledges))
	for _, ledge := range ledges {
		standing := ledge
		standing.Velocity = geom.Vec2{}
		falls = append(falls, standing, ledge)
	}
	stage := newStage(world.World)
	falls, err = distinct(ctx, stage.Under(world.World), falls, workers)
	return &Sweep{Ledges: len(ledges), Spacing: spacing, Falls: falls, Stage: stage}, err
}

func findLedges(ctx context.Context, world *worldgen.World) (ledges []Fall, spacing float64, err error) {
	var perimeter float64
	for edge := range edges(ctx, world) {
		perimeter += edge.length()
	}
	spacing = max(minSpacing, perimeter/maxProbes)
	ground, next := roam.New(world), float64(spacing/2)
	for edge := range edges(ctx, world) {
		length := edge.length()
		for ; next < length; next += spacing {
			if fall, ok := edge.ledgeAt(ground, next/length, world.Body.WalkSpeed); ok {
				ledges = append(ledges, fall)
			}
		}
		next -= length
	}
	if found := len(ledges); found > MaxLedges {
		for i := range MaxLedges {
			ledges[i] = ledges[int64(i)*int64(found)/MaxLedges]
		}
		ledges, spacing = ledges[:MaxLedges], spacing*float64(found)/MaxLedges
	}
	return ledges, spacing, ctx.Err()
}

// edge is a side of a perch's triangle.
type edge struct{ from, to, center geom.Vec3 }

func edges(ctx context.Context, world *worldgen.World) iter.Seq[edge] {
	return func(yield func(edge) bool) {
		for perch := range world.Perches() {
			for i, corner := range perch.Triangle {
				if ctx.Err() != nil || !yield(edge{corner, perch.Triangle[(i+1)%3], perch.Triangle.Center()}) {
					return
				}
			}
		}
	}
}

func (e *edge) length() float64 { return e.to.Sub(e.from).Length() }

func (e *edge) ledgeAt(ground *roam.Ground, share, speed float64) (Fall, bool) {
	brink, along := e.from.Lerp(e.to, share), e.to.Sub(e.from)
	outward := geom.Vec3{X: along.Y, Y: -along.X}.Unit()
	inward := e.center.Sub(brink)
	if outward.Dot(inward) > 0 {
		outward = outward.Scale(-1)
	}
	stand := brink.Add(inward.Scale(min(1, ground.Knee/inward.Length())))
	off := brink.Add(outward.Scale(ground.Knee / 2))
	off.Z = max(off.Z, stand.Z)
	if !ground.Beyond(stand, off) {
		return Fall{}, false
	}
	stand, ok := ground.Footing(stand.XY(), stand.Z+ground.Knee, stand.Z-ground.Knee)
	return Fall{Stand: stand, Off: off, Velocity: outward.XY().Scale(speed)}, ok
}
