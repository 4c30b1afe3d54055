package scatter

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/pipeline"
)

// lease is a batch's other component: the tick from which no event refers to its instances any more.
type lease struct{ until int64 }

// batch is a batch's entity and components. It is good until the next batch is made or removed.
type batch struct {
	entity ecs.Entity
	*components.Batch
	lease *lease
}

func (s *placer) batch(e ecs.Entity) batch {
	component, lease := s.batches.Get(e)
	return batch{e, component, lease}
}

func (s *placer) batchesOf(p *patch) iter.Seq[batch] {
	return func(yield func(batch) bool) {
		for _, e := range p.batches {
			if !yield(s.batch(e)) {
				return
			}
		}
	}
}

// kind tells the batches of a patch apart: twice the mesh, and one more for ghosts.
type kind uint16

const noKind kind = math.MaxUint16

func kindOf(mesh uint16, ghost bool) kind { return kind(2*mesh) + kind(bit(ghost)) }

func (b batch) kind() kind { return kindOf(uint16(b.ID.Mesh), b.ID.Ghost) }

// count adds to a layer's totals.
func (l *layer) count(b batch, instances int) {
	if b.ID.Ghost {
		l.ghosts += instances
	} else {
		l.instances += instances
	}
}

// fillBatches appends each tile of a result to its batch, and returns their places.
func (s *placer) fillBatches(p *patch, result *pipeline.Result) []components.Place {
	n := len(result.Spots)
	s.scratch.places = slices.Grow(s.scratch.places[:0], n)[:n]
	places := s.scratch.places
	if len(p.layer.Meshes) == 1 && result.Ghosts.Empty() {
		s.fillOneBatch(p, result, places)
		return places
	}
	kinds := s.kindsOf(result)
	for k := slices.Min(kinds); k != noKind; {
		picks, next := s.pick(kinds, k)
		b := s.findOrAddBatch(p, k, result.Origin)
		first := s.extend(p.layer, b, len(picks))
		instances, spots := b.Instances[first:], b.Spots[first:]
		base := components.PlaceIn(b.ID, first)
		for slot, i := range picks {
			instances[slot] = result.Instances[i]
			spots[slot] = result.Spots[i]
			places[i] = base + components.Place(slot)
		}
		b.addVariations(result.Variations, picks)
		s.emitAdded(b, first)
		k = next
	}
	return places
}

// fillOneBatch is the quick way for tiles that are all of one kind.
func (s *placer) fillOneBatch(p *patch, result *pipeline.Result, places []components.Place) {
	b := s.findOrAddBatch(p, kindOf(result.Meshes[0], false), result.Origin)
	first := s.extend(p.layer, b, len(places))
	copy(b.Instances[first:], result.Instances)
	copy(b.Spots[first:], result.Spots)
	if len(result.Variations) > 0 {
		b.Variations = slices.Concat(b.Variations, result.Variations)
	}
	base := components.PlaceIn(b.ID, first)
	for i := range places {
		places[i] = base + components.Place(i)
	}
	s.emitAdded(b, first)
}

// addVariations makes a new list. Events share a batch's, so no list is ever written to again.
func (b batch) addVariations(from []hexa.Variation, picks []uint16) {
	if len(from) == 0 {
		return
	}
	b.Variations = append(make([]hexa.Variation, 0, len(b.Spots)), b.Variations...)
	for _, i := range picks {
		b.Variations = append(b.Variations, from[i])
	}
}

func (s *placer) kindsOf(result *pipeline.Result) []kind {
	kinds := s.scratch.kinds[:0]
	for i, spot := range result.Spots {
		kinds = append(kinds, kindOf(result.Meshes[i], result.Ghosts.Has(spot)))
	}
	s.scratch.kinds = kinds
	return kinds
}

// pick lists the tiles of one kind, and finds the next higher kind. Kinds come at random, so it keeps clear of branches.
func (s *placer) pick(kinds []kind, k kind) (picks []uint16, next kind) {
	picks = slices.Grow(s.scratch.picks[:0], len(kinds))[:len(kinds)]
	n, gap := uint64(0), noKind
	for i, other := range kinds {
		picks[n] = uint16(i)
		n += bit(other == k)
		gap = min(gap, other-k-1) // Kinds up to k wrap round to the top.
	}
	s.scratch.picks = picks
	if gap >= 2*hexa.MaxMeshes {
		return picks[:n], noKind
	}
	return picks[:n], k + 1 + gap
}

