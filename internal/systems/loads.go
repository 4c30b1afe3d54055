package systems

import (
	"errors"
	"slices"

	"github.com/staffa-sim/staffa/components"
)

// A failed load waits firstBackOff seconds, and twice as long after each further failure.
const (
	firstBackOff = 0.25
	maxDoublings = 4
)

var errSimulatedFailure = errors.New("the simulated disk failed the load")

// loaderFor returns nil where no real bytes are involved.
func (s *Sim) loaderFor(p *pack) components.Loader {
	if p.cell.bare {
		return nil
	}
	return s.options.Loader
}

// begin asks the real loader for a package.
func (s *Sim) begin(p *pack) {
	p.State, p.RetryAt = loading, 0
	if loader := s.loaderFor(p); loader != nil {
		loader.Load(p.name())
	}
	s.stream.changed()
	s.events.emit(p.event(components.LoadRequested))
}

func (s *Sim) release(p *pack) {
	if loader := s.loaderFor(p); loader != nil {
		loader.Release(p.name())
	}
}

func (s *Sim) startLoad(p *pack) {
	s.begin(p)
	s.disk.flights = append(s.disk.flights, flight{p, s.schedule(p)})
	if !p.cell.bare {
		s.stream.Loads++
	}
}

// loadAtOnce makes a package resident without the simulated disk, and without counting a request.
func (s *Sim) loadAtOnce(p *pack) {
	s.begin(p)
	s.cells.activate(p.cell)
	p.Wanted = true
	var err error
	if loader := s.loaderFor(p); loader != nil {
		_, err = loader.Poll(p.name(), true)
	}
	s.endLoad(p, err)
}

// finishLoads advances the disk by a tick, and applies the loads that end.
func (s *Sim) finishLoads() {
	if len(s.disk.flights) == 0 {
		return
	}
	bandwidth := s.disk.model.Bandwidth / float64(s.world.TickRate)
	flying := s.disk.flights[:0]
	for _, f := range s.disk.flights {
		if done, err := s.poll(&f, &bandwidth); done {
			s.endLoad(f.pack, err)
		} else {
			flying = append(flying, f)
		}
	}
	s.disk.flights = flying
}

// Await blocks until the workers and the Loader have done what they were asked,
// so that in real time the next steps can apply it. Otherwise it does nothing.
func (s *Sim) Await() {
	if !s.options.RealTime {
		return
	}
	s.layers.Await()
	for _, f := range s.disk.flights {
		if loader := s.loaderFor(f.pack); loader != nil {
			_, _ = loader.Poll(f.pack.name(), true) // The next step asks again.
		}
	}
}

func (s *Sim) poll(f *flight, bandwidth *float64) (done bool, err error) {
	loader := s.loaderFor(f.pack)
	paced := loader == nil || !s.options.RealTime
	if paced && !f.transfer(s.tick, bandwidth) {
		return false, nil
	}
	if loader != nil {
		if done, err = loader.Poll(f.pack.name(), paced); !done || err != nil {
			return done, err
		}
	}
	if c := f.pack.cell; !f.pack.isProxy() && c.FailNext > 0 {
		c.FailNext--
		return true, errSimulatedFailure
	}
	if f.Doomed {
		return true, errSimulatedFailure
	}
	return true, nil
}

func (s *Sim) endLoad(p *pack, err error) {
	s.stream.changed()
	if err != nil {
		s.release(p)
		p.State, p.RetryAt = failed, s.tick+s.ticks(firstBackOff*float64(int(1)<<min(p.Failures, maxDoublings)))
		p.Failures++
		s.stream.Failures++
		event := p.event(components.LoadFailed)
		event.Err = err
		s.events.emit(event)
		return
	}
	p.State, p.Failures = resident, 0
	s.stream.memory.add(p)
	s.stream.PeakBytes = max(s.stream.PeakBytes, s.stream.memory.total)
	s.events.emit(p.event(components.LoadFinished))
	if c := p.cell; p.isProxy() {
		c.proxyEntity = s.maps.proxies.New(components.Proxy{Cell: c.id()})
	} else {
		s.residencyChanged(c)
	}
}

func (s *Sim) cancelLoad(p *pack) {
	s.disk.flights = slices.DeleteFunc(s.disk.flights, func(f flight) bool { return f.pack == p })
	p.State, p.Failures = absent, 0
	s.letGo(p, components.LoadCancelled)
}

func (s *Sim) unload(p *pack) {
	p.State = absent
	s.stream.memory.remove(p)
	if p.isProxy() {
		s.store.Remove(p.cell.proxyEntity)
	} else {
		s.residencyChanged(p.cell)
	}
	s.letGo(p, components.Unloaded)
}

func (s *Sim) letGo(p *pack, kind components.EventKind) {
	s.release(p)
	if !p.cell.bare {
		s.stream.Unloads++
	}
	s.stream.changed()
	s.events.emit(p.event(kind))
}

// residencyChanged brings a cell's actors in or out.
func (s *Sim) residencyChanged(c *cell) {
	isResident := c.full.State == resident
	s.maps.cells.Get(c.entity).Resident = isResident
	change := int32(-1)
	if isResident {
		change = 1
	}
	for _, i := range c.info.Actors {
		if pieces := s.actors.residentPieces; s.actors.records[i].home == homeSplit {
			if pieces[i] += change; pieces[i] == 0 {
				delete(pieces, i)
			}
		}
		s.syncActor(i)
	}
	for _, i := range c.guests {
		s.syncActor(i)
	}
}
