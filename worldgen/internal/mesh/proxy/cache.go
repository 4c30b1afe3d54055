package proxy

import "sync"

// atlasCacheBytes bounds the cache. A level in which each cell has an atlas of its own would otherwise fill memory.
const atlasCacheBytes = 64 << 20

// atlasCache lets cells with equal atlases paint one. It is safe for concurrent use.
type atlasCache struct {
	mutex    sync.Mutex
	byLayout map[string]func() atlasImages
	bytes    int64
}

func (c *atlasCache) get(layout string, paint func() atlasImages) atlasImages {
	c.mutex.Lock()
	if c.byLayout == nil || c.bytes > atlasCacheBytes {
		c.byLayout = map[string]func() atlasImages{}
		c.bytes = 0
	}
	images := c.byLayout[layout]
	if images == nil {
		images = sync.OnceValue(func() atlasImages {
			painted := paint()
			c.mutex.Lock()
			defer c.mutex.Unlock()
			c.bytes += int64(len(layout)) + painted.bytes()
			return painted
		})
		c.byLayout[layout] = images
	}
	c.mutex.Unlock()
	return images()
}
