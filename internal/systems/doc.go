// Package systems is the simulation: pawns, streaming, the simulated disk, actor
// records and hex layers, over one ecs.World. It does no I/O and reads no clock.
//
// It is used only through staffa.Kernel, which adds saves, timing and their own
// systems. order.go lists what a tick does.
package systems
