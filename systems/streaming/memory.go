package streaming

import "github.com/staffa-sim/staffa/components"

// Memory is the resource that counts bytes.
type Memory struct {
	resident byteCount
	// budgeted is what the budget of bytes has granted so far in an update.
	budgeted byteCount
	files    heldFiles
}

// heldFiles knows which shared files the resident packages have, and so what a load must fetch.
type heldFiles struct {
	level     *components.Level
	downloads *components.Downloads
	users     []int32 // How many resident packages have each shared file.
}

func newHeldFiles(world *components.World) heldFiles {
	downloads := world.Fetched()
	f := heldFiles{level: world.Level, downloads: downloads, users: make([]int32, len(downloads.Shared))}
	for _, file := range downloads.Persistent.Shared {
		f.users[file]++
	}
	return f
}

func (f *heldFiles) downloadOf(p cellPackage) components.Download {
	index, authored := f.level.FindCell(p.cell.ID)
	switch {
	case !authored:
		return components.Download{}
	case p.isProxy:
		return f.downloads.Proxies[index]
	}
	return f.downloads.Cells[index]
}

// toFetch is the bytes that a load of a package would fetch now.
func (f *heldFiles) toFetch(p cellPackage) int64 {
	download := f.downloadOf(p)
	bytes := download.Bytes
	for _, file := range download.Shared {
		if f.users[file] == 0 {
			bytes += f.downloads.Shared[file]
		}
	}
	return bytes
}

func (m *Memory) add(p cellPackage) {
	m.resident.add(p)
	for _, file := range m.files.downloadOf(p).Shared {
		m.files.users[file]++
	}
}

func (m *Memory) remove(p cellPackage) {
	m.resident.remove(p)
	for _, file := range m.files.downloadOf(p).Shared {
		m.files.users[file]--
	}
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
