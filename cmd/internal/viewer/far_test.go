package viewer

import (
	"context"
	"path/filepath"
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/internal/testkit/leveltest"
	"github.com/staffa-sim/staffa/internal/testkit/testenv"
	"github.com/staffa-sim/staffa/worldgen"
)

// pillar is 400 m tall, which is far more than the bands reach.
func pillar(t *testing.T, yaml string) *worldgen.World {
	return leveltest.Level("pawn: {start: [60, 0, 1]}\n"+yaml,
		leveltest.Node{Name: "Pillar", Mesh: leveltest.Cube, Size: leveltest.V(80, 80, 400)}).Open(t)
}

func platforms(t *testing.T) *worldgen.World {
	return must(worldgen.Open(t.Context(), filepath.Join(testenv.Root(), "testdata/platforms/world.yaml"), worldgen.Options{}))(t)
}

func TestTheFarViewComesAfterTheFirstFrameAndSparesAFlippedCell(t *testing.T) {
	p := dial(t, serve(t, pillar(t, ""), Options{Paused: true}))
	if !p.status.MakingFar && len(p.status.Far) == 0 {
		t.Error("the first frame has no far view, and does not say that one is coming")
	}
	p.until(func() bool { return !p.status.MakingFar })
	whole := p.status.Far
	p.ask(request{Kind: "flip", Cell: new(int32(15))})
	if len(whole) == 0 || slices.Equal(p.status.Far, whole) {
		t.Errorf("it is %v, and %v with a cell flipped", whole, p.status.Far)
	}
	p.ask(request{Kind: "flip"})
	if !slices.Equal(p.status.Far, whole) {
		t.Errorf("it has become %v from %v", p.status.Far, whole)
	}
	if picked := p.pickFromAbove(leveltest.V(1, 1, 500)); picked.Title != "Pillar" {
		t.Errorf("a click on the far view gives %q", picked.Title)
	}
}

func theWholeLevelShows(browser context.Context, t *testing.T) {
	b := openTab(browser, t, serve(t, pillar(t, ""), Options{Paused: true}))
	b.run("vp.DebugDraw 0", "sim.Settle")
	streamed := b.picture()
	b.run("vp.Set far false", "sim.Settle")
	missing := differing(streamed, b.picture())
	b.run("vp.SetFullRange 99 99", "sim.Settle")
	if wrong := differing(streamed, b.picture()); missing < 3000 || wrong > missing/10 {
		t.Errorf("the far view adds %d pixels, and %d differ from the level in full", missing, wrong)
	}
}

func TestAPlatformStaysWithItsCellUntilItIsMoved(t *testing.T) {
	world := platforms(t)
	p := dial(t, serve(t, world, Options{Paused: true}))
	index, _ := world.Level.FindActor("Slide2")
	p.run("sim.Settle", "sim.Step 1s", "hex.Ban any 500 500 1") // A command restates the present.
	i := slices.IndexFunc(p.status.Poses, func(pose actorPose) bool { return pose.Actor == int32(index) })
	if i < 0 || p.status.Poses[i].Shift.X < 1 || !p.Present[int32(index)] || len(p.Loose) > 0 {
		t.Errorf("the poses are %v, and %v are loose", p.status.Poses, p.Loose)
	}
	p.run("actor.Move Slide2 50 50 2", "sim.Step 1")
	if _, loose := p.Loose["Slide2"]; !loose || p.Present[int32(index)] {
		t.Errorf("after a move, %v are loose", p.Loose)
	}
}

func platformsMove(browser context.Context, t *testing.T) {
	b := openTab(browser, t, serve(t, platforms(t), Options{Paused: true}))
	b.run("vp.DebugDraw 0", "sim.Settle")
	start := b.picture()
	b.run("sim.Step 3s")
	moved := differing(start, b.picture())
	b.run("sim.Step 5s")
	if back := differing(start, b.picture()); moved < 50 || back > 0 {
		t.Errorf("%d pixels differ after 3 s, and %d after the whole cycle", moved, back)
	}
}
