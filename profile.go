package staffa

import (
	"time"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/systems"
)

var epoch = time.Now()

// now reads only the monotonic clock, which is the quicker.
func now() time.Duration { return time.Since(epoch) }

// Profile returns how long steps took, if [Options.Profile] is set.
func (k *Kernel) Profile() components.Profile { return k.profiler.Profile }

// Systems returns the schedule in order and, if [Options.Profile] is set, how long each system has taken.
func (k *Kernel) Systems() []components.SystemStatus {
	statuses := make([]components.SystemStatus, len(k.schedule))
	for i, slot := range k.schedule {
		statuses[i] = components.SystemStatus{Stage: string(slot.Stage), Name: slot.Name}
		if timed, ok := slot.System.(*timedSystem); ok {
			statuses[i].Total = timed.total
		}
	}
	return statuses
}

type timedSystem struct {
	systems.System
	total time.Duration
}

func (s *timedSystem) Step() {
	start := now()
	s.System.Step()
	s.total += now() - start
}

type profiler struct {
	on bool
	components.Profile
}

func (p *profiler) wrap(system systems.System) systems.System {
	if p.on {
		return &timedSystem{System: system}
	}
	return system
}

func (p *profiler) recordStep(start time.Duration, tickRate int) {
	p.Last = now() - start
	p.Steps++
	p.Total += p.Last
	p.Slowest = max(p.Slowest, p.Last)
	if p.Last > time.Second/time.Duration(4*tickRate) {
		p.Hitches++
	}
}
