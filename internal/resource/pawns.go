package resource

import (
	"cmp"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
)

// Pawns is an index of the pawns by name. Systems visit them in that order, because
// the order of a table depends on its history, and the order of events must not.
type Pawns struct {
	ByName []ecs.Entity

	pawns *ecs.Map[components.Pawn]
	eyes  []geom.Vec2
}

// NewPawns returns an empty index.
func NewPawns(store *ecs.World) Pawns { return Pawns{pawns: ecs.NewMap[components.Pawn](store)} }

// Get returns a pawn's component.
func (x *Pawns) Get(e ecs.Entity) *components.Pawn { return x.pawns.Get(e) }

func (x *Pawns) search(name string) (int, bool) {
	return slices.BinarySearchFunc(x.ByName, name, func(e ecs.Entity, name string) int {
		return strings.Compare(x.pawns.Get(e).Name, name)
	})
}

// Find returns the pawn of a name. An empty name is the player.
func (x *Pawns) Find(name string) (ecs.Entity, bool) {
	i, found := x.search(cmp.Or(name, components.Player))
	if !found {
		return ecs.Entity{}, false
	}
	return x.ByName[i], true
}

// Insert adds an entity that has a [components.Pawn].
func (x *Pawns) Insert(e ecs.Entity) {
	at, _ := x.search(x.pawns.Get(e).Name)
	x.ByName = slices.Insert(x.ByName, at, e)
}

// Delete takes an entity out of the index.
func (x *Pawns) Delete(e ecs.Entity) {
	x.ByName = slices.DeleteFunc(x.ByName, func(other ecs.Entity) bool { return other == e })
}

// Eyes returns where the pawns are, seen from above. The list lasts until the next call.
func (x *Pawns) Eyes() []geom.Vec2 {
	x.eyes = x.eyes[:0]
	for _, e := range x.ByName {
		x.eyes = append(x.eyes, x.pawns.Get(e).Position.XY())
	}
	return x.eyes
}
