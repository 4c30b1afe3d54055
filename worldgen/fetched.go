package worldgen

import (
	"context"
	"sync"

	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/worldgen/internal/level/plan"
)

// MostFetched returns sizes that no game's download of a package exceeds, whether it reads the packed
// files or the plain ones. The proof goes by these. For a source level it reads the level again, the first time.
func (w *World) MostFetched(ctx context.Context) (*components.Downloads, error) {
	c := w.content
	switch {
	case c == nil || c.fetched == nil:
		return w.Fetched(), nil
	case c.folder != nil:
		return atLeast(c.folder.MostFetched(), w.Fetched()), nil
	}
	c.fetched.mutex.Lock()
	defer c.fetched.mutex.Unlock()
	if c.fetched.most == nil {
		most, err := plan.MostFetched(ctx, c.cut, c.copyright, c.options.Workers)
		if err != nil {
			return nil, err
		}
		c.fetched.most = most
	}
	return c.fetched.most, nil
}

// fetchedSizes is shared by the worlds that have the same cells.
type fetchedSizes struct {
	mutex sync.Mutex
	most  *components.Downloads
}

// atLeast gives each package the larger of two sizes. The simulated disk charges an older folder its bytes in memory.
func atLeast(a, b *components.Downloads) *components.Downloads {
	most := &components.Downloads{}
	for i := range a.Cells {
		most.Cells = append(most.Cells, components.Download{Bytes: max(a.Alone(a.Cells[i]), b.Alone(b.Cells[i]))})
		most.Proxies = append(most.Proxies, components.Download{Bytes: max(a.Alone(a.Proxies[i]), b.Alone(b.Proxies[i]))})
	}
	return most
}
