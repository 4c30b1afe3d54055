// Package ecs stores entities and their components in tables, one table for
// each set of component types, so that a system is a loop over plain slices.
//
// Any Go type is a component: it may hold pointers, and an empty struct is a
// tag that takes no memory. Types need no registering, and there is no limit on
// their number.
//
// # Tasks
//
//   - Make a world: [NewWorld].
//   - Create an entity: [Map.New], [Map2.New], [Map3.New], [World.New].
//   - Create many: [Map.NewBatch], [Map2.NewBatch], [Map3.NewBatch], [Map.Reserve].
//   - Read or write one entity: [World.Alive], [Map.Get], [Map.Has].
//   - Add or remove a component: [Map.Add], [Map.Remove].
//   - Remove entities: [World.Remove], [World.RemoveBatch], [Query.RemoveAll].
//   - Loop over components: [Query.Columns], [Query2.Columns].
//   - Loop over several components and their entities: [Query2.Tables], [Query3.Tables].
//   - Narrow a query: [With], [Without].
//   - Change the world from inside a loop: [Buffer].
//   - Keep one value for the whole world: [AddResource], [GetResource], [RemoveResource].
//   - See what takes the memory: [World.Stats].
//
// Make maps and queries once and keep them. Looping over a query allocates
// nothing, and nor does any change for which the tables already have room.
//
// # Structural changes
//
// Creating or removing an entity, and adding or removing a component, are
// structural changes. They move rows, so a pointer or slice from this package
// is valid only until the next one. An [Entity] stays valid until it is removed.
//
// # Misuse
//
// A call panics, before it changes anything, if it uses a dead entity, adds a
// component twice, removes one that is missing, or makes a structural change
// inside a loop over a query. The panic's value is an error that names the fix.
// A loop may be left by break or return; one that is left by a panic still
// counts as running.
//
// # Order
//
// The same calls give the same entities in the same order, on every platform.
// Only structural changes affect that order, and nothing more is promised of it:
// removal fills the gap with a table's last rows.
//
// # Goroutines
//
// Worlds share nothing. One world is for one goroutine at a time, even to loop
// over a query, but a loop's body may divide its columns among goroutines, and
// [World.Alive], [Map.Get] and [Map.Has] only read.
package ecs
