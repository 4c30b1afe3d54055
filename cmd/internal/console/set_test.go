package console

import (
	"testing"

	"github.com/staffa-sim/staffa/internal/testkit/leveltest"
)

func TestACureCanBePastedFromAReport(t *testing.T) {
	world := leveltest.Level("", leveltest.Box("Low", 0), leveltest.Box("High", 90)).Open(t)
	const cure = "--set streaming.preload.below=4 --set partition.cell_height=25"
	for _, line := range []string{
		cure,
		"  cure  " + cure + ` --set "soak.ignore=[Sky*, Sea*]"`,
		"staffa soak world.yaml " + cure,
	} {
		s := start(t, world, Options{})
		run(t, s, "vp.Set prediction_seconds 3\n"+line)
		settings := s.Kernel().Streaming()
		if settings.Preload.Below != 4 || settings.PredictionSeconds != 3 || s.World().Level.Grid.Height != 25 {
			t.Errorf("%s: it has %+v, and cells of %v m", line, settings, s.World().Level.Grid.Height)
		}
	}
	for _, line := range []string{"--set", "--set partition.cell_height=25 streaming.full.below=many", "--set nothing=1"} {
		s := start(t, world, Options{})
		if _, err := try(t, s, line); err == nil || s.World() != world {
			t.Errorf("%s: got %v, or another world", line, err)
		}
	}
}
