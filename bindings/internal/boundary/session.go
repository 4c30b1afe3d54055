package boundary

import (
	"errors"
	"io"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/script"
	"github.com/staffa-sim/staffa/script/answer"
	"github.com/staffa-sim/staffa/worldgen/shipped"
)

// Handle names a session. None is 0, and none is used twice.
type Handle uint32

var (
	sessions   sync.Map // Of Handle to *Session.
	lastHandle atomic.Uint32
)

// Options are how a session runs.
type Options struct {
	RealTime bool
	// HostLoads has the host asked for each package. Otherwise only the simulated disk runs.
	HostLoads bool
	Workers   int
}

// Session is a kernel, and all that its host has been handed. What a method returns lasts until it is called again.
type Session struct {
	mutex  sync.Mutex
	closed bool
	steps  uint32
	world  *components.World
	folder *shipped.Folder // Nil for a world that is not built.
	driver *script.Driver  // Nil while the opening is pending.

	// resume carries on the call that is pending, or is nil.
	resume pendingCall
	last   answer.Answer // For expect.

	loader          hostLoader
	batches         batchHandles
	stepped, synced eventList
	checks          map[uint32]io.WriteCloser
	homes           map[int32][]int // Of the actors that have moved.
	recording       *recording
	poses           []ActorPose
	posePins        runtime.Pinner
	handed          runtime.Pinner
	farPins         runtime.Pinner
}

// pendingCall does the next part of a call, and returns errPending if there is more.
type pendingCall func() (answer.Answer, error)

// Open starts a world. If every package must be there from the start it is pending, and the handle is good.
func Open(world *components.World, folder *shipped.Folder, o Options) (Handle, error) {
	s := &Session{world: world, folder: folder, checks: map[uint32]io.WriteCloser{}, homes: map[int32][]int{}}
	options := staffa.Options{Workers: o.Workers, RealTime: o.RealTime}
	if o.HostLoads {
		if folder == nil || folder.LevelHash != world.Level.Hash {
			return 0, errors.New("no built folder holds this world's packages; " +
				"run staffa build with these settings, and open its folder")
		}
		s.loader = hostLoader{
			level: world.Level, folder: folder, realTime: o.RealTime, loads: map[components.Package]*load{},
		}
		options.Loader = &s.loader
	}
	if world.Mode == components.Visibility {
		if err := s.loader.dryRun(world, nil); err != nil {
			return 0, err
		}
	}
	s.resume = s.afterDryRun(func() (answer.Answer, error) {
		k, err := staffa.New(world, options)
		if err == nil {
			s.driver = script.New(k)
		}
		return nil, err
	})
	_, err := s.Resume()
	if statusOf(err) < OK {
		return 0, err
	}
	handle := Handle(lastHandle.Add(1))
	sessions.Store(handle, s)
	return handle, err
}

// Use runs a call on a session, which any thread may do. It is Busy while the opening is pending.
func Use(handle Handle, call func(*Session) error) error {
	return Serve(handle, func(s *Session) error {
		if s.driver == nil {
			return Errorf(Busy, "the kernel is still opening; answer its requests, and resume")
		}
		return call(s)
	})
}

// Serve is Use for the calls that a pending opening needs: Requests, Answer, Check, Resume, Describe and Close.
func Serve(handle Handle, call func(*Session) error) error {
	if found, ok := sessions.Load(handle); ok {
		s := found.(*Session)
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if !s.closed {
			return call(s)
		}
	}
	return Errorf(StaleHandle, "the handle %d is stale: its kernel has been closed, or was never opened; open another",
		handle)
}

// Close ends a session. Its error is that of a recording that could not be finished.
func Close(handle Handle) error {
	return Serve(handle, func(s *Session) (err error) {
		defer s.unpin()
		sessions.Delete(handle)
		s.closed = true
		if s.recording != nil {
			_, err = s.Recording(true)
		}
		if s.driver != nil {
			s.Kernel().Close()
		}
		return err
	})
}

// unpin must come even after a panic, as Go ends a program that drops a pin.
func (s *Session) unpin() {
	s.stepped.clear()
	s.synced.clear()
	s.loader.pins.Unpin()
	s.handed.Unpin()
	s.posePins.Unpin()
	s.farPins.Unpin()
}

// Kernel returns the kernel, for queries.
func (s *Session) Kernel() *staffa.Kernel { return s.driver.Kernel() }

// Step advances a tick. Unless it runs in real time, it is pending while a request has no answer: call it again then.
func (s *Session) Step() error {
	s.stepped.clear()
	if !s.loader.realTime && s.loader.waiting(false) {
		return errPending
	}
	s.Kernel().Step()
	s.steps++
	s.stepped.fill(s.Kernel().Events(), &s.batches, true)
	return nil
}

// Steps changes with each tick that is taken.
func (s *Session) Steps() uint32 { return s.steps }

// Events returns those of the tick that the last Step or Resume took, if it took one.
func (s *Session) Events() []Event { return s.stepped.records }

// Resync returns events that build the present from nothing.
func (s *Session) Resync() []Event {
	s.synced.clear()
	s.synced.fill(s.Kernel().Resync(), &s.batches, false)
	return s.synced.records
}

// Resume carries on a pending call, by at most a tick. It returns the call's answer as JSON, if it has one.
func (s *Session) Resume() ([]byte, error) {
	resume := s.resume
	if resume == nil {
		return nil, errors.New("no call is pending; resume only after one says that it is")
	}
	s.resume = nil
	s.stepped.clear()
	said, err := resume()
	if statusOf(err) == Pending {
		s.resume = resume
	}
	if said == nil || err != nil {
		return nil, err
	}
	s.last = said
	return said.MarshalJSON()
}

func (s *Session) begin(call func() (pendingCall, error)) (said []byte, err error) {
	if s.resume != nil {
		return nil, Errorf(Busy, "an earlier call is still pending; resume it until it ends")
	}
	s.resume, err = call()
	if err != nil {
		return nil, err
	}
	return s.Resume()
}

// afterDryRun holds a call back until the host has answered for all that its dry run loaded.
func (s *Session) afterDryRun(call pendingCall) pendingCall {
	return func() (answer.Answer, error) {
		if s.loader.waiting(true) {
			return nil, errPending
		}
		defer s.loader.endDryRun()
		return call()
	}
}
