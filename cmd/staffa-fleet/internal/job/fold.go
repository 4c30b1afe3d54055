package job

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/staffa-sim/staffa/cmd/staffa-fleet/internal/store"
)

// readsAtOnce hides a distant store's latency, and bounds a merge's memory.
const readsAtOnce = 16

// fold merges stored values in order, starting from the zero value, and stores the result.
func fold[T any](ctx context.Context, s *store.Store, parts []store.Ref, merge func(T, T) T) (store.Ref, error) {
	var sum T
	for some := range slices.Chunk(parts, readsAtOnce) {
		values := make([]T, len(some))
		group, ctx := errgroup.WithContext(ctx)
		for i, part := range some {
			group.Go(func() (err error) {
				values[i], err = store.GetJSON[T](ctx, s, part)
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return store.Ref{}, err
		}
		for _, value := range values {
			sum = merge(sum, value)
		}
	}
	return s.PutJSON(ctx, sum)
}
