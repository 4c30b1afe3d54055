package streaming

import (
	"github.com/staffa-sim/staffa/components"
	"github.com/staffa-sim/staffa/ecs"
)

// packageID names one of a cell's two packages.
type packageID struct {
	entity  ecs.Entity // The cell's.
	isProxy bool
}

// cellPackage is one of a cell's two packages. Like the cell's pointer, it is good until the next
// structural change, which a game's Loader may make: keep its packageID across a call that may reach that.
type cellPackage struct {
	*components.PackageState
	packageID
	cell *components.Cell
}

func fullOf(c *components.Cell) cellPackage {
	return cellPackage{&c.Full, packageID{c.Entity, false}, c}
}
func proxyOf(c *components.Cell) cellPackage {
	return cellPackage{&c.Proxy, packageID{c.Entity, true}, c}
}

func (p cellPackage) name() components.Package {
	return components.Package{Cell: p.cell.ID, Proxy: p.isProxy}
}

func (p cellPackage) event(kind components.EventKind) components.Event {
	return components.Event{Kind: kind, Cell: p.cell.ID, Proxy: p.isProxy}
}

// contents returns the bytes that only this package has, and the assets that it may share.
func (p cellPackage) contents() (own int64, assets []int32) {
	info := p.cell.Info
	if p.isProxy {
		return info.ProxyBytes, info.ProxyAssets
	}
	return info.Bytes, info.Assets
}

func (x *Cells) packageOf(id packageID) cellPackage {
	if id.isProxy {
		return proxyOf(x.Get(id.entity))
	}
	return fullOf(x.Get(id.entity))
}

// packages yields every package, each found afresh.
func (x *Cells) packages(yield func(cellPackage) bool) {
	for _, entry := range x.all {
		if !yield(fullOf(x.Get(entry.entity))) || !yield(proxyOf(x.Get(entry.entity))) {
			return
		}
	}
}
