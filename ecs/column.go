package ecs

import "reflect"

func (m *Map[T]) number() int { return m.id }

func (m *Map[T]) valueType() reflect.Type { return reflect.TypeFor[T]() }

// rows returns the values in t, with no room to append.
func (m *Map[T]) rows(t *table) []T {
	end := len(t.entities)
	return m.columns[t.id][:end:end]
}

// zeroed clears and returns the values in t from a row on.
func (m *Map[T]) zeroed(t *table, first int) []T {
	rows := m.rows(t)[first:]
	clear(rows)
	return rows
}

func (m *Map[T]) resize(table uint32, capacity int) {
	m.columns = padded(m.columns, int(table))
	m.columns[table] = regrown(m.columns[table], capacity)[:capacity]
}

func (m *Map[T]) removeRow(table uint32, row, last int) {
	var zero T
	column := m.columns[table]
	column[row] = column[last]
	column[last] = zero
}

// removeRows is removeRow for each of rows in turn.
func (m *Map[T]) removeRows(table uint32, rows []uint32, last int) {
	column := m.columns[table]
	for i, row := range rows {
		column[row] = column[last-i]
	}
	clear(column[last+1-len(rows) : last+1])
}

func (m *Map[T]) moveRow(table uint32, row, last int, toTable uint32, toRow int) {
	m.columns[toTable][toRow] = m.columns[table][row]
	m.removeRow(table, row, last)
}

func (m *Map[T]) fillGap(table uint32, g gap) {
	column := m.columns[table]
	copy(column[g.start:], column[g.tail:g.end])
	if m.pointers {
		clear(column[g.kept:g.end])
	}
}

// holdsPointers reports whether a value of type t can keep memory alive.
func holdsPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return holdsPointers(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if holdsPointers(t.Field(i).Type) {
				return true
			}
		}
		return false
	default:
		return t.Kind() > reflect.Complex128 // Booleans and numbers come first.
	}
}

// padded extends s with zero values until it has an element at i.
func padded[T any](s []T, i int) []T {
	if i < len(s) {
		return s
	}
	return append(s, make([]T, i+1-len(s))...)
}
