package trial

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/props/soak/finding"
)

var pathOfEvent = map[components.EventKind]finding.RarePaths{
	components.LoadCancelled: finding.PathCancelledLoad, components.LoadFailed: finding.PathFailedLoad, components.BudgetShort: finding.PathShortBudget,
	components.ActorWaiting: finding.PathWaitingActor, components.FellThrough: finding.PathFallOnUnloaded, components.InstanceMoved: finding.PathMovedInstance,
}

func (w *detector) markIf(taken bool, path finding.RarePaths) {
	if taken {
		w.seen.RarePaths |= path
	}
}

func (w *detector) markCommand(command components.Command) {
	switch command.(type) {
	case components.Teleport:
		w.markIf(w.kernel.Stats().InFlight > 0, finding.PathTeleportInMidLoad)
	case components.ResetRegion:
		report := w.kernel.LastReset()
		w.markIf(w.kernel.Stats().InFlight > 0, finding.PathResetInMidLoad)
		w.markIf(report.PendingRestore > 0, finding.PathPendingRestore)
		w.markIf(report.Failed > 0, finding.PathFailedRestore)
	case components.AddBan, components.LiftBan:
		w.markIf(w.passes > 0, finding.PathBanInMidPass)
	}
}

func (w *detector) markEvent(e *components.Event) {
	switch e.Kind {
	case components.PassStarted:
		w.passes++
	case components.PassFinished:
		w.passes = 0
	case components.PawnHeld:
		w.markIf(e.Index == components.ForFloor, finding.PathGuardsHold)
	case components.ActorDestroyed:
		w.markIf(e.Entity.IsZero(), finding.PathDestroyedUnloaded)
	default:
		w.seen.RarePaths |= pathOfEvent[e.Kind]
	}
}
