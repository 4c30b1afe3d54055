// Package spiral generates a tower to climb: a ramp that winds round a core of basalt columns.
package spiral

import (
	"fmt"
	"math"

	"github.com/staffa-sim/staffa/worldgen/internal/codec/gltf"
)

// The towers that can be asked for.
const (
	MinHeight = 5
	MaxHeight = 1_000_000
	MinActors = 20
	MaxActors = gltf.MaxNodes
)

// The ramp climbs in steps. Eight make a storey of about 5 m, which nothing
// crosses unless actors are scarce, so round cell heights cut cleanly.
const (
	maxRise        = 0.625
	stepsPerStorey = 8
	stepsPerTurn   = 24

	columnRadius         = 2.4
	coreRadius           = 5 // To the axes of its columns.
	rampInner, rampOuter = 12, 17
	baseRadius           = 23.5
	baseHeight           = 0.1
)

// Generate returns exactly as many nodes as actors, in the order of their names.
func Generate(height float64, actors int) ([]gltf.Node, error) {
	if !(height >= MinHeight && height <= MaxHeight) {
		return nil, fmt.Errorf("level.spiral.height is %v; set it between %d and %d", height, MinHeight, MaxHeight)
	}
	if actors < MinActors || actors > MaxActors {
		return nil, fmt.Errorf("level.spiral.actors is %d; set it between %d and %d", actors, MinActors, MaxActors)
	}
	t := newTower(height)
	t.nodes = make([]gltf.Node, 0, actors)
	c := t.apportion(actors)
	t.base()
	t.checkpoints(c.checkpoints)
	t.coins(c.coins)
	t.core(c.stepsPerCore)
	t.crates(c.crates)
	t.decor(c.decor)
	t.lamps(c.lamps)
	t.ledges(c.ledges)
	t.ramp(c.stepsPerRamp)
	return t.nodes, nil
}

type tower struct {
	height, rise float64
	steps        int
	nodes        []gltf.Node
}

func newTower(height float64) *tower {
	steps := int(math.Ceil(height / maxRise))
	return &tower{height: height, rise: height / float64(steps), steps: steps}
}

type counts struct {
	stepsPerRamp, stepsPerCore                       int
	checkpoints, coins, crates, lamps, ledges, decor int
}

// apportion shares out the actors. Where they are few, the pieces of ramp and core grow longer.
func (t *tower) apportion(actors int) counts {
	c := counts{stepsPerRamp: t.pieceLength(1, actors*3/10), stepsPerCore: t.pieceLength(stepsPerStorey, actors/10)}
	rest := actors - 1 - t.pieces(c.stepsPerRamp) - t.pieces(c.stepsPerCore)
	c.checkpoints = max(3, min(t.steps/32, rest/20))
	c.coins = max(3, rest/10)
	c.crates = max(1, rest/40)
	c.lamps = max(1, rest/25)
	c.ledges = max(1, min(t.steps/3, rest/4))
	c.decor = rest - c.checkpoints - c.coins - c.crates - c.lamps - c.ledges
	return c
}

// pieceLength doubles a number of steps until at most limit such pieces reach the top.
func (t *tower) pieceLength(length, limit int) int {
	for t.pieces(length) > limit {
		length *= 2
	}
	return length
}

func (t *tower) pieces(length int) int { return (t.steps + length - 1) / length }

// z is the height of the ramp after a number of steps.
func (t *tower) z(steps float64) float64 { return min(float64(steps*t.rise), t.height) }

// spread spaces n things evenly over a length, and returns where the i-th is.
func spread(i, n int, length float64) float64 { return (float64(i) + 0.5) * length / float64(n) }

// standing returns a place on the ramp, in steps, for the i-th of n things up to
// four steps tall. It keeps to the lower half of a storey.
func (t *tower) standing(i, n int) float64 {
	storey, share := math.Modf(spread(i, n, float64(t.steps/stepsPerStorey)))
	return float64(storey*stepsPerStorey) + float64(share*3.6) + 0.3
}
