package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// slot names eight bytes of scratch for each sample.
type slot int

const (
	slotX slot = iota // The sample, as given.
	slotY
	slotSum // Of the octaves so far.

	slotDX // From the cell's origin, in the plane.
	slotDY
	slotU // From the cell's origin, in the lattice.
	slotV
	slotCellA // As the dialect's saveCell leaves it.
	slotCellB

	// Only a kernel with gradients has these.
	slotOctave // The sum of this octave's vertices so far.
	slotAlongX
	slotAlongY

	// choose overwrites what it has read.
	slotRegion    = slotU
	slotUpper     = slotV
	slotGradients = slotCellA
)

// record is the scratch of one round of a loop: a vector for each slot and way.
type record struct {
	base        reg.Register
	vectorBytes int
	slots       int
}

func (r record) at(s slot, way int) operand.Mem {
	return operand.Mem{Base: r.base, Disp: (int(s)*ways + way) * r.vectorBytes}
}

func (r record) slot(s slot) value {
	return each(func(way int) operand.Op { return r.at(s, way) })
}

func (r record) next() {
	build.ADDQ(operand.U32(r.slots*ways*r.vectorBytes), r.base)
}

// slots returns how many a record has.
func (k *kernel) slots() int {
	if k.withGradients {
		return int(slotAlongY) + 1
	}
	return int(slotOctave)
}

// reserveScratch aligns by hand, since Go aligns a frame to only eight bytes.
func (k *kernel) reserveScratch() {
	const cacheLine = 64
	k.scratch = build.GP64()
	build.LEAQ(build.AllocLocal(blockSize*k.slots()*8+cacheLine).Offset(cacheLine-1), k.scratch)
	build.ANDQ(operand.I8(-cacheLine), k.scratch)
}

func (k *kernel) firstRecord() record {
	r := record{build.GP64(), k.bytes, k.slots()}
	build.MOVQ(k.scratch, r.base)
	return r
}

// eachRecord emits a loop over the records in use, of which there is at least one.
func (k *kernel) eachRecord(label string, body func(r record)) {
	r := k.firstRecord()
	build.Label(label)
	body(r)
	r.next()
	build.CMPQ(r.base, k.scratchEnd)
	build.JB(operand.LabelRef(label))
}

// span is the part of the caller's slices that belongs to one record.
type span struct {
	k     *kernel
	index reg.Register
	count reg.Register // Nil if the samples fill the record.
}

func (s span) in(slice reg.Register) value {
	return each(func(way int) operand.Op {
		return operand.Mem{Base: slice, Index: s.index, Scale: 8, Disp: way * s.k.bytes}
	})
}

func (s span) load(slice reg.Register) value {
	if s.count != nil {
		return s.k.loadFirst(s.count, s.in(slice))
	}
	return s.k.load(s.in(slice))
}

func (s span) store(v value, slice reg.Register) {
	if s.count != nil {
		s.k.storeFirst(s.count, v, s.in(slice))
		return
	}
	store(v, s.in(slice))
}

// eachSample emits a loop over the full records, then the body once more, under
// a mask, for a last one that is part full. It returns the end of the records.
func (k *kernel) eachSample(label string, body func(r record, s span)) reg.Register {
	step := operand.U8(ways * k.lanes())
	r, index := k.firstRecord(), build.GP64()
	left := build.Load(build.Param("out").Len(), build.GP64())
	build.XORQ(index, index)
	build.JMP(operand.LabelRef(label + "Test"))

	build.Label(label)
	body(r, span{k: k, index: index})
	r.next()
	build.ADDQ(step, index)
	build.Label(label + "Test")
	build.SUBQ(step, left)
	build.JGE(operand.LabelRef(label))

	build.ADDQ(step, left)
	build.JZ(operand.LabelRef(label + "Done"))
	body(r, span{k: k, index: index, count: left})
	r.next()
	build.Label(label + "Done")
	return r.base
}
