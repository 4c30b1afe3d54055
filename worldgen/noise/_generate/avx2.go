package main

import (
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx2 reads the gradients of a cell's eight vertices, four bits each, from the
// table that ../cells_amd64.go builds. It uses scalar loads, since gathers are
// slow on many processors.
//
// Small whole numbers have all their bits in the high half of a float64. So
// indices are kept in the high halves of the lanes with zero in the low halves,
// and VPERMD on a table that starts with zero then looks up whole floats.
type avx2 struct{ *kernel }

// cellVertices is the order of the vertices in a cell's entry. A region is the
// place of its outer vertex: the sum of the constants below that apply.
var cellVertices = [8]vertex{{0, 0}, {1, 1}, {0, 2}, {-1, 1}, {2, 0}, {1, -1}, {1, 0}, {0, 1}}

const (
	lowerPlace  = 1
	flankYPlace = 2
	flankXPlace = 4
)

func shiftOf(v vertex) int { return 4 * slices.Index(cellVertices[:], v) }

func emitAVX2(k *kernel) {
	k.vectors = vectors{32, build.YMM}
	k.declare("AVX2", "cells *[65536]uint32", "a cellTable")
	k.dialect = avx2{k}
	k.emitBody()
}

// constant stays in memory, since there are only sixteen registers.
func (k avx2) constant(name string, word uint64) value { return same(repeated(name, word)) }

func (k avx2) highHalf(name string, n int) value { return k.constant(name, uint64(n)<<32) }

func (k avx2) floor(v value) value { return k.result(ternary(build.VROUNDPD), roundDown, v) }

func (k avx2) firstLanes(count reg.Register) value {
	counts := build.YMM()
	build.VMOVQ(count, counts.AsX())
	build.VPBROADCASTQ(counts.AsX(), counts)
	return k.result(build.VPCMPGTQ, each(func(way int) operand.Op { return laneNumbers().Offset(way * k.bytes) }), same(counts))
}

func (k avx2) loadFirst(count reg.Register, from value) value {
	return k.result(ternary(build.VMASKMOVPD), from, k.firstLanes(count))
}

func (k avx2) storeFirst(count reg.Register, v, to value) {
	emit(ternary(build.VMASKMOVPD), v, k.firstLanes(count), to)
}

// saveCell leaves each cell's index in the low 16 bits of its lane.
func (k avx2) saveCell(r record, cell point) {
	bias := k.float("wrapBias", wrapBias)
	row := k.apply(build.VPSLLQ, k.add(cell.x, bias), same(operand.U8(8)))
	column := k.and(k.add(cell.y, bias), k.constant("lowByte", 0xff))
	store(k.or(row, column), r.slot(slotCellA))
}

func (k avx2) choose() {
	build.Comment("Find each sample's region, while the integer units fetch its cell's gradients.")
	cells := build.Load(build.Param("cells"), build.GP64())
	one, two := k.load(k.float("one", 1)), k.load(k.float("two", 2))
	flankX, flankY := k.highHalf("flankXPlace", flankXPlace), k.load(k.highHalf("flankYPlace", flankYPlace))
	lower := k.highHalf("lowerPlace", lowerPlace)
	blend := func(ops ...operand.Op) { build.VBLENDVPD(ops[0], ops[1], ops[2], ops[3]) }

	k.eachRecord("choose", func(r record) {
		u, v := k.load(r.slot(slotU)), k.load(r.slot(slotV))
		sum := k.add(u, v)
		upper := k.result(build.VCMPPD, greater, one, sum)
		store(upper, r.slot(slotUpper))
		onFlank := k.or(
			k.result(build.VCMPPD, greater, k.min(u, v), k.sub(one, sum)),
			k.result(build.VCMPPD, less, k.max(u, v), k.sub(two, sum)))
		flank := k.result(blend, k.result(build.VCMPPD, greater, v, u), flankX, flankY)
		store(k.or(k.and(onFlank, flank), k.apply(build.VANDNPD, upper, lower)), r.slot(slotRegion))
		k.fetchGradients(r, cells)
	})
}

func (k avx2) fetchGradients(r record, cells reg.Register) {
	for sample := range ways * k.lanes() {
		entry := build.GP64()
		build.MOVWLZX(r.at(slotCellA, 0).Offset(8*sample), entry.As32())
		build.MOVL(operand.Mem{Base: cells, Index: entry, Scale: 4}, entry.As32())
		build.SHLQ(operand.U8(32), entry)
		build.MOVQ(entry, r.at(slotGradients, 0).Offset(8*sample))
	}
}

// wholeFloats declares a table of eight small whole numbers for VPERMD.
func wholeFloats(name string, entry func(i int) int) value {
	return same(table(name, 4, func(i int) uint64 { return floatBits(entry(2*i))>>32 | floatBits(entry(2*i+1)) }))
}

// gradientTables decode a vertex's four bits. From the lowest up they say: x is
// negative; always set; y is the longer; y is negative. The low three index x
// and the high three index y, and neither index is ever zero.
func (k avx2) gradientTables() point {
	x := wholeFloats("gradientX", func(i int) int { return [8]int{2: 5, 3: -5, 6: 2, 7: -2}[i] })
	y := wholeFloats("gradientY", func(i int) int { return [8]int{1: 2, 3: 5, 5: -2, 7: -5}[i] })
	if k.withGradients {
		return point{x, y} // No register is free for them.
	}
	return point{k.load(x), k.load(y)}
}

func (k avx2) pick(from, index value) value { return k.result(build.VPERMD, from, index) }

func (k avx2) gradientOf(tables point, entry value) point {
	return point{k.pick(tables.x, entry), k.pick(tables.y, k.result(build.VPSRLD, same(operand.U8(1)), entry))}
}

func (k avx2) vertices() func(r record) [4]vertexTerms {
	one, squishOnce, squishTwice := k.float("one", 1), k.float("squish", squish), k.float("squishTwice", 2*squish)
	tables := k.gradientTables()
	upperShift := k.highHalf("upperShift", shiftOf(vertex{1, 1}))
	outerX := wholeFloats("cellVertexX", func(i int) int { return cellVertices[i].i })
	outerY := wholeFloats("cellVertexY", func(i int) int { return cellVertices[i].j })

	return func(r record) [4]vertexTerms {
		dx, dy, upper, region := r.slot(slotDX), r.slot(slotDY), r.slot(slotUpper), r.slot(slotRegion)
		shifted := func(inst instruction, bits value) point {
			return k.gradientOf(tables, k.apply(inst, r.slot(slotGradients), bits))
		}
		fixed := func(v vertex) func() point {
			return func() point { return shifted(build.VPSRLD, same(operand.U8(shiftOf(v)))) }
		}
		fromCorner := func() point {
			upper := k.load(upper)
			return k.minus(k.minus(point{dx, dy}, k.and(upper, one)), k.and(upper, squishTwice))
		}
		fromOuter := func() point {
			region := k.load(region)
			x, y := k.pick(outerX, region), k.pick(outerY, region)
			squished := k.mul(k.add(x, y), squishOnce)
			return k.minus(point{k.sub(dx, x), k.sub(dy, y)}, squished)
		}
		return [4]vertexTerms{
			{func() point { return k.minus(point{k.sub(dx, one), dy}, squishOnce) }, fixed(vertex{1, 0})},
			{func() point { return k.minus(point{dx, k.sub(dy, one)}, squishOnce) }, fixed(vertex{0, 1})},
			{fromCorner, func() point { return shifted(build.VPSRLVD, k.and(upper, upperShift)) }},
			{fromOuter, func() point { return shifted(build.VPSRLVD, k.apply(build.VPSLLD, region, same(operand.U8(2)))) }},
		}
	}
}
