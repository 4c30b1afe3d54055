package preview

import "github.com/staffa-sim/staffa/worldgen/internal/export"

// Change is what became of an instance between two worlds.
type Change uint8

// The changes. Changes is their number.
const (
	Same Change = iota
	Added
	Removed
	Changed
	Changes
)

// A change is never drawn smaller than this, in pixels, so that one tree shows in a whole valley.
const changeRadius = 2.2

// NewChangeCanvas returns an empty canvas for [View.AppendChanges]. Its colours suit the colour-blind.
func (v *View) NewChangeCanvas() *Canvas {
	c := v.NewCanvas()
	c.names, c.colours = []string{"same", "added", "removed", "changed"}, []rgb{{160, 166, 160}, {0, 114, 178}, {213, 72, 0}, {240, 200, 20}}
	return c
}

// AppendChanges is [View.AppendMarks] in the colour of a change, which stands above all that is the same.
func (v *View) AppendChanges(to []byte, b *export.Batch, change Change) []byte {
	blank := mark{layer: uint8(change)}
	if change != Same {
		blank.size, blank.top = changeRadius, 10*longSide
	}
	return v.appendLike(to, b, blank)
}
