package ecs_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/ecs"
)

func panicOf(call func()) (err error) {
	defer func() { err, _ = recover().(error) }()
	call()
	return nil
}

// wantRefusal requires that a call panics with this text and changes nothing.
func wantRefusal(t *testing.T, w *ecs.World, name, text string, call func()) {
	t.Helper()
	before := w.Stats()
	err := panicOf(call)
	if err == nil || !strings.HasPrefix(err.Error(), "ecs: ") || !strings.Contains(err.Error(), text) {
		t.Errorf("%s: got panic %v, want one with %q", name, err, text)
	}
	if after := w.Stats(); !reflect.DeepEqual(before, after) {
		t.Errorf("%s changed the world from %+v to %+v", name, before, after)
	}
}

func TestDeadEntitiesPanic(t *testing.T) {
	m := newMachine()
	recycled := m.numbers.New(1)
	m.world.Remove(recycled)
	alive := m.numbers.New(2)
	removed := m.numbers.New(3)
	m.world.Remove(removed)
	foreign, _ := newMachine().numbers.NewBatch(100)

	for e, text := range map[ecs.Entity]string{
		{}:          "the zero Entity is never alive",
		recycled:    "entity 1.0 is dead",
		removed:     "entity 2.0 is dead",
		foreign[99]: "entity 100.0 is dead or from another world",
	} {
		if m.world.Alive(e) {
			t.Errorf("%v is alive", e)
		}
		for name, call := range map[string]func(){
			"Get":           func() { m.numbers.Get(e) },
			"Map2.Get":      func() { m.pairs.Get(e) },
			"Map3.Get":      func() { m.triples.Get(e) },
			"Has":           func() { m.numbers.Has(e) },
			"Add":           func() { m.tags.Add(e, tag{}) },
			"Map.Remove":    func() { m.numbers.Remove(e) },
			"World.Remove":  func() { m.world.Remove(e) },
			"RemoveBatch":   func() { m.world.RemoveBatch([]ecs.Entity{alive, e}) },
			"Buffer.Remove": func() { m.buffer.Remove(e) },
			"DeferAdd":      func() { m.tags.DeferAdd(m.buffer, e, tag{}) },
			"DeferRemove":   func() { m.numbers.DeferRemove(m.buffer, e) },
		} {
			wantRefusal(t, m.world, name, text, call)
		}
	}
}

func TestBadArgumentsPanic(t *testing.T) {
	m := newMachine()
	w, e := m.world, m.numbers.New(1)
	ecs.AddResource(w, new(number))
	for text, call := range map[string]func(){
		"already has a ecs_test.number;":         func() { m.numbers.Add(e, 2) },
		"has no ecs_test.label to remove":        func() { m.labels.Remove(e) },
		"entity 1.0 is in the batch twice":       func() { w.RemoveBatch([]ecs.Entity{e, e}) },
		"room for -1 entities":                   func() { m.numbers.NewBatch(-1) },
		"room for -2 entities":                   func() { m.numbers.Reserve(-2) },
		"room for 2147483647 entities":           func() { m.pairs.NewBatch(math.MaxInt32) },
		"ecs_test.tag is listed twice":           func() { ecs.NewMap2[tag, tag](w) },
		"ecs_test.label is listed twice":         func() { ecs.NewQuery3[label, tag, label](w) },
		"needs and excludes ecs_test.tag":        func() { ecs.NewQuery[tag](w, ecs.Without[tag]()) },
		"make it with With or Without":           func() { ecs.NewQuery[tag](w, ecs.Filter{}) },
		"from different worlds":                  func() { m.tags.DeferNew(newMachine().buffer, tag{}) },
		"already has a ecs_test.number resource": func() { ecs.AddResource(w, new(number)) },
		"resource is nil":                        func() { ecs.AddResource[label](w, nil) },
		"no ecs_test.label resource":             func() { ecs.RemoveResource[label](w) },
	} {
		wantRefusal(t, w, "the call", text, call)
	}
}

func TestStructuralChangeDuringQueryPanics(t *testing.T) {
	m := newMachine()
	e := m.triples.New(1, tag{}, label{})
	other := m.numbers.New(2)
	changes := map[string]func(){
		"World.New":     func() { m.world.New() },
		"New":           func() { m.numbers.New(1) },
		"Map2.New":      func() { m.pairs.New(label{}, 1) },
		"NewBatch":      func() { m.numbers.NewBatch(1) },
		"Map3.NewBatch": func() { m.triples.NewBatch(1) },
		"Reserve":       func() { m.numbers.Reserve(100) },
		"Add":           func() { m.tags.Add(other, tag{}) },
		"Map.Remove":    func() { m.tags.Remove(e) },
		"World.Remove":  func() { m.world.Remove(e) },
		"RemoveBatch":   func() { m.world.RemoveBatch([]ecs.Entity{e}) },
		"RemoveAll":     m.untagged.RemoveAll,
		"Apply":         m.buffer.Apply,
	}
	loops := 0
	tryChanges := func() bool {
		for range m.both.Tables() { // An inner loop's end must not unlock the outer.
			loops++
		}
		for name, change := range changes {
			wantRefusal(t, m.world, name, "structural change during a query", change)
		}
		return false
	}
	m.tagged.Columns()(func([]ecs.Entity, []label) bool { return tryChanges() })
	m.both.Columns()(func([]number, []label) bool { return tryChanges() })
	m.both.Tables()(func(ecs.Table2[number, label]) bool { return tryChanges() })
	m.all.Tables()(func(ecs.Table3[label, number, tag]) bool { return tryChanges() })
	if loops != 4 {
		t.Errorf("%d loops ran, want 4", loops)
	}
	if err := panicOf(func() { m.world.Remove(e) }); err != nil {
		t.Errorf("after leaving the loops early: %v", err)
	}
}

func TestBufferGoesOnAfterPanic(t *testing.T) {
	m := newMachine()
	e := m.numbers.New(1)
	m.labels.DeferAdd(m.buffer, e, label{"first"})
	m.labels.DeferAdd(m.buffer, e, label{"again"})
	m.buffer.Do(func() { m.numbers.DeferNew(m.buffer, 2) })
	if err := panicOf(m.buffer.Apply); err == nil || m.buffer.Len() != 1 {
		t.Fatalf("got panic %v with %d changes waiting, want a panic and 1", err, m.buffer.Len())
	}
	m.buffer.Apply()
	if text := m.labels.Get(e).text; text != "first" || m.world.Len() != 2 || m.buffer.Len() != 0 {
		t.Errorf("got label %q, %d entities and %d changes waiting", text, m.world.Len(), m.buffer.Len())
	}
}
