package floor

// How far the guard looks ahead. The proof allows for it, so that a world with [GuardMargin] is never held.
const (
	// GuardMargin is the proved margin, in seconds, with which the guard never holds.
	GuardMargin = 0.1
	// NextStride is how much longer than its last move a game's next may be.
	NextStride = 1.25
	// frameSeconds is the seconds, beyond the next tick, for which the guard looks: a game's frame at 20 a second.
	frameSeconds = 0.05
	// longestLook keeps that within GuardMargin.
	longestLook = 0.09
)

// LookSeconds is the time for which the guard looks ahead. It is never less than a tick.
func LookSeconds(tickSeconds float64) float64 {
	return max(tickSeconds, min(tickSeconds+frameSeconds, longestLook))
}
