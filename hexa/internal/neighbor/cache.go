package neighbor

import (
	"sync"

	"github.com/staffa-sim/staffa/hexa"
)

// Part is a layer's part of a chunk. On floors it is only one slab of that.
type Part struct {
	Layer int32
	Chunk hexa.Tile
	Slab  int32
}

const (
	// A cache holds up to twice cacheBytes, and counts no value as less than leastBytes.
	cacheBytes = 16 << 20
	leastBytes = 4 << 10
)

// Cache keeps what was lately worked out about parts, for all workers. Its values are pure and
// never written to, so what it forgets, or two workers both compute, changes no result.
type Cache[V any] struct {
	mu         sync.Mutex
	young, old map[Part]entry[V]
	bytes      int
}

type entry[V any] struct {
	value *V
	bytes int
}

// Get returns nil for what the cache does not have.
func (c *Cache[V]) Get(part Part) *V {
	c.mu.Lock()
	defer c.mu.Unlock()
	if found, ok := c.young[part]; ok {
		return found.value
	}
	found, ok := c.old[part]
	if ok {
		c.keep(part, found)
	}
	return found.value
}

// Put adds a value of about some size.
func (c *Cache[V]) Put(part Part, value *V, bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.keep(part, entry[V]{value, max(bytes, leastBytes)})
}

func (c *Cache[V]) keep(part Part, e entry[V]) {
	if c.young == nil || c.bytes > cacheBytes {
		c.old = c.young
		c.young, c.bytes = map[Part]entry[V]{}, 0
	}
	c.young[part] = e
	c.bytes += e.bytes
}
