package components

import (
	"sort"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/geom/clip"
)

// Animated is an actor that the level's clips move. It moves and turns, and keeps its size.
type Animated struct {
	Travel
	Joint *clip.Joint // What carries it.
	// Offset takes the actor's own space to the joint's.
	Offset geom.Affine
}

// FindAnimated returns nil unless clips move the actor with this index.
func (l *Level) FindAnimated(actor int32) *Animated {
	// By index, as slices.BinarySearchFunc would copy each one that it looks at.
	i := sort.Search(len(l.Animated), func(i int) bool { return l.Animated[i].Actor >= actor })
	if i == len(l.Animated) || l.Animated[i].Actor != actor {
		return nil
	}
	return &l.Animated[i]
}

// PoseAt returns where an animated actor is at a time, after some plays. With none, only the loops move it.
func (l *Level) PoseAt(a *Animated, now clip.Time, plays []clip.Play) (position geom.Vec3, rotation geom.Quat) {
	joint, animated := a.Joint.At(now, plays)
	if !animated {
		authored := &l.Actors[a.Actor]
		return authored.Position, authored.Rotation.Widen()
	}
	placed := joint.Mul(a.Offset)
	return placed.Origin, placed.Rotation()
}

// Pose is where an actor is. Turn, and then Shift, take it there from where the level has it.
type Pose struct {
	Position geom.Vec3 `json:"position"`
	Rotation geom.Quat `json:"rotation"`
	Turn     geom.Quat `json:"turn"`
	Shift    geom.Vec3 `json:"shift"`
}

// Span is how many more cells a cell's moving actors reach into, before it and after it along each axis.
// Streaming takes the cell to be as near as the nearest of those.
type Span struct {
	Before CellID `json:"before"`
	After  CellID `json:"after"`
}

// MaxSpanned is the most cells that one cell may span.
const MaxSpanned = 4096

// Cells counts those of the span, with the cell itself.
func (s Span) Cells() float64 {
	width := func(before, after int32) float64 { return float64(before) + float64(after) + 1 }
	return width(s.Before.X, s.After.X) * width(s.Before.Y, s.After.Y) * width(s.Before.Z, s.After.Z)
}

// Spans reports whether the cell counts as more than itself.
func (c *CellInfo) Spans() bool { return c.Span != Span{} }

// Spanned returns the first and the last corner of the cell's span.
func (c *CellInfo) Spanned() (low, high CellID) {
	id, before, after := c.ID, c.Span.Before, c.Span.After
	return CellID{id.X - before.X, id.Y - before.Y, id.Z - before.Z}, CellID{id.X + after.X, id.Y + after.Y, id.Z + after.Z}
}

// Nearest returns the cell of its span that is nearest to another.
func (c *CellInfo) Nearest(to CellID) CellID {
	if !c.Spans() {
		return c.ID
	}
	low, high := c.Spanned()
	return CellID{min(max(to.X, low.X), high.X), min(max(to.Y, low.Y), high.Y), min(max(to.Z, low.Z), high.Z)}
}

func (c *CellInfo) validateSpan() error {
	before, after := c.Span.Before, c.Span.After
	// The proof relies on a cell's being at the top of its span.
	if min(before.X, before.Y, before.Z, after.X, after.Y) < 0 || after.Z != 0 || c.Span.Cells() > MaxSpanned {
		return misfit("Span", "is %v; span at most %d cells, and none above the cell", c.Span, MaxSpanned)
	}
	return nil
}

func (l *Level) validateAnimated(i int) error {
	a := &l.Animated[i]
	switch {
	case i > 0 && l.Animated[i-1].Actor >= a.Actor:
		return misfit("Actor", "%d is out of order; sort them by actor, and list each once", a.Actor)
	case a.Joint == nil:
		return misfit("Joint", "is nil; point it at the joint that carries the actor")
	}
	for j := a.Joint; j != nil; j = j.Parent {
		for _, track := range j.Tracks {
			if track.Curve == nil || len(track.Keys) == 0 || !(track.Seconds > 0) {
				return misfit("Joint", "has a track of %q with no keys or no length; give it both", track.Name)
			}
		}
	}
	return checkIndices("Actor", "Actors", len(l.Actors), a.Actor)
}
