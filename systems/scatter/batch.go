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

// lease is a batch's other component: the step from which no event refers to its instances any more.
type lease struct{ until int64 }

// batch is a batch's entity and components. It is good until the next batch is made or removed.
type batch struct {
	entity ecs.Entity
	*components.Batch
	lent *lease
}

func (s *placer) batch(e ecs.Entity) batch {
	shown, lent := s.batches.Get(e)
	return batch{e, shown, lent}
}

func (s *placer) batchesOf(p *patch) iter.Seq[batch] {
	return func(yield func(batch) bool) {
		for i := 0; i < len(p.batches) && yield(s.batch(p.batches[i])); {
			i++
		}
	}
}

// first has the origin and the opacity of all a patch's batches.
func (s *placer) first(p *patch) *components.Batch { return s.shown.Get(p.batches[0]) }

// kind tells the batches of a patch apart: twice the mesh, and one more for ghosts.
type kind uint16

const noKind kind = math.MaxUint16

func (b batch) kind() kind {
	return kind(2*b.ID.Mesh) + kind(bit(b.ID.Ghost))
}

func (l *layer) count(b batch, instances int) {
	if b.ID.Ghost {
		l.ghosts += instances
	} else {
		l.instances += instances
	}
}

// fillBatches appends each tile of a result to its batch, and returns their places.
func (s *placer) fillBatches(c *chunk, l *layer, result *pipeline.Result, ghosts *hexa.SpotSet) []components.Place {
	n := len(result.Spots)
	places := slices.Grow(s.scratch.places[:0], n)[:n]
	s.scratch.places = places
	if len(l.Meshes) == 1 && ghosts.Empty() {
		b := s.batchOf(c, l, kind(2*result.Meshes[0]), result.Origin)
		first := s.extend(l, b, n)
		copy(b.Instances[first:], result.Instances)
		copy(b.Spots[first:], result.Spots)
		if len(result.Variations) > 0 {
			b.Variations = slices.Concat(b.Variations, result.Variations)
		}
		base := components.PlaceIn(b.ID, first)
		for i := range places {
			places[i] = base + components.Place(i)
		}
		s.lend(b, first)
		return places
	}
	kinds := s.kindsOf(result, ghosts)
	for k := slices.Min(kinds); k != noKind; {
		picks, next := s.pick(kinds, k)
		b := s.batchOf(c, l, k, result.Origin)
		first := s.extend(l, b, len(picks))
		instances, spots, base := b.Instances[first:], b.Spots[first:], components.PlaceIn(b.ID, first)
		for slot, i := range picks {
			instances[slot], spots[slot], places[i] = result.Instances[i], result.Spots[i], base+components.Place(slot)
		}
		b.addVariations(result.Variations, picks)
		s.lend(b, first)
		k = next
	}
	return places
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

func (s *placer) kindsOf(result *pipeline.Result, ghosts *hexa.SpotSet) []kind {
	kinds := s.scratch.kinds[:0]
	for i, spot := range result.Spots {
		kinds = append(kinds, kind(2*uint64(result.Meshes[i])+bit(ghosts.Has(spot))))
	}
	s.scratch.kinds = kinds
	return kinds
}

// pick lists the tiles of one kind, and finds the next higher kind. Kinds come
// at random, so it keeps clear of branches.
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

// batchOf finds or creates a patch's batch.
func (s *placer) batchOf(c *chunk, l *layer, k kind, origin geom.Vec3) batch {
	p := c.patches[l.seat]
	at, found := slices.BinarySearchFunc(p.batches, k, func(e ecs.Entity, k kind) int { return cmp.Compare(s.batch(e).kind(), k) })
	if !found {
		id := components.BatchID{Layer: l.index, Chunk: c.at, Mesh: int32(k / 2), Ghost: k%2 == 1, Storey: c.storey}
		p.batches = slices.Insert(p.batches, at, s.batches.New(components.Batch{ID: id, Origin: origin, Opacity: s.opacity(c, l), Floors: c.floors}, lease{}))
		l.batches++
		s.batch(p.batches[at]).announce(s.emit)
	}
	return s.batch(p.batches[at])
}

func (b batch) event(kind components.EventKind) components.Event {
	return components.Event{Kind: kind, Batch: b.ID, Entity: b.entity}
}

func (b batch) announce(emit func(components.Event)) {
	created := b.event(components.BatchCreated)
	created.Position = b.Origin
	emit(created)
	if b.Opacity != 1 {
		emit(b.faded())
	}
}

func (b batch) faded() components.Event {
	event := b.event(components.BatchFaded)
	event.Value = float64(b.Opacity)
	return event
}

func (b batch) added(first int) components.Event {
	event := b.event(components.InstancesAdded)
	event.Index, event.Instances = int32(first), slices.Clip(b.Instances[first:])
	if b.Variations != nil {
		event.Variations = slices.Clip(b.Variations[first:])
	}
	return event
}

// lend emits the instances from first on, without a copy. Events last until the
// step after the one that delivers them, and a command's are delivered by the next.
func (s *placer) lend(b batch, first int) {
	b.lent.until = s.steps + 2
	if s.stepping {
		b.lent.until--
	}
	s.emit(b.added(first))
}

// extend adds slots to a batch, for the caller to fill, and returns the first.
func (s *placer) extend(l *layer, b batch, n int) (first int) {
	first = len(b.Spots)
	if first+n > cap(b.Instances) {
		s.rehouse(b, first+n)
	}
	b.Instances, b.Spots = b.Instances[:first+n], s.storage.spots.grow(b.Spots, first+n)
	l.count(b, n)
	return first
}

// rehouse moves the instances to storage that no event refers to.
func (s *placer) rehouse(b batch, room int) {
	instances := s.storage.instances.take(room)[:len(b.Instances)]
	copy(instances, b.Instances)
	s.storage.retire(b.Instances, b.lent.until, s.steps)
	b.Instances, b.lent.until = instances, 0
}

// cutBatch removes the instances whose tiles the patch no longer has, by
// swapping with the last. It reports whether the batch is still there.
func (s *placer) cutBatch(l *layer, p *patch, b batch) bool {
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
		s.removeBatch(l, b)
		return false
	}
	if b.lent.until > s.steps {
		s.rehouse(b, len(b.Instances))
	}
	s.fillHoles(p, b, kept)
	l.count(b, kept-len(b.Spots))
	b.Instances, b.Spots = s.storage.instances.shrink(b.Instances[:kept]), s.storage.spots.shrink(b.Spots[:kept])
	event := b.event(components.InstancesRemoved)
	event.Index = int32(kept)
	s.emit(event)
	return true
}

// fillHoles moves the last survivors into the holes among the first kept slots.
func (s *placer) fillHoles(p *patch, b batch, kept int) {
	ranks, last, moved := newRanks(&p.placed), len(b.Spots), b.event(components.InstanceMoved)
	variations := b.Variations
	if variations != nil {
		b.Variations = slices.Clone(variations[:kept])
	}
	for hole, spot := range b.Spots[:kept] {
		if p.placed.Has(spot) {
			continue
		}
		for last--; !p.placed.Has(b.Spots[last]); {
			last--
		}
		b.Instances[hole], b.Spots[hole] = b.Instances[last], b.Spots[last]
		if variations != nil {
			b.Variations[hole] = variations[last]
		}
		s.tiles.Get(p.entities[ranks.of(b.Spots[hole])]).Place = components.PlaceIn(b.ID, hole)
		moved.Index, moved.From = int32(hole), int32(last)
		s.emit(moved)
	}
}

func (s *placer) removeBatch(l *layer, b batch) {
	s.storage.retire(b.Instances, b.lent.until, s.steps)
	s.storage.spots.put(b.Spots)
	l.count(b, -len(b.Spots))
	l.batches--
	s.emit(b.event(components.BatchRemoved))
	s.store.Remove(b.entity)
}
