// Package trial plays one run on a fresh kernel. A [Driver] sends the commands: a bot, a route, a fall
// or a script. A [Monitor] checks the invariants after each step, and its detector notes the findings.
package trial

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/resource"
	"github.com/staffa-sim/staffa/internal/walk"
	"github.com/staffa-sim/staffa/props"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/proof"
	"github.com/staffa-sim/staffa/props/soak/sweep"
	"github.com/staffa-sim/staffa/worldgen"
)

const (
	// reportEvery is the ticks between looks at the context, and reports of progress.
	reportEvery = 512
	// Overtime is the most seconds that a trial runs on to learn how late a floor is.
	Overtime = 30
)

// Options is how one trial is played.
type Options struct {
	World   *worldgen.World
	Game    Game
	Chaos   bool
	Profile bool // For a replay, whose lines may ask for the profile.
	// PosesUnread spares the kernel from posing every loaded actor in every tick. The ground poses its own.
	PosesUnread bool
	// Each of these may be nil.
	// Stands in for the world's level, unless a game runs, which needs the real actors and layers.
	BareLevel  *sweep.BareLevel
	Graph      *walk.Graph     // The trial notes which of its floor pawns come near.
	Envelope   *proof.Envelope // A game's moves are held to it.
	Progress   Progress
	BeforeStep func()
	OnSend     func(*staffa.Kernel, components.Command) // Before the command applies.
	OnSent     func(*staffa.Kernel, components.Command)
	OnStep     func(*staffa.Kernel) error // It may return errEnough.
}

// ErrStop ends a trial early, and well.
var ErrStop = errors.New("enough")

// Monitor sees every command and step of one kernel, and runs every check.
type Monitor struct {
	Options
	ctx      context.Context
	kernel   *staffa.Kernel
	checker  *props.Checker
	detector *detector
	twins    *twins // Nil but under chaos.
}

// Run plays a trial on a fresh kernel, with every check, and returns what it saw.
func (o Options) Run(ctx context.Context, drive Driver) (finding.Partial, error) {
	world := o.World.World
	if o.BareLevel != nil && o.Game.Setup == nil && len(o.Game.Invariants) == 0 {
		world = o.BareLevel.Under(world)
	}
	k, err := staffa.New(world, staffa.Options{Workers: 1, Profile: o.Profile})
	if err != nil {
		return finding.Partial{}, err
	}
	defer k.Close()
	ecs.GetResource[resource.Run](k.Store()).PosesUnread = o.PosesUnread
	return o.observe(ctx, k, drive)
}

// observe turns a broken invariant or a panic into a finding. Any other error is returned, with what was seen until then.
func (o Options) observe(ctx context.Context, k *staffa.Kernel, drive Driver) (finding.Partial, error) {
	m := &Monitor{Options: o, ctx: ctx, kernel: k, detector: newDetector(k, o.World, !o.Chaos)}
	m.detector.envelope = o.Envelope
	if o.Graph != nil {
		m.detector.trackVisits(o.Graph)
	}
	trace, err := m.playRecovering(drive)
	if violation, ok := errors.AsType[*props.Violation](err); ok {
		m.detector.seen.Note(finding.Place{
			Kind:   finding.BrokenInvariant,
			Cause:  finding.Cause(violation.Invariant),
			Tick:   violation.Tick,
			Until:  violation.Tick,
			Detail: violation.Witness,
			Trace:  trace,
			Own:    o.Game.Owns(finding.Cause(violation.Invariant)),
		})
		err = nil
	} else if errors.Is(err, ErrStop) {
		err = nil
	}
	m.detector.seen.Ticks = k.Tick() - m.detector.skipped
	return m.detector.seen, err
}

func (m *Monitor) playRecovering(drive Driver) (trace string, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			trace = string(debug.Stack())
			err = m.broken(finding.InvariantPanic, "%v", cause)
		}
	}()
	err = m.Game.setUp(m.kernel)
	if err != nil {
		return "", err
	}
	m.checker, err = m.Game.checker(m.kernel)
	if err != nil {
		return "", err
	}
	if m.Chaos {
		m.twins, err = newTwins(m.kernel)
		if err != nil {
			return "", err
		}
		defer m.twins.close()
		err = m.Game.setUp(m.twins.threaded, m.twins.restored)
		if err != nil {
			return "", err
		}
	}
	err = drive(m)
	if err == nil {
		err = m.conclude()
	}
	m.detector.close()
	m.detector.seen.Hash = draw.Key(m.detector.seen.Hash, m.kernel.Hash())
	return "", err
}

func (m *Monitor) broken(invariant, format string, args ...any) error {
	return &props.Violation{Invariant: invariant, Tick: m.kernel.Tick(), Witness: fmt.Sprintf(format, args...)}
}

func (m *Monitor) conclude() error {
	if m.Chaos {
		if err := m.converge(); err != nil {
			return err
		}
	}
	for left := TicksIn(m.World, Overtime); left > 0 && len(m.detector.lateContacts) > 0; left-- {
		if err := m.step(); err != nil {
			return err
		}
	}
	return m.checker.Sweep()
}

// step sends commands, and steps once.
func (m *Monitor) step(commands ...components.Command) error {
	for _, command := range commands {
		m.send(command)
	}
	if m.BeforeStep != nil {
		m.BeforeStep()
	}
	m.kernel.Step()
	return m.stepped()
}

// send reports whether the kernel took the command.
func (m *Monitor) send(command components.Command) bool {
	if m.OnSend != nil {
		m.OnSend(m.kernel, command)
	}
	if m.kernel.Do(command) != nil {
		m.detector.seen.Coverage.Refused++
		return false
	}
	m.sent(command)
	return true
}

func (m *Monitor) sent(command components.Command) {
	if m.OnSent != nil {
		m.OnSent(m.kernel, command)
	}
	m.detector.sent(command)
	if m.twins != nil {
		m.twins.send(command)
	}
}

func (m *Monitor) stepped() error {
	if err := m.checker.Tick(); err != nil {
		return err
	}
	m.detector.stepped()
	if m.twins != nil {
		if err := m.twins.step(); err != nil {
			return err
		}
	}
	if m.OnStep != nil {
		if err := m.OnStep(m.kernel); err != nil {
			return err
		}
	}
	if m.kernel.Tick()%reportEvery != 0 {
		return nil
	}
	if m.Progress != nil {
		m.Progress(reportEvery)
	}
	return m.ctx.Err()
}

// Progress is told, from any goroutine, of more ticks that have been simulated.
type Progress func(ticks int64)
