package runner

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/props"
	"github.com/staffa-sim/staffa/props/soak/proof"
	"github.com/staffa-sim/staffa/props/soak/sweep"
	"github.com/staffa-sim/staffa/worldgen"
)

const (
	// reportEvery is the ticks between looks at the context, and reports of progress.
	reportEvery = 512
	// overtime is the most seconds that a trial runs on to learn how late a floor is.
	overtime = 30
)

// rig is the conditions of one trial.
type rig struct {
	world *worldgen.World
	game  Game
	chaos bool
	timed bool // For a replay, whose lines may ask for the profile.
	// Each of these may be nil.
	stage      *sweep.Stage    // Stands in for the world's level, unless a game runs, which needs the real actors and layers.
	envelope   *proof.Envelope // A game's moves are held to it.
	progress   Progress
	beforeStep func()
	onSend     func(*staffa.Kernel, components.Command) // Before the command applies.
	onSent     func(*staffa.Kernel, components.Command)
	onStep     func(*staffa.Kernel) error // It may return errEnough.
}

// errEnough ends a trial early, and well.
var errEnough = errors.New("enough")

// monitor sees every command and step of one kernel, and runs every check.
type monitor struct {
	rig
	ctx     context.Context
	kernel  *staffa.Kernel
	checker *props.Checker
	watch   *watch
	twins   *twins // Nil but under chaos.
}

func (r rig) run(ctx context.Context, drive driver) (Partial, error) {
	world := r.world.World
	if r.stage != nil && r.game.Setup == nil && len(r.game.Invariants) == 0 {
		world = r.stage.Under(world)
	}
	k, err := staffa.New(world, staffa.Options{Workers: 1, Profile: r.timed})
	if err != nil {
		return Partial{}, err
	}
	defer k.Close()
	return r.observe(ctx, k, drive)
}

// observe turns a broken invariant or a panic into a finding. Any other error is returned, with what was seen until then.
func (r rig) observe(ctx context.Context, k *staffa.Kernel, drive driver) (Partial, error) {
	m := &monitor{rig: r, ctx: ctx, kernel: k, watch: newWatch(k, r.world, !r.chaos)}
	m.watch.envelope = r.envelope
	trace, err := m.guarded(drive)
	if violation, ok := errors.AsType[*props.Violation](err); ok {
		m.watch.seen.note(Place{Kind: BrokenInvariant, Cause: Cause(violation.Invariant), Tick: violation.Tick, Until: violation.Tick, Detail: violation.Witness, Trace: trace, Own: r.game.owns(Cause(violation.Invariant))})
		err = nil
	} else if errors.Is(err, errEnough) {
		err = nil
	}
	m.watch.seen.Ticks = k.Tick() - m.watch.skipped
	return m.watch.seen, err
}

func (m *monitor) guarded(drive driver) (trace string, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			trace, err = string(debug.Stack()), m.broken(invariantPanic, "%v", cause)
		}
	}()
	if err = m.game.setUp(m.kernel); err != nil {
		return "", err
	}
	if m.checker, err = m.game.checker(m.kernel); err != nil {
		return "", err
	}
	if m.chaos {
		if m.twins, err = newTwins(m.kernel); err != nil {
			return "", err
		}
		defer m.twins.close()
		if err = m.game.setUp(m.twins.threaded, m.twins.restored); err != nil {
			return "", err
		}
	}
	if err = drive(m); err == nil {
		err = m.conclude()
	}
	m.watch.close()
	m.watch.seen.Hash = draw.Key(m.watch.seen.Hash, m.kernel.Hash())
	return "", err
}

func (m *monitor) broken(invariant, format string, args ...any) error {
	return &props.Violation{Invariant: invariant, Tick: m.kernel.Tick(), Witness: fmt.Sprintf(format, args...)}
}

func (m *monitor) conclude() error {
	if m.chaos {
		if err := m.converge(); err != nil {
			return err
		}
	}
	for left := ticksIn(m.world, overtime); left > 0 && len(m.watch.sunk) > 0; left-- {
		if err := m.turn(); err != nil {
			return err
		}
	}
	return m.checker.Sweep()
}

// turn sends commands, and steps once.
func (m *monitor) turn(commands ...components.Command) error {
	for _, command := range commands {
		m.send(command)
	}
	if m.beforeStep != nil {
		m.beforeStep()
	}
	m.kernel.Step()
	return m.stepped()
}

// send reports whether the kernel took the command.
func (m *monitor) send(command components.Command) bool {
	if m.onSend != nil {
		m.onSend(m.kernel, command)
	}
	if m.kernel.Do(command) != nil {
		m.watch.seen.Coverage.Refused++
		return false
	}
	m.sent(command)
	return true
}

func (m *monitor) sent(command components.Command) {
	if m.onSent != nil {
		m.onSent(m.kernel, command)
	}
	m.watch.sent(command)
	if m.twins != nil {
		m.twins.send(command)
	}
}

func (m *monitor) stepped() error {
	if err := m.checker.Tick(); err != nil {
		return err
	}
	m.watch.stepped()
	if m.twins != nil {
		if err := m.twins.step(); err != nil {
			return err
		}
	}
	if m.onStep != nil {
		if err := m.onStep(m.kernel); err != nil {
			return err
		}
	}
	if m.kernel.Tick()%reportEvery != 0 {
		return nil
	}
	if m.progress != nil {
		m.progress(reportEvery)
	}
	return m.ctx.Err()
}
