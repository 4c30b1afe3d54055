package boundary

import (
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
)

// MovedActor is a loaded actor that is not where a package has it: one that was moved, or spawned.
type MovedActor struct {
	Name       string            `json:"name"`
	Class      string            `json:"class"`
	Spawned    bool              `json:"spawned"`
	Persistent bool              `json:"persistent"`
	Cell       components.CellID `json:"cell"`  // Unless it is persistent, it shows and is solid with this.
	Homes      []int             `json:"homes"` // The indices of the world's cells whose packages have it.
	// Turn, and then Shift, take it from where they have it to where it is. A spawned one starts at the origin.
	Turn  geom.Quat `json:"turn"`
	Shift geom.Vec3 `json:"shift"`
}

// moved returns them by name.
func (s *Session) moved() (moved []MovedActor, err error) {
	level := s.world.Level
	for _, actors := range ecs.NewQuery[components.Actor](s.Kernel().Store()).Columns() {
		for i := range actors {
			now := &actors[i]
			from := geom.Vec3{}
			turned := geom.Quat{W: 1}
			if now.Index != components.NoActor {
				from = level.Actors[now.Index].Position
				turned = level.Actors[now.Index].Rotation.Widen()
				if now.Position == from && now.Rotation == turned {
					continue
				}
			}
			status, err := s.Kernel().Actor(now.Name)
			if err != nil {
				return nil, err
			}
			if now.Index != components.NoActor && !status.Moved {
				continue // A clip moves it.
			}
			turn := now.Rotation.Mul(geom.Quat{X: -turned.X, Y: -turned.Y, Z: -turned.Z, W: turned.W})
			moved = append(moved, MovedActor{
				Name:       now.Name,
				Class:      status.Class,
				Spawned:    now.Index == components.NoActor,
				Persistent: status.Persistent,
				Cell:       status.Cell,
				Homes:      s.homesOf(now.Index),
				Turn:       turn,
				Shift:      now.Position.Sub(turn.Rotate(from)),
			})
		}
	}
	slices.SortFunc(moved, func(a, b MovedActor) int { return strings.Compare(a.Name, b.Name) })
	return moved, nil
}

func (s *Session) homesOf(actor int32) []int {
	homes, known := s.homes[actor]
	if !known && actor != components.NoActor {
		for i := range s.world.Level.Cells {
			if slices.Contains(s.world.Level.Cells[i].Actors, actor) {
				homes = append(homes, i)
			}
		}
		s.homes[actor] = homes
	}
	return homes
}
