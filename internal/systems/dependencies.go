package systems

import "github.com/staffa-sim/staffa/components"

// wantDependencies makes resident whatever a resident cell needs, however far away.
func (s *Sim) wantDependencies() {
	needy := s.stream.cellBuffer[:0]
	for _, c := range s.cells.active {
		c.rank.urgent = c.Want == components.ShowFull
		if s.world.Mode == components.Visibility {
			// Everything stays loaded; only a failed load is ever asked for again.
			c.full.Wanted, c.proxy.Wanted = c.full.State != absent && c.hasContent(), c.proxy.State != absent
		} else if len(c.info.Dependencies) > 0 && (c.full.Wanted || c.Shown == components.ShowFull) {
			needy = append(needy, c)
		}
	}
	for len(needy) > 0 {
		c := needy[len(needy)-1]
		needy = needy[:len(needy)-1]
		for _, i := range c.info.Dependencies {
			needed := &s.cells.authored[i]
			if !needed.active {
				s.cells.activate(needed)
				s.wantByBands(needed) // For its rank, which must not depend on whether it was active.
			}
			if !needed.full.Wanted || c.rank.urgent && !needed.rank.urgent {
				needed.full.Wanted, needed.rank.urgent = true, needed.rank.urgent || c.rank.urgent
				needy = append(needy, needed)
			}
		}
	}
	s.stream.cellBuffer = needy
}

// ready reports whether a cell and what it needs directly are resident.
func (s *Sim) ready(c *cell) bool {
	for _, i := range c.info.Dependencies {
		if s.cells.authored[i].full.State != resident {
			return false
		}
	}
	return c.full.State == resident
}
