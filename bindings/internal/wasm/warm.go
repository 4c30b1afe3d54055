//go:build wasip1

package main

import (
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/bindings/internal/boundary"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/worldgen/shipped"
)

// warm takes a scratch kernel through loads, unloads and small passes. An engine compiles each wasm
// function when it is first called, and that would otherwise make a few of the game's steps long.
func warm(world *components.World, files *shipped.Folder) {
	const mostActors = 100_000 // Beyond that a second kernel costs more than it saves.
	if len(world.Level.Actors) > mostActors || world.Mode == components.Visibility {
		return
	}
	small := *world
	field := *world.Field
	small.Field = &field
	field.Layers = slices.Clone(field.Layers)
	for i := range field.Layers {
		field.Layers[i].Radius = min(field.Layers[i].Radius, 3)
	}
	handle, err := boundary.Open(&small, files, boundary.Options{RealTime: true, HostLoads: true})
	if err != nil {
		return // The real opening will say why.
	}
	// What goes wrong here only leaves some code cold.
	_ = boundary.Use(handle, func(s session) error {
		for _, far := range []float64{0, 1, 1.1, 9} {
			to := world.Start
			_ = s.SendJSON(fmt.Appendf(nil, `{"kind":"move_pawn","to":[%g,%g,%g]}`,
				to.X+float64(60*far), to.Y, to.Z+float64(2*far*world.Level.Grid.Height)))
			for range 8 {
				_ = s.Step()
				for _, request := range s.Requests() {
					_ = s.Answer(request.Handle, "")
				}
			}
		}
		return nil
	})
	_ = boundary.Close(handle)
}
