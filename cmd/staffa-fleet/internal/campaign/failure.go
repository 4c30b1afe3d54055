package campaign

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"go.temporal.io/sdk/temporal"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
)

// The types of failure that an activity reports.
const (
	badInputType = "BadInput"
	bugType      = "Bug"
	passingType  = "Passing"
	handBackType = "HandedBack"
)

// maxMessage keeps a failure within what Temporal stores for an activity that it will retry.
const maxMessage = 3000

type finalError struct{ error }

func (e finalError) Unwrap() error { return e.error }

// Final marks an error that another attempt would only repeat. It ends the
// campaign, as bad input or, if it is [cli.Internal], as a bug.
func Final(err error) error { return finalError{err} }

// errHandedBack ends an activity, for its workflow to schedule a new one: the server would count any retry as an attempt.
var errHandedBack = temporal.NewApplicationErrorWithOptions("the worker stopped", handBackType,
	temporal.ApplicationErrorOptions{NonRetryable: true, Category: temporal.ApplicationErrorCategoryBenign})

func isHandedBack(err error) bool {
	cause, ok := errors.AsType[*temporal.ApplicationError](err)
	return ok && cause.Type() == handBackType
}

func toFailure(attempt context.Context, err error) error {
	// Whatever err says, its cause may be an interruption.
	switch {
	case errors.Is(context.Cause(attempt), errHandedBack):
		return errHandedBack
	case attempt.Err() != nil:
		return temporal.NewApplicationError("the worker lost touch with the server", passingType)
	}
	message := strings.ToValidUTF8(fmt.Sprintf("%.*s", maxMessage, err), "?")
	if _, final := errors.AsType[finalError](err); !final {
		return temporal.NewApplicationError(message, passingType)
	}
	if cli.ExitCode(err) == cli.ExitInternal {
		return temporal.NewNonRetryableApplicationError(message, bugType, nil)
	}
	return temporal.NewNonRetryableApplicationError(message, badInputType, nil)
}

// fromFailure finds what the user needs within the layers of a workflow's error, and gives it its exit code.
func fromFailure(err error) error {
	failed, ok := errors.AsType[*temporal.ActivityError](err)
	if !ok {
		return cli.Internal(err)
	}
	task := failed.ActivityID()
	if name := workerOf(failed.Identity()).Name; name != "" {
		task += " on " + name
	}
	if _, silent := errors.AsType[*temporal.TimeoutError](err); silent {
		return cli.Internal(fmt.Errorf("%s was tried %d times, and its worker fell silent; "+
			"see whether workers run out of memory, or raise --heartbeat", task, maxAttempts))
	}
	cause, ok := errors.AsType[*temporal.ApplicationError](err)
	switch {
	case !ok:
		return cli.Internal(err)
	case cause.Type() == badInputType:
		return fmt.Errorf("%s: %s", task, cause.Message())
	case cause.Type() == bugType:
		return cli.Internal(fmt.Errorf("%s: %s", task, cause.Message()))
	}
	return cli.Internal(fmt.Errorf("%s was tried %d times: %s", task, maxAttempts, cause.Message()))
}

// cancelledError is a campaign's id. It ends a command as an interrupt does.
type cancelledError string

func (e cancelledError) Error() string { return "campaign " + string(e) + " was cancelled" }

func (cancelledError) Unwrap() error { return context.Canceled }
