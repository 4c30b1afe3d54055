package main

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// The constants of ../scalar.go.
const (
	stretch  = -0.211324865405187
	squish   = 0.366025403784439
	divisor  = 47
	wrapBias = 3 << 51
)

type vertex struct{ i, j int }

// directions are the gradients, as in ../lattice.go.
var directions = [8]vertex{{5, 2}, {2, 5}, {-5, 2}, {-2, 5}, {5, -2}, {2, -5}, {-5, -2}, {-2, -5}}

func floatBits(n int) uint64 { return math.Float64bits(float64(n)) }

var declared = map[string]operand.Mem{}

// table declares read-only data the first time that its name is used.
func table(name string, words int, word func(i int) uint64) operand.Mem {
	if _, ok := declared[name]; !ok {
		declared[name] = build.GLOBL(name, attr.RODATA|attr.NOPTR)
		for i := range words {
			build.DATA(8*i, operand.U64(word(i)))
		}
	}
	return declared[name]
}

// repeated declares a word four times, which makes it an AVX2 operand as well
// as the source of a broadcast.
func repeated(name string, word uint64) operand.Mem {
	return table(name, 4, func(int) uint64 { return word })
}

// laneNumbers counts from zero across all the ways of the widest vectors.
func laneNumbers() operand.Mem {
	return table("laneNumbers", 8*ways, func(i int) uint64 { return uint64(i) })
}
