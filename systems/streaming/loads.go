package streaming

import (
	"cmp"
	"errors"

	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/wire"
)

var (
	errSimulatedFailure = errors.New("the simulated disk failed the load")
	errRecordedFailure  = errors.New("the load failed when it was recorded")
)

// Loads advances the disk by a tick, and applies the loads that end. A load waits
// out its latency, and then shares the bandwidth: the oldest is served first.
type Loads struct {
	Transfers
	bandwidth float64 // The bytes that are left in this tick.
}

// NewLoads finds its resources in a store.
func NewLoads(store *ecs.World) *Loads { return &Loads{Transfers: NewTransfers(store)} }

// Step runs it.
func (s *Loads) Step() {
	s.bandwidth = s.disk.model.Bandwidth / float64(s.run.World.TickRate)
	loads := s.disk.loads
	unfinished := 0
	for i := range loads {
		done, err := s.advance(&loads[i])
		if done {
			s.end(loads[i].packageID, err)
			continue
		}
		if unfinished < i {
			loads[unfinished] = loads[i]
		}
		unfinished++
	}
	s.disk.loads = loads[:unfinished]
	s.stream.Loading = unfinished > 0
}

// advance ends a load when a recording says, or else when the model does, or in real time when the Loader is done.
func (s *Loads) advance(l *load) (done bool, err error) {
	recorded := l.EndsAt > 0
	inRealTime := !recorded && s.run.RealTime && s.isReal(s.cells.packageOf(l.packageID))
	switch {
	case recorded && s.run.Tick < l.EndsAt:
		return false, nil
	case !recorded && !inRealTime && !s.read(l):
		return false, nil
	}
	done, err = s.poll(l.packageID, !inRealTime)
	if !done {
		return false, nil
	}
	if err != nil || l.Fails {
		s.tellRecorder(wire.Failed, l.packageID)
		return true, cmp.Or(err, errRecordedFailure)
	}
	s.tellRecorder(wire.Ended, l.packageID)
	return true, s.simulatedFailure(l)
}

// read spends some of the tick's bandwidth on a load, and reports whether it has all its bytes.
func (s *Loads) read(l *load) bool {
	if s.run.Tick < l.ReadyAt {
		return false
	}
	if s.bandwidth == 0 {
		return l.BytesLeft == 0
	}
	bytes := min(l.BytesLeft, s.bandwidth)
	l.BytesLeft -= bytes
	s.bandwidth -= bytes
	return l.BytesLeft == 0
}

// simulatedFailure fails a load that went well, if FailLoads or the model's failure rate says so.
func (s *Loads) simulatedFailure(l *load) error {
	c := s.cells.Get(l.entity)
	if !l.isProxy && c.FailNext > 0 {
		c.FailNext--
		return errSimulatedFailure
	}
	if l.Doomed {
		return errSimulatedFailure
	}
	return nil
}
