package finding

import "github.com/staffa-sim/staffa/components"

// Proved is what a verdict says of the proof. Times are in seconds.
type Proved struct {
	Holds bool `json:"holds"`
	// Margin is nil if no pawn can race any cell.
	Margin *float64 `json:"margin"`
	// Tightest words the race that has that margin.
	Tightest string     `json:"tightest"`
	Open     []OpenCell `json:"open"` // Worst first.
	// SlowestLatency and SlowestBandwidth are values of disk.latency and disk.bandwidth for which the
	// proof holds, each with the other as it is set. They are nil where none would do.
	// Under disk.profile the first is the longest load, and the second nil.
	SlowestLatency   *float64 `json:"slowest_latency"`
	SlowestBandwidth *float64 `json:"slowest_bandwidth"`
	// LoadsAll says that all collision stays loaded wherever the player is.
	LoadsAll bool `json:"loads_all"`
	// EstimatedSizes says that loads were charged upper estimates of their sizes, as the world is not from a new build.
	EstimatedSizes bool     `json:"estimated_sizes"`
	Assumes        []string `json:"assumes"`
}

// OpenCell is a cell for which the proof does not hold.
type OpenCell struct {
	Cell      components.CellID `json:"cell"`
	Shortfall float64           `json:"shortfall"`
}
