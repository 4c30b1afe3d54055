package components

import (
	"errors"
	"slices"
)

// Downloads are the sizes of the files that a game fetches for a level's packages.
// The disk model charges these. Budgets of memory go by the sizes in the [Level].
type Downloads struct {
	// Shared are the sizes of the files that several packages may name. One that a resident package has is not fetched.
	Shared     []int64
	Persistent Download
	// Cells and Proxies are parallel to Level.Cells.
	Cells, Proxies []Download
}

// Download is what is fetched for one package.
type Download struct {
	Bytes  int64   // Of its own files.
	Shared []int32 // Indices into Downloads.Shared, each once.
}

// Alone is what a package fetches when nothing else is resident.
func (d *Downloads) Alone(p Download) int64 {
	bytes := p.Bytes
	for _, file := range p.Shared {
		bytes += d.Shared[file]
	}
	return bytes
}

// Fetched returns the world's Downloads or, if it has none, an estimate: each package's bytes in memory.
func (w *World) Fetched() *Downloads {
	if w.Downloads != nil {
		return w.Downloads
	}
	return w.Level.InMemory()
}

// InMemory returns the bytes that each package holds, as if those were fetched.
func (l *Level) InMemory() *Downloads {
	d := &Downloads{
		Shared:     l.Assets,
		Persistent: Download{l.Persistent.Bytes, l.Persistent.Assets},
		Cells:      make([]Download, len(l.Cells)),
		Proxies:    make([]Download, len(l.Cells)),
	}
	for i := range l.Cells {
		cell := &l.Cells[i]
		d.Cells[i] = Download{cell.Bytes, cell.Assets}
		d.Proxies[i] = Download{cell.ProxyBytes, cell.ProxyAssets}
	}
	return d
}

func (d *Downloads) validate(l *Level) error {
	if d == nil {
		return nil
	}
	isWrong := func(p Download) bool {
		isAbsent := func(file int32) bool { return file < 0 || int(file) >= len(d.Shared) || d.Shared[file] < 0 }
		return p.Bytes < 0 || slices.ContainsFunc(p.Shared, isAbsent)
	}
	if len(d.Cells) != len(l.Cells) || len(d.Proxies) != len(l.Cells) ||
		isWrong(d.Persistent) || slices.ContainsFunc(d.Cells, isWrong) || slices.ContainsFunc(d.Proxies, isWrong) {
		return errors.New("the world's Downloads do not fit its Level; give each cell and proxy its sizes, or leave them nil")
	}
	return nil
}
