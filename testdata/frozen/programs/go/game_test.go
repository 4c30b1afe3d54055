package manual

import (
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/props"
	"github.com/staffa-sim/staffa/props/soak"
	"github.com/staffa-sim/staffa/systems"
)

// Lamp burns until a tick, and keeps the summit in view meanwhile.
type Lamp struct{ Until int64 }

const (
	light staffa.Command[Lamp] = "light"
	dark  components.EventKind = "lamp.dark"
)

// keeper puts lamps out, unless it is lazy.
type keeper struct {
	lamps *ecs.Query[Lamp]
	later *ecs.Buffer
	lazy  bool
}

var _ staffa.System = keeper{}

func (s keeper) Step(k *staffa.Kernel, _ []components.Event) {
	for entities, lamps := range s.lamps.Columns() {
		for i, lamp := range lamps {
			if lamp.Until <= k.Tick() && !s.lazy {
				s.later.Remove(entities[i])
				s.later.Do(func() { check(k.Do(components.EmitEvent{Kind: dark, Name: "lamp", Position: summit})) })
			}
		}
	}
	s.later.Apply()
}

func newGame(lazy bool) soak.Game {
	return soak.Game{
		Setup: func(k *staffa.Kernel) error {
			var store *ecs.World = k.Store()
			return errors.Join(
				staffa.Register[Lamp](k, "lamp"),
				light.Handle(k, func(lamp Lamp) error {
					ecs.NewMap[Lamp](store).New(lamp)
					want := components.Want{Name: "scope", At: summit, Band: components.Band{Above: 1}, Show: components.ShowFull}
					return k.Do(components.AddWant{Want: want})
				}),
				k.AddSystemAt(systems.Move, keeper{ecs.NewQuery[Lamp](store), ecs.NewBuffer(store), lazy}),
			)
		},
		Invariants: []props.Invariant{{Name: "lamps-go-out", Check: func(k *staffa.Kernel) (err error) {
			for _, lamps := range ecs.NewQuery[Lamp](k.Store()).Columns() {
				for _, lamp := range lamps {
					if lamp.Until < k.Tick() {
						err = errors.New("a lamp burns on")
					}
				}
			}
			return err
		}}},
		Play: func(k *staffa.Kernel, random *rand.Rand) []components.Command {
			if random.IntN(100) > 0 {
				return nil
			}
			return []components.Command{light.With(Lamp{Until: k.Tick() + 5})}
		},
	}
}

func TestAGameOfOurOwn(t *testing.T) {
	world, game := open(t), newGame(false)
	k := start(t, world, staffa.Options{})
	check(game.Setup(k))
	checker := props.NewChecker(k)
	check(checker.Add(game.Invariants...))
	check(k.Do(light.With(Lamp{Until: 30})))
	wentOut := false
	for range 60 {
		k.Step()
		check(checker.Tick())
		for _, event := range k.Events() {
			wentOut = wentOut || event.Kind == dark
		}
	}
	cell, _ := k.Cell(world.Level.Grid.CellAt(summit))
	holds(t, "the lamp went out, and the want is served", wentOut && cell.Visible && cell.State == "full")
	check(k.Do(components.LiftWant{Name: "scope"}))
	check(checker.Sweep())
}

func TestSoakingAGame(t *testing.T) {
	world := open(t)
	soak.Check(t, world, soak.Options{Game: newGame(false), Seeds: 2, Duration: time.Minute, NoSweep: true, Dir: t.TempDir()})
	soak.Check(t, world, soak.Options{Game: newGame(false), Seeds: 1, Duration: 5 * time.Second, Chaos: true, Dir: t.TempDir()})

	options := soak.Options{Game: newGame(true), Seeds: 1, Duration: 20 * time.Second, NoSweep: true, Dir: t.TempDir()}
	finding := must(soak.Run(t.Context(), world, options)).Findings[0]
	holds(t, "the bug is found", finding.Cause == "lamps-go-out" && len(finding.Script) > 0)
	holds(t, "its replay fails", must(soak.Replay(t.Context(), world, finding.Replay, newGame(true))).Err() != nil)
	holds(t, "and passes once mended", must(soak.Replay(t.Context(), world, finding.Replay, newGame(false))).Err() == nil)
}
