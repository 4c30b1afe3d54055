package pawns

import (
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/floor"
	"github.com/staffa-sim/staffa/internal/mover"
	"github.com/staffa-sim/staffa/internal/resource"
	"github.com/staffa-sim/staffa/systems/streaming"
)

// Footing reports landings, and pawns that touch a floor, a wall or a ceiling that is not solid.
type Footing struct {
	contacts
	events   *resource.Events
	stream   *streaming.Stream
	cells    *streaming.Cells
	activity *Activity
	pawns    index
}

// NewFooting finds its resources in a store.
func NewFooting(store *ecs.World) *Footing {
	return &Footing{
		contacts: newContacts(store),
		events:   ecs.GetResource[resource.Events](store),
		stream:   ecs.GetResource[streaming.Stream](store),
		cells:    ecs.GetResource[streaming.Cells](store),
		activity: ecs.GetResource[Activity](store),
		pawns:    newIndex(store),
	}
}

// Step runs it.
func (s *Footing) Step() {
	for p := range s.pawns.all() {
		wasSunk := p.sunk
		switch {
		case p.landedOn != nil:
			s.land(p)
		case p.Held || p.Motion == components.Falling:
			p.sunk = false
		default:
			if p.floorVersion != s.version() {
				s.findFloor(p)
			}
			s.stand(p, p.Position, p.floor, p.floorCell)
		}
		if p.unchecked != (geom.Vec3{}) || p.wallsVersion != s.stream.SolidVersion {
			s.checkWalls(p, wasSunk || p.sunk)
		}
	}
}

func (s *Footing) land(p pawn) {
	landed := s.contactEvent(components.PawnLanded, p, p.landedAt, p.landedOn)
	landed.Value = s.solidFor(p.landedOn)
	s.events.Emit(landed)
	if !p.HeldForFloor {
		s.stand(p, p.landedAt, p.landedOn, s.late.colliders.CellOf(p.landedOn))
	}
	p.landedOn = nil
}

// solidFor is the seconds for which some collision has been solid, or -1 if it is not.
func (s *Footing) solidFor(owner *components.Owner) float64 {
	c := s.cellOf(owner)
	switch {
	case c == nil:
		return math.Inf(1)
	case !c.Visible:
		return -1
	}
	return s.run.SecondsSince(c.SolidSince)
}

func (s *Footing) findFloor(p pawn) {
	if s.ground.Clock != nil {
		s.activity.Moving = true // An animated actor may have come back near it.
	}
	if p.embodied && p.movement.Planted {
		s.findSupport(p)
		return
	}
	reach := geom.Vec3{Z: floor.Reach}
	hit, owner := s.ground.Cast(&p.vicinity, p.Position.Add(reach), p.Position.Sub(reach))
	if !s.ground.IsFloor(&hit) {
		owner = nil
	}
	s.noteFloor(p, owner)
}

// findSupport finds what a body stands on. If that has gone or moved, Motion takes the body up again.
func (s *Footing) findSupport(p pawn) {
	if on, found := s.moverOf(p).Support(&mover.State{Feet: p.Position}); found {
		s.noteFloor(p, s.ground.Owner(on))
		return
	}
	s.noteFloor(p, nil)
	p.Motion = components.Running
	s.activity.Moving = true
}

// stand reports a pawn that has just come onto a floor that is not solid.
func (s *Footing) stand(p pawn, at geom.Vec3, on *components.Owner, cell ecs.Entity) {
	sunk := !cell.IsZero() && !s.cells.Get(cell).Visible
	if sunk && !p.sunk {
		s.events.Emit(s.contactEvent(components.FellThrough, p, at, on))
	}
	p.sunk = sunk
}

// checkWalls reports the first touch of a wall or a ceiling that is not solid. A pawn that
// has fallen through a floor is inside that floor's sides, which is no news.
func (s *Footing) checkWalls(p pawn, sunk bool) {
	from := p.Position.Sub(p.unchecked)
	p.unchecked = geom.Vec3{}
	p.wallsVersion = s.stream.SolidVersion
	if p.Held {
		return
	}
	wall, met := s.firstWall(p, from, p.Position, func(c *components.Cell) bool { return !c.Visible })
	if met && !p.inWall && !sunk {
		s.events.Emit(s.contactEvent(components.PassedThrough, p, wall.Point, s.ground.Owner(wall.Placement)))
	}
	p.inWall = met
}

// contactEvent says that a pawn has touched some collision at a point.
func (q *contacts) contactEvent(kind components.EventKind, p pawn, at geom.Vec3, owner *components.Owner) components.Event {
	event := p.event(kind)
	event.Position = at
	event.Actor = owner.Actor
	event.Cell = q.run.World.Level.Grid.CellAt(at)
	if c := q.cellOf(owner); c != nil {
		event.Cell = c.ID
	}
	return event
}
