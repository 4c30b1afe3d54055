package viewer

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen"
)

func TestAFilesBanOverrulesTheConsolesOnAReload(t *testing.T) {
	world := openWorld(t, meadow)
	s := serve(t, world, Options{Paused: true})
	p := dial(t, s)
	p.run("hex.Ban camp 0 0 3", "hex.Ban mine 9 9 1")
	save(t, world.Config.Source, meadow+"bans: [{name: camp, center: [0, 0], radius: 8}]")
	p.until(func() bool { return p.world.ID == 2 })
	if bans := onHost(t, s, func(h *host) []hexa.Ban {
		return h.session.Kernel().Bans()
	}); len(bans) != 2 || bans[0].Radius != 8 {
		t.Errorf("the bans are %+v", bans)
	}
}

func TestAFileFirstNamedByAMistakeIsWatched(t *testing.T) {
	world := openWorld(t, meadow)
	p := dial(t, serve(t, world, Options{Paused: true}))
	base := filepath.Join(filepath.Dir(world.Config.Source), "base.yaml")
	save(t, world.Config.Source, meadow+"extends: base.yaml")
	p.until(func() bool { return strings.Contains(p.status.Problem, "cannot read") })
	save(t, base, "sed: 3")
	p.until(func() bool { return strings.Contains(p.status.Problem, "sed") })
	save(t, base, "tick_rate: 25")
	p.until(func() bool { return p.world.TickRate == 25 && p.status.Problem == "" })
}

func TestAnEditWhilePausedKeepsTheViewFullAndGivesItsWarnings(t *testing.T) {
	world := openWorld(t, tower+meadow)
	p := dial(t, serve(t, world, Options{Paused: true}))
	p.run("pawn.Teleport 0 0 55", "sim.Settle")
	save(
		t, world.Config.Source,
		strings.Replace(tower+meadow, "tile_size: 2", "tile_size: 3", 1)+"actors: [{match: Nobody, solid: false}]",
	)
	p.until(func() bool { return p.world.ID == 2 })
	if len(p.Present) == 0 || len(p.Batches) == 0 || p.status.Playing || p.status.Pawns[0].Position.Z != 55 {
		t.Errorf("%d actors and %d batches show, with %+v", len(p.Present), len(p.Batches), p.status.Pawns)
	}
	warned := func(r heardReply) bool { return strings.Contains(r.Text, "unmatched-rule") }
	if !slices.ContainsFunc(p.replies, warned) {
		t.Errorf("the reload said %v", p.replies)
	}
	p.run("vp.SetCellHeight 20")
	if len(p.Present) == 0 || !slices.ContainsFunc(p.replies, warned) {
		t.Errorf("after a new cut %d actors show, and it said %v", len(p.Present), p.replies)
	}
}

func TestALongReloadShows(t *testing.T) {
	world := openWorld(t, meadow)
	finish := make(chan struct{})
	s := must(New(t.Context(), must(Listen("127.0.0.1:0"))(t), world, Options{Paused: true}))(t)
	s.watcher.open = func(context.Context) (*worldgen.World, error) {
		<-finish
		return world, nil
	}
	p := dial(t, run(t, s))
	save(t, world.Config.Source, meadow+"# edited")
	p.until(func() bool { return p.status.Reloading })
	close(finish)
	p.until(func() bool { return !p.status.Reloading })
}

func TestTheInspectorFollowsTheWorld(t *testing.T) {
	p := dial(t, serve(t, openWorld(t, tower), Options{}))
	p.send(request{Kind: "inspect"})
	p.until(func() bool { return len(p.replies) >= 3 && p.replies[len(p.replies)-1].Title == "Records" })
}

func TestAReplaysCameraStandsClearOfWalls(t *testing.T) {
	// A corridor along X, which the usual bearing meets within two metres.
	corridor := geom.BoxMesh(
		"corridor", geom.Box{Min: geom.Vec3{X: -3, Y: -1.5}, Max: geom.Vec3{X: 30, Y: 1.5, Z: 4}}, nil,
	)
	walls := geom.NewScene([]geom.Placement{{Mesh: corridor, Transform: geom.Translation(geom.Vec3{})}})
	head := geom.Vec3{Z: 1.8}
	offset := vantage(walls, head, geom.Vec3{})
	if _, hidden := walls.Cast(head, head.Add(offset), nil); hidden || offset.X < 5 ||
		vantage(walls, head, offset).Sub(offset).Length() > 1e-6 {
		t.Errorf("the camera stands at %v", offset)
	}
	if outside := vantage(walls, geom.Vec3{Z: 9}, geom.Vec3{}); outside != bearings[0].Scale(farthestVantage) {
		t.Errorf("in the open it stands at %v", outside)
	}
}
