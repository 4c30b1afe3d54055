package boundary

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime/debug"

	"github.com/staffa-sim/staffa/script"
	"github.com/staffa-sim/staffa/worldgen/shipped"
)

// Status is how a call ended. Those below zero are errors, and have a message.
type Status int32

// The statuses.
const (
	// OK means that the call is done.
	OK Status = 0
	// Pending means that the call has more to do: answer the requests, read the events, and resume.
	Pending Status = 1
	// Refused means that a command, line, setting or save cannot be used. Nothing has changed.
	Refused Status = -1
	// StaleHandle means that a kernel has been closed, or that a request has been answered or released.
	StaleHandle Status = -2
	// NullPointer means that a pointer was null where one is needed.
	NullPointer Status = -3
	// Unreadable means that a file is not there, or could not be fetched.
	Unreadable Status = -4
	// Damaged means that a file is not as the build left it.
	Damaged Status = -5
	// WrongVersion means that the folder is newer than this library, or too old for it.
	WrongVersion Status = -6
	// Failed means that a line was understood and found the world wanting: a failed expect, or a world that never settles.
	Failed Status = -7
	// Busy means that an earlier call is still pending.
	Busy Status = -8
	// Internal means a bug in Staffa. Please report the message.
	Internal Status = -9
)

type statusError struct {
	status Status
	error
}

func (e statusError) Unwrap() error { return e.error }

// Errorf makes an error that crosses with a status other than Refused.
func Errorf(status Status, format string, args ...any) error {
	return statusError{status, fmt.Errorf(format, args...)}
}

var errPending = Errorf(Pending, "the call is pending")

// Try runs a carrier's call, and lets no panic across.
func Try(call func() error) (status Status, message string) {
	defer func() {
		if cause := recover(); cause != nil {
			status = Internal
			message = fmt.Sprintf("Staffa has a bug; please report this: %v\n%s", cause, debug.Stack())
		}
	}()
	err := call()
	status = statusOf(err)
	if status >= OK {
		return status, ""
	}
	return status, err.Error()
}

func statusOf(err error) Status {
	if known, ok := errors.AsType[statusError](err); ok {
		return known.status
	}
	switch {
	case err == nil:
		return OK
	case errors.Is(err, shipped.ErrDamaged):
		return Damaged
	case errors.Is(err, shipped.ErrNewer), errors.Is(err, shipped.ErrOlder):
		return WrongVersion
	case errors.Is(err, fs.ErrNotExist), errors.As(err, new(*fs.PathError)):
		return Unreadable
	case errors.As(err, new(script.Failure)):
		return Failed
	}
	return Refused
}
