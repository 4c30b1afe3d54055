package props

import (
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
)

// batchMirror rebuilds every instance batch from events alone, as a renderer would.
type batchMirror struct {
	batches map[components.BatchID]*components.Batch
}

func newBatchMirror() *batchMirror {
	return &batchMirror{batches: map[components.BatchID]*components.Batch{}}
}

// apply follows one event, and refuses one that cannot happen to the batches as
// they are. Events that are not about batches change nothing.
func (m *batchMirror) apply(event components.Event) error {
	switch event.Kind {
	case components.Cleared:
		clear(m.batches)
	case components.BatchCreated:
		if m.batches[event.Batch] != nil {
			return fmt.Errorf("batch %+v was created while it was there", event.Batch)
		}
		m.batches[event.Batch] = &components.Batch{ID: event.Batch, Origin: event.Position, Opacity: 1}
	case components.BatchRemoved, components.InstancesAdded, components.InstanceMoved, components.InstancesRemoved, components.BatchFaded:
		batch := m.batches[event.Batch]
		if batch == nil {
			return fmt.Errorf("%s for batch %+v, which is not there", event.Kind, event.Batch)
		}
		if !m.edit(batch, &event) {
			return fmt.Errorf("%s (index %d, from %d, value %v) does not fit batch %+v, of %d instances",
				event.Kind, event.Index, event.From, event.Value, event.Batch, len(batch.Instances))
		}
	default:
	}
	return nil
}

func (m *batchMirror) edit(batch *components.Batch, event *components.Event) (possible bool) {
	from, length := int(event.From), len(batch.Instances)
	switch kind := event.Kind; {
	case kind == components.BatchRemoved:
		delete(m.batches, batch.ID)
	case kind == components.InstancesAdded && event.FirstInstance() == length && len(event.Instances) > 0:
		batch.Instances = append(batch.Instances, event.Instances...)
		batch.Variations = append(batch.Variations, event.Variations...)
	case kind == components.InstanceMoved && 0 <= event.To() && event.To() < from && from < length:
		batch.Instances[event.To()] = batch.Instances[from]
		if from < len(batch.Variations) {
			batch.Variations[event.To()] = batch.Variations[from]
		}
	case kind == components.InstancesRemoved && 0 <= event.InstancesLeft() && event.InstancesLeft() < length:
		left := event.InstancesLeft()
		batch.Instances = batch.Instances[:left]
		batch.Variations = batch.Variations[:min(left, len(batch.Variations))]
	case kind == components.BatchFaded && event.Value >= 0 && event.Value <= 1:
		batch.Opacity = float32(event.Value)
	default:
		return false
	}
	return true
}

// compare reports the first difference between the mirror and the batches of a store.
func (m *batchMirror) compare(batches *ecs.Query[components.Batch]) error {
	if stored := batches.Count(); stored != len(m.batches) {
		return fmt.Errorf("the events give %d batches, and the store has %d", len(m.batches), stored)
	}
	for _, column := range batches.Columns() {
		for _, stored := range column {
			mirrored := m.batches[stored.ID]
			if mirrored == nil || mirrored.Origin != stored.Origin || mirrored.Opacity != stored.Opacity ||
				!slices.Equal(mirrored.Instances, stored.Instances) || !slices.Equal(mirrored.Variations, stored.Variations) {
				return fmt.Errorf("batch %+v is not as the events describe it", stored.ID)
			}
		}
	}
	return nil
}

func (c *Checker) batchesMirrored() *Violation {
	if err := c.mirror.batches.compare(c.queries.batches); err != nil {
		return broken(EventsMirror, "%v", err)
	}
	return nil
}

func (c *Checker) tileMap() *Violation {
	if err := c.kernel.CheckTiles(); err != nil {
		return broken(TileMap, "%v", err)
	}
	return nil
}
