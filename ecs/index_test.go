package ecs

import (
	"math"
	"testing"
)

func TestSlotRetiresAfterItsLastGeneration(t *testing.T) {
	for name, remove := range map[string]func(*World, Entity){
		"singly":     (*World).Remove,
		"in a batch": func(w *World, e Entity) { w.RemoveBatch([]Entity{e}) },
	} {
		w := NewWorld()
		first := w.New()
		w.Remove(first)
		w.index.slots[first.index].generation = math.MaxUint32 - 1
		last := w.New()
		remove(w, last)
		if next := w.New(); next.index == first.index || w.Alive(first) || w.Alive(last) {
			t.Errorf("%s: %v follows %v and %v", name, next, first, last)
		}
	}
}
