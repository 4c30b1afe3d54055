package level

import (
	"context"
	"fmt"
	"slices"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/internal/parallel"
	"github.com/staffa-sim/staffa/worldgen/internal/mesh/role"
)

// forms are what an actor has besides its look, in the world.
type forms struct {
	colliders []geom.Collider
	lods      []geom.Placement
}

// Colliders returns the actor's collision where that is not simply its look.
func (a *Actor) Colliders() []geom.Collider {
	if a.forms == nil {
		return nil
	}
	return a.forms.colliders
}

// LODs returns the coarser forms of the actor's look, finest first.
func (a *Actor) LODs() []geom.Placement {
	if a.forms == nil {
		return nil
	}
	return a.forms.lods
}

// Undrawn returns the mesh of the actor's node if that is not its look, and else nil.
func (a *Actor) Undrawn() *geom.Mesh {
	if a.Mesh != nil || a.slot.shape == nil {
		return nil
	}
	return a.slot.node.Look().Mesh
}

// Tied reports whether the actor is the collision of its Parent, by its name.
func (a *Actor) Tied() bool { return a.slot.tied }

func (l *Level) count(sign role.Sign, nodes int) {
	if l.Recognised == nil {
		l.Recognised = map[string]int{}
	}
	l.Recognised[string(sign)] += nodes
}

// within places a scene's transform in the world. The main world has no frame.
func within(frame, transform *geom.Affine) *geom.Affine {
	if frame == nil {
		return transform
	}
	return new(frame.Mul(*transform))
}

// dress gives an actor its look, its collision and its bounds, and returns the bounds of its node's mesh.
func (a *Actor) dress(frame *geom.Affine) geom.Box {
	s, box := a.slot, geom.EmptyBox()
	nodeSpace := within(frame, s.transform)
	a.Transform, a.Bounds = nodeSpace, box
	var mesh *geom.Mesh
	if s.shape != nil {
		look := s.node.Look()
		if s.node.Skinned && s.instance < 0 {
			a.Transform = within(frame, new(look.Transform))
		}
		mesh = look.Mesh
		if mesh == s.shape.mesh {
			box = s.shape.bounds(a.Transform)
		} else {
			box = mesh.Bounds(*a.Transform)
		}
		if a.Visible {
			a.Mesh, a.Bounds = mesh, box
		}
	}
	var f forms
	if a.Mesh != nil {
		f.lods = s.lods(frame)
	}
	if a.Solid {
		for _, c := range s.role.Colliders {
			c.Transform = nodeSpace.Mul(c.Transform)
			f.colliders, a.Bounds = append(f.colliders, c), a.Bounds.Union(c.Mesh.Bounds(c.Transform))
		}
		if f.colliders == nil && a.Mesh == nil && mesh != nil {
			f.colliders, a.Bounds = []geom.Collider{{Placement: geom.Placement{Mesh: mesh, Transform: *a.Transform}, Shape: geom.Shape{Kind: geom.ShapeMesh}}}, box
		}
		a.Collides = f.colliders != nil || a.Mesh != nil
	}
	if f.colliders != nil || f.lods != nil {
		a.forms = new(f)
	}
	if a.Bounds.Empty() {
		point := a.Transform.Origin
		if mesh != nil {
			point = box.Center()
		}
		a.Bounds = geom.Box{Min: point, Max: point}
	}
	return box
}

// lods takes, of coarser nodes with GPU instances, the one that has this slot's number.
func (s *slot) lods(frame *geom.Affine) (lods []geom.Placement) {
	for _, node := range s.role.Coarser {
		look := node.Look()
		if len(node.Instances) != len(s.node.Instances) || look.Mesh.Triangles() == 0 {
			continue
		}
		if s.instance >= 0 {
			look.Transform = node.Instances[s.instance]
		}
		lods = append(lods, geom.Placement{Mesh: look.Mesh, Transform: *within(frame, &look.Transform)})
	}
	return lods
}

// Substantial reports whether the actor has a look or collision.
func (a *Actor) Substantial() bool { return a.Mesh != nil || a.Collides }

// measure dresses the actors, and refuses one that is out of reach.
func (r *resolver) measure(ctx context.Context, workers int) error {
	const far = components.MaxCoordinate
	reach := geom.Box{Min: geom.Vec3{X: -far, Y: -far, Z: -far}, Max: geom.Vec3{X: far, Y: far, Z: far}}
	size := min(len(r.Actors)/64+1, 4096)
	chunks := slices.Collect(slices.Chunk(r.Actors, size))
	boxes := make([]geom.Box, len(chunks))
	err := parallel.For(ctx, workers, len(chunks), func(_, chunk int) error {
		box := geom.EmptyBox()
		for i := range chunks[chunk] {
			a := &chunks[chunk][i]
			box = box.Union(a.dress(r.frames[a.Container]))
			if !reach.Contains(a.Bounds.Min) || !reach.Contains(a.Bounds.Max) || !reach.Contains(a.Transform.Origin) {
				return fmt.Errorf("%s: %s lies beyond the limit of %d m from the origin; move it nearer, or lower level.scale", r.file(a), a.slot.describe(), int(far))
			}
		}
		boxes[chunk] = box
		return nil
	})
	r.sourceBounds = geom.EmptyBox()
	for _, box := range boxes {
		r.sourceBounds = r.sourceBounds.Union(box)
	}
	return err
}

// findRoots finds the actors that are one thing with an ancestor, because that has a reset policy.
func (r *resolver) findRoots() {
	known := make([]bool, len(r.Actors))
	var find func(i int32) int32 // As deep as nodes nest.
	find = func(i int32) int32 {
		a := &r.Actors[i]
		if known[i] {
			return a.Root
		}
		known[i], a.Root = true, -1
		if a.Parent >= 0 {
			a.Root = find(a.Parent)
			if a.Root < 0 && r.Actors[a.Parent].Policy != "" {
				a.Root = a.Parent
			}
		}
		return a.Root
	}
	for i := range int32(len(r.Actors)) {
		find(i)
	}
}
