package viewer

import (
	"math"

	"github.com/staffa-sim/staffa"
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
)

// steer returns the command that held keys give for one tick.
// They run the body; with a Z they fly the pawn through anything.
// A pawn that has fallen out of the level goes back to the start.
func steer(k *staffa.Kernel, pawn *components.Pawn, direction geom.Vec3) components.Command {
	world := k.World()
	velocity := direction.XY().WithZ(0).Unit().Scale(world.Body.WalkSpeed)
	switch {
	case direction.Z != 0:
		// It aims past the tick's end, as a pawn that arrives has no velocity for prediction to use.
		velocity.Z = math.Copysign(world.Body.ClimbSpeed, direction.Z)
		return components.WalkTo{Pawn: pawn.Name, To: pawn.Position.Add(velocity.Scale(1.5 / float64(world.TickRate)))}
	case lost(k, pawn):
		return components.Teleport{Pawn: pawn.Name, To: home(k)}
	}
	return components.Run{Pawn: pawn.Name, Velocity: velocity.XY()}
}

// home is the start. A world with no level starts at the origin, which may be under its terrain.
func home(k *staffa.Kernel) geom.Vec3 {
	world := k.World()
	start := world.Start
	if z := ecs.GetResource[floor.Ground](k.Store()).TerrainAt(start.XY()); world.Level.Bounds.Empty() && z > start.Z {
		start.Z = z
	}
	return start
}

// lost reports whether a pawn is at rest in the void, or within a tick's fall of it.
func lost(k *staffa.Kernel, pawn *components.Pawn) bool {
	world := k.World()
	below := pawn.Position.Sub(geom.Vec3{Z: min(world.Body.TerminalSpeed/float64(world.TickRate), 9)})
	ground := ecs.GetResource[floor.Ground](k.Store())
	return pawn.Motion == components.Still && (ground.HasTerrain() || !world.Level.Bounds.Empty()) &&
		ground.InVoid(below) && !(pawn.Position.Z >= ground.TerrainAt(below.XY())-floor.Reach) && pawn.Position != home(k)
}

// halt returns the command that stops a pawn whose keys are let go. One that flew stays in the air.
func halt(pawn *components.Pawn) components.Command {
	if pawn.Motion == components.Running || pawn.Motion == components.Falling {
		return components.Run{Pawn: pawn.Name}
	}
	return components.WalkTo{Pawn: pawn.Name, To: pawn.Position}
}
