package main

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/props"
	"github.com/staffa-sim/staffa/props/soak"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var (
	game  = soak.Game{Setup: setup, Invariants: []props.Invariant{bellsStop}, Play: pullRopes}
	ropes = []Pull{{"low", geom.Vec3{Z: 5}}, {"middle", geom.Vec3{Z: 50}}, {"top", geom.Vec3{Z: 95}}}
)

// pullRopes rings a bell about once in 100 ticks.
func pullRopes(_ *staffa.Kernel, random *rand.Rand) []components.Command {
	if random.IntN(100) > 0 {
		return nil
	}
	return []components.Command{ring.With(ropes[random.IntN(len(ropes))])}
}

func TestTheGameRuns(t *testing.T) {
	var out strings.Builder
	if err := run(t.Context(), &out); err != nil || !regexp.MustCompile(`(?s)is full.*tick 300: the top bell is silent.*its cell is`).MatchString(out.String()) {
		t.Errorf("%v, after:\n%s", err, &out)
	}
}

func TestTheGameSoaksClean(t *testing.T) {
	world := must(open(t.Context()))
	soak.Check(t, world, soak.Options{Game: game, Duration: time.Minute, Dir: t.ArtifactDir()})
	soak.Check(t, world, soak.Options{Game: game, Duration: 30 * time.Second, Chaos: true, Dir: t.ArtifactDir()})
}

// distracted is the belfry with a bug: it does nothing while the player falls.
type distracted struct{ *belfry }

func (d distracted) Step(k *staffa.Kernel, events []components.Event) {
	if player, _ := k.Pawn(components.Player); player.Motion != components.Falling {
		d.belfry.Step(k, events)
	}
}

func TestAPlantedBugComesBackAsAShortReplay(t *testing.T) {
	world, buggy := must(open(t.Context())), game
	buggy.Setup = func(k *staffa.Kernel) error {
		b := newBelfry(k.Store())
		return install(k, b, distracted{b})
	}
	result := must(soak.Run(t.Context(), world, soak.Options{Game: buggy, Duration: 3 * time.Minute, NoSweep: true, Dir: t.ArtifactDir()}))
	if len(result.Findings) == 0 || result.Findings[0].Cause != bellsStop.Name || len(result.Findings[0].Script) > 10 {
		t.Fatalf("got:\n%s", result)
	}
	replay := result.Findings[0].Replay
	if again := must(soak.Replay(t.Context(), world, replay, buggy)); len(again.Findings) != 1 || again.Findings[0].Cause != bellsStop.Name {
		t.Errorf("with the bug:\n%s", again)
	}
	if mended := must(soak.Replay(t.Context(), world, replay, game)); mended.Err() != nil {
		t.Errorf("without the bug:\n%s", mended)
	}
}
