package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/props"
)

// runWith runs "tool do ARGS", where do is the given function.
func runWith(do func(context.Context, *App) error, args ...string) (code int, stderr string) {
	var printed strings.Builder
	app := &App{Stdout: &strings.Builder{}, Stderr: &printed}
	code = app.Run(&cobra.Command{Use: "tool"}, append([]string{"do"}, args...), func(app *App) *cobra.Command {
		return &cobra.Command{
			Use:  "do",
			Args: cobra.NoArgs,
			RunE: func(command *cobra.Command, _ []string) error { return do(command.Context(), app) },
		}
	})
	return code, printed.String()
}

func TestErrorsDecideTheExitCode(t *testing.T) {
	for _, c := range []struct {
		err    error
		code   int
		stderr string
	}{
		{nil, 0, ""},
		{ErrFailed, 1, ""},
		{Failed(errors.New("stale")), 1, "tool: stale\n"},
		{errors.New("bad \x1b name"), 2, "tool: bad \\x1b name\n"},
		{fmt.Errorf("x: %w", Internal(errors.New("bug"))), 3, "tool: x: bug\n"},
	} {
		if code, stderr := runWith(func(context.Context, *App) error {
			return c.err
		}); code != c.code || stderr != c.stderr {
			t.Errorf("%v: got %d and %q", c.err, code, stderr)
		}
	}
	if code := ExitCode(fmt.Errorf("line 1: %w", &props.Violation{})); code != ExitInternal {
		t.Errorf("a broken invariant gives %d", code)
	}
	if code, stderr := runWith(func(context.Context, *App) error {
		panic("oops")
	}); code != ExitInternal || !strings.Contains(stderr, "oops") {
		t.Errorf("a panic gives %d and %q", code, stderr)
	}
}

func TestCommonFlags(t *testing.T) {
	profile := filepath.Join(t.TempDir(), "cpu.pprof")
	code, stderr := runWith(func(_ context.Context, app *App) error {
		if got := app.Overrides(); !slices.Equal(got, []string{"a=[1,2]", "b=3", "seed=0"}) || app.Workers < 1 {
			return fmt.Errorf("got %q and %d workers", got, app.Workers)
		}
		return nil
	}, "--set", "a=[1,2]", "--seed", "0", "--set", "b=3", "--profile", profile)
	if info, err := os.Stat(profile); code != 0 || err != nil || info.Size() == 0 {
		t.Errorf("got %d, %q, %v", code, stderr, err)
	}
}

func TestAnInterruptEndsTheInnermostWork(t *testing.T) {
	if runtime.GOOS == "windows" || runtime.GOARCH == "wasm" {
		t.Skip("a process cannot interrupt itself here")
	}
	interrupt := func(ctx context.Context) error {
		self, err := os.FindProcess(os.Getpid())
		if err != nil {
			return err
		}
		if err := self.Signal(os.Interrupt); err != nil {
			return err
		}
		<-ctx.Done()
		return ctx.Err()
	}
	code, stderr := runWith(func(ctx context.Context, app *App) error {
		if err := app.Interruptible(ctx, interrupt); !errors.Is(err, context.Canceled) || ctx.Err() != nil {
			t.Errorf("the work ended with %v, and the program with %v", err, ctx.Err())
		}
		return interrupt(ctx)
	})
	if code != ExitInterrupted || stderr != "tool: interrupted\n" {
		t.Errorf("got %d and %q", code, stderr)
	}
}

func TestWarningsAreGroupedAndCapped(t *testing.T) {
	var got strings.Builder
	WriteWarnings(&got, []components.Warning{
		{Kind: "z", Actor: "a\n", Message: "is odd"}, {Kind: "k", Message: "one"},
		{Kind: "z", Actor: "b", Message: "b too"}, {Kind: "z"},
	}, 2, "analyze")
	const want = "warning: k (1)\n  one\nwarning: z (3)\n  a\\n: is odd\n  b too\n" +
		"  and 1 more; staffa analyze --json lists them all\n"
	if got.String() != want {
		t.Errorf("got\n%s", &got)
	}
}
