package main

import "runtime"

// addHeadroom lets the heap grow by a fixed amount more between collections, until release is called.
// Nearly all that reading a level allocates stays in use, so the early collections would free nothing.
// The collector counts the ballast as live, but it is never touched, and so takes no memory itself.
func addHeadroom() (release func()) {
	ballast := make([]byte, 128<<20)
	return func() { runtime.KeepAlive(ballast) }
}
