package viewer

import (
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/worldgen"
)

// worldView is a world as the page gets it. Handlers read it without stopping the kernel.
type worldView struct {
	world   *worldgen.World
	info    worldInfo
	terrain *terrain                // Nil if none is drawn.
	finding finding.Sighting        // A replay's.
	far     atomic.Pointer[farView] // Nil until it is made.
	meshes  catalog[*geom.Mesh]
	images  catalog[*geom.Image]

	bareMeshes sync.Map // From each collider's mesh.
}

func newWorldView(id int, world *worldgen.World) *worldView {
	level := world.Level
	s := &worldView{world: world, terrain: newTerrain(world)}
	s.info = worldInfo{
		ID:         id,
		Name:       "demo",
		TickRate:   world.TickRate,
		Actors:     len(level.Actors),
		SubCells:   level.Grid.Width > 0,
		CellHeight: level.Grid.Height,
		Cells:      make([]cellInfo, len(level.Cells)),
		PawnHeight: world.Body.Height,
		Layers:     world.Field.Layers,
		Rooms:      world.Field.Rooms,
	}
	if source := world.Config.Source; source != "" {
		s.info.Name = filepath.Base(source)
	}
	if !level.Bounds.Empty() {
		s.info.Bounds = &level.Bounds
	}
	for i := range level.Cells {
		cell := &level.Cells[i]
		s.info.Cells[i] = cellInfo{
			cell.ID, cellBox(level, cell.ID), len(cell.Actors), cell.Triangles, len(cell.ProxyTriangles),
		}
	}
	for _, prop := range world.Props {
		s.info.Props = append(s.info.Props, s.meshes.number(prop))
	}
	if s.terrain != nil {
		s.info.Ground = "terrain"
	} else if world.Config.Terrain.Level {
		s.info.Ground = "level"
	}
	return s
}

// cellBox gives a slice, which has no sides, those of the level.
func cellBox(level *components.Level, id components.CellID) geom.Box {
	box := level.Grid.Box(id)
	sides := level.Bounds
	if level.Grid.Width > 0 {
		return box
	}
	if sides.Empty() {
		sides = geom.Box{}
	}
	const margin = 1.0
	return geom.Box{
		Min: geom.Vec3{X: sides.Min.X - margin, Y: sides.Min.Y - margin, Z: box.Min.Z},
		Max: geom.Vec3{X: sides.Max.X + margin, Y: sides.Max.Y + margin, Z: box.Max.Z},
	}
}

// catalog numbers things as they are first mentioned, so that the page fetches each once.
type catalog[T comparable] struct {
	mu      sync.Mutex
	items   []T
	numbers map[T]int
}

func (c *catalog[T]) number(item T) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	number, known := c.numbers[item]
	if !known {
		if c.numbers == nil {
			c.numbers = map[T]int{}
		}
		number = len(c.items)
		c.numbers[item] = number
		c.items = append(c.items, item)
	}
	return number
}

// all returns what has been numbered so far.
func (c *catalog[T]) all() []T {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.items
}
