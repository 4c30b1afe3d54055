package built

import (
	"bytes"
	"encoding/binary"
	"iter"
	"math"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/geom"
)

// CollisionName is the file of the whole level's solid triangles, for a kernel that moves pawns itself or scatters on
// the level. After its first line it has each placement's owner, transform and mesh. A mesh follows its first use.
const CollisionName = "collision.bin"

const collisionMagic = "staffa collision 1\n"

// EncodeCollision returns collision.bin.
func EncodeCollision(placements iter.Seq2[components.Owner, geom.Placement]) []byte {
	data := []byte(collisionMagic)
	numbers := map[*geom.Mesh]int{}
	for owner, p := range placements {
		number, known := numbers[p.Mesh]
		if !known {
			number = len(numbers)
			numbers[p.Mesh] = number
		}
		data = appendCounts(data, int(owner.Actor), int(owner.Cell-components.Persistent), number)
		for _, v := range [4]geom.Vec3{p.Transform.X, p.Transform.Y, p.Transform.Z, p.Transform.Origin} {
			data = AppendFloats(data, v.X, v.Y, v.Z)
		}
		if !known {
			data = appendMesh(data, p.Mesh)
		}
	}
	return data
}

func appendCounts(data []byte, counts ...int) []byte {
	for _, count := range counts {
		data = binary.AppendUvarint(data, uint64(count))
	}
	return data
}

func appendMesh(data []byte, mesh *geom.Mesh) []byte {
	data = appendCounts(data, len(mesh.Surfaces))
	for i := range mesh.Surfaces {
		s := &mesh.Surfaces[i]
		data = appendCounts(data, len(s.Positions), len(s.Indices))
		for _, position := range s.Positions {
			for _, number := range position {
				data = binary.LittleEndian.AppendUint32(data, math.Float32bits(number))
			}
		}
		for _, index := range s.Indices {
			data = binary.AppendUvarint(data, uint64(index))
		}
	}
	return data
}

// ReadCollision returns the floors of a level.
func (f *Folder) ReadCollision(l *components.Level) (*components.Floors, error) {
	data, err := f.Read(f.Collision)
	if err != nil {
		return nil, err
	}
	data, marked := bytes.CutPrefix(data, []byte(collisionMagic))
	c := &Cursor{data: data, flawed: !marked}
	floors := &components.Floors{}
	var meshes []*geom.Mesh
	var placements []geom.Placement
	for len(c.data) > 0 && !c.flawed {
		actor := int32(c.below(len(l.Actors)))
		cell := int32(c.below(len(l.Cells)+1)) + components.Persistent
		floors.Owners = append(floors.Owners, components.Owner{Actor: actor, Cell: cell})
		number := c.below(len(meshes) + 1)
		transform := geom.Affine{X: c.Vec(), Y: c.Vec(), Z: c.Vec(), Origin: c.Vec()}
		if number == len(meshes) {
			meshes = append(meshes, c.mesh())
		}
		placements = append(placements, geom.Placement{Mesh: meshes[number], Transform: transform})
	}
	if c.flawed {
		return nil, f.Mismatch(CollisionName)
	}
	floors.Scene = geom.NewScene(placements)
	return floors, nil
}

func (c *Cursor) mesh() *geom.Mesh {
	const positionBytes = 12
	mesh := &geom.Mesh{}
	for range c.below(len(c.data)) {
		var s geom.Surface
		s.Positions = make([][3]float32, c.below(len(c.data)/positionBytes+1))
		s.Indices = make([]uint32, c.below(len(c.data)))
		c.flawed = c.flawed || len(c.data) < positionBytes*len(s.Positions)
		if c.flawed {
			break
		}
		for i := range 3 * len(s.Positions) {
			s.Positions[i/3][i%3] = math.Float32frombits(binary.LittleEndian.Uint32(c.data))
			c.data = c.data[4:]
		}
		for i := range s.Indices {
			s.Indices[i] = uint32(c.below(len(s.Positions)))
		}
		mesh.Surfaces = append(mesh.Surfaces, s)
	}
	return mesh
}
