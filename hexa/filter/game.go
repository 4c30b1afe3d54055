package filter

import (
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/hexa/internal/candidate"
	"github.com/staffa-sim/staffa/internal/draw"
)

// Game runs one of a game's own filters.
type Game struct {
	keep func(hexa.Candidate) bool
	key  uint64
}

// NewGame returns the filter for a game's rule.
func NewGame(rule *hexa.Filter) Game { return Game{rule.Keep, draw.Name(rule.Name)} }

// Apply runs the filter.
func (f Game) Apply(t *candidate.Table) {
	layer := t.Layer
	for row, spot := range t.Spots() {
		kept := f.keep(hexa.Candidate{
			Layer:    layer.Name,
			Tile:     t.Tile(row),
			Mesh:     layer.Field.Meshes[t.Mesh[row]].Name,
			At:       t.Position(row),
			Altitude: t.GroundZ[row],
			Scale:    t.Scale(row),
			Yaw:      layer.YawDegrees(t.Draws[row]),
			Draw:     draw.Unit(draw.Key(f.key, t.Seed(spot))),
		})
		if !kept {
			t.Refuse(row)
		}
	}
	t.Compact()
}
