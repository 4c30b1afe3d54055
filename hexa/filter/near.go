package filter

import (
	"slices"

	"github.com/staffa-sim/staffa/hexa"
)

// NewNear returns the filter that keeps only the tiles whose distance to the
// nearest tile of another layer, or else to one of some bans, is in a rule's range.
func NewNear(rule hexa.Near, bans []BoundedBan, neighbors Neighbors) *Distance {
	f := &Distance{reach: rule.Distance[1] + 1e-6, allowed: rule.Distance, neighbors: neighbors}
	if rule.Ban != "" {
		f.ban = &bans[slices.IndexFunc(bans, func(b BoundedBan) bool { return b.Name == rule.Ban })]
	} else {
		f.layer = neighbors.Layer(rule.Layer)
	}
	return f
}
