package draco

import (
	"math"
	"slices"
)

// The ways to store an attribute's values.
const (
	asBytes = iota
	asIntegers
	asQuantized
	asOctahedral
)

type attribute struct {
	Attribute
	isPosition bool
	storage    byte
	walk       *walk   // Nil if the entries are the points.
	entries    int     // How many elements are stored.
	values     []int32 // For each entry, unless it is stored as bytes.
}

// group is attributes whose entries are in one order.
type group struct {
	table      *table // Nil for the order of the points.
	traversal  byte
	attributes []attribute
}

func (d *decoder) readAttributes() {
	groups := make([]group, d.byte())
	if d.method == edgebreakerMethod {
		for i := range groups {
			d.readOrder(&groups[i])
		}
	}
	for i := range groups {
		d.readDescriptions(&groups[i])
	}
	for i := 0; i < len(groups) && d.err == nil; i++ {
		d.readGroup(&groups[i])
	}
}

func (d *decoder) readOrder(g *group) {
	layer, perCorner := int(int8(d.byte())), d.byte() != 0
	g.table, g.traversal = d.surface, d.byte()
	switch {
	case g.traversal > byPredictionDegree:
		d.fail("traversal %d is unknown", g.traversal)
	case layer >= len(d.layers), perCorner && layer < 0:
		d.fail("an attribute names seams that are not there")
	case perCorner:
		g.table = d.layers[layer]
	}
}

func (d *decoder) readDescriptions(g *group) {
	const position = 0
	count := d.count()
	if count > (len(d.data)-d.at)/6 {
		d.fail("it ends early")
	}
	g.attributes = allocate[attribute](&d.stream, count)
	for i := range g.attributes {
		a := &g.attributes[i]
		a.isPosition, a.Type, a.Width, a.Normalized, a.ID = d.byte() == position, Type(d.byte()), int(d.byte()), d.byte() != 0, int(d.varint())
	}
	for i := range g.attributes {
		a := &g.attributes[i]
		a.storage = d.byte()
		if !a.fits() {
			d.fail("attribute %d cannot store %d components of type %d in way %d", a.ID, a.Width, a.Type, a.storage)
		}
	}
}

func (a *attribute) fits() bool {
	ways := [...]bool{asBytes: true, asIntegers: a.Type <= Uint32, asQuantized: a.Type == Float32, asOctahedral: a.Type == Float32 && a.Width == 3}
	return a.Width > 0 && a.Type.Size() > 0 && int(a.storage) < len(ways) && ways[a.storage]
}

// readGroup reads the values of all its attributes, and then what turns each back into floats.
func (d *decoder) readGroup(g *group) {
	var w *walk
	entries := d.mesh.Points
	if g.table != nil {
		w = d.walk(g.table, g.traversal)
		if w == nil {
			return
		}
		entries = len(w.corners)
	}
	for i := range g.attributes {
		a := &g.attributes[i]
		a.walk, a.entries = w, entries
		if a.storage == asBytes {
			a.Data = slices.Clone(d.take(entries * a.Width * a.Type.Size()))
		} else {
			d.readIntegers(a)
			if a.isPosition && a.Width == 3 && a.storage != asOctahedral && d.positions == nil {
				d.positions = a
			}
		}
	}
	for i := range g.attributes {
		a := &g.attributes[i]
		if a.storage != asBytes {
			d.restore(a)
		}
		if w != nil {
			a.Data = d.spread(a.Data, a.Width*a.Type.Size(), w.entryOfPoint)
		}
		d.mesh.Attributes = append(d.mesh.Attributes, a.Attribute)
	}
}

// restore turns an attribute's integers into its own type.
func (d *decoder) restore(a *attribute) {
	size := a.Type.Size()
	a.Data = allocate[byte](&d.stream, a.entries*a.Width*size)
	if d.err != nil {
		return
	}
	switch a.storage {
	case asQuantized:
		d.dequantize(a)
	case asOctahedral:
		if o := d.octahedron(int(d.byte())); d.err == nil {
			o.unitVectors(a.Data, a.values)
		}
	default:
		for i, value := range a.values {
			for b := range size {
				a.Data[i*size+b] = byte(value >> (8 * b))
			}
		}
	}
}

func (d *decoder) dequantize(a *attribute) {
	origin := make([]float32, a.Width)
	for c := range origin {
		origin[c] = d.finite()
	}
	extent, bits := d.finite(), d.byte()
	if bits < 1 || bits > 30 {
		d.fail("attribute %d cannot be quantized to %d bits", a.ID, bits)
		return
	}
	step := extent / float32(int32(1)<<bits-1)
	for at := 0; at < len(a.values); at += a.Width {
		for c, low := range origin {
			littleEndian.PutUint32(a.Data[4*(at+c):], math.Float32bits(float32(float32(a.values[at+c])*step)+low))
		}
	}
}

// spread gives each point a copy of its entry.
func (d *decoder) spread(entries []byte, size int, entryOfPoint []int32) []byte {
	out := allocate[byte](&d.stream, len(entryOfPoint)*size)
	if d.err != nil {
		return nil
	}
	for point, entry := range entryOfPoint {
		copy(out[point*size:][:size], entries[int(entry)*size:])
	}
	return out
}
