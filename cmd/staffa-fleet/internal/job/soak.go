package job

import (
	"context"
	"sync/atomic"

	"github.com/staffa-sim/staffa/cmd/internal/cli"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/campaign"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/store"
	"github.com/staffa-sim/staffa/props/soak/finding"
	"github.com/staffa-sim/staffa/props/soak/runner"
	"github.com/staffa-sim/staffa/worldgen"
)

const (
	// usualSeconds is the simulated time in a piece of seeds.
	usualSeconds = 24 * 3600
	// maxLeadPieces is the most that the sweep and the routes may take.
	maxLeadPieces = 1024
)

// NewSoak cuts a soak into pieces of at most so many seeds; 0 chooses.
func NewSoak(spec runner.Spec, pieceSeeds int64) (Job, error) {
	seeds := int64(spec.Units() - spec.SeedsFrom())
	lead := leadPieces(spec)
	usual := int64(min(max(usualSeconds/spec.Seconds, 1), 1e9))
	pieces, err := cut(seeds, pieceSeeds, usual, campaign.MaxPieces-lead, "--piece-seeds")
	return Job{Soak: &spec, Pieces: max(lead+pieces, 1)}, err // A shard may be empty.
}

// leadPieces gives the sweep's parts and the routes pieces of their own, as one may outweigh many seeds.
func leadPieces(spec runner.Spec) int { return min(spec.SeedsFrom(), maxLeadPieces) }

// SoakResult reads a finished campaign's result.
func SoakResult(ctx context.Context, s *store.Store, result store.Ref) (finding.Partial, error) {
	return store.GetJSON[finding.Partial](ctx, s, result)
}

type soakKind struct {
	spec   runner.Spec
	pieces int
}

// units returns the units of a piece.
func (k soakKind) units(piece int) runner.Piece {
	from := 0
	to := k.spec.SeedsFrom()
	pieces := leadPieces(k.spec)
	if piece >= pieces {
		from = to
		to = k.spec.Units()
		piece -= pieces
		pieces = k.pieces - pieces
	}
	edge := func(piece int) int { return from + int(int64(to-from)*int64(piece)/int64(pieces)) }
	return runner.Piece{From: edge(piece), To: edge(piece + 1)}
}

func (soakKind) worldOptions() worldgen.Options { return worldgen.Options{SkipProxyParts: true} }

func (k soakKind) prepare(w *worldgen.World) (pieceRunner, error) {
	play, err := runner.New(w, k.spec)
	return func(ctx context.Context, s *store.Store, piece int, done *atomic.Int64) (store.Ref, error) {
		partial, err := play.Run(ctx, k.units(piece), 1, func(ticks int64) { done.Add(ticks) })
		if err != nil {
			return store.Ref{}, campaign.Final(cli.Internal(err)) // Playing touches no disk and no network.
		}
		return s.PutJSON(ctx, partial)
	}, err
}

func (soakKind) merge(ctx context.Context, s *store.Store, parts []store.Ref) (store.Ref, error) {
	return fold(ctx, s, parts, finding.Merge)
}
