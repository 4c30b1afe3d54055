// Package savefile is the envelope of a save: a versioned, checksummed header
// and a Zstandard frame. docs/formats.md describes it.
package savefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"
	"github.com/zeebo/xxh3"
)

const (
	// Version is the newest format. Each holds all that the one before does.
	Version = 3
	// maxState bounds the state before compression, in bytes.
	maxState = 1 << 30
	// maxWindow bounds what a frame can make its decoder allocate.
	maxWindow = 8 << 20
)

var magic = [8]byte([]byte("STAFFASV"))

type header struct {
	Magic    [8]byte
	Version  uint32
	Size     uint64 // Of the frame.
	Checksum uint64 // XXH3 of the frame.
}

// Write wraps state.
func Write(w io.Writer, state []byte) error {
	if len(state) > maxState {
		return fmt.Errorf("the state has %d bytes, and a save holds %d; store less in values and components", len(state), maxState)
	}
	frame, err := pack(state)
	if err != nil {
		return err
	}
	if err := binary.Write(w, binary.LittleEndian, header{magic, Version, uint64(len(frame)), xxh3.Hash(frame)}); err != nil {
		return err
	}
	_, err = w.Write(frame)
	return err
}

// Read checks and unwraps a save. It allocates for the bytes that are there, not for those claimed.
func Read(r io.Reader) ([]byte, error) {
	h, err := readHeader(r)
	if err != nil {
		return nil, err
	}
	frame, err := io.ReadAll(io.LimitReader(r, int64(h.Size)))
	if err != nil {
		return nil, fmt.Errorf("cannot read the save: %w", err)
	}
	if uint64(len(frame)) < h.Size {
		return nil, fmt.Errorf("the save is cut short, with %d of its %d bytes; load a whole copy", len(frame), h.Size)
	}
	if xxh3.Hash(frame) != h.Checksum {
		return nil, errors.New("the save is damaged: its checksum does not match; load a good copy")
	}
	return decompress(frame)
}

func readHeader(r io.Reader) (header, error) {
	var h header
	data, err := io.ReadAll(io.LimitReader(r, int64(binary.Size(h))))
	if err != nil {
		return h, fmt.Errorf("cannot read the save: %w", err)
	}
	if len(data) == 0 || !bytes.HasPrefix(magic[:], data[:min(len(data), len(magic))]) {
		return h, errors.New("this is not a Staffa save; name a file that Save or sim.Save wrote")
	}
	if _, err := binary.Decode(data, binary.LittleEndian, &h); err != nil {
		return h, errors.New("the save is cut short within its header; load a whole copy")
	}
	if h.Version > Version {
		return h, fmt.Errorf("the save has format %d, and this Staffa reads up to %d; upgrade Staffa", h.Version, Version)
	}
	if h.Version == 0 || h.Size > maxState {
		return h, errors.New("the save is damaged in its header; load a good copy")
	}
	return h, nil
}

func pack(state []byte) ([]byte, error) {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1),
		zstd.WithWindowSize(1<<20), zstd.WithSingleSegment(false), zstd.WithLowerEncoderMem(true))
	if err != nil {
		return nil, err
	}
	return encoder.EncodeAll(state, nil), nil
}

func decompress(frame []byte) ([]byte, error) {
	var claimed zstd.Header
	if claimed.Decode(frame) == nil && claimed.FrameContentSize > maxState {
		return nil, errTooLarge
	}
	decoder, err := zstd.NewReader(bytes.NewReader(frame), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	state, err := io.ReadAll(io.LimitReader(decoder, maxState+1))
	if err != nil {
		return nil, fmt.Errorf("the save is damaged: %w; load a good copy", err)
	}
	if len(state) > maxState {
		return nil, errTooLarge
	}
	return state, nil
}

var errTooLarge = fmt.Errorf("the save unpacks to more than the limit of %d bytes, so Staffa did not write it; load a good copy", maxState)
