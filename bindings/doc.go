// Package bindings has the tests that hold C and JavaScript to the Go kernel.
// docs/c.md and docs/javascript.md describe the two.
package bindings
