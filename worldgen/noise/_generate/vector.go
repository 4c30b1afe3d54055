package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// ways is the number of vectors that a loop handles in a round. Their
// instructions alternate, which hides the latency of each.
const ways = 2

// value holds one operand for each way: registers, memory or an immediate.
type value [ways]operand.Op

// same returns the value that is op in every way.
func same(op operand.Op) value {
	return each(func(int) operand.Op { return op })
}

func each(f func(way int) operand.Op) (v value) {
	for way := range v {
		v[way] = f(way)
	}
	return v
}

type instruction func(...operand.Op)

// emit writes an instruction once for each way.
func emit(inst instruction, operands ...value) {
	for way := range ways {
		var ops []operand.Op
		for _, v := range operands {
			ops = append(ops, v[way])
		}
		inst(ops...)
	}
}

// binary and ternary adapt the instructions that have only one operand count.
func binary(inst func(a, b operand.Op)) instruction {
	return func(ops ...operand.Op) { inst(ops[0], ops[1]) }
}

func ternary(inst func(a, b, c operand.Op)) instruction {
	return func(ops ...operand.Op) { inst(ops[0], ops[1], ops[2]) }
}

// Predicates of VCMPPD.
var (
	less           = same(operand.U8(0x11))
	lessOrEqual    = same(operand.U8(0x12))
	greaterOrEqual = same(operand.U8(0x1d))
	greater        = same(operand.U8(0x1e))
)

// roundDown makes VROUNDPD and VRNDSCALEPD a floor that raises no exception.
var roundDown = same(operand.U8(9))

// vectors does arithmetic on float64 vectors of one width.
type vectors struct {
	bytes    int
	register func() reg.VecVirtual
}

func (w vectors) lanes() int { return w.bytes / 8 }

// result emits an instruction whose last operand is a new register.
func (w vectors) result(inst instruction, sources ...value) value {
	dst := each(func(int) operand.Op { return w.register() })
	emit(inst, append(sources, dst)...)
	return dst
}

// load returns v in registers.
func (w vectors) load(v value) value {
	switch {
	case !operand.IsMem(v[0]):
		return v
	case v[0] == v[ways-1]:
		return w.hold(v[0])
	default:
		return w.result(build.VMOVUPD, v)
	}
}

// hold loads one vector for all the ways to share.
func (w vectors) hold(from operand.Op) value {
	dst := w.register()
	build.VMOVUPD(from, dst)
	return same(dst)
}

// broadcast loads one float64 into every lane, for all the ways to share.
func (w vectors) broadcast(from operand.Op) value {
	dst := w.register()
	build.VBROADCASTSD(from, dst)
	return same(dst)
}

func store(v, to value) { emit(build.VMOVUPD, v, to) }

// apply returns a op b. Go's assembler takes the operands the other way round.
func (w vectors) apply(inst instruction, a, b value) value {
	return w.result(inst, b, w.load(a))
}

func (w vectors) add(a, b value) value { return w.apply(build.VADDPD, a, b) }
func (w vectors) sub(a, b value) value { return w.apply(build.VSUBPD, a, b) }
func (w vectors) mul(a, b value) value { return w.apply(build.VMULPD, a, b) }
func (w vectors) div(a, b value) value { return w.apply(build.VDIVPD, a, b) }
func (w vectors) min(a, b value) value { return w.apply(build.VMINPD, a, b) }
func (w vectors) max(a, b value) value { return w.apply(build.VMAXPD, a, b) }
func (w vectors) and(a, b value) value { return w.apply(build.VANDPD, a, b) }
func (w vectors) or(a, b value) value  { return w.apply(build.VORPD, a, b) }

// point is a position, an offset or a gradient.
type point struct{ x, y value }
