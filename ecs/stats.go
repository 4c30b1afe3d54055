package ecs

import (
	"reflect"
	"slices"
)

// Stats describes a world's contents and memory.
type Stats struct {
	Entities  int
	Resources int
	// Bytes counts the entity index and the tables, spare rows included, but not
	// what components point to. A world keeps the room it has grown to.
	Bytes int
	// Tables lists those that have room for a row, in the order queries visit them.
	Tables []TableStats
}

// TableStats describes the table for one set of components.
type TableStats struct {
	Components []string // Type names, sorted.
	Entities   int
	Capacity   int
	Bytes      int
}

// Stats describes the world as it is now.
func (w *World) Stats() Stats {
	stats := Stats{
		Entities:  w.count,
		Resources: len(w.resources),
		Bytes:     bytesOf(w.index.slots) + bytesOf(w.index.free.words) + bytesOf(w.index.free.occupied),
	}
	for _, t := range w.tables {
		if table := t.stats(); table.Capacity > 0 {
			stats.Tables = append(stats.Tables, table)
			stats.Bytes += table.Bytes
		}
	}
	return stats
}

func (t *table) stats() TableStats {
	stats := TableStats{Entities: len(t.entities), Capacity: cap(t.entities)}
	rowBytes := reflect.TypeFor[Entity]().Size()
	for _, c := range t.components {
		stats.Components = append(stats.Components, c.valueType().String())
		rowBytes += c.valueType().Size()
	}
	slices.Sort(stats.Components)
	stats.Bytes = stats.Capacity * int(rowBytes)
	return stats
}

func bytesOf[T any](s []T) int { return cap(s) * int(reflect.TypeFor[T]().Size()) }
