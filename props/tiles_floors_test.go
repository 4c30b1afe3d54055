package props_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/staffa-sim/staffa"
	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/pipeline"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/testkit/fixture"
	"github.com/staffa-sim/staffa/props"
)

// mossyTower has two floors in each of its cells, and one that never streams. Its layers look at each other and at bans.
func mossyTower() *c.World {
	yard := fixture.Floor("Yard", geom.Vec3{X: 7, Z: 1})
	yard.Persistent = true
	more := []fixture.Actor{yard}
	for z := range 8 {
		more = append(more, fixture.Floor(fmt.Sprint("Loft_", z), geom.Vec3{X: 3, Y: 2, Z: float64(10*z) + 7.5}))
	}
	world := fixture.Tower(8, more...)
	world.Field = fixture.Meadow("wood")
	moss := world.Field.Layers[0]
	moss.Jitter, moss.Radius, moss.Falloff = hexa.Range{0, 1}, 4, &hexa.Falloff{Ban: 2}
	torches, grass := moss, moss
	moss.Name, moss.Surface, moss.Avoid, moss.Stretch = "moss", hexa.Floors, []hexa.Avoid{{Layer: "torches", Distance: 1}}, &hexa.Range{1, 2}
	torches.Name, torches.Surface, torches.Spacing, torches.Headroom, torches.Ghosts = "torches", hexa.Floors, 3, 3, false
	grass.Spacing, grass.Density, grass.Near = 2, new(0.9), &hexa.Near{Ban: "ban0", Distance: hexa.Range{0, 9}}
	world.Field.Layers, world.Field.Bans = []hexa.Layer{moss, torches, grass}, []hexa.Ban{{Name: "ban0", Center: geom.Vec2{X: 4}, Radius: 1.5}}
	world.Field.Level = floor.ForLayers(world.Floors, world.Level, &world.Body)
	return world
}

type floorTile struct {
	layer string
	hexa.Tile
	floor int32
}

// floorMachine is a tileMachine in a tower. What is live must be what an export has, in range and in the cells that show.
type floorMachine struct {
	tileMachine
	world *c.World
	gone  map[floorTile]bool
}

func TestTilesOnFloorsComeAndGoWithTheirCells(t *testing.T) {
	compared := 0
	rapid.Check(t, func(t *rapid.T) {
		world := mossyTower()
		world.TickRate, world.Mode = oneOf(t, 240, 60), oneOf(t, c.Packages, c.Visibility)
		m := &floorMachine{tileMachine{field: world.Field, bans: slices.Clone(world.Field.Bans), centers: map[string][]hexa.Tile{}}, world, map[floorTile]bool{}}
		for i, workers := range []int{1, 4} {
			k, err := staffa.New(world, staffa.Options{Workers: workers})
			if err != nil {
				t.Fatal(err)
			}
			defer k.Close()
			m.kernels[i], m.checkers[i] = k, props.NewChecker(k)
			m.checkers[i].SweepEvery = 1
		}
		t.Repeat(map[string]func(*rapid.T){
			"": m.sameHash, "step": m.step, "ban": m.ban, "lift": m.lift, "restore": m.restore, "remove": m.removeOne,
			"settle": func(t *rapid.T) { compared += m.compare(t) },
			"move": func(t *rapid.T) {
				m.do(t, c.MovePawn{To: spot(t, 9).WithZ(float64(5 + 10*rapid.IntRange(0, 7).Draw(t, "cell")))})
				m.step(t)
			},
			"reset": func(t *rapid.T) {
				m.do(t, c.ResetRegion{Region: "wood"})
				clear(m.gone)
			},
		})
		compared += m.compare(t)
	})
	if compared < 1000 {
		t.Errorf("only %d tiles on floors were live", compared)
	}
}

func floorOf(floor *int32) int32 { return *cmp.Or(floor, new(int32)) }

func (m *floorMachine) removeOne(t *rapid.T) {
	layer, tile := oneOf(t, "moss", "torches"), m.field.Layers[0].Grid().TileAt(spot(t, 4))
	floors := []int32{100}
	for z := range int32(8) {
		floors = append(floors, 1000*z+500, 1000*z+750)
	}
	if oneOf(t, true, false) {
		m.do(t, c.RemoveTile{Layer: layer, Tile: tile})
	} else {
		floors = []int32{oneOf(t, floors...)}
		m.do(t, c.RemoveFloorTile{Layer: layer, Tile: tile, Floor: floors[0]})
	}
	for _, floor := range floors {
		m.gone[floorTile{layer, tile, floor}] = true
	}
}

func (m *floorMachine) compare(t *rapid.T) (onFloors int) {
	for m.step(t); !m.kernels[0].Settled(); {
		m.step(t)
	}
	got := map[floorTile]c.TileStatus{}
	for _, layer := range m.field.Layers {
		tiles, err := m.kernels[1].Tiles(layer.Name)
		if err != nil {
			t.Fatal(err)
		}
		for _, tile := range tiles {
			got[floorTile{layer.Name, tile.Tile, floorOf(tile.Floor)}] = c.TileStatus{Position: tile.Position, Ghost: tile.Ghost}
			if tile.Floor != nil {
				onFloors++
			}
		}
	}
	if want := m.exported(t); !maps.Equal(got, want) {
		t.Fatalf("%d tiles are live, and an export has %d", len(got), len(want))
	}
	if entities := ecs.NewQuery[c.OnFloor](m.kernels[1].Store()).Count(); entities != onFloors {
		t.Fatalf("%d tiles on floors have %d entities", onFloors, entities)
	}
	return onFloors
}

func (m *floorMachine) exported(t *rapid.T) map[floorTile]c.TileStatus {
	p, err := pipeline.New(m.field)
	if err != nil {
		t.Fatal(err)
	}
	p.Live(m.bans)
	want := map[floorTile]c.TileStatus{}
	for i, layer := range m.field.Layers {
		grid := layer.Grid()
		for chunk := range grid.Chunks(hexa.Rect{}.Grow(25)) {
			jobs := []pipeline.Job{{Layer: i, Tiles: grid.SpotsInRange(chunk, m.centers[layer.Name][0], layer.Radius)}}
			p.Evaluate(chunk, jobs)
			for _, storey := range append(jobs[0].Storeys, pipeline.Storey{Cell: c.Persistent, Result: jobs[0].Result}) {
				for k, spot := range storey.Spots {
					if key := (floorTile{layer.Name, grid.TileIn(chunk, spot), storey.Floors[spot]}); !m.gone[key] && m.shows(storey.Cell) {
						want[key] = c.TileStatus{Position: storey.Instances[k].Position(storey.Origin), Ghost: storey.Ghosts.Has(spot)}
					}
				}
			}
		}
	}
	return want
}

func (m *floorMachine) shows(cell int32) bool {
	if cell == c.Persistent {
		return true
	}
	status, _ := m.kernels[0].Cell(m.world.Level.Cells[cell].ID)
	return status.Visible
}
