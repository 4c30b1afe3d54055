package components

// FarGroup is a file of the far view that a game should have now, and the parts of it to draw.
type FarGroup struct {
	Index int32 `json:"index"` // Into the world's far groups.
	// Shown has a bit for each part to draw. Part i is the scene's root node i.
	Shown uint32 `json:"shown"`
}

// Shows reports whether a part is to be drawn.
func (g FarGroup) Shows(part int) bool { return g.Shown>>part&1 != 0 }
