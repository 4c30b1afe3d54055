package systems

import "github.com/staffa-sim/staffa/components"

// ledger sums the bytes of a set of packages, counting what they share once.
type ledger struct {
	sizes []int64
	users []int32
	total int64
}

// newLedger starts with the persistent rest.
func newLedger(level *components.Level) ledger {
	l := ledger{sizes: level.Assets, users: make([]int32, len(level.Assets)), total: level.CellBytes(&level.Persistent)}
	for _, asset := range level.Persistent.Assets {
		l.users[asset]++
	}
	return l
}

func (p *pack) contents() (own int64, assets []int32) {
	if p.isProxy() {
		return p.cell.info.ProxyBytes, p.cell.info.ProxyAssets
	}
	return p.cell.info.Bytes, p.cell.info.Assets
}

// cost is what adding a package would add to the total.
func (l *ledger) cost(p *pack) int64 {
	bytes, assets := p.contents()
	for _, asset := range assets {
		if l.users[asset] == 0 {
			bytes += l.sizes[asset]
		}
	}
	return bytes
}

func (l *ledger) add(p *pack) {
	l.total += l.cost(p)
	_, assets := p.contents()
	for _, asset := range assets {
		l.users[asset]++
	}
}

func (l *ledger) remove(p *pack) {
	_, assets := p.contents()
	for _, asset := range assets {
		l.users[asset]--
	}
	l.total -= l.cost(p)
}