func (s *placer) findOrAddBatch(p *patch, k kind, origin geom.Vec3) batch {
	at, found := slices.BinarySearchFunc(p.batches, k, func(e ecs.Entity, k kind) int {
		return cmp.Compare(s.batch(e).kind(), k)
	})
	if found {
		return s.batch(p.batches[at])
	}
	id := components.BatchID{Layer: p.layer.index, Chunk: p.at, Mesh: int32(k / 2), Ghost: k%2 == 1, Storey: p.storey}
	e := s.batches.New(components.Batch{ID: id, Origin: origin, Opacity: p.opacity, Floors: p.floors}, lease{})
	p.batches = slices.Insert(p.batches, at, e)
	p.layer.batches++
	b := s.batch(e)
	b.announce(s.emit)
	return b
}

func (b batch) event(kind components.EventKind) components.Event {
	return components.Event{Kind: kind, Batch: b.ID, Entity: b.entity}
}

func (b batch) announce(emit func(components.Event)) {
	created := b.event(components.BatchCreated)
	created.Position = b.Origin
	emit(created)
	if b.Opacity != 1 {
		emit(b.fadedEvent())
	}
}

func (b batch) fadedEvent() components.Event {
	event := b.event(components.BatchFaded)
	event.Value = float64(b.Opacity)
	return event
}

func (b batch) addedEvent(first int) components.Event {
	event := b.event(components.InstancesAdded)
	event.Index = int32(first)
	event.Instances = slices.Clip(b.Instances[first:])
	if b.Variations != nil {
		event.Variations = slices.Clip(b.Variations[first:])
	}
	return event
}

// emitAdded lends an event the instances from first on, without a copy. Events last until the
// tick after the one that delivers them, and those of a command are delivered by the next.
func (s *placer) emitAdded(b batch, first int) {
	b.lease.until = s.storage.tick + 2
	if s.inTick {
		b.lease.until = s.storage.tick + 1
	}
	s.emit(b.addedEvent(first))
}

// extend adds slots to a batch, for the caller to fill, and returns the first.
func (s *placer) extend(l *layer, b batch, n int) (first int) {
	first = len(b.Spots)
	if first+n > cap(b.Instances) {
		s.moveInstances(b, first+n)
	}
	b.Instances = b.Instances[:first+n]
	b.Spots = s.storage.spots.grow(b.Spots, first+n)
	l.count(b, n)
	return first
}

// moveInstances copies them to storage of some size that no event refers to.
func (s *placer) moveInstances(b batch, room int) {
	instances := s.storage.instances.take(room)[:len(b.Instances)]
	copy(instances, b.Instances)
	s.storage.retire(b.Instances, b.lease.until)
	b.Instances = instances
	b.lease.until = 0
}

// shrinkBatch removes the instances whose tiles the patch no longer has. It reports whether the batch is still there.
func (s *placer) shrinkBatch(p *patch, b batch) bool {
	kept := 0
	for _, spot := range b.Spots {
		if p.placed.Has(spot) {
			kept++
		}
	}
	switch kept {
	case len(b.Spots):
		return true
	case 0:
		s.removeBatch(p.layer, b)
		return false
	}
	if b.lease.until > s.storage.tick {
		s.moveInstances(b, len(b.Instances))
	}
	s.fillHoles(p, b, kept)
	p.layer.count(b, kept-len(b.Spots))
	b.Instances = s.storage.instances.shrink(b.Instances[:kept])
	b.Spots = s.storage.spots.shrink(b.Spots[:kept])
	event := b.event(components.InstancesRemoved)
	event.Index = int32(kept)
	s.emit(event)
	return true
}

// fillHoles moves the last instances that stay into the holes among the first kept slots.
func (s *placer) fillHoles(p *patch, b batch, kept int) {
	ranks := newRanks(&p.placed)
	moved := b.event(components.InstanceMoved)
	variations := b.Variations
	if variations != nil {
		b.Variations = slices.Clone(variations[:kept])
	}
	last := len(b.Spots)
	for hole, spot := range b.Spots[:kept] {
		if p.placed.Has(spot) {
			continue
		}
		last--
		for !p.placed.Has(b.Spots[last]) {
			last--
		}
		b.Instances[hole], b.Spots[hole] = b.Instances[last], b.Spots[last]
		if variations != nil {
			b.Variations[hole] = variations[last]
		}
		tile := p.entities[ranks.of(b.Spots[hole])]
		s.tiles.Get(tile).Place = components.PlaceIn(b.ID, hole)
		moved.Index, moved.From = int32(hole), int32(last)
		s.emit(moved)
	}
}

func (s *placer) removeBatch(l *layer, b batch) {
	s.storage.retire(b.Instances, b.lease.until)
	s.storage.spots.put(b.Spots)
	l.count(b, -len(b.Spots))
	l.batches--
	s.emit(b.event(components.BatchRemoved))
	s.store.Remove(b.entity)
}
