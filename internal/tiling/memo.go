package tiling

import (
	"sync"

	"github.com/staffa-sim/staffa/hexa"
)

// unit is a layer's part of a chunk. On floors it is only one slab of that.
type unit struct {
	layer int32
	chunk hexa.Tile
	slab  int32
}

const (
	// A memo holds up to twice memoBytes, and counts no value as less than leastBytes.
	memoBytes  = 16 << 20
	leastBytes = 4 << 10
)

// memo remembers what was lately worked out about units, for all a pipeline's clones. Its values
// are pure and never written to, so what it forgets, or two workers both compute, changes no result.
type memo[V any] struct {
	mu         sync.Mutex
	young, old map[unit]remembered[V]
	bytes      int
}

type remembered[V any] struct {
	value *V
	bytes int
}

// get returns nil for what it does not know.
func (m *memo[V]) get(u unit) *V {
	m.mu.Lock()
	defer m.mu.Unlock()
	found, ok := m.young[u]
	if !ok {
		if found, ok = m.old[u]; ok {
			m.keep(u, found)
		}
	}
	return found.value
}

func (m *memo[V]) put(u unit, value *V, bytes int) *V {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.keep(u, remembered[V]{value, max(bytes, leastBytes)})
	return value
}

func (m *memo[V]) keep(u unit, r remembered[V]) {
	if m.young == nil || m.bytes > memoBytes {
		m.young, m.old, m.bytes = map[unit]remembered[V]{}, m.young, 0
	}
	m.young[u], m.bytes = r, m.bytes+r.bytes
}
