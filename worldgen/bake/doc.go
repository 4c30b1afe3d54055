// Package bake turns a level into a folder of packages, and streams them back.
//
//   - [Build] writes a GLB for each cell, one for the persistent rest, proxies and the far view. Run again, it writes only what changed.
//   - [Validate] tells whether a folder is out of date or damaged, and [Clean] removes what a build wrote.
//   - [Commit] replaces the source level by its persistent rest, and [Restore] undoes that.
//   - A [Loader] reads packages for a kernel, and hands a game their looks and their collision.
//
// Whatever changes a folder waits for others that are changing it, and if it is
// killed it leaves the old state or the new one. docs/baking.md describes the files.
package bake
