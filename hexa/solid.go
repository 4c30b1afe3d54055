package hexa

import (
	"fmt"
	"math"

	"github.com/staffa-sim/staffa/geom"
)

// MaxSolidReach is the most tiles that a solid prop may reach from its pivot.
// It bounds how many tiles must be looked at to find what a pawn touches.
const MaxSolidReach = 128

// Collision is what of a prop can stop a pawn.
type Collision struct {
	// Colliders are meshes and hulls round the prop's pivot. Their transforms are not read.
	Colliders []geom.Collider
	// Marked means that the prop's file gave them. Otherwise they only follow its look.
	Marked bool
}

// Radius returns how far the colliders reach from the pivot: in any direction, and seen from above.
func (c *Collision) Radius() (radius, across float64) {
	for i := range c.Colliders {
		box := c.Colliders[i].Mesh.Bounds(geom.Translation(geom.Vec3{}))
		corner := geom.Vec3{X: max(-box.Min.X, box.Max.X), Y: max(-box.Min.Y, box.Max.Y), Z: max(-box.Min.Z, box.Max.Z)}
		radius, across = max(radius, corner.Length()), max(across, corner.XY().Length())
	}
	return radius, across
}

// LargestScale is the most by which a layer enlarges one of its choices along any axis.
func (l *Layer) LargestScale(choice *MeshChoice) float64 {
	scale := l.Scale[1]
	if choice.Scale != nil {
		scale *= choice.Scale[1]
	}
	if l.Stretch != nil {
		scale *= max(l.Stretch[1], 1)
	}
	return scale
}

// SolidReach returns the most metres, seen from above, from the pivot of one of a layer's choices to its collision.
func (l *Layer) SolidReach(choice *MeshChoice, collision *Collision) float64 {
	radius, across := collision.Radius()
	if !l.AlignToSlope && l.Align == nil && l.Lean == 0 {
		radius = across
	}
	return float64(radius * l.LargestScale(choice))
}

// SolidOf returns the collision of one of a layer's choices, or nil if pawns pass through it.
func (f *Field) SolidOf(l *Layer, choice *MeshChoice) *Collision {
	collision := f.askedSolid(l, choice)
	if collision == nil || l.reachesTooFar(choice, collision) {
		return nil
	}
	return collision
}

// TooWideToBeSolid reports whether only [MaxSolidReach] keeps a choice from being solid.
func (f *Field) TooWideToBeSolid(l *Layer, choice *MeshChoice) bool {
	collision := f.askedSolid(l, choice)
	return collision != nil && l.reachesTooFar(choice, collision)
}

func (l *Layer) reachesTooFar(choice *MeshChoice, collision *Collision) bool {
	return !(l.SolidReach(choice, collision) <= MaxSolidReach*l.TileSize)
}

func (f *Field) askedSolid(l *Layer, choice *MeshChoice) *Collision {
	isAuto := l.Solid == nil
	mesh := f.MeshIndex(choice.Mesh)
	if !l.Enabled || mesh < 0 || !isAuto && !*l.Solid || isAuto && f.Collision == nil {
		return nil
	}
	if f.Collision == nil {
		box := geom.Placement{Mesh: geom.BoxMesh(choice.Mesh, f.Meshes[mesh].Bounds, nil)}
		return &Collision{Colliders: []geom.Collider{{Placement: box, Shape: geom.Shape{Kind: geom.ShapeHull}}}}
	}
	collision := &f.Collision[mesh]
	if len(collision.Colliders) == 0 || isAuto && !collision.Marked {
		return nil
	}
	return collision
}

func (f *Field) validateSolids() error {
	if f.Collision != nil && len(f.Collision) != len(f.Meshes) {
		return refuse("collision", "has %d entries; give one for each of the %d meshes", len(f.Collision), len(f.Meshes))
	}
	for i := range f.Collision {
		for _, collider := range f.Collision[i].Colliders {
			if collider.Mesh == nil {
				return refuse(fmt.Sprintf("collision[%d]", i), "has a collider with no Mesh; give it one")
			}
		}
	}
	for i := range f.Layers {
		l := &f.Layers[i]
		for j := range l.Meshes {
			choice := &l.Meshes[j]
			if l.Solid == nil || !f.TooWideToBeSolid(l, choice) {
				continue
			}
			tiles := math.Ceil(l.SolidReach(choice, f.askedSolid(l, choice)) / l.TileSize)
			return refuse(fmt.Sprintf("layers[%d].solid", i),
				"is true, but %s reaches %.0f tiles from its pivot; raise tile_size until that is at most %d",
				choice.Mesh, tiles, MaxSolidReach)
		}
	}
	return nil
}
