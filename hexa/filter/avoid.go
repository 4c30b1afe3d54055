package filter

import (
	"math"

	"github.com/staffa-sim/staffa/hexa"
)

// NewAvoid returns the filter that refuses the tiles that are nearer to another layer's than a rule allows.
func NewAvoid(rule hexa.Avoid, neighbors Neighbors) *Distance {
	return &Distance{
		reach:     rule.Distance,
		allowed:   hexa.Range{rule.Distance, math.Inf(1)},
		neighbors: neighbors,
		layer:     neighbors.Layer(rule.Layer),
	}
}
