package systems

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/systems/hexlayers"
)

// Options are how a simulation runs. Only RealTime can change a result.
type Options struct {
	// Workers compute hex layers; 0 is one for each core.
	Workers int
	// Loader loads real packages. With none, only the simulated disk runs.
	Loader components.Loader
	// RealTime lets results apply when they are ready, so that a step never
	// waits for a worker or the Loader. Runs can then no longer be repeated.
	RealTime bool
}

// Sim is a running world. It is not safe for concurrent use.
type Sim struct {
	options Options
	store   *ecs.World
	maps    componentMaps
	events  eventLog
	kept    []keptComponent // Sorted by name.
	// restored means that the state may hold components of types that were not registered in time.
	restored bool
	run
}

type componentMaps struct {
	pawns      *ecs.Map[components.Pawn]
	cells      *ecs.Map[components.Cell]
	proxies    *ecs.Map[components.Proxy]
	actors     *ecs.Map[components.Actor]
	tiles      *ecs.Map[components.Tile]
	batches    *ecs.Map[components.Batch]
	liveActors *ecs.Query[components.Actor]
}

// run is all that loading a save, or replacing the world, starts afresh.
type run struct {
	world    *components.World
	tick     int64
	settings components.Streaming

	pawns  []*pawn // Sorted by name.
	ground ground
	cells  cellTable
	stream streamer
	disk   disk
	actors recordTable
	layers *hexlayers.System

	eyeBuffer []hexlayers.Eye
	lastReset components.ResetReport
	leftovers leftovers
}

// New starts a world at tick 0, with one pawn.
func New(world *components.World, options Options) (*Sim, error) {
	store := ecs.NewWorld()
	s := &Sim{options: options, store: store, maps: componentMaps{
		pawns:      ecs.NewMap[components.Pawn](store),
		cells:      ecs.NewMap[components.Cell](store),
		proxies:    ecs.NewMap[components.Proxy](store),
		actors:     ecs.NewMap[components.Actor](store),
		tiles:      ecs.NewMap[components.Tile](store),
		batches:    ecs.NewMap[components.Batch](store),
		liveActors: ecs.NewQuery[components.Actor](store),
	}}
	if err := s.restart(world); err != nil {
		return nil, err
	}
	s.layers.Restate(s.events.emit)
	s.populate()
	s.arrive(s.insertPawn(components.Pawn{Name: components.Player, Position: world.Start, Motion: components.Still}))
	return s, nil
}

// restart ends the present run and begins an empty one. If it fails, nothing has changed.
func (s *Sim) restart(world *components.World) error {
	if err := world.Validate(); err != nil {
		return err
	}
	layers, err := hexlayers.New(world.Field, s.store, s.events.emit,
		hexlayers.Options{Workers: s.options.Workers, RealTime: s.options.RealTime, TickRate: world.TickRate})
	if err != nil {
		return err
	}
	s.Close()
	s.run = run{
		world:    world,
		settings: world.Streaming,
		ground:   newGround(world),
		cells:    newCellTable(world.Level, s.store),
		stream:   newStreamer(world.Level),
		disk:     disk{model: world.Disk},
		actors:   newRecordTable(world.Level),
		layers:   layers,
	}
	s.ground.accept = s.isFloor
	return nil
}

// populate brings in what is there before anything streams.
func (s *Sim) populate() {
	for _, i := range s.world.Level.Persistent.Actors {
		s.syncActor(i)
	}
	if s.world.Mode == components.Visibility {
		for _, c := range s.cells.ordered {
			for _, p := range c.packages() {
				if p.exists() && p.State == absent && c.hasContent() {
					s.loadAtOnce(p)
				}
			}
		}
	}
}

// Close ends the workers, releases every package and removes the kernel's
// entities. The Sim must not be used afterwards, but may be closed again.
func (s *Sim) Close() {
	if s.layers == nil {
		return
	}
	s.layers.Close()
	s.layers = nil
	var entities []ecs.Entity
	for _, p := range s.pawns {
		entities = append(entities, p.entity)
	}
	for _, c := range s.cells.ordered {
		entities = append(entities, c.entity)
		if c.proxy.State == resident {
			entities = append(entities, c.proxyEntity)
		}
		for _, p := range c.packages() {
			if p.held() {
				s.release(p)
			}
		}
	}
	for live := range s.maps.liveActors.Columns() {
		entities = append(entities, live...)
	}
	s.store.RemoveBatch(entities)
}

// World returns the world that is running.
func (s *Sim) World() *components.World { return s.world }

// Store returns the entities. It stays the same through Restore.
func (s *Sim) Store() *ecs.World { return s.store }

// Tick counts the steps so far.
func (s *Sim) Tick() int64 { return s.tick }

// ticks rounds a time to ticks.
func (s *Sim) ticks(seconds float64) int64 {
	return int64(geom.FloorToInt(float64(seconds*float64(s.world.TickRate)) + 0.5))
}

// secondsSince measures from an earlier tick.
func (s *Sim) secondsSince(tick int64) float64 {
	return float64(s.tick-tick) / float64(s.world.TickRate)
}
