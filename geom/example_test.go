package geom_test

import (
	"fmt"

	"github.com/staffa-sim/staffa/geom"
)

func ExampleScene_Cast() {
	slab := geom.BoxMesh("slab", geom.Box{Min: geom.Vec3{X: -1, Y: -1, Z: -1}, Max: geom.Vec3{X: 1, Y: 1}}, nil)
	scene := geom.NewScene([]geom.Placement{{Mesh: slab, Transform: geom.Translation(geom.Vec3{Z: 4})}})

	hit, ok := scene.Cast(geom.Vec3{Z: 8}, geom.Vec3{}, nil)
	fmt.Println(ok, hit.Point.Z, hit.Normal.Z)
	// Output: true 4 1
}
