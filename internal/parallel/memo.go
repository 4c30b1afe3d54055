package parallel

import "sync"

// Memo works out each key's value once, without holding up other keys. Its zero value is ready.
type Memo[K comparable, V any] struct{ values sync.Map }

// Get returns the key's value, which the first caller's compute gives.
func (m *Memo[K, V]) Get(key K, compute func(K) V) V {
	once, known := m.values.Load(key)
	if !known {
		once, _ = m.values.LoadOrStore(key, sync.OnceValue(func() V { return compute(key) }))
	}
	return once.(func() V)()
}
