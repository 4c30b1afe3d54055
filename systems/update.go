package systems

import (
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/band"
	"github.com/staffa-sim/staffa/internal/kernel/state"
)

// update decides whether this tick updates streaming, and if so looks at the pawns and the wants afresh.
type update struct {
	run     *state.Run
	pawns   *state.Pawns
	stances *ecs.Map[band.Stance]
	wants   *state.Wants
	disk    *state.Disk
	stream  *state.Stream
}

func (s *update) Step() {
	st := s.stream
	// A load that ends on this very tick gives the update something to do.
	st.Updating = st.UpdateNow || s.run.OnUpdateTick() && (st.Stale || len(s.disk.Flights) > 0 || s.pawns.StanceChanged())
	if !st.Updating {
		return
	}
	st.Snapping, st.Snap, st.UpdateNow, st.Stale, st.Unpresented = st.Snap, false, false, false, true
	st.Views, st.PawnsStirred = st.Views[:0], true // An override may have changed what the guard waits for.
	for p := range s.pawns.All() {
		stance := s.pawns.Stance(p.Pawn)
		p.Displaced = false
		*s.stances.Get(p.Entity), st.Views = stance, append(st.Views, band.ViewOf(stance, &s.run.Settings))
	}
	for view := range s.wants.Views {
		st.Views = append(st.Views, view)
	}
	st.Crowd.Gather(st.Views, &s.run.Settings, s.run.World.Level.Grid.Width == 0)
}
