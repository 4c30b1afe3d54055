package scatter

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

func TestAPassStartsPastAQuarterOfTheRadiusAndComputesOnlyWhatIsNew(t *testing.T) {
	field, samples := lawn(40), 0
	field.Ground = watched(func(n int) { samples += n })
	r := start(t, field, Options{}).settle()
	r.want(1, 4921, 0)
	before := r.entities()
	r.goTo(10, 0).settle().want(1, 4921, 0)
	samples = 0
	r.goTo(11, 0).settle().want(2, 4921, 0)
	kept := 0
	for tile, entity := range r.entities() {
		if before[tile] == entity {
			kept++
		}
	}
	// Each chunk takes one more sample, for its origin.
	if fresh := 11 * 81; kept != 4921-fresh || samples > fresh+len(r.groups[0].inOrder) {
		t.Errorf("%d tiles kept their entities, and the ground was sampled %d times; %d tiles are new", kept, samples, fresh)
	}
}

func TestAForcedPassLooksOnlyAtWhatABanTouched(t *testing.T) {
	field, samples := lawn(40), 0
	field.Ground, field.Layers[0].Ghosts = watched(func(n int) { samples += n }), true
	r := start(t, field, Options{}).settle()
	before := r.entities()
	samples = 0
	r.do(circle("camp", 0, 3)).settle().want(2, 4914, 7)
	for tile, entity := range r.entities() {
		if inside := r.groups[0].grid.Distance(tile, hexa.Tile{}) <= 1; inside == (before[tile] == entity) {
			t.Errorf("tile %v had %v and has %v", tile, before[tile], entity)
		}
	}
	r.do(components.LiftBan{Name: "camp"}).settle().want(3, 4921, 0)
	r.do(components.ForceDraw{}).settle().want(4, 4921, 0)
	if samples > 30 {
		t.Errorf("7 tiles took %d samples of the ground", samples)
	}
}

func TestPawnsGetTheUnionAndNoPawnGetsTheOrigin(t *testing.T) {
	r := start(t, lawn(4), Options{})
	r.pawns = nil
	r.settle().settle().want(1, 61, 0)
	r.pawns = make([]geom.Vec2, 2)
	r.goTo(1, 0).settle().want(2, 61+9, 0)
	r.goTo(1000, 0).settle().want(3, 2*61, 0)
}

func TestTheSmallestTilesReachTheFarthestCorners(t *testing.T) {
	for _, pattern := range []hexa.Pattern{hexa.Hex, hexa.Square} {
		field := lawn(2)
		field.Layers[0].Pattern, field.Layers[0].TileSize = pattern, hexa.MinTileSize
		r := start(t, field, Options{})
		for _, far := range []float64{components.MaxCoordinate, -components.MaxCoordinate} {
			r.pawns[0] = geom.Vec2{X: far, Y: -far}
			tiles, _ := r.settle().Tiles("grass")
			if len(tiles) < 19 || tiles[len(tiles)/2].Position.Sub(r.pawns[0].WithZ(0)).Length() > hexa.MinTileSize {
				t.Errorf("%s tiles at %v are %v", pattern, far, tiles)
			}
		}
	}
}

func TestAPassKeepsToItsBudgetAndStartsUnderThePawn(t *testing.T) {
	r := start(t, lawn(100), Options{}).step()
	r.want(1, 0, 0)
	for live := 0; !r.Settled(r.pawns); live = r.Statuses()[0].Instances {
		if added := r.step().Statuses()[0].Instances - live; added >= r.budget+hexa.ChunkSpots || r.entities()[hexa.Tile{}].IsZero() {
			t.Fatalf("a tick added %d tiles to %d", added, live)
		}
	}
}

func TestATeleportCutsAPassShort(t *testing.T) {
	r := start(t, lawn(100), Options{Workers: 4}).step().step()
	r.goTo(1000, 0).step().step()
	if r.entities()[hexa.Tile{Q: 1000}].IsZero() {
		t.Error("the ground under the pawn waits for the old pass")
	}
	r.settle().want(2, 30301, 0)
	if finished := len(r.take(components.PassFinished)); finished != 2 {
		t.Errorf("two passes finished %d times", finished)
	}
}

