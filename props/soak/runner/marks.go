package runner

import "github.com/staffa-sim/staffa/components"

// Marks is a set of rare paths. A run that never takes one says nothing of it.
type Marks uint32

const (
	cancelledLoad Marks = 1 << iota
	failedLoad
	teleportInMidLoad
	resetInMidLoad
	pendingRestore
	failedRestore
	destroyedUnloaded
	shortBudget
	guardsHold
	waitingActor
	fallOnUnloaded
	movedInstance
	banInMidPass
)

var markNames = [...]string{
	"a cancelled load", "a failed load", "a teleport in mid-load", "a reset in mid-load", "a restore left pending", "a restore that failed",
	"an actor destroyed while unloaded", "a budget that demotes", "a hold by the guard", "a physics actor that waits", "a fall on a floor that is not solid",
	"an instance moved in its batch", "a ban in mid-pass",
}

// missing names the paths that are not in the set.
func (m Marks) missing() []string {
	names := []string{}
	for i, name := range markNames {
		if m&(1<<i) == 0 {
			names = append(names, name)
		}
	}
	return names
}

var markOfEvent = map[components.EventKind]Marks{
	components.LoadCancelled: cancelledLoad, components.LoadFailed: failedLoad, components.BudgetShort: shortBudget,
	components.ActorWaiting: waitingActor, components.FellThrough: fallOnUnloaded, components.InstanceMoved: movedInstance,
}

func (w *watch) markIf(taken bool, path Marks) {
	if taken {
		w.seen.Marks |= path
	}
}

func (w *watch) markCommand(command components.Command) {
	switch command.(type) {
	case components.Teleport:
		w.markIf(w.kernel.Stats().InFlight > 0, teleportInMidLoad)
	case components.ResetRegion:
		report := w.kernel.LastReset()
		w.markIf(w.kernel.Stats().InFlight > 0, resetInMidLoad)
		w.markIf(report.PendingRestore > 0, pendingRestore)
		w.markIf(report.Failed > 0, failedRestore)
	case components.AddBan, components.LiftBan:
		w.markIf(w.passes > 0, banInMidPass)
	}
}

func (w *watch) markEvent(e *components.Event) {
	switch e.Kind {
	case components.PassStarted:
		w.passes++
	case components.PassFinished:
		w.passes = 0
	case components.PawnHeld:
		w.markIf(e.Index == components.ForFloor, guardsHold)
	case components.ActorDestroyed:
		w.markIf(e.Entity.IsZero(), destroyedUnloaded)
	default:
		w.seen.Marks |= markOfEvent[e.Kind]
	}
}
