// Package export writes placed tiles in the formats that engines read.
//
// Each format works in two steps. Turning a batch into bytes is pure, so it can
// happen on any core or machine; assembling those bytes, in order, makes the file.
package export

import (
	"io"
	"math"
	"slices"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
)

// Batch is the instances of one layer and mesh in a chunk.
type Batch struct {
	Layer, Mesh int // Indexes into the field's lists.
	Ghost       bool
	Chunk       hexa.Tile
	Origin      geom.Vec3
	Tiles       []hexa.Tile
	Instances   []hexa.Instance // Parallel to Tiles.
	// Variations are parallel to Tiles if the layer is Varied, and otherwise empty.
	Variations []hexa.Variation
	// Floors are parallel to Tiles in a layer with surface: floors, and otherwise empty. Each is the height
	// of the tile's floor in centimetres, which tells it from the others with the same Q and R.
	Floors []int32
}

// Variation returns an instance's, which is plain in a layer that has none.
func (b *Batch) Variation(i int) hexa.Variation {
	if len(b.Variations) == 0 {
		return hexa.Variation{Stretch: 1, Tint: [3]float32{1, 1, 1}}
	}
	return b.Variations[i]
}

// height returns an instance's scale along its own up axis.
func (b *Batch) height(i int) float32 {
	if len(b.Variations) == 0 {
		return b.Instances[i].Scale
	}
	return b.Instances[i].Scale * b.Variations[i].Stretch
}

// transform places an instance in the world.
func (b *Batch) transform(i int) geom.Affine {
	instance := &b.Instances[i]
	scale := geom.Widen([3]float32{instance.Scale, instance.Scale, b.height(i)})
	return geom.Compose(instance.Position(b.Origin), instance.Quat(), scale)
}

// Prop is a mesh that layers place, and the file in an engine's project that may stand for it.
type Prop struct {
	Mesh     *geom.Mesh
	Resource string
	// Colliders are meshes and hulls of one surface each, in the space of Mesh.
	Colliders []geom.Collider
}

// Part is the bytes of some batches. Where one part ends and the next begins does not change the file.
type Part struct {
	Body []byte
	Tail []byte // What the file needs after every Body.
}

// Parts calls yield with each part in order, and stops at its first error.
type Parts func(yield func(*Part) error) error

// Format is one kind of file. It is safe for concurrent use.
type Format interface {
	Append(to *Part, b *Batch)
	Assemble(w io.Writer, parts Parts) error
}

// Preparer is a Format that assembles a large file faster if it has seen a sample.
type Preparer interface {
	// Prepare returns the format for a file that has about scale times the batches of a sample.
	Prepare(sample Parts, scale int64) (Format, error)
}

// Nothing is the format of a run that only counts or draws.
type Nothing struct{}

// Append implements Format.
func (Nothing) Append(*Part, *Batch) {}

// Assemble implements Format.
func (Nothing) Assemble(_ io.Writer, parts Parts) error {
	return parts(func(*Part) error { return nil })
}

// ghostOpacity is how much of a ghost shows.
const ghostOpacity = 0.3

var seeThrough = &geom.Material{Name: "ghost", BaseColor: [4]float32{1, 1, 1, ghostOpacity}}

func ghostOf(prop *geom.Mesh) *geom.Mesh {
	ghost := &geom.Mesh{Name: prop.Name + "_ghost", Surfaces: slices.Clone(prop.Surfaces)}
	for i := range ghost.Surfaces {
		ghost.Surfaces[i].Material = seeThrough
	}
	return ghost
}

// roundOrigin returns the batch's origin in whole metres, which the float32 of
// an engine's node holds exactly, and what to add to the offsets to match.
func (b *Batch) roundOrigin() (origin, shift geom.Vec3) {
	origin = geom.Vec3{X: math.Round(b.Origin.X), Y: math.Round(b.Origin.Y), Z: math.Round(b.Origin.Z)}
	return origin, b.Origin.Sub(origin)
}

func isTinted(l *hexa.Layer) bool { return l.Tint != nil }

func anyLayer(f *hexa.Field, has func(*hexa.Layer) bool) bool {
	return slices.ContainsFunc(f.Layers, func(l hexa.Layer) bool { return has(&l) })
}

// stream writes a header and then each body.
func stream(w io.Writer, header string, parts Parts) error {
	if _, err := io.WriteString(w, header); err != nil {
		return err
	}
	return parts(func(p *Part) error {
		_, err := w.Write(p.Body)
		return err
	})
}
