package gltf

import (
	"bufio"
	"bytes"
	"io"
)

// RandomAccess is an empty file that can be written, and read back, at any offset.
type RandomAccess interface {
	io.WriterAt
	io.ReaderAt
}

// placedChunk writes a binary chunk to where it belongs if the JSON before it fits its room.
type placedChunk struct {
	*bufio.Writer
	file RandomAccess
	room int64
}

const placedBuffer = 1 << 18

// binaryStart returns the offset of the binary data that follows some bytes of JSON.
func binaryStart(json int64) int64 { return glbHeader + chunkHeader + (json+3)&^3 + chunkHeader }

func newPlacedChunk(file RandomAccess, room int64) *placedChunk {
	return &placedChunk{bufio.NewWriterSize(io.NewOffsetWriter(file, binaryStart(room)), placedBuffer), file, room}
}

// finish writes all that comes before the binary data, which it first moves up if the document is too long.
func (c *placedChunk) finish(document chunk, size int64) error {
	if err := c.Flush(); err != nil {
		return err
	}
	if document.size > c.room {
		if err := c.moveUp(binaryStart(c.room), binaryStart(document.size), size); err != nil {
			return err
		}
	}
	c.Reset(io.NewOffsetWriter(c.file, 0))
	if err := writeGLB(c, document, chunk{size: size}); err != nil {
		return err
	}
	return c.Flush()
}

// moveUp starts from the end, as the two places overlap.
func (c *placedChunk) moveUp(from, to, size int64) error {
	buffer := make([]byte, placedBuffer)
	for size > 0 {
		part := buffer[:min(size, placedBuffer)]
		size -= int64(len(part))
		if _, err := c.file.ReadAt(part, from+size); err != nil {
			return err
		}
		if _, err := c.file.WriteAt(part, to+size); err != nil {
			return err
		}
	}
	return nil
}

// paddedTo adds spaces to JSON that is shorter than some size.
func (c chunk) paddedTo(size int64) chunk {
	spaces := bytes.Repeat([]byte{' '}, int(min(max(size-c.size, 0), placedBuffer)))
	for c.size < size {
		part := spaces[:min(size-c.size, placedBuffer)]
		c.parts = append(c.parts, bytes.NewReader(part))
		c.size += int64(len(part))
	}
	return c
}
