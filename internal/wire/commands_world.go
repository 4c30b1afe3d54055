package wire

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// actorCommands change actors.
var actorCommands = []Description{
	describe(22, syntax[components.DestroyActor]{
		usage:  "actor.Destroy NAME",
		help:   "Ends an actor until a reset brings it back.",
		fields: func(l *line, c *components.DestroyActor) { l.text(&c.Actor) },
	}),
	describe(23, syntax[components.MoveActor]{
		usage: "actor.Move NAME X Y Z [QX QY QZ QW]",
		help:  "Moves an actor, and may turn it.",
		fields: func(l *line, c *components.MoveActor) {
			l.text(&c.Actor)
			l.vec3(&c.To)
			if l.optional(c.Rotation != geom.Quat{}) {
				l.quat(&c.Rotation)
			}
		},
	}).withOptional("Rotation"),
	describe(35, syntax[components.PlayClip]{
		usage: "actor.Play NAME [CLIP]",
		help:  "Plays an actor's clip once.",
		fields: func(l *line, c *components.PlayClip) {
			l.text(&c.Actor)
			l.optionalText(&c.Clip)
		},
	}).withOptional("Clip"),
	describe(24, syntax[components.SetValue]{
		usage: "actor.Set NAME KEY VALUE",
		help:  "Stores a value that stays with an actor.",
		fields: func(l *line, c *components.SetValue) {
			l.text(&c.Actor)
			l.text(&c.Key)
			l.text(&c.Value)
		},
	}),
	describe(25, syntax[components.SpawnActor]{
		usage: "actor.Spawn NAME CLASS X Y Z [REGION]",
		help:  "Adds an actor to the main world.",
		fields: func(l *line, c *components.SpawnActor) {
			l.text(&c.Actor)
			l.text(&c.Class)
			l.vec3(&c.At)
			l.optionalText(&c.Region)
		},
	}).withOptional("Region"),
}

// worldCommands reset regions, and switch parts of the level.
var worldCommands = []Description{
	describe(26, syntax[components.ResetRegion]{
		usage: "world.Reset REGION [CONTAINER|ACTOR]",
		help:  "Applies each actor's policy in a region, and loads nothing.",
		fields: func(l *line, c *components.ResetRegion) {
			l.text(&c.Region)
			l.optionalText(&c.Container)
		},
	}).withOptional("Container"),
	describe(27, syntax[components.Checkpoint]{
		usage:  "world.Checkpoint",
		help:   "Notes the state of the actors with the checkpoint policy.",
		fields: noFields[components.Checkpoint],
	}),
	describe(28, syntax[components.SetDataLayer]{
		usage: "world.DataLayer NAME on|off",
		help:  "Switches a data layer.",
		fields: func(l *line, c *components.SetDataLayer) {
			l.text(&c.Layer)
			l.onOff(&c.On)
		},
	}),
	describe(29, syntax[components.SetContainer]{
		usage: "world.Container NAME load|unload|drop",
		help:  "Switches a level instance; a dropped one can no longer be proven.",
		fields: func(l *line, c *components.SetContainer) {
			l.text(&c.Container)
			choice(l, &c.State, []string{"load", "unload", "drop"}, containerStates)
		},
	}),
	describe[components.ReplaceWorld](goOnly), // A world has no spelling.
}

var containerStates = []components.ContainerState{
	components.ContainerLoaded, components.ContainerUnloaded, components.ContainerDropped,
}
