package console

import (
	"context"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/text"
	"github.com/staffa-sim/staffa/internal/wire"
	"github.com/staffa-sim/staffa/script/answer"
)

var streamingWords = []word{
	dumpWord("vp.DumpWarnings", "Gives the world's warnings.", func(s *Session) warningList {
		return warningList{s.World().Warnings}
	}),
	dumpWord("vp.ProfileStreaming", "Gives how long ticks and each system took by the wall clock.", profile),
	newWord(
		"vp.Debug", "[on|off]", "Switches vp.DebugDraw and vp.DebugOverlay.",
		switches(func(d *Debug) []*bool { return []*bool{&d.Draw, &d.Overlay} }),
	),
	newWord(
		"vp.DebugDraw", "[on|off]", "Switches the viewer's cell boxes.",
		switches(func(d *Debug) []*bool { return []*bool{&d.Draw} }),
	),
	newWord(
		"vp.DebugOverlay", "[on|off]", "Switches the overlay of counts.",
		switches(func(d *Debug) []*bool { return []*bool{&d.Overlay} }),
	),
}

// switches toggles where no state is given.
func switches(pick func(*Debug) []*bool) func(*wire.Arguments) action {
	return func(a *wire.Arguments) action {
		given := a.More()
		on := given && a.On()
		return silently(func(_ context.Context, s *Session) error {
			picked := pick(&s.debug)
			if !given {
				on = !*picked[0]
			}
			for _, state := range picked {
				*state = on
			}
			return nil
		})
	}
}

type warningList struct {
	Warnings []components.Warning `json:"warnings"`
}

type stepTimes struct {
	components.Profile
	Mean    time.Duration             `json:"mean_ns"`
	Systems []components.SystemStatus `json:"systems"`
}

func profile(s *Session) stepTimes {
	p := s.Kernel().Profile()
	return stepTimes{p, p.Total / time.Duration(max(p.Steps, 1)), s.Kernel().Systems()}
}

// Overlay returns vp.DebugOverlay's counts as one line.
func (s *Session) Overlay() string {
	state := answer.StateOf(s.Driver)
	times := s.Kernel().Profile()
	where := "gone"
	if state.PawnCell != nil {
		where = "in " + state.PawnCell.String()
	}
	return fmt.Sprintf("tick %d | %s %s | %d full, %d hlod, %d unloaded | %d queued, %d in flight | %s | %v, %d hitches",
		state.Tick, text.Printable(state.Pawn), where, state.FullCells, state.ProxyCells,
		state.Cells-state.FullCells-state.ProxyCells,
		state.Queued, state.InFlight, humanize.Bytes(uint64(state.ResidentBytes)), times.Last, times.Hitches)
}
