package staffa

import (
	"cmp"
	"fmt"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/internal/check"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/text"
)

// maxSolidTiles is the most that one call of SolidProps evaluates.
const maxSolidTiles = 1_000_000

// SolidProps returns the solid props whose collision may enter an area, for a game's own physics. They are
// those that stop the body, whether or not they show yet. The answer holds until the event SolidsChanged or Cleared.
func (k *Kernel) SolidProps(area hexa.Rect) ([]components.SolidProp, error) {
	if k.closed {
		return nil, errClosed
	}
	if err := cmp.Or(check.Position(area.Min.WithZ(0)), check.Position(area.Max.WithZ(0))); err != nil {
		return nil, err
	}
	if area.Min.X > area.Max.X || area.Min.Y > area.Max.Y {
		return nil, fmt.Errorf("the area from %v to %v is empty; give its lower corner first", area.Min, area.Max)
	}
	props := k.solids()
	tiles := props.CountTiles(area)
	if tiles > maxSolidTiles {
		return nil, fmt.Errorf("the area has about %.0f tiles of solid layers, past the limit of %d; ask for it in parts",
			tiles, maxSolidTiles)
	}
	return props.Within(area), nil
}

// PropColliders returns the collision of a mesh round its pivot, or none if no layer makes it solid. Do not change it.
func (k *Kernel) PropColliders(mesh string) ([]geom.Collider, error) {
	if k.closed {
		return nil, errClosed
	}
	field := cmp.Or(k.World().Field, &hexa.Field{})
	index := field.MeshIndex(mesh)
	if index >= 0 {
		return k.solids().CollidersOf(index), nil
	}
	var names []string
	for i := range field.Meshes {
		names = append(names, field.Meshes[i].Name)
	}
	return nil, fmt.Errorf("there is no mesh %q%s", mesh, text.Suggest(mesh, names))
}

// solids is nil in a world with no solid prop.
func (k *Kernel) solids() *floor.Props { return ecs.GetResource[floor.Ground](k.store).Props }

// changeBans applies a command that may bring props back round a pawn.
func (k *Kernel) changeBans(command components.Command) error {
	change := func() error { return k.scatter.Do(command) }
	if k.solids() == nil {
		return change()
	}
	return k.pawns.KeepFree(change)
}
