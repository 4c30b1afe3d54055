// Package boundary is the kernel as other languages see it: commands in and events out as flat
// records, integer handles, and errors as codes. The C library and the wasm module only carry it.
package boundary

//go:generate go run ../generate

import (
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/staffa-sim/staffa/components"
)

// Commands are those that cross. One's number in C is its place here, from 1, so add only at the end.
var Commands = []components.Command{
	components.WalkTo{}, components.Drop{}, components.MovePawn{}, components.Teleport{}, components.SetVelocity{},
	components.SetPitch{}, components.AddPawn{}, components.RemovePawn{},
	components.ForceCells{}, components.UnforceAll{}, components.ShowOnly{}, components.SetStreaming{}, components.SetDisk{},
	components.FailLoads{}, components.AddWant{}, components.LiftWant{},
	components.AddBan{}, components.LiftBan{}, components.RemoveTile{}, components.RemoveTilesAt{}, components.ForceDraw{},
	components.DestroyActor{}, components.MoveActor{}, components.SetValue{}, components.SpawnActor{}, components.ResetRegion{},
	components.Checkpoint{}, components.SetDataLayer{}, components.SetContainer{}, components.EmitEvent{},
	components.Run{}, components.Jump{},
	components.RemoveFloorTile{},
}

// EventKinds are the kernel's. One's number is its place here, from 1, so add only at the end. A game's own have 0.
var EventKinds = []components.EventKind{
	components.Cleared,
	components.PawnAdded, components.PawnRemoved, components.PawnMoved, components.PawnHeld, components.PawnReleased,
	components.PawnArrived, components.PawnLanded, components.PawnFellOut, components.FellThrough,
	components.LoadRequested, components.LoadFinished, components.LoadFailed, components.LoadCancelled, components.Unloaded,
	components.CellShown, components.CellHidden, components.ProxyShown, components.ProxyHidden, components.BudgetShort,
	components.ActorAppeared, components.ActorStreamedOut, components.ActorDestroyed, components.ActorChanged,
	components.ActorWaiting, components.ActorLive, components.ComponentUnsaved, components.RegionReset,
	components.BanAdded, components.BanLifted, components.PassStarted, components.PassFinished,
	components.BatchCreated, components.BatchRemoved, components.InstancesAdded, components.InstanceMoved,
	components.InstancesRemoved, components.BatchFaded,
	components.PassedThrough,
}

// Snake spells a Go name as the other languages do: CellID is cell_id.
func Snake(name string) string {
	var out strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) && unicode.IsLower(rune(name[i-1])) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}

// FieldName is a field's name in the other languages, or "-" if it does not cross.
func FieldName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	switch {
	case !field.IsExported():
		return "-"
	case name == "":
		return Snake(field.Name)
	}
	return name
}

// ArgumentName is FieldName for a command's own field. In JavaScript, "kind" is taken by the command's name.
func ArgumentName(field reflect.StructField) string {
	if field.Name == "Kind" {
		return "event"
	}
	return FieldName(field)
}

var optional = map[string][]string{
	"Drop": {"Velocity"}, "MoveActor": {"Rotation"}, "SpawnActor": {"Region"}, "ResetRegion": {"Container"}, "EmitEvent": {"Name", "Position", "Value"},
}

// Optional reports whether a command's field may be left out, as its zero means something.
func Optional(command reflect.Type, field reflect.StructField) bool {
	return field.Name == "Pawn" && command.Name() != "AddPawn" || slices.Contains(optional[command.Name()], field.Name)
}