func TestWorkersChangeNoTick(t *testing.T) {
	history := func(workers int) (hashes []uint64) {
		r := start(t, lawn(70), Options{Workers: workers})
		for tick := range int32(30) {
			r.goTo(tick*tick/4, -tick).do(circle("trail", float64(tick), 4), removal(tick, 9))
			hashes = append(hashes, r.step().Hash())
		}
		return hashes
	}
	if one := history(1); !slices.Equal(history(4), one) || !slices.Equal(history(16), one) {
		t.Error("the hashes differ")
	}
}

func TestInRealTimeAStepNeverWaits(t *testing.T) {
	field, gate := lawn(40), make(chan struct{})
	field.Ground = watched(func(int) { <-gate })
	r := start(t, field, Options{RealTime: true})
	for range 20 {
		r.step()
	}
	r.goTo(500, 0).step().do(circle("camp", 500*2.25, 3)).step().want(2, 0, 0)
	close(gate)
	for !r.goTo(500, -250).step().Settled(r.pawns) {
		runtime.Gosched()
	}
	r.want(3, 4921-7, 0)
}

func TestInRealTimeEveryStepAfterAwaitMakesProgress(t *testing.T) {
	r := start(t, lawn(100), Options{RealTime: true}).step()
	for range r.groups[0].pass.queue {
		r.Await()
		r.tick()
	}
	r.want(1, 30301, 0)
}

func TestAWorkersPanicReachesStep(t *testing.T) {
	for _, o := range []Options{{Workers: 4}, {RealTime: true}} {
		field := lawn(40)
		field.Ground = watched(func(int) { panic("bad ground") })
		r := start(t, field, o)
		func() {
			defer func() {
				if cause := fmt.Sprint(recover()); !strings.Contains(cause, "bad ground") {
					t.Errorf("%+v: Step ended with %s", o, cause)
				}
			}()
			r.settle()
		}()
	}
}

func TestCloseInTheMiddleOfAPassLeavesNothing(t *testing.T) {
	field := lawn(200)
	var closed atomic.Bool
	field.Ground = watched(func(int) {
		if closed.Load() {
			t.Error("a worker outlived Close")
		}
	})
	r := start(t, field, Options{Workers: 8}).step().step()
	r.Close()
	closed.Store(true)
	if r.store.Len() != len(r.pawns) {
		t.Errorf("%d entities are left, with the pawn", r.store.Len())
	}
}

func TestFadeFollowsTheNearestPawn(t *testing.T) {
	field := lawn(100)
	field.Layers[0].Pattern, field.Layers[0].TileSize, field.Layers[0].Cull = hexa.Square, 1, &hexa.Range{16, 48}
	r := start(t, field, Options{}).settle()
	opacities := func() (row [3]float32) {
		for q := range row {
			row[q] = r.placer.batch(r.chunkAt(int32(q), 0).patches[0].batches[0]).Opacity
		}
		return row
	}
	if got := opacities(); got != [3]float32{1, 0.5, 0} {
		t.Errorf("at 0, 32 and 64 m the opacities are %v", got)
	}
	r.pawns = append(r.pawns, geom.Vec2{X: 24})
	r.step()
	if opacities() != [3]float32{1, 1, 0.25} {
		t.Errorf("at 0, 8 and 40 m the opacities are %v", opacities())
	}
}

func TestWalkingBetweenPassesAllocatesNothing(t *testing.T) {
	field := lawn(40)
	field.Layers[0].Cull = &hexa.Range{10, 100}
	r := start(t, field, Options{}).settle()
	r.placer.emit = func(components.Event) {}
	if n := testing.AllocsPerRun(50, func() { r.pawns[0].X += 0.1; r.tick() }); n != 0 {
		t.Errorf("a step allocates %v times", n)
	}
}
