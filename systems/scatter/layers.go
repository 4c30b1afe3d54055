// Package scatter keeps the hex layers alive round the pawns. Chunks, tiles and batches of instances are entities,
// and five systems bring them up to date, a share in every tick:
//
//   - [Regeneration] decides which chunks are due.
//   - [Zoning] gives them their biome.
//   - [Filters] gives them their surviving tiles.
//   - [Placement] gives them their tile and batch entities.
//   - [Fade] sets the opacity of the batches.
//
// Workers may zone and filter chunks ahead of their turn, as if there were no bans and no removed tiles.
// Those are taken into account in the tick that places a chunk, so no command can spoil work in flight,
// and the state of a pass is only the list of what it has left to do.
package scatter

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/pipeline"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/parallel"
)

// Options are how the layers run. The number of workers changes no result.
type Options struct {
	Workers  int  // 0 is one for each core.
	RealTime bool // A tick places only what is ready, and never waits.
	TickRate int
	// NoThreads means that a goroutine would only take the caller's time, as in wasm.
	NoThreads bool
}

// Layers is the resource for the live layers of one field. It is for one goroutine at a time.
type Layers struct {
	// Passing is true in a tick in which some group has a pass in flight.
	Passing bool
	// Fading is true in a tick in which a pawn has moved, if any layer fades.
	Fading bool

	field   *hexa.Field
	layers  []*layer
	groups  []*group
	bans    banList
	orphans []RemovedTiles // From a save, of layers that the field lacks.

	pawns      []geom.Vec2 // Where they were in the last tick.
	shownCells []int32     // Persistent, then the cells that show. It is replaced, and never written to.
	idle       bool        // Nothing will happen until a pawn moves or a command comes.
	anyFades   bool
	anyFloors  bool

	budget   int  // Of each group in one tick, in tiles.
	realTime bool // Filters does not wait for the workers.
	sliced   bool // It is real time with no threads, so Filters does only a slice of the work in a tick.
	onStall  func(components.StallPass)

	pipeline *pipeline.Pipeline // It holds tiles to no ban. It is nil if the field has no layers.
	workers  *workers           // Nil if the systems do all the work themselves.
	spare    taskPool
	own      task // For the tiles that a command or a load needs at once.
	placer   placer
	solids   *floor.Props // Nil if no layer is solid.
}

// layer is the state of one hexa.Layer.
type layer struct {
	*hexa.Layer
	index   int32
	key     uint64
	group   *group // Nil if the layer is off.
	removed removedSet

	instances, ghosts, batches int
}

// New starts with no entities, and emits nothing. The field may be nil. The systems expect the result as a resource.
func New(field *hexa.Field, store *ecs.World, emit func(components.Event), o Options) (Layers, error) {
	field = cmp.Or(field, &hexa.Field{})
	pipe, err := newPipeline(field)
	if err != nil {
		return Layers{}, fmt.Errorf("hex layers: %w", err)
	}
	s := Layers{
		field:      field,
		shownCells: []int32{components.Persistent},
		budget:     max(tilesPerSecond/max(o.TickRate, 1), 1),
		realTime:   o.RealTime,
		sliced:     o.RealTime && o.NoThreads,
		pipeline:   pipe,
		placer:     newPlacer(store, emit),
	}
	for i := range field.Layers {
		s.addLayer(i)
	}
	for _, b := range field.Bans {
		s.putBan(b)
	}
	count := parallel.Workers(o.Workers)
	if !o.NoThreads && (count > 1 || o.RealTime) {
		s.workers = newWorkers(pipe, count)
	}
	return s, nil
}

func newPipeline(field *hexa.Field) (*pipeline.Pipeline, error) {
	err := cmp.Or(validateBans(field.Bans), checkLive(field.Layers))
	if err != nil || len(field.Layers) == 0 {
		return nil, err
	}
	pipe, err := pipeline.New(field)
	if err != nil {
		return nil, err
	}
	return pipe.Live(nil), nil
}

func (s *Layers) addLayer(index int) {
	rules := &s.field.Layers[index]
	l := &layer{Layer: rules, index: int32(index), key: draw.Name(rules.Name)}
	s.layers = append(s.layers, l)
	if !l.Enabled {
		return
	}
	at := slices.IndexFunc(s.groups, func(g *group) bool { return g.accepts(l) })
	if at < 0 {
		at = len(s.groups)
		s.groups = append(s.groups, newGroup(s.placer.store, l))
	}
	s.groups[at].add(l)
	s.anyFades = s.anyFades || l.Cull != nil
	s.anyFloors = s.anyFloors || l.OnFloors()
}

func (s *Layers) shows(cell int32) bool {
	_, found := slices.BinarySearch(s.shownCells, cell)
	return found
}

// announce emits an event for each layer of a group.
func (s *Layers) announce(g *group, kind components.EventKind) {
	for _, l := range g.layers {
		s.placer.emit(components.Event{Kind: kind, Name: l.Name})
	}
}

// OnStall has a function told when, in real time, a pass must wait for the workers.
func (s *Layers) OnStall(stalled func(components.StallPass)) { s.onStall = stalled }

// Settled reports whether no pass is in flight or wanted.
func (s *Layers) Settled(pawns []geom.Vec2) bool {
	return !slices.ContainsFunc(s.groups, func(g *group) bool { return g.inFlight || g.needsPass(pawns) })
}

// Await waits until the next tick can go on with every pass. A caller that steps in
// real time with no frames between would otherwise spend ticks faster than workers work.
func (s *Layers) Await() {
	for _, g := range s.groups {
		waiting := g.pass.waiting()
		if len(waiting) == 0 {
			continue
		}
		t := g.chunk(waiting[0].entity).task
		switch {
		case t == nil:
		case s.workers != nil:
			s.workers.waitFor(t)
		case !t.done:
			t.filterAll(s.pipeline)
		}
	}
}

// Close ends the workers and removes the entities. It may be called twice.
func (s *Layers) Close() {
	if s.workers != nil {
		s.workers.close()
	}
	s.placer.emit = func(components.Event) {}
	for _, g := range s.groups {
		for p := range g.patches {
			s.placer.remove(p, &g.allSpots)
		}
		g.pass = pass{}
		g.removeChunks(func(chunk) bool { return true })
	}
	s.placer.storage = storage{}
}
