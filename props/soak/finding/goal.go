package finding

import (
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen"
)

// Goal is what came of one of soak.goals.
type Goal struct {
	Name    string `json:"name"`
	Reached bool   `json:"reached"`
	// Replay is the path of a script that plays the way there, or to the nearest place. It is empty if there is neither.
	Replay string `json:"replay"`
	// Position is where that ends, after Seconds.
	Position geom.Vec3 `json:"position"`
	Seconds  float64   `json:"seconds"`
	Gap      *Gap      `json:"gap,omitempty"`
	Message  string    `json:"message"`
}

// Gap is what stops a player: from the nearest place that was reached, to one that leads on to the goal.
type Gap struct {
	From geom.Vec3 `json:"from"`
	To   geom.Vec3 `json:"to"`
}

// GoalPlay is a goal as a part of the soak hands it on, before it has a replay.
type GoalPlay struct {
	Goal
	Index  int      `json:"index"` // Into soak.goals.
	Cause  Cause    `json:"cause,omitempty"`
	Ticks  int64    `json:"ticks"`
	Script []string `json:"script"`
}

// Place is where its play ended. For a goal that was reached it is no finding, and of the kind ReachedGoal.
func (g *GoalPlay) Place(world *worldgen.World) Place {
	p := Place{
		Kind: UnreachableGoal, Cause: g.Cause, Actor: g.Name, Position: g.Position, From: g.Position,
		Trial: TrialID{Source: FromGoal, Index: g.Index}, Tick: g.Ticks, Until: g.Ticks, Count: 1, Detail: g.Message,
	}
	if g.Reached {
		p.Kind = ReachedGoal
	}
	if g.Gap != nil {
		p.Position, p.From = g.Gap.From, g.Gap.From
	}
	p.Cell = world.Level.Grid.CellAt(p.Position)
	return p
}
