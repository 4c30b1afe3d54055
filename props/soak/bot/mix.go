package bot

import "github.com/staffa-sim/staffa/internal/draw"

// action is something that a bot may do with a pawn. It does nothing where it makes no sense.
type action struct {
	do     func(*Bot, *walker)
	weight int
	always bool // No seed turns it off.
}

// mix is one seed's weighted actions.
type mix struct {
	actions []action
	total   int
}

// chooseMix turns a quarter of the actions off, since a fault may need a long run of one without another.
func chooseMix(random *draw.Stream, from []action) (m mix) {
	for _, a := range from {
		if random.Below(4) > 0 || a.always {
			a.weight *= 1 + random.Below(4)
			m.actions = append(m.actions, a)
			m.total += a.weight
		}
	}
	return m
}

func (m *mix) perform(b *Bot, w *walker) {
	if m.total == 0 {
		return
	}
	lot := b.random.Below(m.total)
	for _, a := range m.actions {
		lot -= a.weight
		if lot < 0 {
			a.do(b, w)
			return
		}
	}
}
