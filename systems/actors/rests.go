package actors

import (
	"math"
	"slices"
	"strings"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/resource"
	"github.com/staffa-sim/staffa/systems/streaming"
)

// A physics actor may rest on collision this far below its origin, and this far to the side.
const restDepth, restRadius = 3, 1.5

// rest is the component for what a physics actor could rest on.
type rest struct {
	actor   int32
	waiting bool // As the last event said.
	// under is the cells that have collision under it, if known, as of when it was at that position.
	under []ecs.Entity
	at    geom.Vec3
	known bool
}

// Rests tells a game which physics actors must wait for their floors, and which may move again.
type Rests struct {
	run       *resource.Run
	events    *resource.Events
	stream    *streaming.Stream
	records   *Records
	colliders Colliders
	rests     *ecs.Query[rest]

	changes []components.Event
}

// NewRests finds its resources in a store.
func NewRests(store *ecs.World) *Rests {
	return &Rests{
		run:       ecs.GetResource[resource.Run](store),
		events:    ecs.GetResource[resource.Events](store),
		stream:    ecs.GetResource[streaming.Stream](store),
		records:   ecs.GetResource[Records](store),
		colliders: NewColliders(store),
		rests:     ecs.NewQuery[rest](store),
	}
}

// Step runs it.
func (s *Rests) Step() {
	s.stream.CheckActors = false
	s.changes = s.changes[:0]
	for _, rests := range s.rests.Columns() {
		for i := range rests {
			r := &rests[i]
			waiting := s.run.Settings.HoldForFloor && !s.colliders.supports(r)
			if waiting != r.waiting {
				r.waiting = waiting
				s.changes = append(s.changes, r.event(s.records))
			}
		}
	}
	slices.SortFunc(s.changes, func(a, b components.Event) int { return strings.Compare(a.Name, b.Name) })
	for _, change := range s.changes {
		s.events.Emit(change)
	}
}

func (r *rest) event(records *Records) components.Event {
	if r.waiting {
		return records.event(components.ActorWaiting, r.actor)
	}
	return records.event(components.ActorLive, r.actor)
}

// supports reports whether a physics actor's own cell is solid, and all that it could rest on.
func (q *Colliders) supports(r *rest) bool {
	if at := q.records.pose(r.actor).Position; !r.known || at != r.at {
		q.findUnder(r, at)
	}
	own, visits := q.records.visiting[r.actor]
	if home := q.records.records[r.actor].home; !visits && home >= 0 {
		own = q.cells.AuthoredEntity(home)
	}
	notSolid := func(cell ecs.Entity) bool { return !cell.IsZero() && !q.cells.Get(cell).Visible }
	return !notSolid(own) && !slices.ContainsFunc(r.under, notSolid)
}

func (q *Colliders) findUnder(r *rest, at geom.Vec3) {
	box := geom.Box{
		Min: at.Sub(geom.Vec3{X: restRadius, Y: restRadius, Z: restDepth}),
		Max: at.Add(geom.Vec3{X: restRadius, Y: restRadius}),
	}
	space := Cylinder{Box: box, Middle: at.XY(), Radius: math.Inf(1)}
	r.at = at
	r.known = true
	r.under = r.under[:0]
	q.Near(box, func(c *components.Cell) {
		if q.touchesAuthored(c, &space) {
			r.under = append(r.under, c.Entity)
		}
	})
}
