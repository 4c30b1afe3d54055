package manual

import (
	"github.com/staffa-sim/staffa"
	c "github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/systems"
)

// The rest of what the manual names has only to compile.

var (
	at    = geom.Vec3{X: 1, Y: 2, Z: 3}
	flat  = geom.Vec2{X: 1, Y: 2}
	cells = c.Cells{ID: c.CellID{X: 0, Y: 0, Z: 1}, Slice: true}
	tile  = hexa.Tile{Q: 1, R: 2}
	band  = c.Band{Below: 1, Above: 1, Around: 1}
)

var _ = []c.Command{
	c.WalkTo{Pawn: "p", To: at},
	c.Drop{Pawn: "p", Velocity: flat},
	c.Run{Pawn: "p", Velocity: flat},
	c.Jump{Pawn: "p"},
	c.MovePawn{Pawn: "p", To: at},
	c.Teleport{Pawn: "p", To: at},
	c.SetVelocity{Pawn: "p", Velocity: at},
	c.SetPitch{Pawn: "p", Degrees: 1.5},
	c.AddPawn{Pawn: "p", At: at},
	c.RemovePawn{Pawn: "p"},
	c.ForceCells{Cells: cells, To: c.ShowProxy},
	c.ForceCells{To: c.ShowNothing},
	c.UnforceAll{},
	c.ShowOnly{Cells: cells},
	c.SetStreaming{Streaming: c.Streaming{
		Full: band, Preload: band, HLOD: band, Unload: band,
		HysteresisCells: 1, HysteresisDistance: 0.5, UpdateInterval: 0.1, PredictionSeconds: 0.5, CameraCells: 1,
		MaxLoadsPerUpdate: 1, MaxUnloadsPerUpdate: 1, MaxFullCells: 1, MaxHLODCells: 1, MaxResidentBytes: 1,
		KeepBelowOnFall: true, PrioritizeAbove: true, CameraPriority: true, HoldOnTeleport: true, HoldForFloor: true,
	}},
	c.SetDisk{Disk: c.Disk{Latency: 0.5, Bandwidth: 1e6, Jitter: 0.5, FailureRate: 0.5}},
	c.FailLoads{Cells: cells, Count: 1},
	c.AddBan{Ban: hexa.Ban{Name: "b", Center: flat, Radius: 1, Polygon: []geom.Vec2{}, Path: []geom.Vec2{}, Width: 1, Layers: []string{}, Margin: 1}},
	c.LiftBan{Name: "b"},
	c.RemoveTile{Layer: "l", Tile: tile},
	c.RemoveFloorTile{Layer: "l", Tile: tile, Floor: 1},
	c.RemoveTilesAt{At: flat},
	c.ForceDraw{},
	c.MoveActor{Actor: "a", To: at, Rotation: geom.Quat{W: 1}},
	c.SetValue{Actor: "a", Key: "k", Value: "v"},
	c.SpawnActor{Actor: "a", Class: "c", At: at, Region: "r"},
	c.ResetRegion{Region: "r", Container: "c"},
	c.Checkpoint{},
	c.SetDataLayer{Layer: "l", On: true},
	c.SetContainer{Container: "c", State: c.ContainerLoaded},
	c.SetContainer{State: c.ContainerUnloaded},
	c.SetContainer{State: c.ContainerDropped},
}

var _ = []c.EventKind{
	c.PawnAdded, c.PawnRemoved, c.PawnMoved, c.PawnArrived, c.PawnLanded, c.PawnFellOut, c.FellThrough,
	c.LoadRequested, c.LoadFinished, c.LoadCancelled, c.Unloaded, c.CellHidden, c.ProxyHidden, c.BudgetShort,
	c.ActorStreamedOut, c.ActorDestroyed, c.ActorChanged, c.ActorWaiting, c.ActorLive, c.ComponentUnsaved,
	c.BanAdded, c.BanLifted, c.PassStarted, c.PassFinished,
	c.BatchCreated, c.BatchRemoved, c.InstancesAdded, c.InstanceMoved, c.InstancesRemoved, c.BatchFaded,
}

var _ = c.Event{
	Name: "n", Entity: ecs.Entity{}, Position: at, Actor: c.NoActor, Batch: c.BatchID{}, Index: c.ForFloor, From: 1, Value: 0.5,
	Instances: []hexa.Instance{}, Variations: []hexa.Variation{{Stretch: 1, Tint: [3]float32{}}},
}

var _ = []systems.Stage{
	systems.Input, systems.Decide, systems.Load, systems.Present, systems.Contact, systems.Scatter, systems.React,
}

var (
	_ = []any{c.Pawn{}, c.Cell{}, c.Actor{}, c.Proxy{}, c.Tile{}, c.Batch{}.Spots, hexa.Layer{}}
	_ = []any{c.Container{}.UUID, c.Warning{}.Kind, c.OnFloor{}.Storey, c.Batch{}.ID.Storey}
	_ = []any{(*staffa.Kernel).AddSystem, (*staffa.Kernel).Profile, hexa.Grid.TileAt, geom.SinCos, geom.FloorToInt}
)
