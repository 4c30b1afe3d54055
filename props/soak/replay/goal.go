package replay

import (
	"context"
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/props/soak/bot"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/goal"
	"github.com/staffa-sim/staffa/props/soak/trial"
	"github.com/staffa-sim/staffa/worldgen/worldfile"
)

// judgeGoal adds what has come of a goal's replay, which ended at a point after some ticks.
// Unless that shows the goal reached in the world that it was made in, it looks for a way anew.
func (r *Replay) judgeGoal(ctx context.Context, result *finding.Result, end geom.Vec3, ticks int64) error {
	const sameEnd = 0.01 // Metres.
	shown := &r.Finding
	isAsFound := !r.WorldChanged && !r.overridden && end.Sub(shown.Position).Length() < sameEnd
	if shown.Kind == finding.ReachedGoal && isAsFound {
		result.Goals = []finding.Goal{{
			Name: shown.Actor, Reached: true, Replay: r.path, Position: end,
			Seconds: float64(ticks) / float64(r.World.TickRate), Message: shown.Message,
		}}
		return nil
	}
	index := slices.IndexFunc(r.World.Config.Soak.Goals, func(g worldfile.Goal) bool { return g.Name == shown.Actor })
	if index < 0 {
		return fmt.Errorf("%s is of the goal %q, which soak.goals does not have; soak again", r.path, shown.Actor)
	}
	if err := goal.Check(r.World); err != nil {
		return err
	}
	nav, err := bot.NewNavMap(ctx, r.World, 0)
	if err != nil {
		return err
	}
	journey, err := goal.Seek(ctx, nav, trial.Options{World: r.World, Game: r.game}, index)
	if err != nil {
		return err
	}
	result.Goals = []finding.Goal{journey.Goal}
	if !journey.Reached {
		found := finding.GroupByCause(r.World, nav, []finding.Place{journey.Place(r.World)})[0].Finding
		found.Replay = r.path
		found.ReplayTick = ticks
		result.Findings = append(result.Findings, found)
	}
	return nil
}
