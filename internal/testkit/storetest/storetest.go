// Package storetest gives a group of systems a store to be tested on, with no kernel round it.
package storetest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/internal/registry"
	"github.com/staffa-sim/staffa/internal/resource"
)

// Store has the resources that every group shares.
type Store struct {
	*ecs.World
	Run    *resource.Run
	Events *resource.Events
	Pawns  *resource.Pawns
}

// New returns a store for a world, at tick 0.
func New(world *components.World) *Store {
	store := ecs.NewWorld()
	resource.Set(store, registry.New(store))
	return &Store{
		World:  store,
		Run:    resource.Set(store, resource.NewRun(world, resource.Host{})),
		Events: resource.Set(store, resource.Events{}),
		Pawns:  resource.Set(store, resource.NewPawns(store)),
	}
}

// WantEvents checks the events since it was last called. Each is its kind, and then its name or the Z of its cell.
func (s *Store) WantEvents(t *testing.T, want ...string) {
	t.Helper()
	var got []string
	for _, event := range s.Events.Deliver() {
		switch {
		case event.Name != "":
			got = append(got, fmt.Sprint(event.Kind, " ", event.Name))
		case event.Proxy:
			got = append(got, fmt.Sprint(event.Kind, " proxy ", event.Cell.Z))
		default:
			got = append(got, fmt.Sprint(event.Kind, " ", event.Cell.Z))
		}
	}
	if strings.Join(got, ", ") != strings.Join(want, ", ") {
		t.Errorf("got the events %q, want %q", got, want)
	}
}
