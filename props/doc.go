// Package props holds what must always be true of a kernel.
//
// A [Checker] watches a kernel and returns a [Violation] when a named invariant
// breaks, which means a bug in the kernel or in a game's own system. The soak
// runs one on every seed; a game can run one in its own tests.
//
// The package's own tests compare the kernel with naive models.
package props
