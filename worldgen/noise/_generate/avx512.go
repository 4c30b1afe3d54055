package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx512 hashes in registers. Four of them hold a 256-byte table, and one holds
// the four vertices of sixteen samples, a byte each: the first way's samples in
// the low halves of the lanes, and the second way's in the high halves.
type avx512 struct{ *kernel }

// The bits of a region, which indexes outerVertices.
const (
	towardsXBit = 1 << iota
	centralBit  // Neither flank.
	upperBit
)

var outerVertices = [8]vertex{{-1, 1}, {1, -1}, {1, 1}, {1, 1}, {0, 2}, {2, 0}, {0, 0}, {0, 0}}

func emitAVX512() {
	declare("sumBlockAVX512", "perm, direction *[256]uint8", "sumBlockAVX512 is sumPortable with the tables of a lattice.")
	k := &kernel{vectors: vectors{64, build.ZMM}}
	k.dialect = avx512{k}
	k.emitBody()
}

func (k avx512) constant(name string, word uint64) value { return k.broadcast(repeated(name, word)) }

func (k avx512) floor(v value) value { return k.result(build.VRNDSCALEPD, roundDown, v) }

// mask emits an instruction whose last operand is a new mask register.
func mask(inst instruction, sources ...value) value {
	dst := each(func(int) operand.Op { return build.K() })
	emit(inst, append(sources, dst)...)
	return dst
}

func (k avx512) firstLanes(count reg.Register) value {
	counts := build.ZMM()
	build.VPBROADCASTQ(count, counts)
	return mask(build.VPCMPGTQ, each(func(way int) operand.Op { return laneNumbers().Offset(way * k.bytes) }), same(counts))
}

func (k avx512) loadFirst(count reg.Register, from value) value {
	return k.result(ternary(build.VMOVUPD_Z), from, k.firstLanes(count))
}

func (k avx512) storeFirst(count reg.Register, v, to value) {
	emit(build.VMOVUPD, v, k.firstLanes(count), to)
}

func (k avx512) saveCell(r record, cell point) {
	store(cell.x, r.slot(slotCellA))
	store(cell.y, r.slot(slotCellB))
}

func (k avx512) choose() {
	build.Comment("Find each sample's region, and hash its four vertices.")
	regionOf, hash := k.regions(), k.hasher()
	k.eachRecord("choose", func(r record) {
		region, upper := regionOf(k.load(r.slot(slotU)), k.load(r.slot(slotV)))
		store(region, r.slot(slotRegion))
		emit(binary(build.KMOVB), upper, r.slot(slotUpper))
		build.VMOVUPD(hash(r, region), r.at(slotGradients, 0))
	})
}

func (k avx512) regions() func(u, v value) (region, upper value) {
	one, two := k.float("one", 1), k.float("two", 2)
	towardsXBit, centralBit, upperBit := k.constant("towardsXBit", towardsXBit), k.constant("centralBit", centralBit), k.constant("upperBit", upperBit)
	return func(u, v value) (region, upper value) {
		sum := k.add(u, v)
		below, above := k.sub(one, sum), k.sub(two, sum)
		upper = mask(build.VCMPPD, greater, one, sum)
		region = k.result(ternary(build.VMOVAPD_Z), towardsXBit, mask(build.VCMPPD, greater, v, u))
		central := mask(build.VCMPPD, lessOrEqual, u, below)
		central = mask(build.VCMPPD, lessOrEqual, v, below, central)
		central = mask(build.VCMPPD, greaterOrEqual, u, above, central)
		central = mask(build.VCMPPD, greaterOrEqual, v, above, central)
		emit(build.VPORQ, upperBit, region, upper, region)
		emit(build.VPORQ, centralBit, region, central, region)
		return region, upper
	}
}

// hasher loads the tables, and returns what finds the directions of a record's vertices.
func (k avx512) hasher() func(r record, region value) operand.Op {
	perm, direction := k.byteTable("perm"), k.byteTable("direction")
	stepsI := k.vertexSteps("vertexStepsI", func(v vertex) int { return v.i })
	stepsJ := k.vertexSteps("vertexStepsJ", func(v vertex) int { return v.j })
	lowBytes := k.hold(table("lowBytes", 8, func(lane int) uint64 {
		return 0x01010101 * (uint64(8*lane) | uint64(64+8*lane)<<32)
	}))[0]
	// spread puts each sample's low byte in the four bytes of its half lane.
	spread := func(v value) operand.Op {
		dst := k.hold(v[0])[0]
		build.VPERMT2B(v[1], lowBytes, dst)
		return dst
	}
	return func(r record, region value) operand.Op {
		regions, i, j := build.ZMM(), build.ZMM(), build.ZMM()
		build.VPSLLQ(operand.U8(32), region[1], regions)
		build.VPORQ(region[0], regions, regions)
		build.VPERMD(stepsI, regions, i)
		build.VPERMD(stepsJ, regions, j)
		build.VPADDB(spread(r.slot(slotCellA)), i, i)
		build.VPADDB(spread(r.slot(slotCellB)), j, j)
		perm.lookUp(i)
		build.VPADDB(i, j, j)
		direction.lookUp(j)
		return j
	}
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

// floats loads a float64 for each of eight vertices.
func (k avx512) floats(name string, of [8]vertex, f func(vertex) float64) value {
	return k.hold(table(name, 8, func(i int) uint64 { return math.Float64bits(f(of[i])) }))
}

func (k avx512) coordinates(name string, of [8]vertex) point {
	return point{
		k.floats(name+"X", of, func(v vertex) float64 { return float64(v.i) }),
		k.floats(name+"Y", of, func(v vertex) float64 { return float64(v.j) }),
	}
}

func (k avx512) pick(from, index value) value { return k.result(build.VPERMPD, from, index) }

func (k avx512) vertices() func(r record) [4]vertexTerms {
	one, squishOnce, squishTwice := k.float("one", 1), k.float("squish", squish), k.float("squishTwice", 2*squish)
	gradients, outer := k.coordinates("direction", directions), k.coordinates("outer", outerVertices)
	outerSquish := k.floats("outerSquish", outerVertices, func(v vertex) float64 { return float64(v.i+v.j) * squish })

	return func(r record) [4]vertexTerms {
		d := point{k.load(r.slot(slotDX)), k.load(r.slot(slotDY))}
		back := k.minus(d, one)
		gradient := func(n int) func() point {
			return func() point {
				// VPERMPD reads the low three bits of a lane, so a skewed load picks a byte.
				index := k.load(each(func(way int) operand.Op { return r.at(slotGradients, 0).Offset(4*way + n) }))
				return point{k.pick(gradients.x, index), k.pick(gradients.y, index)}
			}
		}
		fromCorner := func() point {
			upper := mask(binary(build.KMOVB), r.slot(slotUpper))
			p := point{k.load(r.slot(slotDX)), k.load(r.slot(slotDY))}
			emit(build.VSUBPD, squishTwice, back.x, upper, p.x)
			emit(build.VSUBPD, squishTwice, back.y, upper, p.y)
			return p
		}
		fromOuter := func() point {
			region := k.load(r.slot(slotRegion))
			p := point{k.sub(d.x, k.pick(outer.x, region)), k.sub(d.y, k.pick(outer.y, region))}
			return k.minus(p, k.pick(outerSquish, region))
		}
		return [4]vertexTerms{
			{func() point { return k.minus(point{back.x, d.y}, squishOnce) }, gradient(0)},
			{func() point { return k.minus(point{d.x, back.y}, squishOnce) }, gradient(1)},
			{fromCorner, gradient(2)},
			{fromOuter, gradient(3)},
		}
	}
}
