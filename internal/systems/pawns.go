package systems

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/systems/hexlayers"
)

const (
	maxPawns = 1024
	// A jump of more cells than this lifts the request budgets for one update.
	snapCells = 3
)

// pawn is what the systems keep beside a pawn's component.
type pawn struct {
	name   string
	entity ecs.Entity
	footing
	unknown componentSet // From a save, of types that are not registered.
}

func (s *Sim) body(p *pawn) *components.Pawn { return s.maps.pawns.Get(p.entity) }

func pawnEvent(kind components.EventKind, p *pawn, body *components.Pawn) components.Event {
	return components.Event{Kind: kind, Name: p.name, Entity: p.entity, Position: body.Position}
}

func (s *Sim) pawnIndex(name string) (int, bool) {
	if name == "" {
		name = components.Player
	}
	return slices.BinarySearchFunc(s.pawns, name, func(p *pawn, name string) int { return strings.Compare(p.name, name) })
}

func (s *Sim) findPawn(name string) (*pawn, error) {
	if i, ok := s.pawnIndex(name); ok {
		return s.pawns[i], nil
	}
	if name == "" {
		name = components.Player
	}
	return nil, fmt.Errorf("there is no pawn %q; add it first", name)
}

// commandedPawn finds a pawn for a command whose arguments were checked with this result.
func (s *Sim) commandedPawn(name string, invalid error) (*pawn, *components.Pawn, error) {
	if invalid != nil {
		return nil, nil, invalid
	}
	p, err := s.findPawn(name)
	if err != nil {
		return nil, nil, err
	}
	return p, s.body(p), nil
}

// Pawns returns the pawns, by name.
func (s *Sim) Pawns() []components.Pawn {
	bodies := make([]components.Pawn, len(s.pawns))
	for i, p := range s.pawns {
		bodies[i] = *s.body(p)
	}
	return bodies
}

// Pawn returns one pawn; an empty name is the player.
func (s *Sim) Pawn(name string) (components.Pawn, bool) {
	if i, ok := s.pawnIndex(name); ok {
		return *s.body(s.pawns[i]), true
	}
	return components.Pawn{}, false
}

func (s *Sim) eyes() []hexlayers.Eye {
	s.eyeBuffer = s.eyeBuffer[:0]
	for _, p := range s.pawns {
		s.eyeBuffer = append(s.eyeBuffer, hexlayers.Eye{Name: p.name, Position: s.body(p).Position})
	}
	return s.eyeBuffer
}

func (s *Sim) addPawn(c components.AddPawn) error {
	if err := checkName(c.Pawn); err != nil {
		return err
	}
	if err := checkPosition(c.At); err != nil {
		return err
	}
	if _, taken := s.pawnIndex(c.Pawn); taken {
		return fmt.Errorf("there is already a pawn %q; choose another name", c.Pawn)
	}
	if len(s.pawns) == maxPawns {
		return fmt.Errorf("there are already %d pawns, which is the limit; remove one first", maxPawns)
	}
	s.arrive(s.insertPawn(components.Pawn{Name: c.Pawn, Position: c.At, Motion: components.Still}))
	return nil
}

func (s *Sim) insertPawn(body components.Pawn) *pawn {
	p := &pawn{name: body.Name, entity: s.maps.pawns.New(body)}
	at, _ := s.pawnIndex(body.Name)
	s.pawns = slices.Insert(s.pawns, at, p)
	s.events.emit(pawnEvent(components.PawnAdded, p, &body))
	return p
}

// arrive starts streaming round a pawn that came from nowhere.
func (s *Sim) arrive(p *pawn) {
	body := s.body(p)
	body.Cell = s.world.Level.Grid.CellAt(body.Position)
	s.stream.snap()
	s.hold(p, body)
}

func (s *Sim) removePawn(c components.RemovePawn) error {
	p, body, err := s.commandedPawn(c.Pawn, nil)
	if err != nil {
		return err
	}
	s.events.emit(pawnEvent(components.PawnRemoved, p, body))
	s.store.Remove(p.entity)
	s.pawns = slices.DeleteFunc(s.pawns, func(other *pawn) bool { return other == p })
	return nil
}

func (s *Sim) movePawn(c components.MovePawn) error {
	p, body, err := s.commandedPawn(c.Pawn, checkPosition(c.To))
	if err != nil {
		return err
	}
	stop(body)
	s.place(p, body, c.To)
	if body.Held {
		s.stream.updateSoon() // The hold must be judged by the new place's wants.
	}
	return nil
}

func (s *Sim) teleport(c components.Teleport) error {
	p, body, err := s.commandedPawn(c.Pawn, checkPosition(c.To))
	if err != nil {
		return err
	}
	stop(body)
	s.enterCell(body, s.world.Level.Grid.CellAt(c.To))
	s.place(p, body, c.To)
	p.sunk = false
	s.stream.updateSoon()
	s.hold(p, body)
	return nil
}

func (s *Sim) setVelocity(c components.SetVelocity) error {
	_, body, err := s.commandedPawn(c.Pawn, checkVelocity(c.Velocity))
	if err == nil && body.Motion == components.Still {
		body.Velocity = c.Velocity
	}
	return err
}

func (s *Sim) setPitch(c components.SetPitch) error {
	_, body, err := s.commandedPawn(c.Pawn, checkPitch(c.Degrees))
	if err == nil {
		body.Pitch = c.Degrees
	}
	return err
}

func checkPitch(degrees float64) error {
	if math.Abs(degrees) <= 90 {
		return nil
	}
	return fmt.Errorf("pitch %v is impossible; give degrees from -90 (down) to 90 (up)", degrees)
}

// place puts a pawn somewhere, and lets its cell follow.
func (s *Sim) place(p *pawn, body *components.Pawn, position geom.Vec3) {
	body.Position = position
	p.known = false
	grid, slack := s.world.Level.Grid, s.settings.HysteresisDistance
	if now := grid.CellAt(position); now != body.Cell {
		box := grid.Box(body.Cell)
		s.enterCell(body, components.CellID{
			X: trail(body.Cell.X, now.X, position.X, box.Min.X-slack, box.Max.X+slack),
			Y: trail(body.Cell.Y, now.Y, position.Y, box.Min.Y-slack, box.Max.Y+slack),
			Z: trail(body.Cell.Z, now.Z, position.Z, box.Min.Z-slack, box.Max.Z+slack),
		})
	}
	s.events.emit(pawnEvent(components.PawnMoved, p, body))
}

// trail keeps a cell index while a coordinate stays within [low, high).
func trail(old, now int32, coordinate, low, high float64) int32 {
	if coordinate >= low && coordinate < high {
		return old
	}
	return now
}

func (s *Sim) enterCell(body *components.Pawn, id components.CellID) {
	if offsetOf(id, body.Cell).farthest() > snapCells {
		s.stream.snap()
	}
	body.Cell = id
}
