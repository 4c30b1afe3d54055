package wire

import (
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// pawnCommands move, add and remove pawns.
var pawnCommands = []Description{
	describe(1, syntax[components.WalkTo]{
		usage: "pawn.WalkTo X Y Z",
		help:  "Walks in a straight line over the coming ticks.",
		fields: func(l *line, c *components.WalkTo) {
			l.pawnInUse(&c.Pawn)
			l.vec3(&c.To)
		},
	}).withOptional("Pawn"),
	describe(2, syntax[components.Drop]{
		usage: "pawn.Drop [VX VY]",
		help:  "Falls over the coming ticks, with a sideways velocity.",
		fields: func(l *line, c *components.Drop) {
			l.pawnInUse(&c.Pawn)
			if l.optional(!isPlainZero(c.Velocity)) {
				l.vec2(&c.Velocity)
			}
		},
	}).withOptional("Pawn", "Velocity"),
	describe(31, syntax[components.Run]{
		usage: "pawn.Run VX VY",
		help:  "Moves the body at a velocity until told otherwise; it collides, steps and falls.",
		fields: func(l *line, c *components.Run) {
			l.pawnInUse(&c.Pawn)
			l.vec2(&c.Velocity)
		},
	}).withOptional("Pawn"),
	describe(32, syntax[components.Jump]{
		usage:  "pawn.Jump",
		help:   "Makes the body jump, if it stands.",
		fields: func(l *line, c *components.Jump) { l.pawnInUse(&c.Pawn) },
	}).withOptional("Pawn"),
	describe(34, syntax[components.Launch]{
		usage: "pawn.Launch VX VY VZ",
		help:  "Throws the body with a velocity.",
		fields: func(l *line, c *components.Launch) {
			l.pawnInUse(&c.Pawn)
			l.vec3(&c.Velocity)
		},
	}).withOptional("Pawn"),
	describe(3, syntax[components.MovePawn]{
		usage: "pawn.Move X Y Z",
		help:  "Sets the position only, and ends any motion.",
		fields: func(l *line, c *components.MovePawn) {
			l.pawnInUse(&c.Pawn)
			l.vec3(&c.To)
		},
	}).withOptional("Pawn"),
	describe(4, syntax[components.Teleport]{
		usage: "pawn.Teleport X Y Z",
		help:  "Moves, snaps streaming, and may hold the pawn.",
		fields: func(l *line, c *components.Teleport) {
			l.pawnInUse(&c.Pawn)
			l.vec3(&c.To)
		},
	}).withOptional("Pawn"),
	describe(5, syntax[components.SetVelocity]{
		usage: "pawn.Velocity X Y Z",
		help:  "Sets the velocity, for prediction only.",
		fields: func(l *line, c *components.SetVelocity) {
			l.pawnInUse(&c.Pawn)
			l.vec3(&c.Velocity)
		},
	}).withOptional("Pawn"),
	describe(6, syntax[components.SetPitch]{
		usage: "pawn.Pitch DEG",
		help:  "Sets the camera's angle above the horizon.",
		fields: func(l *line, c *components.SetPitch) {
			l.pawnInUse(&c.Pawn)
			l.number(&c.Degrees)
		},
	}).withOptional("Pawn"),
	describe(7, syntax[components.AddPawn]{
		usage: "pawn.Add NAME X Y Z",
		help:  "Adds a pawn.",
		fields: func(l *line, c *components.AddPawn) {
			l.pawnName(&c.Pawn)
			l.vec3(&c.At)
		},
	}),
	describe(8, syntax[components.RemovePawn]{
		usage:  "pawn.Remove NAME",
		help:   "Removes a pawn.",
		fields: func(l *line, c *components.RemovePawn) { l.pawnName(&c.Pawn) },
	}).withOptional("Pawn"),
}

// isPlainZero is false for -0, which must be written so that a replay has the same bits.
func isPlainZero(v geom.Vec2) bool { return math.Float64bits(v.X) == 0 && math.Float64bits(v.Y) == 0 }
