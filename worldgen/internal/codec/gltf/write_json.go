package gltf

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/staffa-sim/staffa/worldgen/internal/base/spool"
)

// jsonObject is an object under way. Its methods leave out what is empty, as glTF demands.
type jsonObject []byte

func newObject() jsonObject { return jsonObject{'{'} }

// newObjectIn overwrites a buffer.
func newObjectIn(buffer []byte) jsonObject { return append(buffer[:0], '{') }

func (o jsonObject) close() []byte { return append(o, '}') }

func (o jsonObject) key(name string) jsonObject {
	if len(o) > 1 {
		o = append(o, ',')
	}
	return append(append(append(o, '"'), name...), '"', ':')
}

// join adds the fields of another open object.
func (o jsonObject) join(other jsonObject) jsonObject {
	if len(other) <= 1 {
		return o
	}
	if len(o) > 1 {
		o = append(o, ',')
	}
	return append(o, other[1:]...)
}

// tree adds an object whose keys may need escaping.
func (o jsonObject) tree(name string, value tree) jsonObject {
	if len(value) == 0 {
		return o
	}
	encoded, _ := json.Marshal(value) // A tree holds only what JSON can say.
	return o.raw(name, encoded)
}

func (o jsonObject) wholes(name string, values []int) jsonObject {
	if len(values) == 0 {
		return o
	}
	o = o.key(name)
	separator := byte('[')
	for _, value := range values {
		o, separator = strconv.AppendInt(append(o, separator), int64(value), 10), ','
	}
	return append(o, ']')
}

func (o jsonObject) whole(name string, value int) jsonObject {
	if value == none {
		return o
	}
	return strconv.AppendInt(o.key(name), int64(value), 10)
}

func (o jsonObject) text(name, value string) jsonObject {
	if value == "" {
		return o
	}
	return appendText(o.key(name), value)
}

func (o jsonObject) raw(name string, value []byte) jsonObject {
	if len(value) == 0 || string(value) == "{}" {
		return o
	}
	return append(o.key(name), value...)
}

// extras leaves out what is not JSON, which would make the whole file unreadable.
func (o jsonObject) extras(value json.RawMessage) jsonObject { return o.compact("extras", value) }

func (o jsonObject) compact(name string, value []byte) jsonObject {
	var compact bytes.Buffer
	if len(value) == 0 || json.Compact(&compact, value) != nil || compact.String() == "null" {
		return o
	}
	return append(o.key(name), bytes.ToValidUTF8(compact.Bytes(), []byte("\ufffd"))...)
}

func (o jsonObject) numbers(name string, values ...float64) jsonObject {
	o = o.key(name)
	separator := byte('[')
	for _, value := range values {
		if value == 0 {
			value = 0 // Not -0.
		}
		o, separator = strconv.AppendFloat(append(o, separator), value, 'g', -1, 64), ','
	}
	return append(o, ']')
}

func (o jsonObject) list(name string, l *jsonList) jsonObject {
	if l.count == 0 {
		return o
	}
	if l.spilled != nil {
		return append(o.key(name), '[', spillMark, ']')
	}
	return append(append(append(o.key(name), '['), l.items...), ']')
}

func appendText(out []byte, value string) []byte {
	if !strings.ContainsFunc(value, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return append(append(append(out, '"'), value...), '"')
	}
	quoted, _ := json.Marshal(value) // A string always marshals.
	return append(out, quoted...)
}

// jsonList is a list under way.
type jsonList struct {
	items   []byte
	count   int
	scratch jsonObject
	known   map[string]int
	spilled *spool.File // Holds the items instead, in a Stream.
}

// open starts the next item. Only one can be open at a time.
func (l *jsonList) open() jsonObject { return newObjectIn(l.scratch) }

// add closes an item, and returns its index.
func (l *jsonList) add(o jsonObject) int {
	l.scratch = o.close()
	return l.addRaw(l.scratch)
}

func (l *jsonList) addRaw(item []byte) int {
	if len(l.items)+len(item) >= cap(l.items) {
		l.items = slices.Grow(l.items, len(l.items)+len(item)+1) // Append alone would add only a quarter.
	}
	if l.count > 0 {
		l.items = append(l.items, ',')
	}
	l.items = append(l.items, item...)
	l.count++
	return l.count - 1
}

func (l *jsonList) addIndex(index int) {
	l.scratch = strconv.AppendInt(l.scratch[:0], int64(index), 10)
	l.addRaw(l.scratch)
}

// intern returns the index of an item, and adds it only if it is new.
func (l *jsonList) intern(item tree) int {
	encoded, _ := json.Marshal(item) // A tree holds only what JSON can say.
	return l.internRaw(encoded)
}

func (l *jsonList) internRaw(encoded []byte) int {
	index, ok := l.known[string(encoded)]
	if !ok {
		if l.known == nil {
			l.known = map[string]int{}
		}
		index = l.addRaw(encoded)
		l.known[string(encoded)] = index
	}
	return index
}

func (l *jsonList) addTree(item tree) int { return l.add(openObject(item)) }

func (l *jsonList) json() json.RawMessage { return append(append([]byte{'['}, l.items...), ']') }

// openObject returns a tree as an object to which more can be added.
func openObject(t tree) jsonObject {
	if len(t) == 0 {
		return newObject()
	}
	encoded, _ := json.Marshal(t) // A tree holds only what JSON can say.
	return encoded[:len(encoded)-1]
}
