package gltf

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/staffa-sim/staffa/worldgen/internal/codec/draco"
	"github.com/staffa-sim/staffa/worldgen/internal/codec/meshopt"
)

type buffer struct {
	uri  []byte
	data []byte // Once loaded.
}

// span is part of a buffer.
type span struct{ buffer, offset, length int }

type view struct {
	span
	stride     int
	compressed *compressed
	draco      *draco.Mesh // Once decoded.
}

type compressed struct {
	span
	layout  meshopt.Layout
	weighed bool
	decoded []byte
}

func (b *buffer) read(s *scanner) { s.field("uri", func() { b.uri = s.text() }) }

func (p *span) readField(s *scanner, key []byte) {
	switch string(key) {
	case "buffer":
		p.buffer = s.whole()
	case "byteOffset":
		p.offset = s.whole()
	case "byteLength":
		p.length = s.whole()
	}
}

func (v *view) read(s *scanner) {
	v.buffer = none
	s.object(func(key []byte) {
		switch string(key) {
		case "byteStride":
			v.stride = s.whole()
		case "extensions":
			s.object(func(key []byte) {
				if string(key) == "EXT_meshopt_compression" || string(key) == "KHR_meshopt_compression" {
					v.compressed = readCompressed(s)
				}
			})
		default:
			v.readField(s, key)
		}
	})
}

func readCompressed(s *scanner) *compressed {
	c := &compressed{span: span{buffer: none}}
	s.object(func(key []byte) {
		switch string(key) {
		case "byteStride":
			c.layout.Stride = s.whole()
		case "count":
			c.layout.Count = s.whole()
		case "mode":
			readString(&c.layout.Mode, s)
		case "filter":
			readString(&c.layout.Filter, s)
		default:
			c.readField(s, key)
		}
	})
	return c
}

// weighView checks that a view's bytes are there, and returns how many they are once decoded.
func (r *reader) weighView(index int) (int, error) {
	v, err := at(r.views, "bufferViews", index)
	if err != nil {
		return 0, err
	}
	c := v.compressed
	if c == nil {
		_, err = r.bytesOf(v.span)
		return v.length, inside("bufferViews", index, err)
	}
	size := c.layout.Count * min(c.layout.Stride, 1<<16)
	if !c.weighed {
		c.weighed = true
		r.budget.claimed += int64(size)
	}
	_, err = r.bytesOf(c.span)
	return size, inside("bufferViews", index, err)
}

// view returns the bytes of a view that has been weighed.
func (r *reader) view(index int) ([]byte, error) {
	c := r.views[index].compressed
	if c == nil {
		return r.bytesOf(r.views[index].span)
	}
	if c.decoded == nil {
		data, err := r.bytesOf(c.span)
		if err != nil {
			return nil, err
		}
		c.decoded, err = meshopt.Decode(data, c.layout)
		if err != nil {
			return nil, broken("bufferViews[%d]: meshopt: %v", index, err)
		}
	}
	return c.decoded, nil
}

func (r *reader) bytesOf(p span) ([]byte, error) {
	b, err := at(r.buffers, "buffers", p.buffer)
	if err != nil {
		return nil, err
	}
	if b.data == nil {
		b.data, err = r.loadBuffer(b, p.buffer)
		if err != nil {
			return nil, inside("buffers", p.buffer, err)
		}
	}
	if end := p.offset + p.length; end > len(b.data) {
		return nil, flaw{fmt.Sprintf("it ends at byte %d, but buffers[%d] (%s) is truncated at %d", end, p.buffer, describe(b.uri), len(b.data)), "copy or export it again"}
	}
	return b.data[p.offset : p.offset+p.length], nil
}

func (r *reader) loadBuffer(b *buffer, index int) ([]byte, error) {
	switch {
	case len(b.uri) > 0:
		if err := checkURI(b.uri); err != nil {
			return nil, err
		}
		return r.load(b.uri)
	case index == 0 && r.chunk != nil:
		return r.chunk, nil
	}
	return nil, broken("it has no uri, and is not the binary chunk of a GLB")
}

func describe(uri []byte) string {
	if len(uri) == 0 || isDataURI(uri) {
		return "embedded"
	}
	return fmt.Sprintf("%.200q", uri)
}

func isDataURI(uri []byte) bool { return len(uri) >= 5 && bytes.EqualFold(uri[:5], []byte("data:")) }

// spellings returns the paths that a URI may mean: as it should be, percent-encoded, and as it often is, not.
func spellings(uri []byte) []string {
	clean := func(s string) string { return path.Clean(strings.ReplaceAll(s, `\`, "/")) }
	literal := string(uri)
	if decoded, err := url.PathUnescape(literal); err == nil && decoded != literal {
		return []string{clean(decoded), clean(literal)}
	}
	return []string{clean(literal)}
}

// checkURI refuses what would make a level depend on one machine or on a network.
func checkURI(uri []byte) error {
	if isDataURI(uri) {
		return nil
	}
	for _, name := range spellings(uri) {
		if first, _, _ := strings.Cut(name, "/"); first == "" || strings.Contains(first, ":") {
			return flaw{fmt.Sprintf("the URI %s is absolute or remote", describe(uri)), "put the file beside the level and name it by a relative path"}
		}
	}
	return nil
}

// load returns what a checked URI holds.
func (r *reader) load(uri []byte) ([]byte, error) {
	if isDataURI(uri) {
		return decodeDataURI(uri)
	}
	var failure error
	for _, name := range spellings(uri) {
		if data, ok := r.opened[name]; ok {
			return data, nil
		}
		data, err := r.open(name)
		if err == nil {
			r.opened[name], r.out.Files = data, append(r.out.Files, beside(r.name, name))
			r.budget.read += int64(len(data))
			return data, nil
		}
		if failure == nil {
			failure = err
		}
	}
	return nil, failure
}

func decodeDataURI(uri []byte) (data []byte, err error) {
	header, body, _ := bytes.Cut(uri, []byte(","))
	if bytes.IndexByte(body, '%') >= 0 {
		var unescaped string
		unescaped, err = url.PathUnescape(string(body))
		body = []byte(unescaped)
	}
	data = body
	if err == nil && bytes.HasSuffix(bytes.ToLower(header), []byte(";base64")) {
		data, err = base64.RawStdEncoding.AppendDecode(nil, bytes.TrimRight(body, "=\r\n"))
	}
	if err != nil {
		return nil, broken("its data URI is damaged (%v)", err)
	}
	return data, nil
}
