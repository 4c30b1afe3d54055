package filter

import "github.com/staffa-sim/staffa/hexa/internal/candidate"

// Headroom refuses the tiles that have the level too close over them, or are inside it.
type Headroom struct{}

// Apply runs the filter.
func (Headroom) Apply(t *candidate.Table) {
	const slack = 1e-4 // A ceiling that was built at exactly the headroom leaves enough.
	wanted := t.Layer.Headroom
	for row := range t.Len {
		if t.Layer.Level.Headroom(t.Foot(row), wanted) < wanted-slack {
			t.Refuse(row)
		}
	}
	t.Compact()
}
