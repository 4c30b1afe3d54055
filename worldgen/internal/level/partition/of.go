package partition

// Of returns how a *worldgen.World was cut into cells. It is nil for a built folder, and with NoGeometry.
// Package worldgen sets it, so that package bake can ask without a public name for an internal type.
var Of func(world any) *Result
