// Package boundary is the kernel as other languages see it: commands in and events out as flat
// records, integer handles, and errors as codes. The C library and the wasm module only carry it.
package boundary

//go:generate go run ../generate

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/internal/wire"
)

// Commands are those that cross, in the order of their numbers.
var Commands = numberedCommands()

func numberedCommands() []wire.Description {
	numbered := slices.DeleteFunc(slices.Clone(wire.Commands), func(d wire.Description) bool { return d.Number == 0 })
	slices.SortFunc(numbered, func(a, b wire.Description) int { return cmp.Compare(a.Number, b.Number) })
	return numbered
}

// EventKinds are the kernel's. One's number is its place here, from 1, so add only at the end. A game's own have 0.
var EventKinds = []components.EventKind{
	components.Cleared, components.PawnAdded, components.PawnRemoved, components.PawnMoved, components.PawnHeld,
	components.PawnReleased, components.PawnArrived, components.PawnLanded, components.PawnFellOut,
	components.FellThrough, components.LoadRequested, components.LoadFinished, components.LoadFailed,
	components.LoadCancelled, components.Unloaded, components.CellShown, components.CellHidden, components.ProxyShown,
	components.ProxyHidden, components.BudgetShort, components.ActorAppeared, components.ActorStreamedOut,
	components.ActorDestroyed, components.ActorChanged, components.ActorWaiting, components.ActorLive,
	components.ComponentUnsaved, components.RegionReset, components.BanAdded, components.BanLifted,
	components.PassStarted, components.PassFinished, components.BatchCreated, components.BatchRemoved,
	components.InstancesAdded, components.InstanceMoved, components.InstancesRemoved, components.BatchFaded,
	components.PassedThrough, components.SolidsChanged,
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
