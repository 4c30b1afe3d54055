package tests

import (
	"strings"
	"testing"

	"github.com/staffa-sim/staffa"
	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// holdsOverALateFloor puts the player just above the bottom of the shaft, which has not loaded.
func (r *run) holdsOverALateFloor() bool {
	return r.do(c.Teleport{To: at(105)}).settle().do(c.MovePawn{To: at(5.2)}).step(1).player().HeldForFloor
}

func startShaft(t *testing.T, world *c.World, realTime bool) *run {
	return startWith(t, world, staffa.Options{RealTime: realTime})
}

func TestTheGuardIsOnInRealTimeUnlessTheWorldFileTurnsItOff(t *testing.T) {
	for _, want := range []struct {
		file, written       string
		simulated, realTime bool
	}{
		{"seed: 1", "auto", false, true},
		{"streaming: {hold_for_floor: auto}", "auto", false, true},
		{"streaming: {hold_for_floor: null}", "auto", false, true},
		{"streaming: {hold_for_floor: true}", "true", true, true},
		{"streaming: {hold_for_floor: false}", "false", false, false},
	} {
		config, err := worldfile.Parse([]byte(want.file), "world.yaml")
		equal(t, "reading", err, nil)
		written, err := config.Marshal(".")
		equal(t, "writing", err, nil)
		equal(t, want.file+" is written back", strings.Contains(string(written), "hold_for_floor: "+want.written), true)

		world := shaft(false)
		world.Streaming.HoldForFloor = config.Streaming.HoldForFloor
		world.Streaming.NoAutoHold = config.Streaming.NoAutoHold
		equal(t, want.file+", simulated", startShaft(t, world, false).holdsOverALateFloor(), want.simulated)
		equal(t, want.file+", in real time", startShaft(t, world, true).holdsOverALateFloor(), want.realTime)
	}
}

func TestAGameTurnsTheGuardOffByClearingWhatItReads(t *testing.T) {
	r := startShaft(t, shaft(false), true)
	settings := r.Streaming()
	equal(t, "it reads as on", settings.HoldForFloor, true)
	settings.HoldForFloor = false
	equal(t, "held", r.do(c.SetStreaming{Streaming: settings}).holdsOverALateFloor(), false)

	loaded := startShaft(t, shaft(false), true)
	loaded.load(r.save())
	equal(t, "held after a load", loaded.holdsOverALateFloor(), false)
	equal(t, "held with auto again", loaded.do(c.SetStreaming{Streaming: r.World().Streaming}).holdsOverALateFloor(), true)
}
