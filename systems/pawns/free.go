package pawns

import (
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/mover"
)

// KeepFree makes a change that may bring solids back, and frees the bodies that it shuts in.
// A pawn that is only a point is its game's to move, so it is freed if it becomes a body where it is.
func (g *Group) KeepFree(change func() error) error {
	if !g.knowsSolids() {
		return change()
	}
	var wereShut []ecs.Entity
	for p := range g.pawns.all() {
		if g.contacts.rescuerOf(p).IsShut(p.Position) {
			wereShut = append(wereShut, p.entity)
		}
	}
	if err := change(); err != nil {
		return err
	}
	for p := range g.pawns.all() {
		if slices.Contains(wereShut, p.entity) {
			continue
		}
		if p.embodied {
			g.free(p)
		} else {
			p.shut = g.contacts.rescuerOf(p).IsShut(p.Position)
		}
	}
	return nil
}

// knowsSolids reports whether the kernel has all the collision of its world, and there may be some.
func (g *Group) knowsSolids() bool {
	world := g.run.World
	return world.Floors != nil || world.Level.Bounds.Empty() && g.contacts.ground.Props != nil
}

// isInProp reports whether a pawn's middle is inside a solid prop. Whoever put it there could not know of that.
func (g *Group) isInProp(p pawn) bool {
	return g.contacts.ground.IsInProp(p.Position.Add(geom.Vec3{Z: float64(g.contacts.shape.Height / 2)}))
}

func (q *contacts) rescuerOf(p pawn) *mover.Rescuer {
	return &mover.Rescuer{Mover: q.moverOf(p), Level: q.run.World.Level.Bounds}
}

// free moves a pawn that is shut inside a solid to the nearest place where it can stand, as a teleport would.
func (g *Group) free(p pawn) {
	p.shut = false
	if !g.knowsSolids() {
		return
	}
	rescuer := g.contacts.rescuerOf(p)
	if !rescuer.IsShut(p.Position) {
		return
	}
	to, found := rescuer.NearestFree(p.Position)
	if !found {
		return
	}
	runs, wish := p.embodied, p.movement.Wish
	if p.dropped {
		wish = geom.Vec2{}
	}
	g.teleport(p, to)
	if runs {
		p.embodied = true
		p.Motion = components.Running
		p.movement.Wish = wish
	}
	g.activity.Moving = true
}

// asBody returns a command for a pawn's body, which first frees a pawn that was shut in as a point.
func (g *Group) asBody(apply func(pawn)) func(pawn) {
	return func(p pawn) {
		if p.shut || !p.embodied && g.isInProp(p) {
			g.free(p)
		}
		apply(p)
	}
}
