package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// hashVertices finds the directions of the four vertices of sixteen samples at
// once, a byte each: the first way's samples in the low halves of the lanes,
// and the second way's in the high halves.
func (k avx512) hashVertices() {
	build.Comment("Hash each sample's four vertices.")
	perm, direction := k.byteTable("perm"), k.byteTable("direction")
	stepsI := k.vertexSteps("vertexStepsI", func(v vertex) int { return v.i })
	stepsJ := k.vertexSteps("vertexStepsJ", func(v vertex) int { return v.j })
	bias := k.float("wrapBias", wrapBias)
	lowBytes := k.hold(table("lowBytes", 8, func(lane int) uint64 {
		return 0x01010101 * (uint64(8*lane) | uint64(64+8*lane)<<32)
	}))[0]
	// coordinate returns one coordinate of every vertex, modulo 256.
	coordinate := func(cell value, steps, regions operand.Op) operand.Op {
		wrapped, dst := k.add(bias, cell), build.ZMM()
		build.VPERMT2B(wrapped[1], lowBytes, wrapped[0])
		build.VPERMD(steps, regions, dst)
		build.VPADDB(wrapped[0], dst, dst)
		return dst
	}

	k.eachRecord("hash", func(r record) {
		regions := build.ZMM()
		build.VPSLLQ(operand.U8(32), r.at(slotRegion, 1), regions)
		build.VPORQ(r.at(slotRegion, 0), regions, regions)
		hashes := coordinate(r.slot(slotCellA), stepsI, regions)
		perm.lookUp(hashes)
		build.VPADDB(coordinate(r.slot(slotCellB), stepsJ, regions), hashes, hashes)
		direction.lookUp(hashes)
		build.VMOVUPD(hashes, r.at(slotGradients, 0))
	})
}

// vertexSteps loads, by region, one coordinate of the four vertices in four bytes.
func (k avx512) vertexSteps(name string, coordinate func(vertex) int) operand.Op {
	steps := func(region int) (packed uint64) {
		corner := region / upperBit
		for n, v := range []vertex{{1, 0}, {0, 1}, {corner, corner}, outerVertices[region]} {
			packed |= uint64(uint8(coordinate(v))) << (8 * n)
		}
		return packed
	}
	dst := build.ZMM()
	build.VBROADCASTI64X4(table(name, 4, func(i int) uint64 { return steps(2*i) | steps(2*i+1)<<32 }), dst)
	return dst
}

// byteTable is 256 bytes in four registers.
type byteTable [4]operand.Op

func (k avx512) byteTable(parameter string) (t byteTable) {
	base := build.Load(build.Param(parameter), build.GP64())
	for i := range t {
		t[i] = k.hold(operand.Mem{Base: base, Disp: i * k.bytes})[0]
	}
	return t
}

// lookUp replaces each byte of indices with its entry.
func (t byteTable) lookUp(indices operand.Op) {
	high, low := build.K(), build.K()
	build.VPMOVB2M(indices, high)
	build.KNOTQ(high, low)
	build.VPERMI2B(t[3], t[2], high, indices)
	build.VPERMI2B(t[1], t[0], low, indices)
}
