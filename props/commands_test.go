package props_test

import (
	"maps"
	"slices"

	"pgregory.net/rapid"

	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// anywhere reaches past both ends of the tower, and beside its floors.
var anywhere = rapid.Custom(func(t *rapid.T) geom.Vec3 {
	return geom.Vec3{X: float64(rapid.IntRange(-2, 2).Draw(t, "x") * 4), Z: float64(rapid.IntRange(-40, 2*10*towerCells+40).Draw(t, "z")) / 2}
})

func (m *machine) actorName() *rapid.Generator[string] {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(m.model.actors)), func(name string) bool {
		return len(m.model.actors[name].traits.Regions) == 0 && name != "core" && name != "Floor_3"
	})
	return rapid.SampledFrom(names)
}

func oneOf[T any](t *rapid.T, choices ...T) T { return rapid.SampledFrom(choices).Draw(t, "choice") }

func commands(m *machine) map[string]*rapid.Generator[c.Command] {
	place := func(t *rapid.T) geom.Vec3 { return anywhere.Draw(t, "place") }
	actor := func(t *rapid.T) string { return m.actorName().Draw(t, "actor") }
	slice := func(t *rapid.T) c.Cells { return c.Slice(rapid.Int32Range(0, towerCells-1).Draw(t, "cell")) }
	generators := map[string]*rapid.Generator[c.Command]{}
	for name, generate := range map[string]func(*rapid.T) c.Command{
		"move": func(t *rapid.T) c.Command {
			return oneOf[c.Command](t, c.MovePawn{To: place(t)}, c.WalkTo{To: place(t)}, c.Drop{}, c.SetVelocity{Velocity: geom.Vec3{Z: oneOf(t, 0.0, 25, -25)}})
		},
		"teleport": func(t *rapid.T) c.Command { return c.Teleport{To: place(t)} },
		"guest": func(t *rapid.T) c.Command {
			return oneOf[c.Command](t, c.AddPawn{Pawn: "guest", At: place(t)}, c.RemovePawn{Pawn: "guest"})
		},
		"disk": func(t *rapid.T) c.Command {
			return oneOf[c.Command](t, c.FailLoads{Cells: slice(t), Count: 2},
				c.SetDisk{Disk: c.Disk{Latency: oneOf(t, 0.3, 0, 1), Bandwidth: oneOf(t, 1e8, 2e4), Jitter: 0.9, FailureRate: oneOf(t, 0.4, 0)}})
		},
		"settings": func(t *rapid.T) c.Command { return c.SetStreaming{Streaming: streaming(t)} },
		"force": func(t *rapid.T) c.Command {
			return oneOf[c.Command](t, c.ForceCells{Cells: slice(t), To: oneOf(t, c.ShowFull, c.ShowProxy, c.ShowNothing)}, c.ShowOnly{Cells: slice(t)}, c.UnforceAll{})
		},
		"destroy": func(t *rapid.T) c.Command { return c.DestroyActor{Actor: actor(t)} },
		"edit": func(t *rapid.T) c.Command {
			return oneOf[c.Command](t, c.MoveActor{Actor: actor(t), To: place(t)}, c.SetValue{Actor: actor(t), Key: "key", Value: oneOf(t, "a", "b")})
		},
		"spawn": func(t *rapid.T) c.Command {
			policy := oneOf(t, c.PolicyRemove, c.PolicyRestore, c.PolicyCheckpoint)
			return c.SpawnActor{Actor: oneOf(t, spawnNames...), Class: string(policy), At: place(t), Region: oneOf(t, regions...)}
		},
		"switch": func(t *rapid.T) c.Command {
			return oneOf[c.Command](t, c.Checkpoint{}, c.SetDataLayer{Layer: "night", On: oneOf(t, false, true)},
				c.SetContainer{Container: oneOf(t, containers...), State: oneOf(t, c.ContainerUnloaded, c.ContainerLoaded, c.ContainerDropped)})
		},
		"tiles": func(t *rapid.T) c.Command {
			tile := hexa.Tile{Q: rapid.Int32Range(-3, 3).Draw(t, "q"), R: rapid.Int32Range(-3, 3).Draw(t, "r")}
			return oneOf[c.Command](t, c.RemoveTile{Layer: "grass", Tile: tile}, c.LiftBan{Name: "camp"},
				c.AddBan{Ban: hexa.Ban{Name: "camp", Center: place(t).XY(), Radius: oneOf(t, 3.0, 6)}})
		},
	} {
		generators[name] = rapid.Custom(generate)
	}
	return generators
}

func streaming(t *rapid.T) c.Streaming {
	s := c.DefaultStreaming()
	s.Full.Below, s.Preload.Above, s.HLOD.Above = oneOf(t, 1, 0, 2), oneOf(t, 3, 0, 5), oneOf(t, 4, 0)
	s.HysteresisCells, s.UpdateInterval = oneOf(t, 1, 0, 2), oneOf(t, 0.1, 0, 0.5)
	s.MaxLoadsPerUpdate, s.MaxUnloadsPerUpdate = oneOf(t, 2, 1, 0), oneOf(t, 2, 1)
	s.MaxFullCells, s.MaxHLODCells, s.MaxResidentBytes = oneOf(t, 0, 0, 1, 2), oneOf(t, 0, 0, 1), oneOf[int64](t, 0, 0, 1, 8300, 10500)
	s.HoldOnTeleport = oneOf(t, true, false)
	return s
}
