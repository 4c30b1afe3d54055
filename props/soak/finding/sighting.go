package finding

import (
	"fmt"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/worldgen"
)

// WholeCell returns the bounds of what is in the sighting's cell, if it is about that cell as a whole and
// not about the pawn.
func (s *Sighting) WholeCell(level *components.Level) (geom.Box, bool) {
	i, authored := level.FindCell(s.Cell)
	ofCell := s.Kind == Unproved || s.Kind == Hole || s.Kind == Thrash || s.Kind == OverBudget && s.Cause == CauseBudget
	if !authored || !ofCell || level.Cells[i].Bounds.Empty() {
		return geom.Box{}, false
	}
	return level.Cells[i].Bounds, true
}

// Spot is where a picture should mark it.
func (s *Sighting) Spot(level *components.Level) geom.Vec3 {
	if cell, whole := s.WholeCell(level); whole {
		return cell.Center()
	}
	return s.Position
}

// Answer is yes or no.
type Answer string

// The answers.
const (
	Yes Answer = "yes"
	No  Answer = "no"
)

// Sighting is a [Place] in words.
type Sighting struct {
	Kind     Kind              `json:"kind"`
	Cause    Cause             `json:"cause"`
	Actor    string            `json:"actor"`
	Cell     components.CellID `json:"cell"`
	Position geom.Vec3         `json:"position"`
	From     geom.Vec3         `json:"from"`
	Source   Source            `json:"source"`
	Seed     int64             `json:"seed"`
	Tick     int64             `json:"tick"`
	Count    int64             `json:"count"`
	Seconds  float64           `json:"seconds"`
	Message  string            `json:"message"`
	// Own means that the broken invariant is a game's.
	Own bool `json:"own,omitempty"`
	// Reachable says whether a way leads from the start to the floor at From.
	// It is empty where nobody asked, and where no floor is under the pawn.
	Reachable Answer `json:"reachable,omitempty"`
}

// When says in which run, and at which tick of it, something was seen.
func (s *Sighting) When() string {
	switch {
	case s.Kind.TestsNothing(), s.Source == FromProof:
		return "the whole soak"
	case s.Source == FromBot:
		return fmt.Sprintf("tick %d of seed %d", s.Tick, s.Seed)
	case s.Source == FromGoal:
		return fmt.Sprintf("tick %d of the way to a goal", s.Tick)
	case s.Source == FromSweep:
		return fmt.Sprintf("tick %d of a test fall", s.Tick)
	}
	return fmt.Sprintf("tick %d of the %s", s.Tick, s.Source)
}

// NewSighting puts a place into words.
func NewSighting(world *worldgen.World, p *Place) Sighting {
	s := Sighting{
		Kind: p.Kind, Cause: p.Cause, Actor: p.Actor, Cell: p.Cell, Position: p.Position, From: p.From,
		Source: p.Trial.Source, Seed: world.Seed, Tick: p.Tick, Count: p.Count, Seconds: p.Seconds, Own: p.Own,
	}
	if p.Trial.Source == FromBot {
		s.Seed += int64(p.Trial.Index)
	}
	s.Message = Describe(world, p)
	if p.Kind == BrokenInvariant {
		s.Message += ", at " + s.When()
	}
	return s
}
