package systems

import (
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// footReach is how far above or below its feet a pawn's floor may be.
const footReach = 0.5

// footing is what a pawn stands on.
type footing struct {
	vicinity geom.Vicinity
	floor    *components.Owner // Nil in the air. It is only a cache, good while known.
	known    bool
	landedOn *components.Owner // Set for the tick in which a fall ends.
	sunk     bool              // It was reported on a floor that is not solid, and still is on one.
}

// checkFooting reports landings, and pawns on floors that are not solid.
func (s *Sim) checkFooting() {
	for _, p := range s.pawns {
		switch body := s.body(p); {
		case p.landedOn != nil:
			landed := s.floorEvent(components.PawnLanded, p, body, p.landedOn)
			landed.Value = s.margin(p.landedOn)
			s.events.emit(landed)
			s.stand(p, body, p.landedOn)
			p.landedOn = nil
		case body.Held || body.Motion == components.Falling:
			p.sunk = false
		default:
			if !p.known {
				p.floor, p.known = s.floorAt(p, body.Position), true
			}
			s.stand(p, body, p.floor)
		}
	}
}

func (s *Sim) stand(p *pawn, body *components.Pawn, floor *components.Owner) {
	sunk := floor != nil && s.margin(floor) < 0
	if sunk && !p.sunk {
		s.events.emit(s.floorEvent(components.FellThrough, p, body, floor))
	}
	p.sunk = sunk
}

func (s *Sim) floorAt(p *pawn, feet geom.Vec3) *components.Owner {
	reach := geom.Vec3{Z: footReach}
	hit, owner := s.ground.cast(&p.vicinity, feet.Add(reach), feet.Sub(reach))
	if math.Abs(hit.Normal.Z) < s.ground.walkable {
		return nil
	}
	return owner
}

// forgetFloors follows any change to which geometry is there.
func (s *Sim) forgetFloors() {
	for _, p := range s.pawns {
		p.known = false
	}
}

// margin is the seconds for which a floor has been solid, or -1 if it is not.
func (s *Sim) margin(floor *components.Owner) float64 {
	if floor.Cell == components.Persistent {
		return math.Inf(1)
	}
	c := &s.cells.authored[floor.Cell]
	if c.Shown != components.ShowFull {
		return -1
	}
	return s.secondsSince(c.SolidSince)
}

func (s *Sim) floorEvent(kind components.EventKind, p *pawn, body *components.Pawn, floor *components.Owner) components.Event {
	event := pawnEvent(kind, p, body)
	event.Actor, event.Cell = floor.Actor, s.world.Level.Grid.CellAt(body.Position)
	if floor.Cell != components.Persistent {
		event.Cell = s.world.Level.Cells[floor.Cell].ID
	}
	return event
}
