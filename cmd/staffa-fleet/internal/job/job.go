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
	"github.com/staffa-sim/staffa/internal/soak"
	"github.com/staffa-sim/staffa/worldgen"
	"github.com/staffa-sim/staffa/worldgen/scatter"
)

// Job is a soak or an export, and its cut into pieces. One of the two specs is set.
type Job struct {
	Soak    *soak.Spec    `json:"soak,omitempty"`
	Scatter *scatter.Spec `json:"scatter,omitempty"`
	Pieces  int           `json:"pieces"`
	World   store.Ref     `json:"world"` // A ship.World, once the job is sent.
}

// kind is what differs between a soak and an export.
type kind interface {
	worldOptions() worldgen.Options
	prepare(w *worldgen.World, s *store.Store) (runner, error)
	merge(ctx context.Context, s *store.Store, parts []store.Ref) (store.Ref, error)
}

// runner does a piece on one thread, and stores its result.
type runner func(ctx context.Context, piece int, done *atomic.Int64) (store.Ref, error)

func (j *Job) kind() (kind, error) {
	switch {
	case j.Soak != nil:
		return soakKind{*j.Soak, j.Pieces}, nil
	case j.Scatter != nil:
		return scatterKind{*j.Scatter, j.Pieces}, nil
	}
	return nil, campaign.Final(errors.New("the job is neither a soak nor a scatter; start campaigns with staffa-fleet"))
}

// Send stores a job with its world. Work is the same for two jobs if their
// results must be: it depends neither on the cut nor on where the world's files are.
func (j Job) Send(ctx context.Context, s *store.Store, w *worldgen.World) (sent store.Ref, work string, err error) {
	world, err := ship.Pack(ctx, s, w)
	if err != nil {
		return sent, "", err
	}
	specs, err := json.Marshal(Job{Soak: j.Soak, Scatter: j.Scatter})
	if err != nil {
		return sent, "", err
	}
	if j.World, err = s.PutJSON(ctx, world); err != nil {
		return sent, "", err
	}
	sent, err = s.PutJSON(ctx, j)
	sum := sha256.Sum256(append(specs, world.Identity()...))
	return sent, hex.EncodeToString(sum[:]), err
}

// fewestPieces lets a small job still spread over a few machines.
const fewestPieces = 64

// cut says how many pieces an amount of work makes. Size is a piece's, or 0 for about the usual one.
// Spare is the most that there may be.
func cut(amount, size, usual int64, spare int, flag string) (int, error) {
	if size == 0 {
		return int(min(max(ceilDiv(amount, usual), fewestPieces), amount, int64(spare))), nil
	}
	if least := max(ceilDiv(amount, int64(spare)), 1); size < least {
		return 0, fmt.Errorf("%s is %d, and a campaign has at most %d pieces; raise it to %d or more", flag, size, campaign.MaxPieces, least)
	}
	return int(ceilDiv(amount, size)), nil
}

func ceilDiv(a, b int64) int64 { return a/b + min(a%b, 1) }
