package systems

import "github.com/staffa-sim/staffa/components"

// overrides lets ForceCells, ShowOnly and the guard overrule the bands.
type overrides struct{ horizon }

func (s *overrides) Step() {
	only := s.stream.Only
	if only != nil {
		for _, c := range s.cells.Selected(components.Cells(*only)) {
			s.wake(c)
		}
	}
	for _, claim := range s.stream.Claims {
		if c := s.cells.Find(claim.Cell); c != nil {
			s.wake(c)
		}
	}
	for c := range s.cells.Active() {
		switch to := s.stream.Forced(c); {
		case only != nil && !only.Has(c):
			c.Want = components.ShowNothing
		case to == components.ShowFull:
			c.Want, c.Full.Wanted = to, true
			c.Rank.Exempt, c.Rank.Predicted = true, false
		case to == components.ShowProxy:
			c.Proxy.Wanted, c.Rank.Exempt = c.HasProxy(), true
			c.Want = standIn(c)
		}
	}
}
