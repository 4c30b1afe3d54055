package streaming

import "github.com/staffa-sim/staffa/components"

// Memory is the resource that counts bytes.
type Memory struct {
	resident byteCount
	// budgeted is what the budget of bytes has granted so far in an update.
	budgeted byteCount
}

// byteCount sums the bytes of a set of packages, counting what they share once.
type byteCount struct {
	total int64
	sizes []int64 // Of the level's assets.
	users []int32 // How many packages of the set use each.
}

// newByteCount starts with what never streams.
func newByteCount(level *components.Level) byteCount {
	b := byteCount{total: level.CellBytes(&level.Persistent), sizes: level.Assets, users: make([]int32, len(level.Assets))}
	for _, asset := range level.Persistent.Assets {
		b.users[asset]++
	}
	return b
}

// cost is what adding a package would add to the total.
func (b *byteCount) cost(p cellPackage) int64 {
	bytes, assets := p.contents()
	for _, asset := range assets {
		if b.users[asset] == 0 {
			bytes += b.sizes[asset]
		}
	}
	return bytes
}

func (b *byteCount) add(p cellPackage) {
	b.total += b.cost(p)
	_, assets := p.contents()
	for _, asset := range assets {
		b.users[asset]++
	}
}

func (b *byteCount) remove(p cellPackage) {
	_, assets := p.contents()
	for _, asset := range assets {
		b.users[asset]--
	}
	b.total -= b.cost(p)
}
