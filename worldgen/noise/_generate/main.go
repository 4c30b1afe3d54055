// Command _generate writes the vector kernels of package noise. It is a module
// of its own so that users of the library do not depend on avo. Run it with
// go generate in the folder above.
//
// A kernel takes one block of samples through all its octaves. Each octave is
// short passes over a scratch area on the stack, because a processor
// overlaps the rounds of a short loop far better than those of one long one:
//
//  1. locate finds each sample's cell;
//  2. choose finds its region, and hashes the vertices that count;
//  3. shade adds up what those vertices contribute.
//
// The arithmetic repeats ../scalar.go operation for operation, with no fused
// multiply-add and a true division.
package main

import "github.com/mmcloughlin/avo/build"

func main() {
	build.ConstraintExpr("!noasm")
	emitAVX2(&kernel{})
	emitAVX512()
	emitAVX2(&kernel{withGradients: true})
	build.Generate()
}
