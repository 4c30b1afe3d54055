package scatter

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/zeebo/xxh3"

	"github.com/staffa-sim/staffa/internal/draw"
)

// MaxPieces is the most that one export may be cut into.
const MaxPieces = 1 << 20

// ErrBadPiece is in the error of a [Export.Join] that was given a piece that is
// cut short, damaged, out of order or from another export.
var ErrBadPiece = errors.New("it is incomplete, damaged or from another export; write it again")

// A piece is a run of frames that ends with an empty one. Each has a header,
// whose checksum also covers the export, the piece's number and all earlier frames.
type frameHeader struct {
	Sizes    [4]uint32
	Checksum uint64
}

func (f *frame) header(previous uint64) frameHeader {
	h := frameHeader{Checksum: previous}
	for i, section := range f.sections() {
		h.Sizes[i], h.Checksum = uint32(len(*section)), draw.Key(h.Checksum, xxh3.Hash(*section))
	}
	return h
}

// identity stands for the world, the spec and the layout of pieces.
func (e *Export) identity() uint64 {
	return draw.Key(draw.Name(fmt.Sprintf("staffa piece 2: %v", e.spec)), e.world.Fingerprint())
}

func checkPiece(piece, pieces int) error {
	if piece < 0 || piece >= pieces || pieces > MaxPieces {
		return fmt.Errorf("there is no piece %d of %d; count from 0, and cut an export into 1 to %d pieces", piece, pieces, MaxPieces)
	}
	return nil
}

// WritePiece does one of a number of nearly equal shares of the work, counting
// from 0, and writes what [Export.Join] needs of it. The bytes depend only on
// the world, the Spec and the two numbers; only this version of Staffa reads them.
func (e *Export) WritePiece(ctx context.Context, w io.Writer, piece, pieces int, o Options) error {
	if err := checkPiece(piece, pieces); err != nil {
		return err
	}
	out, header := bufio.NewWriter(w), frameHeader{Checksum: draw.Key(e.identity(), uint64(piece), uint64(pieces))}
	write := func(f *frame) error {
		header = f.header(header.Checksum)
		err := binary.Write(out, binary.LittleEndian, &header)
		for _, section := range f.sections() {
			if err == nil {
				_, err = out.Write(*section)
			}
		}
		return err
	}
	totals := newTallies(e.world.Field)
	err := produce(ctx, &e.plan, e.plan.share(piece, pieces), o.Workers, e.newWorker, func(f *frame) error {
		return errors.Join(write(f), totals.add(f.counts, o.Progress))
	})
	if err != nil {
		return err
	}
	if err := write(&frame{}); err != nil {
		return err
	}
	return out.Flush()
}

// Join makes from all the pieces what [Export.Write] would have made. It opens
// them in order, and closes each before it opens the next.
func (e *Export) Join(ctx context.Context, out Output, pieces int, open func(piece int) (io.ReadCloser, error), o Options) (*Report, error) {
	if err := checkPiece(0, pieces); err != nil {
		return nil, err
	}
	identity := e.identity()
	return e.assemble(ctx, out, o, func(take func(*frame) error) error {
		reader := &pieceReader{take: take}
		for piece := range pieces {
			in, err := open(piece)
			if err == nil {
				err = errors.Join(reader.read(ctx, in, draw.Key(identity, uint64(piece), uint64(pieces))), in.Close())
			}
			if err != nil {
				return fmt.Errorf("piece %d of %d: %w", piece, pieces, err)
			}
		}
		return nil
	})
}

type pieceReader struct {
	frame
	take func(*frame) error
}

func (r *pieceReader) read(ctx context.Context, in io.Reader, checksum uint64) error {
	for ctx.Err() == nil {
		header, err := r.readFrame(in)
		switch {
		case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || err == nil && header != r.header(checksum):
			return ErrBadPiece
		case err != nil || header.Sizes == [4]uint32{}:
			return err
		}
		if err := r.take(&r.frame); err != nil {
			return err
		}
		checksum = header.Checksum
	}
	return ctx.Err()
}

func (r *pieceReader) readFrame(in io.Reader) (h frameHeader, err error) {
	if err := binary.Read(in, binary.LittleEndian, &h); err != nil {
		return h, err
	}
	for i, section := range r.sections() {
		// The buffer grows as the bytes come, so a damaged size costs no more than the piece's length.
		buffer := bytes.NewBuffer((*section)[:0])
		if _, err := io.CopyN(buffer, in, int64(h.Sizes[i])); err != nil {
			return h, err
		}
		*section = buffer.Bytes()
	}
	return h, nil
}
