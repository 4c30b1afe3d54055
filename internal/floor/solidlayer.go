package floor

import (
	"iter"
	"math"
	"sync"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// blockSide is the tiles along a side of what is evaluated at once. It is far less than a chunk, as a body is small.
const blockSide = 8

// solidLayer is a hex layer with props that stop pawns.
type solidLayer struct {
	*hexa.Layer
	index  int
	byMesh map[uint16]*hexa.Collision // It lacks the meshes that are not solid.
	reach  float64                    // The most metres from a tile's centre to its collision, seen from above.
	height float64                    // The most metres from the ground to the top of its collision.
}

// HasProps reports whether any prop of a world is solid.
func HasProps(world *components.World) bool { return solidLayers(world) != nil }

func solidLayers(world *components.World) (layers []solidLayer) {
	field := world.Field
	if field == nil || world.NoSolidProps {
		return nil
	}
	for i := range field.Layers {
		l := solidLayer{Layer: &field.Layers[i], index: i}
		for j := range l.Meshes {
			l.addChoice(field, &l.Meshes[j])
		}
		if l.byMesh != nil {
			layers = append(layers, l)
		}
	}
	return layers
}

func (l *solidLayer) addChoice(field *hexa.Field, choice *hexa.MeshChoice) {
	collision := field.SolidOf(l.Layer, choice)
	if collision == nil {
		return
	}
	if l.byMesh == nil {
		l.byMesh = map[uint16]*hexa.Collision{}
	}
	mesh := field.MeshIndex(choice.Mesh)
	l.byMesh[uint16(mesh)] = collision
	// Even jitter goes anywhere in a tile. The same spare length covers rounding.
	l.reach = max(l.reach, l.Reach()+l.TileSize+l.SolidReach(choice, collision))
	radius, _ := collision.Radius()
	l.height = max(l.height, (radius+l.pivotHeight(&field.Meshes[mesh]))*l.LargestScale(choice))
}

// pivotHeight bounds how far above the ground a mesh's pivot is put, before its scale.
func (l *solidLayer) pivotHeight(mesh *hexa.Mesh) float64 {
	lift := max(-mesh.Bounds.Min.Z, 0)
	raised := float64(max(-mesh.SinkPercent, 0) / 100 * mesh.Bounds.Size().Z)
	if !l.AlignToSlope && l.Align == nil {
		return lift + raised
	}
	// A tilted base passes under the pivot at a height that grows with the slope. Ground that is
	// steeper than this rises 570 m in a metre.
	steepest := 89.9
	if l.Slope != nil {
		steepest = min(steepest, l.Slope[1]+0.1)
	}
	_, cos := geom.SinCos(geom.Radians(steepest))
	return (lift+mesh.Bounds.Center().XY().Length())/cos + raised
}

// blocks yields the first tile of each block that may have collision in an area, by Q and then by R.
func (l *solidLayer) blocks(area hexa.Rect) iter.Seq[hexa.Tile] {
	return func(yield func(hexa.Tile) bool) {
		area = area.Grow(l.reach)
		column, row, shear := l.Grid().Steps()
		side := l.side()
		west, east := geom.FloorToInt(area.Min.X/column), geom.FloorToInt(area.Max.X/column)
		for q := west &^ (side - 1); q <= east; q += side {
			south := geom.FloorToInt(area.Min.Y/row - float64(shear*float64(min(q+side-1, east))))
			north := geom.FloorToInt(area.Max.Y/row - float64(shear*float64(max(q, west))))
			for r := south &^ (side - 1); r <= north; r += side {
				if !yield(hexa.Tile{Q: q, R: r}) {
					return
				}
			}
		}
	}
}

// side is that of a block, which lies in one chunk.
func (l *solidLayer) side() int32 { return int32(min(blockSide, l.Grid().ChunkSide())) }

// PropsTop returns a height that no solid prop passes, given the tops of a world's terrain and of its level.
// It is minus infinity in a world with none.
func PropsTop(world *components.World, terrainTop, levelTop float64) float64 {
	return topOf(solidLayers(world), world, terrainTop, levelTop)
}

func topOf(layers []solidLayer, world *components.World, terrainTop, levelTop float64) float64 {
	top := math.Inf(-1)
	for i := range layers {
		ground := terrainTop
		switch {
		case layers[i].OnFloors():
			ground = levelTop
		case world.Field.Ground == nil:
			ground = 0
		case world.Terrain == nil: // The layers take the level for their terrain.
			ground = levelTop
		}
		top = max(top, ground+layers[i].height)
	}
	return top
}

// closedness says, when it is first asked, whether a mesh has an inside.
func closedness(mesh *geom.Mesh) func() bool {
	return sync.OnceValue(func() bool {
		unmatched := map[[2]geom.Vec3]int{}
		for s := range mesh.Surfaces {
			surface := &mesh.Surfaces[s]
			for n := range len(surface.Indices) / 3 {
				t := surface.Triangle(n)
				for i, from := range t {
					unmatched[[2]geom.Vec3{from, t[(i+1)%3]}]++
					unmatched[[2]geom.Vec3{t[(i+1)%3], from}]--
				}
			}
		}
		for _, count := range unmatched {
			if count != 0 {
				return false
			}
		}
		return true
	})
}
