package gltf

import (
	"bytes"
	"sync"
)

// composerMemory is the buffers that one Composer has grown and the next can use again.
type composerMemory struct {
	lists                                 [5][]byte
	binary, scratch, document, extensions []byte
}

var composerMemories = sync.Pool{New: func() any { return new(composerMemory) }}

func (e *encoder) longLists() [5]*jsonList {
	return [5]*jsonList{&e.nodes, &e.meshes, &e.materials, &e.accessors, &e.views}
}

func (c *Composer) takeMemory() {
	m := composerMemories.Get().(*composerMemory)
	for i, list := range c.e.longLists() {
		list.items = m.lists[i][:0]
	}
	c.binary = *bytes.NewBuffer(m.binary[:0])
	c.e.scratch, c.e.text = m.scratch, m.document
	c.e.more.extensions = newObjectIn(m.extensions)
}

// returnMemory comes last.
func (c *Composer) returnMemory() {
	c.binary.Reset()
	m := &composerMemory{binary: c.binary.Bytes(), scratch: c.e.scratch, document: c.e.text, extensions: c.e.more.extensions}
	for i, list := range c.e.longLists() {
		m.lists[i] = list.items
	}
	composerMemories.Put(m)
}
