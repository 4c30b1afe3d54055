package trial

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/props/soak/finding"
)

var pathOfEvent = map[components.EventKind]finding.RarePaths{
	components.LoadCancelled: finding.PathCancelledLoad,
	components.LoadFailed:    finding.PathFailedLoad,
	components.BudgetShort:   finding.PathShortBudget,
	components.ActorWaiting:  finding.PathWaitingActor,
	components.FellThrough:   finding.PathFallOnUnloaded,
	components.InstanceMoved: finding.PathMovedInstance,
}

func (d *detector) markIf(taken bool, path finding.RarePaths) {
	if taken {
		d.seen.RarePaths |= path
	}
}

func (d *detector) markCommand(command components.Command) {
	switch command.(type) {
	case components.Teleport:
		d.markIf(d.kernel.Stats().InFlight > 0, finding.PathTeleportInMidLoad)
	case components.ResetRegion:
		report := d.kernel.LastReset()
		d.markIf(d.kernel.Stats().InFlight > 0, finding.PathResetInMidLoad)
		d.markIf(report.PendingRestore > 0, finding.PathPendingRestore)
		d.markIf(report.Failed > 0, finding.PathFailedRestore)
	case components.AddBan, components.LiftBan:
		d.markIf(d.passes > 0, finding.PathBanInMidPass)
	}
}

func (d *detector) markEvent(e *components.Event) {
	switch e.Kind {
	case components.PassStarted:
		d.passes++
	case components.PassFinished:
		d.passes = 0
	case components.PawnHeld:
		d.markIf(e.ByGuard(), finding.PathGuardsHold)
	case components.ActorDestroyed:
		d.markIf(e.Entity.IsZero(), finding.PathDestroyedUnloaded)
	default:
		d.seen.RarePaths |= pathOfEvent[e.Kind]
	}
}
