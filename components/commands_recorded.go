package components

// Commands by which a replay repeats a recorded run. A game has no need of them.

// TimeLoad makes each load of a package take some ticks, and perhaps fail, whatever
// the disk model says. A load that is under way by the model takes that long from
// now. With no Ticks the model decides again, and Fails is for that load alone.
type TimeLoad struct {
	Package Package
	Ticks   int64
	Fails   bool
}

func (TimeLoad) command() {}

// StallPass lets the next tick apply at most some chunks of a layer's pass, as when workers are behind.
type StallPass struct {
	Layer  string
	Chunks int
}

func (StallPass) command() {}

// AtStage sends a command in the next tick, as a game's system of that systems.Stage would.
type AtStage struct {
	Stage   string
	Command Command
}

func (AtStage) command() {}

// IgnoreMoves stops the kernel from taking a velocity from MovePawn, as a run that was recorded before it did so needs.
type IgnoreMoves struct{}

func (IgnoreMoves) command() {}

// LoadSave is Kernel.Load of some bytes.
type LoadSave struct{ Save string }

func (LoadSave) command() {}
