package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/peterh/liner"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/cmd/internal/console"
	"github.com/staffa-sim/staffa/internal/atomicfile"
	"github.com/staffa-sim/staffa/internal/text"
)

// interact is the console in a terminal, where a mistake or Ctrl-C ends only its line.
func (r *consoleRun) interact(ctx context.Context) error {
	fmt.Fprintln(r.app.Stderr, "Type help for the commands. Tab completes, and quit or Ctrl-D leaves.")
	editor := newLineEditor()
	defer editor.close()
	for {
		line, err := editor.read(ctx, fmt.Sprintf("staffa %d> ", r.session.Kernel().Tick()))
		switch word := strings.ToLower(strings.TrimSpace(line)); {
		case errors.Is(err, io.EOF):
			fmt.Fprintln(r.app.Stdout)
			return nil
		case word == "quit", word == "exit":
			return nil
		case err != nil:
			return err
		}
		if err := r.typed(ctx, line); err != nil {
			return err
		}
	}
}

// typed returns only the errors that end the console.
func (r *consoleRun) typed(ctx context.Context, line string) error {
	err := r.app.Interruptible(ctx, func(ctx context.Context) error {
		answer, err := r.session.Exec(ctx, line)
		if err != nil {
			return err
		}
		return r.show(answer)
	})
	switch cli.ExitCode(err) {
	case cli.ExitInternal:
		return err
	case cli.ExitInterrupted:
		fmt.Fprintln(r.app.Stderr, " interrupted")
	case cli.ExitFailed, cli.ExitBadInput:
		fmt.Fprintln(r.app.Stderr, text.Printable(err.Error()))
	}
	return ctx.Err()
}

// lineEditor keeps its history in the user's cache folder. It works without one, so those errors go unsaid.
type lineEditor struct {
	state   *liner.State
	history string
}

func newLineEditor() *lineEditor {
	editor := &lineEditor{state: liner.NewLiner()}
	editor.state.SetCompleter(console.Complete)
	editor.state.SetTabCompletionStyle(liner.TabPrints)
	if cache, err := os.UserCacheDir(); err == nil {
		editor.history = filepath.Join(cache, "staffa", "history")
	}
	if lines, err := text.ReadFile(editor.history, 1<<20); err == nil {
		_, _ = editor.state.ReadHistory(strings.NewReader(lines))
	}
	return editor
}

// read waits apart, so that a signal can end the console while it waits for a key.
func (e *lineEditor) read(ctx context.Context, prompt string) (string, error) {
	type typed struct {
		line string
		err  error
	}
	done := make(chan typed, 1)
	go func() {
		line, err := e.state.Prompt(prompt)
		done <- typed{line, err}
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case got := <-done:
		if strings.TrimSpace(got.line) != "" {
			e.state.AppendHistory(got.line)
		}
		return got.line, got.err
	}
}

func (e *lineEditor) close() {
	_ = e.state.Close()
	if e.history != "" {
		_ = atomicfile.Write(e.history, func(w io.Writer) error {
			_, err := e.state.WriteHistory(w)
			return err
		})
	}
}
