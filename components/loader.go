package components

// Package is one thing to load: a cell's full data, or its chain of proxies.
type Package struct {
	Cell  CellID `json:"cell"`
	Proxy bool   `json:"proxy"`
}

// Loader brings real packages into memory. The kernel calls it from the
// goroutine that steps it, and only for packages that the level lists.
//
// Unless the kernel runs in real time, the simulated disk still decides the
// tick at which a load ends, and the kernel waits for the Loader then.
type Loader interface {
	// Load starts to load a package, and does not block.
	Load(p Package)
	// Poll reports whether the load has ended, and how. With wait it blocks
	// until it has. It gives the same answer until the package is released.
	Poll(p Package, wait bool) (done bool, err error)
	// Release frees a package, or abandons its load. It follows every Load, failed ones too.
	Release(p Package)
}
