package github

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// entryOverhead is charged for each entry, so that empty ones are bounded too.
const entryOverhead = 256

// A Cache keeps what GitHub has sent, such as blobs and artifacts, up to a
// total size. It drops the least recently used, and is safe for concurrent use.
type Cache[K comparable, V any] struct {
	mu          sync.Mutex
	entries     *simplelru.LRU[K, sized[V]]
	size, limit int
}

type sized[V any] struct {
	value V
	size  int
}

// NewCache returns a cache that holds at most limit bytes.
func NewCache[K comparable, V any](limit int) *Cache[K, V] {
	c := &Cache[K, V]{limit: limit}
	// NewLRU fails only for a count below one.
	c.entries, _ = simplelru.NewLRU(math.MaxInt, func(_ K, e sized[V]) { c.size -= e.size })
	return c
}

// Get returns the value kept under key.
func (c *Cache[K, V]) Get(key K) (V, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e, ok := c.entries.Get(key)
	return e.value, ok
}

// Add keeps a value of the given size in bytes, unless it would crowd out
// most of the others.
func (c *Cache[K, V]) Add(key K, value V, size int) {
	if size += entryOverhead; size > c.limit/2 {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(key)
	c.entries.Add(key, sized[V]{value, size})
	for c.size += size; c.size > c.limit; {
		c.entries.RemoveOldest()
	}
}
