package cli

import (
	"context"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
)

// interrupts holds what the next interrupt cancels. With nothing there, it ends the process.
type interrupts struct {
	next atomic.Pointer[context.CancelFunc]
}

func (i *interrupts) watch(parent context.Context) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancel(parent)
	i.next.Store(&cancel)
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		for received := range signals {
			if received != os.Interrupt {
				cancel()
			}
			if next := i.next.Swap(nil); next != nil {
				(*next)()
			} else {
				os.Exit(ExitInterrupted)
			}
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		close(signals)
		cancel()
	}
}

// Interruptible runs work so that an interrupt ends only that work, and not the program.
func (a *App) Interruptible(parent context.Context, work func(context.Context) error) error {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	outer := a.interrupts.next.Swap(&cancel)
	defer a.interrupts.next.Store(outer)
	return work(ctx)
}
