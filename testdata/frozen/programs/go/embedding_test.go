package manual

import (
	"bytes"
	"embed"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/bake"
	"github.com/staffa-sim/staffa/worldgen/scatter"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

//go:embed levels
var levels embed.FS

var summit = geom.Vec3{Z: 75}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func holds(t *testing.T, what string, ok bool) {
	t.Helper()
	if !ok {
		t.Errorf("it is not so that %s", what)
	}
}

func open(t *testing.T, sets ...string) *worldgen.World {
	return must(worldgen.Open(t.Context(), "levels/world.yaml", worldgen.Options{}, sets...))
}

func start(t *testing.T, world *worldgen.World, options staffa.Options) *staffa.Kernel {
	k := must(staffa.New(world.World, options))
	t.Cleanup(k.Close)
	return k
}

// run returns the kinds of event in a second of play.
func run(k *staffa.Kernel) map[components.EventKind]bool {
	seen := map[components.EventKind]bool{}
	for range k.World().TickRate {
		k.Step()
		for _, event := range k.Events() {
			seen[event.Kind] = true
		}
	}
	return seen
}

func TestCommandsGoInAndEventsComeOut(t *testing.T) {
	world := open(t, "streaming.hold_for_floor=true")
	k := start(t, world, staffa.Options{Profile: true})
	check(k.Do(components.MovePawn{To: world.Start}))
	check(k.Do(components.SetVelocity{Velocity: geom.Vec3{}}))
	check(k.Do(components.Teleport{To: summit}))
	seen := run(k)
	holds(t, "a teleport is held until its cells show", seen[components.PawnHeld] && seen[components.CellShown] && seen[components.PawnReleased])
	player, _ := k.Pawn(components.Player)
	cell, _ := k.Cell(world.Level.Grid.CellAt(summit))
	holds(t, "the pawn's cell shows", player.Position == summit && player.Motion != components.Falling && cell.Visible)
	holds(t, "a restatement starts with Cleared", k.Resync()[0].Kind == components.Cleared)
	holds(t, "there are statistics", k.Stats().Loads > 0 && len(k.Systems()) > 0)

	settings := k.Streaming()
	settings.Unload.Below = 0
	holds(t, "bad settings are refused", settings.Validate(false) != nil && k.Do(components.SetStreaming{Streaming: settings}) != nil)
	check(k.Do(components.ReplaceWorld{World: open(t).World}))
}

func TestAWorldMadeByHand(t *testing.T) {
	grid, chest := components.Grid{Height: 10}, geom.Vec3{Z: 12}
	world := &components.World{
		TickRate: 60, Mode: components.Packages,
		Streaming: components.DefaultStreaming(), Disk: components.DefaultDisk(), Body: components.DefaultBody(),
		Level: &components.Level{
			Grid: grid, Bounds: geom.EmptyBox(),
			Containers: []components.Container{{Parent: -1}},
			Actors:     []components.ActorInfo{{Name: "chest", Position: chest, Traits: &components.Traits{Kind: components.Gameplay}}},
			Cells:      []components.CellInfo{{ID: grid.CellAt(chest), Actors: []int32{0}, Bytes: 4096}},
		},
	}
	k := must(staffa.New(world, staffa.Options{}))
	defer k.Close()
	holds(t, "the chest appears", run(k)[components.ActorAppeared])
	holds(t, "it is found by its id", must(k.ActorByID(world.Level.EffectiveID(0))).Entity == must(k.Actor("chest")).Entity)
}

func TestARegisteredComponentOutlastsStreamingAndASave(t *testing.T) {
	type Health struct{ Points int }
	world := open(t)
	k := start(t, world, staffa.Options{})
	check(staffa.Register[Health](k, "health"))
	healths := ecs.NewMap[Health](k.Store())
	send := func(command components.Command) { check(errors.Join(k.Do(command), k.Settle())) }

	send(components.SpawnActor{Actor: "troll", At: world.Start})
	healths.Add(must(k.Actor("troll")).Entity, Health{Points: 7})
	send(components.Teleport{To: summit})
	holds(t, "the troll streams out", must(k.Actor("troll")).Presence == "streamed_out")

	var save bytes.Buffer
	path, hash := filepath.Join(t.TempDir(), "slot.save"), k.Hash()
	check(errors.Join(k.Save(&save), k.SaveFile(path), k.SaveFile(path)))
	send(components.DestroyActor{Actor: "troll"})
	must(k.LoadFile(path))
	must(k.Load(&save))
	holds(t, "a save brings back the hash", k.Hash() == hash)
	send(components.Teleport{To: world.Start})
	holds(t, "the troll has its health", healths.Get(must(k.Actor("troll")).Entity).Points == 7)
}

func TestALevelIsEmbeddedOrStreamedFromABuild(t *testing.T) {
	embedded := must(worldgen.OpenFS(t.Context(), levels, "levels/world.yaml", worldgen.Options{}))
	holds(t, "an embedded world is the same", start(t, embedded, staffa.Options{}).Hash() == start(t, open(t), staffa.Options{}).Hash())
	holds(t, "it has meshes and a manifest", embedded.Geometry != nil && embedded.Triangles > 0 && must(embedded.Manifest()) != nil)

	dir := t.TempDir()
	must(bake.Build(t.Context(), must(worldfile.Read("levels/world.yaml")), filepath.Join(dir, "built"), bake.Options{}))
	world := must(worldgen.OpenFS(t.Context(), os.DirFS(dir), "built", worldgen.Options{NoGeometry: true}))
	loader := must(bake.NewLoader(world, 0))
	defer loader.Close()
	k := must(staffa.New(world.World, staffa.Options{Loader: loader, RealTime: true}))
	defer k.Close()

	var drawn, proxies []geom.Placement
	var solid []geom.Collider
	for deadline := time.Now().Add(time.Minute); len(solid) == 0 || len(proxies) == 0; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("nothing streams in")
		}
		k.Step()
		for _, event := range k.Events() {
			switch event.Kind {
			case components.CellShown:
				for _, part := range loader.Parts(event.Cell) {
					if part.Mesh != nil && part.Mesh.Triangles() > 0 {
						drawn = append(drawn, part.Placement)
					}
				}
				for _, collider := range loader.Collision(event.Cell) {
					solid = append(solid, collider)
				}
			case components.ProxyShown:
				proxies = loader.ProxyParts(event.Cell)[event.Index]
			case components.LoadFailed:
				t.Fatal(components.Package{Cell: event.Cell, Proxy: event.Proxy}, event.Err)
			}
		}
	}
	_, _ = loader.Persistent(), loader.PersistentCollision()
	holds(t, "a cell has looks", len(drawn) > 0)
}

