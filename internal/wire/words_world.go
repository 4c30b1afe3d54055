package wire

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// PawnWords move, add and pick pawns.
var PawnWords = []Word{
	sends("pawn.WalkTo", "X Y Z", "Walks in a straight line over the coming ticks.", func(a *Arguments) components.Command {
		return components.WalkTo{Pawn: a.state.Pawn, To: a.Vec3()}
	}),
	sends("pawn.Drop", "[VX VY]", "Falls over the coming ticks, with a sideways velocity.", func(a *Arguments) components.Command {
		drop := components.Drop{Pawn: a.state.Pawn}
		if a.More() {
			drop.Velocity = a.vec2()
		}
		return drop
	}),
	sends("pawn.Run", "VX VY", "Moves the body at a velocity until told otherwise; it collides, steps and falls.", func(a *Arguments) components.Command {
		return components.Run{Pawn: a.state.Pawn, Velocity: a.vec2()}
	}),
	sends("pawn.Jump", "", "Makes the body jump, if it stands.", func(a *Arguments) components.Command { return components.Jump{Pawn: a.state.Pawn} }),
	sends("pawn.Move", "X Y Z", "Sets the position only, and ends any motion.", func(a *Arguments) components.Command {
		return components.MovePawn{Pawn: a.state.Pawn, To: a.Vec3()}
	}),
	sends("pawn.Teleport", "X Y Z", "Moves, snaps streaming, and may hold the pawn.", func(a *Arguments) components.Command {
		return components.Teleport{Pawn: a.state.Pawn, To: a.Vec3()}
	}),
	sends("pawn.Velocity", "X Y Z", "Sets the velocity, for prediction only.", func(a *Arguments) components.Command {
		return components.SetVelocity{Pawn: a.state.Pawn, Velocity: a.Vec3()}
	}),
	sends("pawn.Pitch", "DEG", "Sets the camera's angle above the horizon.", func(a *Arguments) components.Command {
		return components.SetPitch{Pawn: a.state.Pawn, Degrees: a.Number()}
	}),
	sends("pawn.Add", "NAME X Y Z", "Adds a pawn.", func(a *Arguments) components.Command {
		return components.AddPawn{Pawn: a.Text(), At: a.Vec3()}
	}),
	{"pawn.Use", "NAME", "Picks the pawn that the other words address.", func(a *Arguments) Order { return Order{Use: new(a.Text())} }},
	sends("pawn.Remove", "NAME", "Removes a pawn.", func(a *Arguments) components.Command {
		return components.RemovePawn{Pawn: a.Text()}
	}),
}

// HexWords ban and remove tiles.
var HexWords = []Word{
	sends("hex.Ban", "NAME X Y RADIUS"+banOptions, "Bans a circle, or reshapes the ban of that name.", func(a *Arguments) components.Command {
		return a.ban(hexa.Ban{Name: a.Text(), Center: a.vec2(), Radius: a.Number()})
	}),
	sends("hex.BanPolygon", "NAME X Y..."+banOptions, "Bans the inside of three or more corners.", func(a *Arguments) components.Command {
		return a.ban(hexa.Ban{Name: a.Text(), Polygon: a.points("margin", "layers")})
	}),
	sends("hex.BanPath", "NAME WIDTH X Y..."+banOptions, "Bans a strip through two or more points.", func(a *Arguments) components.Command {
		return a.ban(hexa.Ban{Name: a.Text(), Width: a.Number(), Path: a.points("margin", "layers")})
	}),
	sends("hex.Unban", "NAME", "Lifts a ban.", func(a *Arguments) components.Command { return components.LiftBan{Name: a.Text()} }),
	sends("hex.Remove", "X Y", "Removes the tile of each layer at a point.", func(a *Arguments) components.Command {
		return components.RemoveTilesAt{At: a.vec2()}
	}),
	sends("hex.RemoveTile", "LAYER Q R [FLOOR]", "Removes a tile until a reset of its layer's region.", func(a *Arguments) components.Command {
		layer, tile := a.Text(), hexa.Tile{Q: a.index(), R: a.index()}
		if a.More() {
			return components.RemoveFloorTile{Layer: layer, Tile: tile, Floor: a.index()}
		}
		return components.RemoveTile{Layer: layer, Tile: tile}
	}),
	sends("hex.ForceDraw", "", "Starts a pass however little the pawns have moved.", func(*Arguments) components.Command { return components.ForceDraw{} }),
}

const banOptions = " [margin M] [layers LAYER...]"

// ban takes what may follow a shape.
func (a *Arguments) ban(shape hexa.Ban) components.AddBan {
	if a.Takes("margin") {
		shape.Margin = a.Number()
	}
	if a.Takes("layers") {
		for shape.Layers = []string{a.Text()}; a.More(); {
			shape.Layers = append(shape.Layers, a.Text())
		}
	}
	return components.AddBan{Ban: shape}
}

// ActorWords change actors.
var ActorWords = []Word{
	sends("actor.Destroy", "NAME", "Ends an actor until a reset brings it back.", func(a *Arguments) components.Command {
		return components.DestroyActor{Actor: a.Text()}
	}),
	sends("actor.Move", "NAME X Y Z [QX QY QZ QW]", "Moves an actor, and may turn it.", func(a *Arguments) components.Command {
		move := components.MoveActor{Actor: a.Text(), To: a.Vec3()}
		if a.More() {
			move.Rotation = geom.Quat{X: a.Number(), Y: a.Number(), Z: a.Number(), W: a.Number()}
		}
		return move
	}),
	sends("actor.Set", "NAME KEY VALUE", "Stores a value that stays with an actor.", func(a *Arguments) components.Command {
		return components.SetValue{Actor: a.Text(), Key: a.Text(), Value: a.Text()}
	}),
	sends("actor.Spawn", "NAME CLASS X Y Z [REGION]", "Adds an actor to the main world.", func(a *Arguments) components.Command {
		return components.SpawnActor{Actor: a.Text(), Class: a.Text(), At: a.Vec3(), Region: a.OptionalText()}
	}),
}

// WorldWords reset regions, and switch parts of the level.
var WorldWords = []Word{
	sends("world.Reset", "REGION [CONTAINER|ACTOR]", "Applies each actor's policy in a region, and loads nothing.", func(a *Arguments) components.Command {
		return components.ResetRegion{Region: a.Text(), Container: a.OptionalText()}
	}),
	sends("world.Checkpoint", "", "Notes the state of the actors with the checkpoint policy.", func(*Arguments) components.Command { return components.Checkpoint{} }),
	sends("world.DataLayer", "NAME on|off", "Switches a data layer.", func(a *Arguments) components.Command {
		return components.SetDataLayer{Layer: a.Text(), On: a.On()}
	}),
	sends("world.Container", "NAME load|unload|drop", "Switches a level instance; a dropped one can no longer be proven.", func(a *Arguments) components.Command {
		return components.SetContainer{Container: a.Text(), State: containerStates[a.Choice(containerVerbs...)]}
	}),
}

var (
	containerVerbs  = []string{"load", "unload", "drop"}
	containerStates = []components.ContainerState{components.ContainerLoaded, components.ContainerUnloaded, components.ContainerDropped}
)
