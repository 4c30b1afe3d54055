package campaign

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/store"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/testbed"
)

// counting is Work whose pieces each give a Size of 1, and whose merges add the sizes.
type counting func(ctx context.Context, piece int, done *atomic.Int64) error

var anyHash = strings.Repeat("5", 32)

func (c counting) Piece(ctx context.Context, _ store.Ref, piece int, done *atomic.Int64) (store.Ref, error) {
	return store.Ref{Hash: anyHash, Size: 1}, c(ctx, piece, done)
}

func (counting) Merge(_ context.Context, _ store.Ref, parts []store.Ref) (store.Ref, error) {
	sum := store.Ref{Hash: anyHash}
	for _, part := range parts {
		sum.Size += part.Size
	}
	return sum, nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// serve runs a worker until the test ends, or stop is called.
func serve(t *testing.T, f *Fleet, work counting) (stop func()) {
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- f.Serve(ctx, work, 4, slog.New(slog.DiscardHandler)) }()
	t.Cleanup(func() { must(t, <-ended) })
	return stop
}

func request(f *Fleet, pieces int) Request {
	return Request{
		ID: f.Queue, Plan: Plan{Job: store.Ref{Hash: anyHash, Size: 1000}, Pieces: pieces, Heartbeat: 8 * time.Second},
	}
}

func start(t *testing.T, f *Fleet, r Request) Run {
	t.Helper()
	run, found, err := f.Start(t.Context(), r)
	if err != nil || found {
		t.Fatalf("found is %v, and the error %v", found, err)
	}
	return run
}

func wait(t *testing.T, f *Fleet, run Run) (store.Ref, error) {
	ctx, cancel := context.WithTimeout(t.Context(), testbed.Limit)
	defer cancel()
	return f.Wait(ctx, run, Watch{Every: time.Second, Progress: func(int) {}, Notice: func(string) {}})
}

func untilStatus(t *testing.T, f *Fleet, run Run, what string, holds func(Status) bool) {
	t.Helper()
	testbed.Until(t, what, func() bool {
		status, err := f.Status(t.Context(), run)
		return err == nil && holds(status)
	})
}

func TestOnAServer(t *testing.T) {
	server := testbed.StartTemporal(t)
	for name, test := range map[string]func(*testing.T, *Fleet){
		"failures":  testFailures,
		"cancel":    testCancel,
		"hand back": testHandBack,
		"same id":   testSameID,
		"limits":    testLimits,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, &Fleet{Client: server.Client(t), Queue: name, Version: "v1"})
		})
	}
}

func testFailures(t *testing.T, f *Fleet) {
	var attempts atomic.Int32
	var first atomic.Pointer[func() error]
	serve(t, f, func(context.Context, int, *atomic.Int64) error {
		if attempts.Add(1) == 1 {
			return (*first.Load())()
		}
		return nil
	})
	for _, c := range []struct {
		first    func() error
		attempts int32
		code     int
		message  string
	}{
		{func() error { return Final(errors.New("bad input")) }, 1, cli.ExitBadInput, ": bad input"},
		{func() error { panic("a bug") }, 1, cli.ExitInternal, ": internal error: a bug"},
		{func() error { return errors.New("a passing fault") }, 2, cli.ExitClean, "<nil>"},
	} {
		attempts.Store(0)
		first.Store(&c.first)
		_, err := wait(t, f, start(t, f, request(f, 1))) // A campaign that failed starts afresh under its id.
		if attempts.Load() != c.attempts || cli.ExitCode(err) != c.code || !strings.Contains(fmt.Sprint(err), c.message) {
			t.Errorf("%q: %d attempts, exit code %d: %v", c.message, attempts.Load(), cli.ExitCode(err), err)
		}
	}
}

func testCancel(t *testing.T, f *Fleet) {
	var blocked atomic.Int32
	run := start(t, f, request(f, 10))
	untilStatus(t, f, run, "nothing to be done", func(s Status) bool {
		return s.State == Running && s.Done == 0 && s.Pieces == 10
	})
	serve(t, f, func(ctx context.Context, piece int, done *atomic.Int64) error {
		if piece != 3 {
			return nil
		}
		done.Add(77)
		blocked.Add(1)
		defer blocked.Add(-1)
		<-ctx.Done()
		return ctx.Err()
	})
	untilStatus(t, f, run, "the last piece's heartbeat", func(s Status) bool {
		return s.Done == 9 &&
			slices.ContainsFunc(s.Tasks, func(t Task) bool { return t.Name == "piece 3" && t.Running && t.Progress == 77 })
	})
	must(t, f.Cancel(t.Context(), run.ID))
	if _, err := wait(t, f, run); cli.ExitCode(err) != cli.ExitInterrupted {
		t.Errorf("a cancelled campaign gave %v", err)
	}
	testbed.Until(t, "the piece to stop", func() bool { return blocked.Load() == 0 })
}

// With an hour's heartbeat, only the worker's own word can free its piece in time. It spends no attempt.
func testHandBack(t *testing.T, f *Fleet) {
	r := request(f, 1)
	r.Plan.Heartbeat = time.Hour
	run := start(t, f, r)
	for range maxAttempts + 1 {
		var begun atomic.Bool
		stop := serve(t, f, func(ctx context.Context, _ int, _ *atomic.Int64) error {
			begun.Store(true)
			<-ctx.Done()
			return Final(ctx.Err())
		})
		testbed.Until(t, "the piece to begin", begun.Load)
		stop()
	}
	serve(t, f, func(context.Context, int, *atomic.Int64) error { return nil })
	_, err := wait(t, f, run)
	must(t, err)
}

func testSameID(t *testing.T, f *Fleet) {
	r := request(f, 5)
	run := start(t, f, r)
	if again, found, err := f.Start(t.Context(), r); again != run || !found || err != nil {
		t.Errorf("the same request gave %v, %v, %v; want %v", again, found, err, run)
	}
	r.Label.Work = "other"
	if _, _, err := f.Start(t.Context(), r); err == nil || !strings.Contains(err.Error(), "--again") {
		t.Errorf("other work under the same id gave %v", err)
	}
	r.Again = true
	start(t, f, r)
	if _, err := wait(t, f, run); !errors.Is(err, context.Canceled) {
		t.Errorf("the replaced run gave %v", err)
	}
}
