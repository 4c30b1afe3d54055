package systems

import (
	"cmp"
	"errors"

	"github.com/staffa-sim/staffa/internal/kernel/state"
	"github.com/staffa-sim/staffa/internal/wire"
)

var (
	errSimulatedFailure = errors.New("the simulated disk failed the load")
	errRecordedFailure  = errors.New("the load failed when it was recorded")
)

// loads advances the disk by a tick, and applies the loads that end. A request
// waits out its latency, and then shares the bandwidth: the oldest is served first.
type loads struct {
	run      *state.Run
	disk     *state.Disk
	cells    *state.Cells
	packages *state.Packages
}

func (s *loads) Step() {
	if len(s.disk.Flights) == 0 {
		return
	}
	bandwidth, flying := s.disk.Model.Bandwidth/float64(s.run.World.TickRate), s.disk.Flights[:0]
	for _, f := range s.disk.Flights {
		if done, err := s.advance(&f, &bandwidth); done {
			s.packages.End(f.PackID, err)
		} else {
			flying = append(flying, f)
		}
	}
	s.disk.Flights = flying
}

func (s *loads) advance(f *state.Flight, bandwidth *float64) (done bool, err error) {
	paced := f.EndsAt == 0 && (!s.run.RealTime || !s.packages.IsReal(s.cells.Pack(f.PackID)))
	if s.run.Tick < f.EndsAt || paced && !transfer(f, s.run.Tick, bandwidth) {
		return false, nil
	}
	if done, err = s.packages.Poll(f.PackID, paced || f.EndsAt > 0); !done {
		return false, nil
	}
	if err != nil || f.Fails {
		s.packages.Mark(wire.Failed, f.PackID)
		return true, cmp.Or(err, errRecordedFailure)
	}
	s.packages.Mark(wire.Ended, f.PackID)
	if c := s.cells.Pack(f.PackID).Cell; !f.IsProxy && c.FailNext > 0 {
		c.FailNext, f.Doomed = c.FailNext-1, true
	}
	if f.Doomed {
		return true, errSimulatedFailure
	}
	return true, nil
}

// transfer spends some of a tick's bandwidth on a flight, and reports whether it has all its bytes.
func transfer(f *state.Flight, tick int64, bandwidth *float64) bool {
	if tick < f.ReadyAt {
		return false
	}
	bytes := min(f.BytesLeft, *bandwidth)
	f.BytesLeft, *bandwidth = f.BytesLeft-bytes, *bandwidth-bytes
	return f.BytesLeft == 0
}
