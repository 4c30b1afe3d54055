package cli

import (
	"context"
	"errors"

	"github.com/staffa-sim/staffa/internal/output"
	"github.com/staffa-sim/staffa/props"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/script"
)

// The exit codes.
const (
	ExitClean       = 0
	ExitFailed      = 1 // Findings, a failed expect, or out of date.
	ExitBadInput    = 2 // Bad input or usage: any error that is not marked otherwise.
	ExitInternal    = 3 // A broken invariant or an internal error.
	ExitInterrupted = 130
)

// ErrFailed ends a command with exit code 1 and no message: it has printed its verdict.
var ErrFailed = Failed(errors.New("failed"))

type codedError struct {
	error
	code int
}

func (e codedError) Unwrap() error { return e.error }

// Failed marks an error as a verdict against the user's world, for exit code 1.
func Failed(err error) error { return withCode(err, ExitFailed) }

// Internal marks an error as a bug, for exit code 3.
func Internal(err error) error { return withCode(err, ExitInternal) }

func withCode(err error, code int) error {
	if err == nil {
		return nil
	}
	return codedError{err, code}
}

// ExitCode returns the code with which an error ends the program.
func ExitCode(err error) int {
	if err == nil {
		return ExitClean
	}
	if coded, ok := errors.AsType[codedError](err); ok {
		return coded.code
	}
	_, broken := errors.AsType[*props.Violation](err)
	if broken || errors.As(err, new(finding.Bug)) || errors.Is(err, output.ErrNotJSON) {
		return ExitInternal
	}
	if _, failed := errors.AsType[script.Failure](err); failed {
		return ExitFailed
	}
	if errors.Is(err, context.Canceled) {
		return ExitInterrupted
	}
	return ExitBadInput
}
