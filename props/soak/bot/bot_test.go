package bot_test

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/testkit/soaktest"
	"github.com/staffa-sim/staffa/props/soak/bot"
	"github.com/staffa-sim/staffa/worldgen"
)

var navMaps = map[*worldgen.World]*bot.NavMap{}

// play shows each command to see before it is sent. The kernel must take them all.
func play(
	t *testing.T, world *worldgen.World, seed int64, options bot.Options, seconds int,
	see func(*staffa.Kernel, components.Command),
) {
	k, err := staffa.New(world.World, staffa.Options{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer k.Close()
	if navMaps[world] == nil {
		navMaps[world], err = bot.NewNavMap(t.Context(), world, 1)
		if err != nil {
			t.Fatal(err)
		}
	}
	b := bot.New(world, navMaps[world], seed, options)
	for range seconds * world.TickRate {
		for _, command := range b.Commands(k) {
			see(k, command)
			if err := k.Do(command); err != nil {
				t.Fatalf("seed %d, tick %d: %#v: %v", seed, k.Tick(), command, err)
			}
		}
		k.Step()
	}
}

func TestBotsSendEveryCommandThatTheyMay(t *testing.T) {
	hut := soaktest.Level(t, soaktest.Shelves(1)...)
	world := soaktest.Open(t, "", soaktest.SmallDemo("instances=[{name: hut, file: '"+hut+
		"', at: [40, 0, 20], data_layers: [night]}]")...)
	const (
		moves       = "Run Jump Launch WalkTo MovePawn Teleport SetVelocity SetPitch "
		sideActions = "AddPawn RemovePawn AddBan LiftBan RemoveTile RemoveTilesAt ForceDraw DestroyActor MoveActor " +
			"SetValue SpawnActor ResetRegion Checkpoint SetDataLayer SetContainer "
		chaos = "Drop ForceCells UnforceAll ShowOnly SetStreaming SetDisk FailLoads"
	)
	for want, options := range map[string]bot.Options{
		moves: {MoveOnly: true}, moves + sideActions: {Guests: 2}, moves + sideActions + chaos: {Guests: 2, Chaos: true},
	} {
		all := map[string]bool{}
		mixes := map[int]bool{}
		for seed := range int64(8) {
			sent := map[string]bool{}
			play(t, world, seed, options, 200, func(_ *staffa.Kernel, c components.Command) {
				sent[reflect.TypeOf(c).Name()] = true
			})
			maps.Copy(all, sent)
			mixes[len(sent)] = true
		}
		if got := slices.Sorted(maps.Keys(all)); !slices.Equal(got, slices.Sorted(strings.FieldsSeq(want))) ||
			len(mixes) < 2 {
			t.Errorf("%+v sent %v in %d sizes of mix, want %s in several", options, got, len(mixes), want)
		}
	}
}

func TestBotsNeverCrossAWall(t *testing.T) {
	// The wall is wider than the floors that it parts, and too high to climb.
	nodes := []soaktest.Node{soaktest.Floor("West", geom.Vec3{X: -3}), soaktest.Floor("East", geom.Vec3{X: 3})}
	for _, y := range []float64{-12, -6, 0, 6, 12} {
		nodes = append(nodes, soaktest.Wall("Wall", geom.Vec3{Y: y, Z: -1}))
	}
	world := soaktest.Open(t, soaktest.Level(t, nodes...))
	walks := 0
	for seed := range int64(6) {
		var side float64 // Of the wall, since the last teleport.
		play(t, world, seed, bot.Options{}, 300, func(k *staffa.Kernel, c components.Command) {
			player, _ := k.Pawn("")
			if teleport, ok := c.(components.Teleport); ok {
				side = teleport.To.X
				return
			}
			walks++
			if player.Position.X*side < 0 && player.Position.Z > -1 {
				t.Fatalf("seed %d has come from x = %v to %v", seed, side, player.Position)
			}
		})
	}
	if walks < 1000 {
		t.Errorf("only %d walks", walks)
	}
}

func TestBotsStayInThePlayArea(t *testing.T) {
	world := soaktest.Open(t, "", soaktest.SmallDemo("soak.volume={min: [0, -40, 30], max: [40, 40, 70]}")...)
	for seed := range int64(4) {
		play(t, world, seed, bot.Options{}, 300, func(_ *staffa.Kernel, c components.Command) {
			if teleport, ok := c.(components.Teleport); ok && !world.Config.Soak.Volume.Contains(teleport.To) {
				t.Fatalf("seed %d teleports to %v", seed, teleport.To)
			}
		})
	}
}
