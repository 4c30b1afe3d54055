package gltf

import (
	"bytes"
	"io"

	"github.com/staffa-sim/staffa/worldgen/internal/base/spool"
)

// spillMark stands in a document for the items of a spilled list. JSON never holds it.
const spillMark = 0

// Objects calls add with each object in order, and stops at its first error.
// Add keeps the object's mesh and collider, but nothing else of it.
type Objects func(add func(Object) error) error

// Stream is Write for more than memory holds. After the document's own nodes
// come those that more adds, which wait in temporary files.
//
// The JSON is padded to at least room bytes, a multiple of four. If there is room, and w is a [RandomAccess],
// the binary chunk does not wait but goes straight to its place. The file is the same either way.
func Stream(w io.Writer, doc Document, room int64, more Objects) error {
	file, seeks := w.(RandomAccess)
	if seeks && room > 0 {
		binary := newPlacedChunk(file, room)
		return stream(newEncoder(&doc, binary), more, func(e *encoder) error {
			return binary.finish(e.document().paddedTo(room), e.size)
		})
	}
	binary, err := spool.New()
	if err != nil {
		return err
	}
	defer binary.Close()
	return stream(newEncoder(&doc, binary), more, func(e *encoder) error {
		return writeGLB(w, e.document().paddedTo(room), chunk{[]io.WriterTo{binary}, e.size})
	})
}

func stream(e *encoder, more Objects, finish func(*encoder) error) (err error) {
	for _, list := range e.growing() {
		list.spilled, err = spool.New()
		if err != nil {
			return err
		}
		defer list.spilled.Close()
	}
	if err := e.spill(e.addAll()); err != nil {
		return err
	}
	if err := more(func(o Object) error { return e.spill(e.add(&o)) }); err != nil {
		return err
	}
	return finish(e)
}

// Measure returns how many bytes of JSON and of packed instances some objects add to a Stream.
func Measure(objects Objects) (json, instances int64, err error) {
	e := newEncoder(&Document{}, io.Discard)
	err = objects(func(o Object) error {
		err := e.add(&o)
		instances += int64(len(o.Packed.Data))
		for _, list := range e.growing() {
			json += int64(len(list.items))
			list.items = list.items[:0]
		}
		return err
	})
	return json, instances, err
}

// growing returns the lists that grow with the nodes, in the order of the document.
func (e *encoder) growing() [4]*jsonList {
	return [4]*jsonList{&e.roots, &e.nodes, &e.accessors, &e.views}
}

// spill moves the growing lists out of memory, unless there is already an error.
func (e *encoder) spill(err error) error {
	for _, list := range e.growing() {
		if err == nil {
			_, err = list.spilled.Write(list.items)
			list.items = list.items[:0]
		}
	}
	return err
}

// document returns the JSON, with each spilled list in the place of its mark.
func (e *encoder) document() (c chunk) {
	rest := e.json()
	for _, list := range e.growing() {
		if list.spilled != nil && list.count > 0 {
			var before []byte
			before, rest, _ = bytes.Cut(rest, []byte{spillMark})
			c.parts = append(c.parts, bytes.NewReader(before), list.spilled)
			c.size += int64(len(before)) + list.spilled.Size()
		}
	}
	return chunk{append(c.parts, bytes.NewReader(rest)), c.size + int64(len(rest))}
}
