package gltf

import "slices"

// decoded keeps what an accessor has been turned into, for all the primitives that share it.
type decoded struct {
	vectors          [][3]float32
	tangents, colors [][4]float32
	uvs              [][2]float32
	triangles        [3][]uint32 // As a list, a strip and a fan.
	highest          uint32      // Index.
	notFinite        int         // The first such element, or none.
}

// decoder turns weighed accessors into attributes, and does nothing after an error.
type decoder struct {
	*reader
	err error
}

// decode converts an accessor, unless the slot that it belongs in is filled already.
func decode[T any](d *decoder, index int, slot func(*decoded) *[]T, fill func(*decoded, *elements, []T)) []T {
	if index == none || d.err != nil {
		return nil
	}
	a := &d.accessors[index]
	if a.decoded == nil {
		a.decoded = &decoded{notFinite: none}
	}
	out := slot(a.decoded)
	if *out == nil {
		var e elements
		e, d.err = d.elements(index)
		if d.err != nil {
			return nil
		}
		*out = make([]T, e.count)
		fill(a.decoded, &e, *out)
	}
	return *out
}

func (d *decoder) turn(v [4]float32) [4]float32 {
	if d.options.ZUp {
		return v
	}
	return [4]float32{v[0], 0 - v[2], v[1], v[3]}
}

func (d *decoder) vectors(index int) [][3]float32 {
	return decode(d, index, func(c *decoded) *[][3]float32 { return &c.vectors }, func(c *decoded, e *elements, out [][3]float32) {
		for i := range out {
			v, ok := e.at(i)
			if !ok && c.notFinite == none {
				c.notFinite = i
			}
			v = d.turn(v)
			out[i] = [3]float32(v[:3])
		}
	})
}

// positions are the one attribute in which NaN is an error: elsewhere it only spoils the shading.
func (d *decoder) positions(index int) [][3]float32 {
	out := d.vectors(index)
	if d.err == nil && d.accessors[index].decoded.notFinite != none {
		d.err = broken("POSITION: accessors[%d]: vertex %d is NaN or infinite", index, d.accessors[index].decoded.notFinite)
	}
	return out
}

func (d *decoder) tangents(index int) [][4]float32 {
	return decode(d, index, func(c *decoded) *[][4]float32 { return &c.tangents }, func(_ *decoded, e *elements, out [][4]float32) {
		for i := range out {
			v, _ := e.at(i)
			out[i] = d.turn(v)
		}
	})
}

func (d *decoder) colors(index int) [][4]float32 {
	return decode(d, index, func(c *decoded) *[][4]float32 { return &c.colors }, func(_ *decoded, e *elements, out [][4]float32) {
		e.normalized = true // Integer colours can mean nothing else, whatever the file says.
		for i := range out {
			out[i], _ = e.at(i)
		}
	})
}

func (d *decoder) uvs(index int) [][2]float32 {
	return decode(d, index, func(c *decoded) *[][2]float32 { return &c.uvs }, func(_ *decoded, e *elements, out [][2]float32) {
		for i := range out {
			v, _ := e.at(i)
			out[i] = [2]float32(v[:2])
		}
	})
}

// triangles returns three indices for each triangle of a primitive.
func (d *decoder) triangles(p *primitive, vertices int) []uint32 {
	if p.indices == none {
		for i := len(d.counting); i < vertices; i++ {
			d.counting = append(d.counting, uint32(i))
		}
		return triangulate(d.counting[:vertices], p.mode)
	}
	corners := decode(d, p.indices, func(c *decoded) *[]uint32 { return &c.triangles[0] }, func(c *decoded, e *elements, out []uint32) {
		for i := range out {
			out[i] = e.index(i)
		}
		c.highest = slices.Max(out)
	})
	if d.err != nil {
		return nil
	}
	c := d.accessors[p.indices].decoded
	if int(c.highest) >= vertices {
		d.err = broken("indices: accessors[%d]: index %d at element %d is out of range: there are %d vertices",
			p.indices, c.highest, slices.Index(corners, c.highest), vertices)
		return nil
	}
	if p.mode == triangleList {
		return triangulate(corners, p.mode)
	}
	kept := &c.triangles[p.mode-triangleList]
	if *kept == nil {
		*kept = triangulate(corners, p.mode)
	}
	return *kept
}

func triangulate(corners []uint32, mode int) []uint32 {
	if mode == triangleList {
		return slices.Clip(corners[:len(corners)/3*3])
	}
	out := make([]uint32, 0, 3*len(corners))
	for i := range len(corners) - 2 {
		if mode == triangleFan {
			out = append(out, corners[i+1], corners[i+2], corners[0])
		} else {
			out = append(out, corners[i], corners[i+1+i%2], corners[i+2-i%2])
		}
	}
	return slices.Clip(out)
}
