// Package blocks makes ground out of boxes, for tests of the body and the walk graph.
package blocks

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// Box is a solid between two corners.
func Box(x0, y0, z0, x1, y1, z1 float64) geom.Placement {
	box := geom.Box{Min: geom.Vec3{X: x0, Y: y0, Z: z0}, Max: geom.Vec3{X: x1, Y: y1, Z: z1}}
	return geom.Placement{Mesh: geom.BoxMesh("box", box, nil), Transform: geom.Translation(geom.Vec3{})}
}

// World has the default body, and an actor for each solid. It is only ground: no kernel runs on it.
func World(solids ...geom.Placement) *components.World {
	level, floors := &components.Level{Bounds: geom.EmptyBox()}, &components.Floors{Scene: geom.NewScene(solids)}
	for i, solid := range solids {
		level.Bounds = level.Bounds.Union(solid.Mesh.Bounds(solid.Transform))
		floors.Owners = append(floors.Owners, components.Owner{Actor: int32(i)})
	}
	return &components.World{Level: level, Floors: floors, Body: components.DefaultBody(), TickRate: 60}
}

// Course is a walled corridor along X, with something in the way that the default body may walk or jump past.
type Course struct {
	Name           string
	Solids         []geom.Placement
	From, To       geom.Vec3
	Walked, Jumped bool
}

// Courses lists them.
func Courses() []Course {
	course := func(name string, height float64, walked, jumped bool, solids ...geom.Placement) Course {
		walls := []geom.Placement{Box(-6, -3, -1, 8, -2, 9), Box(-6, 2, -1, 8, 3, 9), Box(-7, -3, -1, -6, 3, 9), Box(8, -3, -1, 9, 3, 9)}
		return Course{name, append(walls, solids...), geom.Vec3{X: -4}, geom.Vec3{X: 6, Z: height}, walked, jumped}
	}
	ground := Box(-6, -2, -1, 8, 2, 0)
	door := func(width float64) []geom.Placement {
		return []geom.Placement{ground, Box(0, -2, 0, 0.05, -width/2, 9), Box(0, width/2, 0, 0.05, 2, 9)}
	}
	stairs := []geom.Placement{ground}
	for i := range 8 {
		stairs = append(stairs, Box(0.3*float64(i), -2, 0, 8, 2, 0.3*float64(i+1)))
	}
	return []Course{
		course("a slit of 0.3 m", 0, true, true, Box(-6, -2, -1, 0, 2, 0), Box(0.3, -2, -1, 8, 2, 0), Box(-6, -2, -101, 8, 2, -100)),
		course("stairs of 0.3 m", 2.4, true, true, stairs...),
		course("a kerb of 0.6 m", 0.6, false, true, ground, Box(0, -2, 0, 8, 2, 0.6)),
		course("a wall of 2 m", 2, false, false, ground, Box(0, -2, 0, 8, 2, 2)),
		course("a door of 0.6 m", 0, false, false, door(0.6)...),
		course("a door of 0.8 m", 0, true, true, door(0.8)...),
		course("a tunnel of 1.5 m", 0, false, false, ground, Box(0, -2, 1.5, 3, 2, 9)),
		course("a tunnel of 1.9 m", 0, true, true, ground, Box(0, -2, 1.9, 3, 2, 9)),
	}
}