func TestAFilterOfOurOwn(t *testing.T) {
	world := must(open(t).WithFilters(hexa.Filter{
		Name:   "flood_plain",
		Layers: []string{"trees"},
		Keep:   func(c hexa.Candidate) bool { return c.Altitude > 2 || c.Draw < 0 || c.At.Y > 30 },
	}))
	world = must(world.Regenerate(t.Context(), world.Config, worldgen.Options{}))
	why := must(scatter.Explain(world, geom.Vec2{X: 50})).Layers[0]
	holds(t, "its name is the reason", *why.RejectedBy == hexa.Filtered && why.Filter == "flood_plain")

	var table bytes.Buffer
	export := must(scatter.New(world, scatter.Spec{Area: hexa.Rect{Max: geom.Vec2{X: 60, Y: 60}}, Format: scatter.CSV}))
	must(export.Write(t.Context(), scatter.Output{Data: &table}, scatter.Options{}))
	holds(t, "the rest is exported", bytes.Contains(table.Bytes(), []byte("\ntrees,")))
}

func TestRecordingAPlayer(t *testing.T) {
	k := start(t, open(t), staffa.Options{})
	var whole, last, copied bytes.Buffer
	recorder := k.Record(&whole)
	run(k)
	check(recorder.Close())
	recorder = k.Record(&last).KeepLast(5 * time.Minute)
	run(k)
	must(recorder.WriteTo(&copied))
	check(recorder.Close())
	isRecording := func(b *bytes.Buffer) bool { return bytes.HasPrefix(b.Bytes(), []byte("# staffa recording ")) }
	all := []*bytes.Buffer{&whole, &last, &copied}
	holds(t, "each is a recording", len(slices.DeleteFunc(all, isRecording)) == 0)
}
