// Package script carries out on a kernel the orders that package wire reads. The
// console and the soak's replays share it.
package script

import (
	"cmp"
	"context"
	"fmt"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/internal/wire"
)

// Failure is a line that was understood and found the world wanting: a failed expect, or a world that never settles.
type Failure struct{ Err error }

func (f Failure) Error() string { return f.Err.Error() }

// Driver is a kernel, and the pawn that lines address. It is not safe for concurrent use.
type Driver struct {
	// AfterStep, if set, is called after each tick. Its error ends the line.
	AfterStep func() error
	// AfterCommand, if set, is called with each command that the kernel accepted.
	AfterCommand func(components.Command)

	kernel *staffa.Kernel
	pawn   string
}

// New starts with the player in use.
func New(k *staffa.Kernel) *Driver {
	return &Driver{kernel: k, pawn: components.Player}
}

// Kernel returns the kernel, which is always the same.
func (d *Driver) Kernel() *staffa.Kernel { return d.kernel }

// Pawn returns the name of the pawn that pawn.Use chose.
func (d *Driver) Pawn() string { return d.pawn }

// State returns what the next line is read against.
func (d *Driver) State() wire.State {
	return wire.State{
		Pawn: d.pawn, TickRate: d.kernel.World().TickRate,
		Settings: wire.Settings{Streaming: d.kernel.Streaming(), Disk: d.kernel.Disk()},
	}
}

// Play reads one line, and carries it out.
func (d *Driver) Play(ctx context.Context, line string) error {
	word, order, err := wire.Read(line, d.State())
	if err != nil {
		return err
	}
	if err := d.CarryOut(ctx, order); err != nil {
		return fmt.Errorf("%s: %w", word, err)
	}
	return nil
}

// CarryOut does what an order asks.
func (d *Driver) CarryOut(ctx context.Context, order wire.Order) error {
	switch {
	case order.Command != nil:
		return d.Do(order.Command)
	case order.Settle:
		return d.settle(ctx)
	case order.Use != nil:
		pawn, err := d.FindPawn(*order.Use)
		d.pawn = cmp.Or(pawn.Name, d.pawn)
		return err
	}
	return d.Step(ctx, order.Steps)
}

// Do sends a command as a line would.
func (d *Driver) Do(command components.Command) error {
	if err := d.kernel.Do(command); err != nil {
		return err
	}
	if command == (components.RemovePawn{Pawn: d.pawn}) {
		d.pawn = components.Player
	}
	if d.AfterCommand != nil {
		d.AfterCommand(command)
	}
	return nil
}

// Step advances some ticks, as sim.Step would.
func (d *Driver) Step(ctx context.Context, ticks int64) error {
	for range ticks {
		d.kernel.Step()
		if err := d.stepped(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (d *Driver) settle(ctx context.Context) error {
	var stopped error
	err := d.kernel.SettleWith(func() error {
		stopped = d.stepped(ctx)
		return stopped
	})
	if err != nil && stopped == nil {
		return Failure{err}
	}
	return err
}

func (d *Driver) stepped(ctx context.Context) error {
	if d.AfterStep != nil {
		if err := d.AfterStep(); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// FindPawn returns a pawn, or an error that suggests one.
func (d *Driver) FindPawn(name string) (components.Pawn, error) {
	if pawn, ok := d.kernel.Pawn(name); ok {
		return pawn, nil
	}
	var known []string
	for _, pawn := range d.kernel.Pawns() {
		known = append(known, pawn.Name)
	}
	return components.Pawn{}, fmt.Errorf("there is no pawn %s%s",
		wire.Brief(name), cmp.Or(text.Suggest(name, known), "; pawn.Add makes one"))
}

// ForgetLostPawn goes back to the player if the pawn in use is gone, as it may be after a load.
func (d *Driver) ForgetLostPawn() {
	if _, ok := d.kernel.Pawn(d.pawn); !ok {
		d.pawn = components.Player
	}
}
