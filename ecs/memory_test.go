package ecs_test

import (
	"runtime"
	"slices"
	"sync"
	"testing"
	"weak"

	"github.com/staffa-sim/staffa/ecs"
)

func TestSteadyStateAllocatesNothing(t *testing.T) {
	m := newMachine()
	m.triples.NewBatch(100)
	e := m.numbers.New(1)
	rows := 0
	for name, work := range map[string]func(){
		"queries": func() {
			for entities := range m.tagged.Columns() {
				rows += len(entities)
			}
			for numbers := range m.both.Columns() {
				rows += len(numbers)
			}
			for table := range m.both.Tables() {
				rows += len(table.A)
			}
			for table := range m.all.Tables() {
				rows += len(table.C)
			}
		},
		"one entity":    func() { m.world.Remove(m.pairs.New(label{}, *m.numbers.Get(e))) },
		"one component": func() { m.tags.Add(e, tag{}); m.tags.Remove(e) },
		"batch": func() {
			entities, _ := m.numbers.NewBatch(500)
			m.world.RemoveBatch(entities)
		},
		"buffer": func() {
			m.labels.DeferAdd(m.buffer, e, label{"text"})
			m.labels.DeferRemove(m.buffer, e)
			m.buffer.Apply()
		},
	} {
		// One run of many rounds, because AllocsPerRun rounds its mean down.
		if got := testing.AllocsPerRun(1, func() {
			for range 50 {
				work()
			}
		}); got != 0 {
			t.Errorf("%s: %v allocations", name, got)
		}
	}
	if rows == 0 {
		t.Error("the queries visited nothing")
	}
}

func TestRemovalLetsGoOfPointers(t *testing.T) {
	type payload [64]byte
	type holder = *ecs.Map[*payload]
	for name, remove := range map[string]func(*machine, holder, ecs.Entity){
		"World.Remove": func(m *machine, _ holder, e ecs.Entity) { m.world.Remove(e) },
		"RemoveBatch":  func(m *machine, _ holder, e ecs.Entity) { m.world.RemoveBatch([]ecs.Entity{e}) },
		"Map.Remove":   func(_ *machine, h holder, e ecs.Entity) { h.Remove(e) },
		"RemoveAll":    func(m *machine, _ holder, _ ecs.Entity) { ecs.NewQuery[*payload](m.world).RemoveAll() },
		"RemoveBatch out of order": func(m *machine, h holder, e ecs.Entity) {
			neighbour := m.numbers.New(2)
			m.tags.Add(neighbour, tag{})
			h.Add(neighbour, nil)
			m.world.RemoveBatch([]ecs.Entity{neighbour, e})
		},
	} {
		m := newMachine()
		payloads, e, value := ecs.NewMap[*payload](m.world), m.numbers.New(1), &payload{7}
		watched := weak.Make(value)
		payloads.DeferAdd(m.buffer, e, value)
		m.buffer.Apply()
		m.tags.Add(e, tag{}) // Neither the buffer nor the table left behind may keep a copy.
		runtime.GC()
		if watched.Value() == nil || payloads.Get(e) == nil || (*payloads.Get(e))[0] != 7 {
			t.Fatalf("%s: the payload was collected while in use", name)
		}
		remove(m, payloads, e)
		runtime.GC()
		if watched.Value() != nil {
			t.Errorf("%s: the payload is still held", name)
		}
		runtime.KeepAlive(m)
	}
}

func TestLargeTableHasLittleOverhead(t *testing.T) {
	// A slot, a row of the entity column, and a 64th of a word and its number.
	const bytesEach, slack = 12 + 8 + 12.0/64, 1.25
	m := newMachine()
	for range 400 {
		m.tags.NewBatch(500)
		if n, got := m.world.Len(), m.world.Stats().Bytes; n > 5000 && float64(got) > bytesEach*slack*float64(n+1) {
			t.Fatalf("%d entities take %d bytes", n, got)
		}
	}
}

func TestReserveMakesAllTheRoom(t *testing.T) {
	m := newMachine()
	m.numbers.New(1)
	m.numbers.Reserve(10_000)
	reserved := m.world.Stats().Bytes
	m.numbers.NewBatch(10_000)
	if got := m.world.Stats().Bytes; got != reserved {
		t.Errorf("the world grew from %d to %d bytes", reserved, got)
	}
}

func TestAppendingToViewsLeavesSpareRowsAlone(t *testing.T) {
	m := newMachine()
	entities, numbers := m.numbers.NewBatch(2)
	if cap(entities) != 2 || cap(numbers) != 2 {
		t.Errorf("views of 2 rows have capacities %d and %d", cap(entities), cap(numbers))
	}
}

// The worlds run at once for the race detector, and meet their types in
// different orders, which must not show.
func TestWorldsAreIndependentAndRepeatable(t *testing.T) {
	var orders [2][]ecs.Entity
	var group sync.WaitGroup
	for i := range orders {
		group.Go(func() {
			w := ecs.NewWorld()
			if i == 1 {
				ecs.NewMap3[tag, label, number](w)
				ecs.NewMap2[label, number](w)
			}
			orders[i] = churn(w)
		})
	}
	group.Wait()
	if len(orders[0]) == 0 || !slices.Equal(orders[0], orders[1]) {
		t.Errorf("the orders differ:\n%v\n%v", orders[0], orders[1])
	}
}

func churn(w *ecs.World) (order []ecs.Entity) {
	numbers, labels, tags := ecs.NewMap[number](w), ecs.NewMap[label](w), ecs.NewMap[tag](w)
	for i := range 100 {
		e := numbers.New(number(i))
		if i%2 == 1 {
			labels.Add(e, label{})
		}
		if i%3 == 1 {
			tags.Add(e, tag{})
		}
		if i%5 == 1 {
			w.Remove(e)
		}
	}
	for entities := range ecs.NewQuery[number](w).Columns() {
		order = append(order, entities...)
	}
	return order
}
