// Package preview draws a scatter from above: relief, rooms, bans, layers and a legend.
//
// Batches become marks on any core or machine, and one canvas of a fixed size
// takes them in order, so memory does not grow with the area.
package preview

import (
	"encoding/binary"
	"math"

	"github.com/staffa-sim/staffa/geom"
	"github.com/staffa-sim/staffa/hexa"
	"github.com/staffa-sim/staffa/worldgen/internal/export"
)

// longSide is the pixels along the map's longer side.
const longSide = 1200

// View is an area laid on pixels, north up. It is safe for concurrent use.
type View struct {
	field         *hexa.Field
	area          hexa.Rect
	width, height int
	perMetre      float64
}

// NewView fits an area to the picture.
func NewView(f *hexa.Field, area hexa.Rect) *View {
	size := area.Max.Sub(area.Min)
	perMetre := longSide / max(size.X, size.Y, 1e-3)
	pixels := size.Scale(perMetre)
	return &View{f, area, max(int(pixels.X+0.5), 1), max(int(pixels.Y+0.5), 1), perMetre}
}

func (v *View) toPixel(p geom.Vec2) geom.Vec2 {
	return geom.Vec2{X: p.X - v.area.Min.X, Y: v.area.Max.Y - p.Y}.Scale(v.perMetre)
}

// toWorld returns the ground under the middle of a pixel.
func (v *View) toWorld(x, y int) geom.Vec2 {
	offset := geom.Vec2{X: float64(x) + 0.5, Y: -float64(y) - 0.5}.Scale(1 / v.perMetre)
	return offset.Add(geom.Vec2{X: v.area.Min.X, Y: v.area.Max.Y})
}

// mark is one instance or, where they are smaller than a pixel, a speck for a run of them.
type mark struct {
	x, y  float32
	size  float32 // An instance's mean radius, or the pixels that a speck covers.
	top   float32 // An instance's height in pixels; 0 for a speck.
	layer uint8
	mesh  uint8 // Only varies the shade.
	ghost bool
	block block // Zero for a round mark.
}

// block is the turned box of a mesh that stands on its corners.
type block struct {
	east, south int8  // The direction of its X axis.
	length      uint8 // Its X side's share of both sides, in 256ths.
}

const markBytes = 22

func (m *mark) append(to []byte) []byte {
	for _, value := range [4]float32{m.x, m.y, m.size, m.top} {
		to = binary.LittleEndian.AppendUint32(to, math.Float32bits(value))
	}
	var ghost byte
	if m.ghost {
		ghost = 1
	}
	return append(to, m.layer, m.mesh, ghost, byte(m.block.east), byte(m.block.south), m.block.length)
}

func readMark(data []byte) mark {
	at := func(i int) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:])) }
	return mark{at(0), at(1), at(2), at(3), data[16], data[17], data[18] != 0, block{int8(data[19]), int8(data[20]), data[21]}}
}

// The radii of marks, in pixels.
const (
	smallestRadius = 1.2
	// A smaller mesh is drawn this large, or as large as its tile if that is less, so that sparse layers show.
	legible = 1.6
)

// widest is the most tile radii that a mark spans, which bounds how often a pixel is drawn over.
const widest = 8

// AppendMarks appends what a [Canvas] needs to draw a batch.
func (v *View) AppendMarks(to []byte, b *export.Batch) []byte {
	return v.appendLike(to, b, mark{layer: uint8(b.Layer), mesh: uint8(b.Mesh), ghost: b.Ghost})
}

// appendLike takes each mark's colour from a blank one, and its least size and height.
func (v *View) appendLike(to []byte, b *export.Batch, blank mark) []byte {
	mesh := &v.field.Meshes[b.Mesh]
	size := mesh.Bounds.Size()
	footprint, tile := (size.X+size.Y)/4*v.perMetre, tileRadius(&v.field.Layers[b.Layer])*v.perMetre
	speck := mark{layer: blank.layer, mesh: blank.mesh, ghost: blank.ghost}
	for i := range b.Instances {
		instance := &b.Instances[i]
		radius := min(max(footprint*float64(instance.Scale), min(tile, legible)), widest*tile, longSide)
		radius = max(radius, float64(blank.size))
		if radius >= smallestRadius {
			single := blank
			single.size = float32(radius)
			v.shape(&single, mesh, instance, b.Origin)
			to = single.append(to)
			continue
		}
		p := v.toPixel(instance.Position(b.Origin).XY())
		if x, y := snap(p.X), snap(p.Y); x != speck.x || y != speck.y {
			to = speck.appendIfAny(to)
			speck.x, speck.y, speck.size = x, y, 0
		}
		speck.size += float32(math.Pi * radius * radius)
	}
	return speck.appendIfAny(to)
}

func (v *View) shape(m *mark, mesh *hexa.Mesh, instance *hexa.Instance, origin geom.Vec3) {
	scale, turn, size := float64(instance.Scale), instance.Quat(), mesh.Bounds.Size()
	p := v.toPixel(turn.Rotate(mesh.Bounds.Center().Scale(scale)).Add(instance.Position(origin)).XY())
	m.x, m.y, m.top = float32(p.X), float32(p.Y), m.top+float32(max(size.Z*scale*v.perMetre, 1e-6))
	if mesh.Ground != hexa.SinglePoint && m.size > legible {
		axis := turn.Rotate(geom.Vec3{X: math.MaxInt8})
		m.block = block{int8(axis.X), int8(-axis.Y), uint8(min(max(256*size.X/(size.X+size.Y), 16), 240))}
	}
}

func (m *mark) appendIfAny(to []byte) []byte {
	if m.size == 0 {
		return to
	}
	return m.append(to)
}

// snap rounds to an eighth of a pixel, so that neighbours can share a speck.
func snap(pixel float64) float32 { return float32(math.Floor(float64(pixel*8)+0.5) / 8) }

// tileRadius is that of a circle with the area of a tile.
func tileRadius(layer *hexa.Layer) float64 {
	if layer.Pattern == hexa.Square {
		return 0.564 * layer.TileSize
	}
	return 0.909 * layer.TileSize
}
