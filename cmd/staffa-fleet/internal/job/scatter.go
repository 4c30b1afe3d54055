package job

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/campaign"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/store"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/scatter"
)

// usualTiles is a piece of an export.
const usualTiles = 50_000_000

// NewScatter cuts an export of so many tiles into pieces of about pieceTiles; 0 chooses.
func NewScatter(spec scatter.Spec, tiles, pieceTiles int64) (Job, error) {
	pieces, err := cut(tiles, pieceTiles, usualTiles, campaign.MaxPieces, "--piece-tiles")
	return Job{Scatter: &spec, Pieces: max(pieces, 1)}, err
}

// Join writes out a finished campaign's result. That is a list of pieces, so their bytes cross the store only once.
func Join(
	ctx context.Context, s *store.Store, result store.Ref, export *scatter.Export, out scatter.Output,
	o scatter.Options,
) (*scatter.Report, error) {
	pieces, err := store.GetJSON[[]store.Ref](ctx, s, result)
	if err != nil {
		return nil, err
	}
	report, err := export.Join(
		ctx, out, len(pieces), func(piece int) (io.ReadCloser, error) { return s.Get(ctx, pieces[piece]) }, o,
	)
	if errors.Is(err, scatter.ErrBadPiece) {
		err = fmt.Errorf("%w with --again", err)
	}
	return report, err
}

type scatterKind struct {
	spec   scatter.Spec
	pieces int
}

func (scatterKind) worldOptions() worldgen.Options { return cli.ScatterWorld }

func (k scatterKind) prepare(w *worldgen.World) (pieceRunner, error) {
	export, err := scatter.New(w, k.spec)
	return func(ctx context.Context, s *store.Store, piece int, done *atomic.Int64) (store.Ref, error) {
		written, err := s.Put(ctx, func(out io.Writer) error {
			return export.WritePiece(ctx, out, piece, k.pieces, scatter.Options{
				Workers: 1, Progress: func(tiles int64) { done.Add(tiles) },
			})
		})
		if err != nil {
			return store.Ref{}, err
		}
		return s.PutJSON(ctx, []store.Ref{written})
	}, err
}

func (scatterKind) merge(ctx context.Context, s *store.Store, parts []store.Ref) (store.Ref, error) {
	return fold(ctx, s, parts, func(a, b []store.Ref) []store.Ref { return append(a, b...) })
}
