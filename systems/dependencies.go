package systems

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/kernel/state"
)

// dependencies wants resident whatever a resident cell needs, however far away.
type dependencies struct {
	horizon
	needy []*state.Cell
}

func (s *dependencies) Step() {
	for c := range s.cells.Active() {
		c.Rank.Urgent = c.Want == components.ShowFull
		if s.run.World.Mode == components.Visibility {
			// Everything stays loaded; only a failed load is ever asked for again.
			c.Full.Wanted, c.Proxy.Wanted = c.Full.State != state.Absent && c.HasContent(), c.Proxy.State != state.Absent
		} else if len(c.Info.Dependencies) > 0 && (c.Full.Wanted || c.Shown == components.ShowFull) {
			s.needy = append(s.needy, c)
		}
	}
	for len(s.needy) > 0 {
		c := s.needy[len(s.needy)-1]
		s.needy = s.needy[:len(s.needy)-1]
		for _, i := range c.Info.Dependencies {
			needed := s.cells.Authored(i)
			s.wake(needed)
			needed.Rank.Predicted = false
			if !needed.Full.Wanted || c.Rank.Urgent && !needed.Rank.Urgent {
				needed.Full.Wanted, needed.Rank.Urgent = true, needed.Rank.Urgent || c.Rank.Urgent
				s.needy = append(s.needy, needed)
			}
		}
	}
}
