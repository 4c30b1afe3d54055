package setting

// farKey is held by a field with the opposite meaning, so that settings which leave it out have the far view.
const (
	farKey     = "far"
	noFarField = "no_far"
)
