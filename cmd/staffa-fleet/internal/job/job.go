// Package job says what a campaign's pieces do, by calling the code of the local commands.
package job

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/campaign"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/ship"
	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/store"
	"github.com/staffa-sim/staffa/props/soak/runner"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/scatter"
)

// Job is a soak or an export, and its cut into pieces. One of the two specs is set.
type Job struct {
	Soak    *runner.Spec  `json:"soak,omitempty"`
	Scatter *scatter.Spec `json:"scatter,omitempty"`
	Pieces  int           `json:"pieces"`
	World   store.Ref     `json:"world"` // A ship.World, once the job is sent.
	Ledger  string        `json:"ledger"`
}

// kind is what differs between a soak and an export.
type kind interface {
	worldOptions() worldgen.Options
	prepare(w *worldgen.World) (pieceRunner, error)
	merge(ctx context.Context, s *store.Store, parts []store.Ref) (store.Ref, error)
}

// pieceRunner does a piece on one thread, and stores its result.
type pieceRunner func(ctx context.Context, s *store.Store, piece int, done *atomic.Int64) (store.Ref, error)

func (j *Job) kind() (kind, error) {
	switch {
	case j.Soak != nil:
		return soakKind{*j.Soak, j.Pieces}, nil
	case j.Scatter != nil:
		return scatterKind{*j.Scatter, j.Pieces}, nil
	}
	return nil, campaign.Final(errors.New("the job is neither a soak nor a scatter; start campaigns with staffa-fleet"))
}

// Sent is a job in the store.
type Sent struct {
	store.Entry
	// Work is the same for two jobs if their results must be: it depends neither on the cut nor on where
	// the world's files are.
	Work string
	// Ledger is the same for the same work on the same fleet.
	Ledger string
}

// Send stores a job with its world, for a version of Staffa and a queue.
func (j Job) Send(ctx context.Context, s *store.Store, w *worldgen.World, version, queue string) (sent Sent, err error) {
	sent.Entry, err = s.Noting(func(s *store.Store) (store.Ref, error) {
		world, err := ship.Pack(ctx, s, w)
		if err != nil {
			return store.Ref{}, err
		}
		specs, err := json.Marshal(Job{Soak: j.Soak, Scatter: j.Scatter})
		if err != nil {
			return store.Ref{}, err
		}
		j.World, err = s.PutJSON(ctx, world)
		if err != nil {
			return store.Ref{}, err
		}
		sent.Work = hash(append(specs, world.Identity()...))
		sent.Ledger = hash(fmt.Appendln(nil, sent.Work, version, queue))
		j.Ledger = sent.Ledger
		return s.PutJSON(ctx, j)
	})
	return sent, err
}

func hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// PiecesPrefix starts the names that the ledger has for this cut's pieces.
func (j *Job) PiecesPrefix() string { return fmt.Sprintf("cut-%d-", j.Pieces) }

// fewestPieces lets a small job still spread over a few machines.
const fewestPieces = 64

// cut says how many pieces an amount of work makes. Size is a piece's, or 0 for about the usual one.
// Spare is the most that there may be.
func cut(amount, size, usual int64, spare int, flag string) (int, error) {
	if size == 0 {
		return int(min(max(ceilDiv(amount, usual), fewestPieces), amount, int64(spare))), nil
	}
	if least := max(ceilDiv(amount, int64(spare)), 1); size < least {
		return 0, fmt.Errorf("%s is %d, and a campaign has at most %d pieces; raise it to %d or more",
			flag, size, campaign.MaxPieces, least)
	}
	return int(ceilDiv(amount, size)), nil
}

func ceilDiv(a, b int64) int64 { return a/b + min(a%b, 1) }
