// Package systems is what a kernel does in a tick: a [Schedule] of named stages,
// each a list of small systems over the store. The systems are in four groups:
//
//   - streaming decides which cells are loaded and shown.
//   - pawns moves pawns, and keeps them off collision that has not loaded.
//   - actors gives actors their entities, and resets regions.
//   - scatter keeps the hex layers alive round the pawns.
//
// A system's fields are the resources and queries that it touches. Systems talk through
// those and through events. They do no I/O and read no clock. A game adds its own to any
// [Stage] with staffa.Kernel.AddSystemAt, and needs nothing from the groups' packages.
package systems
