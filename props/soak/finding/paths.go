package finding

// RarePaths is a set of rare paths. A run that never takes one says nothing of it.
type RarePaths uint32

// The rare paths.
const (
	PathCancelledLoad RarePaths = 1 << iota
	PathFailedLoad
	PathTeleportInMidLoad
	PathResetInMidLoad
	PathPendingRestore
	PathFailedRestore
	PathDestroyedUnloaded
	PathShortBudget
	PathGuardsHold
	PathWaitingActor
	PathFallOnUnloaded
	PathMovedInstance
	PathBanInMidPass
)

var pathNames = [...]string{
	"a cancelled load", "a failed load", "a teleport in mid-load", "a reset in mid-load", "a restore left pending",
	"a restore that failed", "an actor destroyed while unloaded", "a budget that demotes", "a hold by the guard",
	"a physics actor that waits", "a fall on a floor that is not solid", "an instance moved in its batch",
	"a ban in mid-pass",
}

// missing names the paths that are not in the set.
func (m RarePaths) missing() []string {
	names := []string{}
	for i, name := range pathNames {
		if m&(1<<i) == 0 {
			names = append(names, name)
		}
	}
	return names
}
