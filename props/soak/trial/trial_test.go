package trial

import (
	"slices"
	"testing"

	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/worldgen"
)

func sabotaged(t *testing.T, world *worldgen.World, chaos bool, drive Driver) finding.Cause {
	seen := must(Options{World: world, Chaos: chaos}.Run(t.Context(), drive))
	if len(seen.Places) != 1 || seen.Places[0].Kind != finding.BrokenInvariant {
		t.Fatalf("got %+v, want one broken invariant", seen.Places)
	}
	return seen.Places[0].Cause
}

func TestEachCheckOfTheMonitorCanFail(t *testing.T) {
	world := soaktest.Open(t, "", soaktest.SmallDemo()...)
	for want, c := range map[finding.Cause]struct {
		chaos bool
		drive Driver
	}{
		"single-instance": {false, func(m *Monitor) error {
			err := m.kernel.SettleWith(m.stepped)
			floor := world.Level.Cells[1].Actors[0]
			ecs.NewMap[components.Actor](m.kernel.Store()).New(components.Actor{
				Name: world.Level.Actors[floor].Name, Index: floor,
			})
			return err
		}},
		finding.InvariantRestore: {
			true, func(m *Monitor) error { return m.twins.restored.Do(components.SetPitch{Degrees: 5}) },
		},
		finding.InvariantConverge: {false, func(m *Monitor) error {
			m.OnStep = func(k *staffa.Kernel) error { return k.Do(components.WalkTo{To: geom.Vec3{X: 1e6}}) }
			m.send(components.Teleport{To: world.Level.Bounds.Center()})
			return m.converge()
		}},
	} {
		if got := sabotaged(t, world, c.chaos, c.drive); got != want {
			t.Errorf("%s broke, want %s", got, want)
		}
	}
}

func TestCellsWithinABand(t *testing.T) {
	small := rapid.Int32Range(-4, 4)
	id := rapid.Custom(func(t *rapid.T) components.CellID {
		return components.CellID{X: small.Draw(t, "x"), Y: small.Draw(t, "y"), Z: small.Draw(t, "z")}
	})
	rapid.Check(t, func(t *rapid.T) {
		ids := rapid.SliceOfNDistinct(id, 20, 200, rapid.ID).Draw(t, "cells")
		slices.SortFunc(ids, components.CellID.Compare)
		reach := rapid.IntRange(0, 3)
		center := id.Draw(t, "center")
		band := components.Band{
			Below: reach.Draw(t, "below"), Above: reach.Draw(t, "above"), Around: reach.Draw(t, "around"),
		}
		var level components.Level
		var want []int
		for i, id := range ids {
			level.Cells = append(level.Cells, components.CellInfo{ID: id})
			if InBand(id, center, band) {
				want = append(want, i)
			}
		}
		if got := slices.Collect(CellsInBand(&level, center, band)); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestMain(m *testing.M) {
	testenv.SeedProperties()
	goleak.VerifyTestMain(m)
}
