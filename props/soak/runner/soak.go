package runner

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"sync"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/props/soak/bot"
	"github.com/staffa-sim/staffa/props/soak/proof"
	"github.com/staffa-sim/staffa/props/soak/sweep"
	"github.com/staffa-sim/staffa/worldgen"
)

// Soak is a world and what to play in it. It is safe for concurrent use.
type Soak struct {
	world  *worldgen.World
	spec   Spec
	game   Game
	level  *proof.Level
	proof  *proof.Proof
	atlas  *lazy[bot.Atlas]
	ledges *lazy[sweep.Sweep]
	// recorded is the one trial of a soak that a recording made.
	recorded *sequence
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
	if err := cmp.Or(spec.Validate(), site.Check()); err != nil {
		return nil, err
	}
	// What the kernel refuses is bad input here, and a bug once trials are under way.
	k, err := staffa.New(world.World, staffa.Options{Workers: 1})
	if err != nil {
		return nil, err
	}
	k.Close()
	return over(world, spec), nil
}

func over(world *worldgen.World, spec Spec) *Soak {
	level := proof.NewLevel(world)
	return &Soak{
		world: world, spec: spec, level: level, proof: level.Prove(&world.Streaming, proof.SlowestOf(world.World)),
		atlas: &lazy[bot.Atlas]{}, ledges: &lazy[sweep.Sweep]{},
	}
}

// In returns the same soak of the same level and pawn, in other cells or under other settings.
// It shares the walk graph, which does not depend on those.
func (s *Soak) In(world *worldgen.World) *Soak {
	other := over(world, s.spec)
	other.game, other.atlas = s.game, s.atlas
	return other
}

// World returns the world that it plays.
func (s *Soak) World() *worldgen.World { return s.world }

// Whole returns the piece that is all of its units.
func (s *Soak) Whole() Piece { return Piece{To: s.spec.Units()} }

// varied copies a world, all but its heavy parts, and changes the copy.
func varied(world *worldgen.World, change func(*components.World)) *worldgen.World {
	outer := *world
	outer.World = new(*world.World)
	change(outer.World)
	return &outer
}

// Atlas returns the level's walk graph, and what can be reached in it.
func (s *Soak) Atlas(ctx context.Context, workers int) (*bot.Atlas, error) {
	return s.atlas.get(func() (*bot.Atlas, error) { return bot.NewAtlas(ctx, s.world, workers) })
}

// sweep returns the falls onto the cells for which the proof does not hold.
func (s *Soak) sweep(ctx context.Context, workers int) (*sweep.Sweep, error) {
	return s.ledges.get(func() (*sweep.Sweep, error) {
		if s.proof.Holds() {
			return &sweep.Sweep{}, nil
		}
		atlas, err := s.Atlas(ctx, workers)
		if err != nil {
			return nil, err
		}
		open := func(id components.CellID) bool {
			cell := s.proof.Find(id)
			return cell != nil && cell.Open()
		}
		return sweep.New(s.world.World, atlas.Graph, open), nil
	})
}

// Progress is told, from any goroutine, of more ticks that have been simulated.
type Progress func(ticks int64)

// partTicks is what a part of the sweep counts for in [Progress].
const partTicks = 4000

// Ticks is about what [Progress] adds up to over a whole soak.
func (s *Soak) Ticks() int64 {
	var ticks int64
	for i := range s.spec.SeedsFrom() {
		if unit := s.spec.unit(i); unit.Source == FromSweep {
			ticks += partTicks
		} else {
			points := s.spec.Routes[unit.Index].Points
			ticks += ticksIn(s.world, points[len(points)-1].Time)
		}
	}
	seeds := float64(s.spec.Units()-s.spec.SeedsFrom()) * float64(ticksIn(s.world, s.spec.Seconds))
	return ticks + int64(min(seeds, 1<<62))
}

func ticksIn(world *worldgen.World, seconds float64) int64 {
	return int64(math.Round(seconds * float64(world.TickRate)))
}

// Run plays a piece. If ctx ends, it returns what was played with the error. Progress may be nil.
func (s *Soak) Run(ctx context.Context, piece Piece, workers int, progress Progress) (Partial, error) {
	if piece.From < 0 || piece.To < piece.From || piece.To > s.spec.Units() {
		return Partial{}, fmt.Errorf("units %d to %d are not among this soak's %d", piece.From, piece.To, s.spec.Units())
	}
	if piece.From < piece.To {
		// Before the threads start, so that all of them can help.
		if _, err := s.Atlas(ctx, workers); err != nil {
			return Partial{}, err
		}
	}
	if progress == nil {
		progress = func(int64) {}
	}
	sums := make([]Partial, parallel.Workers(workers))
	err := parallel.For(ctx, workers, piece.To-piece.From, func(worker, i int) error {
		// Last first: the short parts of the sweep then fill the gaps that the long seeds leave.
		partial, err := s.runUnit(ctx, s.spec.unit(piece.To-1-i), progress)
		sums[worker] = Merge(sums[worker], partial)
		return err
	})
	var sum Partial
	for _, partial := range sums {
		sum = Merge(sum, partial)
	}
	return sum, err
}

func (s *Soak) runUnit(ctx context.Context, unit Trial, progress Progress) (sum Partial, err error) {
	if unit.Source != FromSweep {
		return s.runTrial(ctx, unit, rig{progress: progress})
	}
	ledges, err := s.sweep(ctx, 1)
	if err != nil {
		return sum, err
	}
	for trial := unit; trial.Index < len(ledges.Falls) && err == nil; trial.Index += sweepParts {
		var partial Partial
		partial, err = s.runFall(ctx, ledges, trial.Index)
		sum = Merge(sum, partial)
		progress(0)
	}
	progress(partTicks)
	return sum, err
}

// runTrial plays one trial on a rig, of which it sets the world.
func (s *Soak) runTrial(ctx context.Context, trial Trial, r rig) (Partial, error) {
	drive, err := s.driver(ctx, trial)
	if err != nil {
		return Partial{}, err
	}
	r.game, r.chaos, r.world = s.game, s.spec.Chaos, varied(s.world, func(w *components.World) { w.Seed = s.seedOf(trial) })
	partial, err := r.run(ctx, drive)
	partial.Hash = draw.Key(draw.Name(string(trial.Source)), uint64(trial.Index), partial.Hash)
	partial.credit(trial)
	return partial, err
}

// seedOf is the seed of a trial's bot and of its disk's jitter.
func (s *Soak) seedOf(trial Trial) int64 { return s.world.Seed + int64(trial.Index) }
