package boundary

import (
	"runtime"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// Event is a [components.Event] as it crosses. It is staffa_event in C, and JavaScript reads it where it lies.
type Event struct {
	Position geom.Vec3
	Value    float64
	// Name and Text end with a zero byte. Text is why a load failed, or a game's own kind.
	Name, Text *byte
	Instances  *hexa.Instance  // The kernel's own, not a copy.
	Variations *hexa.Variation // One for each instance, or null if the layer has no stretch and no tint.
	Count      int32           // Of Instances.
	Kind       int32
	Cell       components.CellID
	Proxy      int32
	Actor      int32
	Batch      int32
	Layer      int32
	Mesh       int32
	Ghost      int32
	Index      int32
	From       int32
	_          int32
}

var kindNumbers = func() map[components.EventKind]int32 {
	numbers := map[components.EventKind]int32{}
	for i, kind := range EventKinds {
		numbers[kind] = int32(i + 1)
	}
	return numbers
}()

func flag(on bool) int32 {
	if on {
		return 1
	}
	return 0
}

// noText is outside the heap, so it needs no pin.
var noText byte

// pinText returns a copy that C may keep until the pins are pulled.
func pinText(pins *runtime.Pinner, text string) *byte {
	if text == "" {
		return &noText
	}
	ended := append(append(make([]byte, 0, len(text)+1), text...), 0)
	pins.Pin(&ended[0])
	return &ended[0]
}

// eventList is some events in memory that a host may read until it is cleared.
type eventList struct {
	records []Event
	pins    runtime.Pinner
}

func (l *eventList) clear() {
	l.pins.Unpin()
	clear(l.records)
	l.records = l.records[:0]
}

// fill converts events. Those that did not happen, but only restate the present, end no handle.
func (l *eventList) fill(events []components.Event, batches *batchHandles, happened bool) {
	for i := range events {
		e := &events[i]
		record := Event{
			Position: e.Position,
			Value:    e.Value,
			Name:     pinText(&l.pins, e.Name),
			Count:    int32(len(e.Instances)),
			Kind:     kindNumbers[e.Kind],
			Cell:     e.Cell,
			Proxy:    flag(e.Proxy),
			Actor:    e.Actor,
			Batch:    batches.follow(e, happened),
			Layer:    e.Batch.Layer,
			Mesh:     e.Batch.Mesh,
			Ghost:    flag(e.Batch.Ghost),
			Index:    e.Index,
			From:     e.From,
		}
		text := ""
		if record.Kind == 0 {
			text = string(e.Kind)
		} else if e.Err != nil {
			text = e.Err.Error()
		}
		record.Text = pinText(&l.pins, text)
		if record.Count > 0 {
			record.Instances = &e.Instances[0]
			l.pins.Pin(record.Instances)
		}
		if len(e.Variations) > 0 {
			record.Variations = &e.Variations[0]
			l.pins.Pin(record.Variations)
		}
		l.records = append(l.records, record)
	}
	if len(l.records) > 0 {
		l.pins.Pin(&l.records[0])
	}
}

// batchHandles numbers the live batches from 1.
type batchHandles struct {
	live map[components.BatchID]int32
	last int32
}

// follow returns the handle of an event's batch, or 0 if it has none.
func (b *batchHandles) follow(e *components.Event, happened bool) int32 {
	switch e.Kind {
	case components.Cleared:
		if happened {
			clear(b.live)
		}
	case components.BatchRemoved:
		defer delete(b.live, e.Batch)
		return b.live[e.Batch]
	case components.BatchCreated, components.InstancesAdded, components.InstanceMoved, components.InstancesRemoved,
		components.BatchFaded:
		if b.live == nil {
			b.live = map[components.BatchID]int32{}
		}
		if b.live[e.Batch] == 0 {
			b.last++
			b.live[e.Batch] = b.last
		}
		return b.live[e.Batch]
	}
	return 0
}
