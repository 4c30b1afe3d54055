package runner

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/internal/walk"
	"github.com/staffa-sim/staffa/props/soak/bot"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/goal"
	"github.com/staffa-sim/staffa/props/soak/proof"
	"github.com/staffa-sim/staffa/props/soak/replay"
	"github.com/staffa-sim/staffa/props/soak/sweep"
	"github.com/staffa-sim/staffa/props/soak/trial"
	"github.com/staffa-sim/staffa/worldgen"
)

// Soak is a world and what to play in it. It is safe for concurrent use.
type Soak struct {
	world *worldgen.World
	spec  Spec
	game  trial.Game
	level *proof.Level
	proof *proof.Proof
	nav   *lazy[bot.NavMap]
	falls *lazy[sweep.Sweep]
	// journeys has one for each of soak.goals.
	journeys []lazy[goal.Journey]
	// recorded is the one trial of a soak that a recording made.
	recorded *trial.Script
}

// lazy is made when it is first needed, and again if that was interrupted.
type lazy[T any] struct {
	sync.Mutex
	made *T
}

func (l *lazy[T]) get(create func() (*T, error)) (made *T, err error) {
	l.Lock()
	defer l.Unlock()
	if l.made == nil {
		l.made, err = create()
	}
	return l.made, err
}

// New checks a spec and the world's size, and plays nothing yet.
func New(world *worldgen.World, spec Spec) (*Soak, error) {
	site := bot.SiteOf(world)
	if err := cmp.Or(spec.Validate(), site.Check(), goal.Check(world)); err != nil {
		return nil, err
	}
	// What the kernel refuses is bad input here, and a bug once trials are under way.
	k, err := staffa.New(world.World, staffa.Options{Workers: 1})
	if err != nil {
		return nil, err
	}
	k.Close()
	if _, err := world.MostFetched(context.Background()); err != nil {
		return nil, err
	}
	return newSoak(world, spec), nil
}

func newSoak(world *worldgen.World, spec Spec) *Soak {
	level := proof.NewLevel(world)
	return &Soak{
		world: world, spec: spec, level: level, proof: level.Prove(&world.Streaming, proof.SlowestOf(world.World)),
		nav: &lazy[bot.NavMap]{}, falls: &lazy[sweep.Sweep]{},
		journeys: make([]lazy[goal.Journey], len(world.Config.Soak.Goals)),
	}
}

// In returns the same soak of the same level and pawn, in other cells or under other settings.
// It shares the walk graph, which does not depend on those.
func (s *Soak) In(world *worldgen.World) *Soak {
	other := newSoak(world, s.spec)
	other.game = s.game
	other.nav = s.nav
	return other
}

// World returns the world that it plays.
func (s *Soak) World() *worldgen.World { return s.world }

// Whole returns the piece that is all of its units.
func (s *Soak) Whole() Piece { return Piece{To: s.spec.Units()} }

// NavMap returns the level's walk graph, and what can be reached in it.
func (s *Soak) NavMap(ctx context.Context, workers int) (*bot.NavMap, error) {
	return s.nav.get(func() (*bot.NavMap, error) { return bot.NewNavMap(ctx, s.world, workers) })
}

// sweep returns the falls onto the cells for which the proof does not hold.
func (s *Soak) sweep(ctx context.Context, workers int) (*sweep.Sweep, error) {
	return s.falls.get(func() (*sweep.Sweep, error) {
		if s.proof.Holds() {
			return &sweep.Sweep{}, nil
		}
		nav, err := s.NavMap(ctx, workers)
		if err != nil {
			return nil, err
		}
		nav, err = nav.Completed(ctx, workers)
		if err != nil {
			return nil, err
		}
		open := func(id components.CellID) bool {
			cell := s.proof.Find(id)
			return cell != nil && cell.Open()
		}
		return sweep.New(s.world.World, nav.Graph, open), nil
	})
}

// partTicks is what a part of the sweep counts for in [Progress].
const partTicks = 4000

// Ticks is about what [Progress] adds up to over a whole soak.
func (s *Soak) Ticks() int64 {
	var ticks int64
	for i := range s.spec.SeedsFrom() {
		if unit := s.spec.unit(i); unit.Source == finding.FromSweep {
			ticks += partTicks
		} else {
			points := s.spec.Routes[unit.Index].Points
			ticks += trial.TicksIn(s.world, points[len(points)-1].Time)
		}
	}
	seeds := float64(s.spec.Units()-s.spec.SeedsFrom()) * float64(trial.TicksIn(s.world, s.spec.Seconds))
	return ticks + int64(min(seeds, 1<<62))
}

// Run plays a piece. If ctx ends, it returns what was played with the error. Progress may be nil.
func (s *Soak) Run(ctx context.Context, piece Piece, workers int, progress trial.Progress) (finding.Partial, error) {
	if piece.From < 0 || piece.To < piece.From || piece.To > s.spec.Units() {
		return finding.Partial{}, fmt.Errorf("units %d to %d are not among this soak's %d",
			piece.From, piece.To, s.spec.Units())
	}
	if piece.From < piece.To {
		// Before the threads start, so that all of them can help.
		if _, err := s.NavMap(ctx, workers); err != nil {
			return finding.Partial{}, err
		}
	}
	if piece.From < piece.To && s.spec.unit(piece.From).Source == finding.FromSweep {
		if _, err := s.sweep(ctx, workers); err != nil {
			return finding.Partial{}, err
		}
	}
	if progress == nil {
		progress = func(int64) {}
	}
	sums := make([]finding.Partial, parallel.Workers(workers))
	goals := s.goalsOf(piece)
	run := func(i int) (finding.Partial, error) {
		if i < len(goals) {
			return s.runGoal(ctx, goals[i])
		}
		// Last first: the short parts of the sweep then fill the gaps that the long seeds leave.
		return s.runUnit(ctx, s.spec.unit(piece.To-1-(i-len(goals))), progress)
	}
	err := parallel.For(ctx, workers, len(goals)+piece.To-piece.From, func(worker, i int) error {
		partial, err := run(i)
		sums[worker] = finding.Merge(sums[worker], partial)
		return err
	})
	var sum finding.Partial
	for _, partial := range sums {
		sum = finding.Merge(sum, partial)
	}
	return sum, err
}

// Of returns the same soak with a game in every kernel.
// It refuses bad invariants now, and not after the walk graph is made.
func (s *Soak) Of(game trial.Game) (*Soak, error) {
	changed := *s
	changed.game = game
	changed.journeys = make([]lazy[goal.Journey], len(s.journeys))
	return &changed, game.Validate()
}

// OfRecording plays a recording with every check. [Soak.Finish] then treats what was seen as it does any trial's.
// Coverage has it measure the floor that was visited, which takes the walk graph.
func OfRecording(
	ctx context.Context, recording *replay.Replay, coverage bool, workers int,
) (*Soak, finding.Partial, error) {
	s := newSoak(recording.World, Spec{})
	var graph *walk.Graph
	if coverage {
		nav, err := s.NavMap(ctx, workers)
		if err != nil {
			return nil, finding.Partial{}, err
		}
		graph = nav.Graph
	}
	whole, seen, err := recording.Transcribe(ctx, graph, &s.level.Envelope)
	if err != nil {
		return nil, seen, err
	}
	s.recorded = &whole
	return s, seen, nil
}
