package finding

// Timeline is the start of one run, thinned out for a chart.
type Timeline struct {
	Title string
	// OfFinding says that the run is a finding's replay.
	OfFinding bool
	Samples   []Sample
	Spans     []Span
	// Marks are the times of the findings that it shows.
	Marks []Mark
}

// Sample is the player's height at a time, and the most that streaming held since the sample before.
type Sample struct {
	Time, Height     float64
	Bytes            int64
	InFlight, Queued int
}

// Span is a time through which a slice of the level looked one way.
type Span struct {
	Z        int32
	Look     Look
	From, To float64
}

// Mark is a finding on a timeline.
type Mark struct {
	Kind         Kind
	Time, Height float64
}

// Look is a cell's state as a chart shows it. A slice looks as the highest of its cells does.
type Look int

// The looks.
const (
	LookNothing Look = iota
	LookProxy
	LookPreloaded
	LookFull
	LookLoading
	LookFailed
)
