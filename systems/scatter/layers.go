// Package scatter keeps the hex layers alive round the pawns: tiles and
// instance batches as entities, passes, bans, removed tiles and cull fade.
//
// Workers evaluate chunks as if there were no bans and no removed tiles. Those
// are taken into account when a chunk is applied, so no command can spoil work
// in flight, and the state of a pass is only the list of what it has left to do.
package scatter

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/filter"
	"github.com/staffa-sim/staffa/hexa/pipeline"
	"github.com/staffa-sim/staffa/internal/draw"
	"github.com/staffa-sim/staffa/internal/parallel"
)

// Options are how the layers run. The number of workers changes no result.
type Options struct {
	Workers  int  // 0 is one for each core.
	RealTime bool // Step applies only what is ready, and never waits.
	TickRate int
	// NoThreads means that a goroutine would only take the caller's time, as in wasm.
	NoThreads bool
}

// Layers is the live layers of one field. It is for one goroutine at a time.
type Layers struct {
	field   *hexa.Field
	layers  []*layer
	discs   []*disc
	bans    banList
	orphans []RemovedTiles // From a save, of layers that the field lacks.
	quiet   bool           // Nothing will happen until a pawn moves or a command comes.
	placer  placer
	passes  passes
}

// layer is the state of one hexa.Layer.
type layer struct {
	*hexa.Layer
	index   int32
	key     uint64
	disc    *disc // Nil if the layer is off.
	seat    int   // Its place among the layers of its disc.
	removed tileSet

	instances, ghosts, batches int
}

// New starts with no tiles, and emits nothing. The field may be nil.
func New(field *hexa.Field, store *ecs.World, emit func(components.Event), o Options) (*Layers, error) {
	if field == nil {
		field = &hexa.Field{}
	}
	s := &Layers{field: field, placer: newPlacer(store, emit)}
	s.passes = passes{bans: &s.bans, placer: &s.placer, shown: []int32{components.Persistent}, budget: max(tilesPerSecond/max(o.TickRate, 1), 1)}
	err := cmp.Or(validateBans(field.Bans), checkLive(field.Layers))
	if err == nil && len(field.Layers) > 0 {
		if s.passes.pipeline, err = pipeline.New(field); err == nil {
			s.passes.pipeline.Live(nil)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("hex layers: %w", err)
	}
	for i := range field.Layers {
		s.addLayer(i)
	}
	for _, b := range field.Bans {
		s.putBan(b)
	}
	if workers := parallel.Workers(o.Workers); workers > 1 || o.RealTime {
		s.passes.crew = newCrew(s.passes.pipeline, workers, o.RealTime)
		if o.NoThreads {
			s.passes.crew.limit = 0
		}
	}
	return s, nil
}

func (s *Layers) addLayer(index int) {
	rules := &s.field.Layers[index]
	l := &layer{Layer: rules, index: int32(index), key: draw.Name(rules.Name)}
	s.layers = append(s.layers, l)
	if !l.Enabled {
		return
	}
	at := slices.IndexFunc(s.discs, func(d *disc) bool { return d.grid == l.Grid() && d.radius == l.Radius && !d.onFloors })
	if at < 0 || l.OnFloors() {
		at = len(s.discs)
		s.discs = append(s.discs, &disc{grid: rules.Grid(), radius: l.Radius, whole: rules.Grid().AllSpots(), byPlace: map[hexa.Tile]*chunk{}})
	}
	d := s.discs[at]
	l.disc, l.seat = d, len(d.layers)
	d.layers, d.onFloors = append(d.layers, l), l.OnFloors()
	d.reach, d.fades = max(d.reach, filter.BanReach(rules)), d.fades || l.Cull != nil
}

// Follow is a tick's work: it fades batches, applies a share of each pass in flight, and starts those that are wanted.
func (s *Layers) Follow(eyes []geom.Vec2) {
	p := &s.placer
	p.steps++
	p.storage.collect(p.steps)
	moved := !slices.Equal(p.eyes, eyes)
	if s.quiet && !moved {
		return
	}
	p.eyes, p.stepping, s.quiet = append(p.eyes[:0], eyes...), true, true
	for _, d := range s.discs {
		if moved && d.fades {
			p.fade(d)
		}
		s.passes.step(d, eyes)
		s.quiet = s.quiet && !d.inFlight
	}
	p.stepping = false
}

// OnStall has a function told when, in real time, a pass must wait for the workers.
func (s *Layers) OnStall(stalled func(components.StallPass)) { s.passes.stalled = stalled }

// Settled reports whether no pass is in flight or wanted.
func (s *Layers) Settled(pawns []geom.Vec2) bool {
	return !slices.ContainsFunc(s.discs, func(d *disc) bool { return d.inFlight || d.wantsPass(d.drift(pawns)) })
}

// Await waits until the next tick can go on with every pass. A caller that steps
// in real time with no frames between would otherwise spend ticks faster than workers work.
func (s *Layers) Await() {
	for _, d := range s.discs {
		if d.applied < len(d.queue) && d.queue[d.applied].task != nil {
			s.passes.crew.finish(d.queue[d.applied].task)
		}
	}
}

// Close ends the workers and removes the entities. It may be called twice.
func (s *Layers) Close() {
	if s.passes.crew != nil {
		s.passes.crew.close()
	}
	s.placer.emit = func(components.Event) {}
	for _, d := range s.discs {
		for c := range d.parts {
			for _, l := range d.layers {
				s.placer.cut(c, l, &d.whole)
			}
		}
		d.chunks, d.byPlace, d.queue = nil, nil, nil
	}
	s.placer.storage = storage{}
}
