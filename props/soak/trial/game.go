package trial

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/props"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/worldgen"
)

// Game is a game's own code in a soak. Package props/soak documents the fields, each of which may be nil.
type Game struct {
	Setup      func(*staffa.Kernel) error
	Invariants []props.Invariant
	Play       func(*staffa.Kernel, *rand.Rand) []components.Command
}

// Validate refuses invariants whose names are bad or taken.
func (g *Game) Validate() error { return g.addTo(new(props.Checker)) }

// Runs reports whether a game's code runs in a world, so that its replays need that code.
func (g *Game) Runs(world *worldgen.World) bool {
	return g.Setup != nil || g.Play != nil || len(g.Invariants) > 0 || world.Field != nil && len(world.Field.Filters) > 0
}

// Owns reports whether a cause is one of the game's own invariants.
func (g *Game) Owns(cause finding.Cause) bool {
	return slices.ContainsFunc(g.Invariants, func(i props.Invariant) bool { return i.Name == string(cause) })
}

// setUp gives the game to some fresh kernels.
func (g *Game) setUp(kernels ...*staffa.Kernel) error {
	for _, k := range kernels {
		if g.Setup == nil {
			break
		}
		if err := g.Setup(k); err != nil {
			return fmt.Errorf("the game's Setup failed: %w", err)
		}
	}
	return nil
}

func (g *Game) checker(k *staffa.Kernel) (*props.Checker, error) {
	checker := props.NewChecker(k)
	return checker, g.addTo(checker)
}

func (g *Game) addTo(checker *props.Checker) error {
	taken := []finding.Cause{
		finding.InvariantPanic, finding.InvariantProof, finding.InvariantConverge, finding.InvariantWorkers,
		finding.InvariantRestore,
	}
	for _, name := range taken {
		if g.Owns(name) {
			return fmt.Errorf("the soak has an invariant %s already; choose another name", name)
		}
	}
	return checker.Add(g.Invariants...)
}
