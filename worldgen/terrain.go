package worldgen

import "github.com/staffa-sim/staffa/worldgen/internal/land/terrain"

// TerrainSpan returns heights between which all of the terrain lies. With no terrain, low is above high.
func (w *World) TerrainSpan() (low, high float64) { return terrain.Span(w.Terrain) }
