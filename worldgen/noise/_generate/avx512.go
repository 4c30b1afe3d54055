package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx512 keeps every table in registers.
type avx512 struct{ *kernel }

// The bits of a region, which indexes outerVertices.
const (
	towardsXBit = 1 << iota
	centralBit  // Neither flank.
	upperBit
)

var outerVertices = [8]vertex{{-1, 1}, {1, -1}, {1, 1}, {1, 1}, {0, 2}, {2, 0}, {0, 0}, {0, 0}}

func emitAVX512() {
	k := &kernel{vectors: vectors{64, build.ZMM}}
	k.declare("AVX512", "perm, direction *[256]uint8", "the tables of a lattice")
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

// choose takes two loops, since masks and byte permutes both have long latencies.
func (k avx512) choose() {
	k.findRegions()
	k.hashVertices()
}

func (k avx512) findRegions() {
	build.Comment("Find each sample's region.")
	one, two := k.float("one", 1), k.float("two", 2)
	ifTowardsX := k.constant("towardsXBit", towardsXBit)
	ifCentral := k.constant("centralBit", centralBit)
	ifUpper := k.constant("upperBit", upperBit)

	k.eachRecord("region", func(r record) {
		u, v := k.load(r.slot(slotU)), k.load(r.slot(slotV))
		sum := k.add(u, v)
		upper := mask(build.VCMPPD, greater, one, sum)
		region := k.result(ternary(build.VMOVAPD_Z), ifTowardsX, mask(build.VCMPPD, greater, v, u))
		central := mask(build.VCMPPD, lessOrEqual, k.min(u, v), k.sub(one, sum))
		central = mask(build.VCMPPD, greaterOrEqual, k.max(u, v), k.sub(two, sum), central)
		emit(build.VPORQ, ifUpper, region, upper, region)
		emit(build.VPORQ, ifCentral, region, central, region)
		store(region, r.slot(slotRegion))
		emit(binary(build.KMOVB), upper, r.slot(slotUpper))
	})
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
