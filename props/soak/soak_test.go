package soak

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/props"
	"github.com/staffa-sim/staffa/props/soak/replay"
)

type system func(*staffa.Kernel)

func (s system) Step(k *staffa.Kernel, _ []components.Event) { s(k) }

// failures is a test that only notes why it failed.
type failures struct {
	testing.TB
	text string
}

func (f *failures) Error(args ...any) { f.text += fmt.Sprint(args...) }

func TestAGamesPanicFailsTheCheckWithAReplayThatNeedsTheGame(t *testing.T) {
	game := Game{Setup: func(k *staffa.Kernel) error {
		k.AddSystem(system(func(*staffa.Kernel) { panic("no rope") }))
		return nil
	}}
	world := soaktest.Open(t, "", soaktest.SmallDemo()...)
	dir := t.TempDir()
	noted := &failures{TB: t}
	Check(noted, world, Options{Game: game, Seeds: 1, NoSweep: true, Dir: dir})
	if !strings.Contains(noted.text, "invariant panic broke: no rope") || strings.Contains(noted.text, "bug in Staffa") {
		t.Errorf("got %s", noted.text)
	}
	path := dir + "/broken-invariant-panic.replay"
	_, byCommand := replay.Open(t.Context(), path, replay.Options{})
	_, gameless := Replay(t.Context(), world, path, Game{})
	for _, err := range []error{byCommand, gameless} {
		if !strings.Contains(fmt.Sprint(err), "needs the game") {
			t.Errorf("got %v", err)
		}
	}
}

func TestBadInvariantsAreRefusedBeforeAnyWork(t *testing.T) {
	ended, end := context.WithCancel(t.Context())
	end()
	world := soaktest.Open(t, "", soaktest.SmallDemo()...)
	for name, want := range map[string]string{
		"../up": "lower-case letters", props.NoGap: "already", "panic": "already", "empty": "no Check",
	} {
		invariant := props.Invariant{Name: name}
		if name != "empty" {
			invariant.Check = func(*staffa.Kernel) error { return nil }
		}
		o := Options{
			Game:     Game{Invariants: []props.Invariant{invariant}},
			Duration: time.Second,
			NoSweep:  true,
			Dir:      t.TempDir(),
		}
		if _, err := Run(ended, world, o); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}
