package scatter_test

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"slices"
	"testing"

	"github.com/staffa-sim/staffa/worldgen/scatter"
)

func cutUp(t *testing.T, e *scatter.Export, count, workers int) (pieces [][]byte) {
	t.Helper()
	for i := range count {
		var piece bytes.Buffer
		if err := e.WritePiece(t.Context(), &piece, i, count, scatter.Options{Workers: workers}); err != nil {
			t.Fatal(err)
		}
		pieces = append(pieces, piece.Bytes())
	}
	return pieces
}

func join(t *testing.T, e *scatter.Export, pieces [][]byte, out scatter.Output) (*scatter.Report, error) {
	return e.Join(t.Context(), out, len(pieces), func(i int) (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewReader(pieces[i])), nil
	}, scatter.Options{})
}

func TestPiecesJoinIntoTheLocalResult(t *testing.T) {
	// The other machine has a world of its own, read from another folder.
	here, there := world(t, woods), worldIn(t, t.TempDir(), woods)
	for i, format := range formats {
		spec := scatter.Spec{Area: rect(-400, -20, 400, 45), Format: format, Preview: i < 2}
		want := export(t, here, spec, 2)
		local, remote := must(scatter.New(here, spec))(t), must(scatter.New(there, spec))(t)
		for _, count := range []int{1, 7, 200} {
			pieces := cutUp(t, remote, count, 3)
			got := capture(t, func(out scatter.Output) (*scatter.Report, error) { return join(t, local, pieces, out) })
			if !reflect.DeepEqual(got, want) {
				t.Errorf("%s differs in %d pieces", format, count)
			}
		}
		if !reflect.DeepEqual(cutUp(t, local, 2, 1), cutUp(t, remote, 2, 5)) {
			t.Errorf("%s: pieces depend on the workers", format)
		}
	}
}

func TestJoinRefusesABadPiece(t *testing.T) {
	spec := scatter.Spec{Area: rect(0, 0, 200, 200), Format: scatter.GLB}
	e := must(scatter.New(world(t, woods), spec))(t)
	good := cutUp(t, e, 2, 2)
	flipped := func(at int) []byte {
		piece := slices.Clone(good[0])
		piece[at] ^= 0x80
		return piece
	}
	for name, piece := range map[string][]byte{
		"empty":           nil,
		"cut short":       good[0][:len(good[0])/2],
		"without its end": good[0][:len(good[0])-24],
		"huge claim":      flipped(3),
		"a changed bit":   flipped(100),
		"out of order":    good[1],
		"another cut":     cutUp(t, e, 3, 2)[0],
		"another seed":    cutUp(t, must(scatter.New(world(t, woods, "seed=9"), spec))(t), 2, 2)[0],
	} {
		if _, err := join(t, e, [][]byte{piece, good[1]}, scatter.Output{Data: io.Discard}); !errors.Is(err, scatter.ErrBadPiece) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if err := e.WritePiece(t.Context(), io.Discard, 2, 2, scatter.Options{}); err == nil {
		t.Error("piece 2 of 2 was written")
	}
}
